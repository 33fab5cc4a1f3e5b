"""The one way from an interaction to `app` and back: once each, in time, and never without an answer."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, cast

import discord
from discord import app_commands

from ulthar_bot import sheetfiles
from ulthar_bot.app import App, Command, Invocation, Option
from ulthar_bot.gateway import paste_box, trimming
from ulthar_bot.gateway.callers import caller_of
from ulthar_bot.gateway.delivery import Delivery
from ulthar_bot.gateway.exchange import Exchange
from ulthar_bot.gateway.rate_limit import RateLimit
from ulthar_bot.gateway.sending import SEND_ERRORS, acknowledge
from ulthar_bot.replies import cards
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds, of the three that Discord allows. The rest is for the network, both ways."""

_REMEMBERED = 10_000
_GRACE = 8  # seconds; Docker allows ten
_LONGEST_CHOICE = 100


class Responder:
    """Answers commands, buttons and boxes alike."""

    def __init__(self, app: App, rate_limit: int) -> None:
        self.app = app
        self._rate = RateLimit(rate_limit)
        self._delivery = Delivery()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Future[None]] = set()
        self._stopping = False

    def admit(self, interaction: discord.Interaction) -> bool:
        """Let an interaction in, once. The journal stops a redelivery applying twice; this stops a second answer."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def answer_command(
        self, interaction: discord.Interaction, command: Command[Any], given: Mapping[str, object]
    ) -> None:
        if paste_box.is_needed(command, given):
            box = paste_box.build(caller_of(interaction).words, command, given)
            await acknowledge(lambda: interaction.response.send_modal(box))
            return

        async def fill_in() -> Invocation:
            return command(**{name: await _convert(command.options[name], value) for name, value in given.items()})

        await self._answer(interaction, fill_in)

    async def answer_control(self, interaction: discord.Interaction) -> None:
        """Answer a button or a filled box. Each carries all that it needs in its id."""
        data = cast("dict[str, Any]", interaction.data)

        async def fill_in() -> Invocation:
            return paste_box.read(data) or self.app.click(data["custom_id"])

        await self._answer(interaction, fill_in)

    async def suggest(
        self, interaction: discord.Interaction, command: str, option: str
    ) -> list[app_commands.Choice[str]]:
        filled = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        asking = asyncio.ensure_future(self.app.suggest(command, option, filled, caller_of(interaction)))
        await asyncio.wait([asking], timeout=DEFER_AFTER)  # suggestions cannot be deferred
        if not asking.done():
            return []
        return [
            app_commands.Choice(name=trimming.cut(label, _LONGEST_CHOICE), value=value)
            for value, label in asking.result().items()
            if _can_be_a_choice(value)
        ]

    async def on_tree_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer for a command that never reached `app`."""
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            log.warning("Discord sent a command that this version lacks: %s", error)
            refusal = Refusal("error.outdated")
        else:
            log.error("A command failed", exc_info=error)
            refusal = Refusal("error.unexpected")
        if interaction.type is discord.InteractionType.autocomplete:
            await acknowledge(lambda: interaction.response.autocomplete([]))
        elif not interaction.response.is_done():
            words = caller_of(interaction).words
            await self._delivery.send(Exchange(interaction, words), cards.refusal(words, refusal))

    async def finish(self) -> None:
        """Take no new work, and wait for the replies that are owed."""
        self._stopping = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_GRACE)

    async def _answer(self, interaction: discord.Interaction, fill_in: Callable[[], Awaitable[Invocation]]) -> None:
        """Run what `fill_in` gives. It may have a file to fetch, which counts towards the same three seconds."""
        caller = caller_of(interaction)
        exchange = Exchange(interaction, caller.words)
        loop = asyncio.get_running_loop()
        timer = loop.call_later(DEFER_AFTER, exchange.ask_for_time)
        done = loop.create_future()
        self._in_hand.add(done)
        try:
            card: Card | None
            try:
                self._refuse_if_unwelcome(caller.user)
                card = await self.app.run(await fill_in(), caller, interaction.id)
            except Refusal as refusal:
                card = cards.refusal(caller.words, refusal)
            timer.cancel()
            if card:
                await self._delivery.send(exchange, card)
        finally:
            timer.cancel()
            self._in_hand.discard(done)
            done.set_result(None)

    def _refuse_if_unwelcome(self, user: int) -> None:
        if self._stopping:
            raise Refusal("error.stopping")
        seconds = self._rate.note(user, time.monotonic())
        if seconds:
            raise Refusal("error.rate", most=self._rate.most, seconds=seconds)


async def _convert(option: Option, value: object) -> object:
    """Return an option's value as its handler takes it."""
    if isinstance(value, discord.Attachment):
        return await _fetch(value)
    if isinstance(value, str):
        return option.choices.get(value, value)
    return value


async def _fetch(file: discord.Attachment) -> bytes:
    if file.size > sheetfiles.MAX_BYTES:
        raise Refusal("limit.upload", most=sheetfiles.MAX_BYTES // 2**20)
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal("error.download") from None


def _can_be_a_choice(value: str) -> bool:
    return bool(value.strip()) and trimming.length(value) <= _LONGEST_CHOICE
