"""One request to Discord, which may fail. discord.py has already waited out any 429 and repeated any 5xx."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060  # it was sent again after an error, and the first had landed


async def try_once(request: Awaitable[object]) -> bool:
    """Make a request, and return whether it is known to have landed."""
    try:
        await request
    except SEND_ERRORS as error:
        return _landed(error)
    return True


async def acknowledge(request: Callable[[], Awaitable[object]]) -> bool:
    """Make an interaction's first response. Discord takes only one, so it is safe to repeat on a new connection."""
    try:
        await request()
    except discord.HTTPException as error:
        return _landed(error)
    except SEND_ERRORS:
        return await try_once(request())
    return True


def _landed(error: Exception) -> bool:
    # An error's own text is never logged: it may quote the address, which holds the interaction's token.
    if not isinstance(error, discord.HTTPException):
        log.warning("Discord could not be reached: %s", type(error).__name__)
        return False
    if error.code != _ALREADY_ANSWERED:
        log.warning("Discord refused a message: HTTP %s, code %s", error.status, error.code)
    return error.code == _ALREADY_ANSWERED
