"""The one way from an interaction to `app` and back: once each, in time, and never without an answer."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from ulthar_bot import sheetfiles
from ulthar_bot.app import App, Call
from ulthar_bot.cogs import messages
from ulthar_bot.cogs.callers import RateLimit, caller
from ulthar_bot.cogs.delivery import Delivery, defer
from ulthar_bot.cogs.sending import SEND_ERRORS, acknowledge
from ulthar_bot.i18n import Words, english
from ulthar_bot.replies import cards
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds, of the three that Discord allows. The rest is for the network, both ways."""

_REMEMBERED = 10_000
_GRACE = 8  # seconds; Docker allows ten
_CHOICE = 100


class Responder:
    """Answers commands, buttons and boxes alike."""

    def __init__(self, app: App, rate_limit: int) -> None:
        self.app = app
        self._rate = RateLimit(rate_limit)
        self._delivery = Delivery()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Future[None]] = set()
        self._stopping = False

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Note an interaction. The journal stops a redelivery from applying twice; this stops a second answer."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def answer(self, interaction: discord.Interaction, call: Call) -> None:
        await self._respond(interaction, lambda: self.app.run(call, caller(interaction), interaction.id))

    async def answer_upload(
        self, interaction: discord.Interaction, file: discord.Attachment | None, call: Callable[[bytes | None], Call]
    ) -> None:
        """Answer a command that may have a file, which is fetched inside the same three seconds."""

        async def fetch_and_run() -> Card | None:
            if file and file.size > sheetfiles.MAX_BYTES:
                return _refusal(Refusal("limit.upload", most=sheetfiles.MAX_BYTES // 2**20))
            try:
                content = await file.read() if file else None
            except SEND_ERRORS:
                return _refusal(Refusal("error.download"))
            return await self.app.run(call(content), caller(interaction), interaction.id)

        await self._respond(interaction, fetch_and_run)

    async def suggest(
        self, interaction: discord.Interaction, command: str, option: str
    ) -> list[app_commands.Choice[str]]:
        filled = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        asking = asyncio.ensure_future(self.app.suggest(command, option, filled, caller(interaction)))
        await asyncio.wait([asking], timeout=DEFER_AFTER)  # suggestions cannot be deferred
        return [
            app_commands.Choice(name=messages.cut(label, _CHOICE), value=value)
            for value, label in (asking.result() if asking.done() else {}).items()
            if value.strip() and value == messages.cut(value, _CHOICE)
        ]

    async def on_tree_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer for a command that never reached `app`."""
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        if outdated:
            log.warning("Discord sent a command that this version lacks: %s", error)
        else:
            log.error("A command failed", exc_info=error)
        if interaction.type is discord.InteractionType.autocomplete:
            await acknowledge(lambda: interaction.response.autocomplete([]))
        elif not interaction.response.is_done():
            refusal = Refusal("error.outdated" if outdated else "error.unexpected")
            await self._delivery.send(interaction, _refusal(refusal))

    async def finish(self) -> None:
        """Take no new work, and wait for the replies that are owed."""
        self._stopping = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_GRACE)

    async def _respond(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Card | None]]) -> None:
        loop = asyncio.get_running_loop()
        deferring: list[asyncio.Task[bool]] = []
        timer = loop.call_later(DEFER_AFTER, lambda: deferring.append(loop.create_task(defer(interaction))))
        self._in_hand.add(done := loop.create_future())
        try:
            card = self._turn_away(interaction) or await work()
            timer.cancel()
            if card:
                await self._delivery.send(interaction, card, deferring[0] if deferring else None)
        finally:
            timer.cancel()
            self._in_hand.discard(done)
            done.set_result(None)

    def _turn_away(self, interaction: discord.Interaction) -> Card | None:
        if self._stopping:
            return _refusal(Refusal("error.stopping"))
        if seconds := self._rate.wait(interaction.user.id, time.monotonic()):
            return _refusal(Refusal("error.rate", most=self._rate.most, seconds=seconds))
        return None


def _refusal(refusal: Refusal) -> Card:
    return cards.refusal(Words(english()), refusal)
