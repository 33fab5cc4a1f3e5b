"""Runs a call from start to finish, and is the one place where a failure becomes a reply."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from ulthar_bot.app import suggestions
from ulthar_bot.app.command import BUTTONS, Answer, Call
from ulthar_bot.app.commands import offers
from ulthar_bot.app.context import Caller, Context
from ulthar_bot.i18n import Words, english
from ulthar_bot.replies import cards
from ulthar_bot.replies.cards import Button, Card
from ulthar_bot.store import CommitUnknown, Duplicate, Origin, Store, Unavailable, UnitOfWork
from ulthar_rules import Dice, RandomDice, Refusal

T = TypeVar("T")

log = logging.getLogger(__name__)


class App:
    """Every command, over one store."""

    def __init__(
        self,
        store: Store,
        default_ruleset: str,
        dice: Dice | None = None,
        clock: Callable[[], datetime] = partial(datetime.now, UTC),  # noqa: B008
    ) -> None:
        self.store = store
        self.default_ruleset = default_ruleset
        self.dice = dice or RandomDice()
        self.clock = clock
        # Few threads, because each takes its share of the interpreter from every table's rolls.
        self._slow = ThreadPoolExecutor(2, "ulthar")

    async def close(self) -> None:
        await self.store.close()
        self._slow.shutdown(wait=False)

    async def run(self, call: Call, caller: Caller, request: int) -> Card | None:
        """Answer a call, once its changes are committed. Returns None if this request has been answered before."""
        words = Words(english())

        def handle(ctx: Context) -> Answer:
            nonlocal words
            words = ctx.words
            return call.run(ctx)

        try:
            answer = await self._within(handle, caller, request, call.name, writes=call.writes)
            then = answer if isinstance(answer, Card) else await asyncio.wrap_future(self._slow.submit(answer))
        except Duplicate:
            return None
        except Refusal as refusal:
            return cards.refusal(words, refusal)
        except CommitUnknown as error:
            log.warning("The database went away during a commit: %s", error)
            return cards.refusal(words, Refusal("error.unsure"))
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            return cards.refusal(words, Refusal("error.database"))
        except Exception:
            log.exception("%s failed", call.name)
            return cards.refusal(words, Refusal("error.unexpected"))
        return then if isinstance(then, Card) else await self.run(then, caller, request)

    @staticmethod
    def click(action: str) -> Call:
        """Return the call that a button stands for."""
        name, *numbers = action.split(":")
        if name in BUTTONS and all(re.fullmatch("[0-9]{1,19}", each) and int(each) < 2**63 for each in numbers):
            return BUTTONS[name](*map(int, numbers))
        return Call(name, lambda ctx: cards.refusal(ctx.words, Refusal("click.gone")), writes=False)

    async def suggest(self, command: str, option: str, filled: Mapping[str, str], caller: Caller) -> Mapping[str, str]:
        """Return suggestions for an option, as values and their labels. `filled` is what has been typed so far."""
        try:
            ask = partial(suggestions.suggest, command=command, option=option, filled=filled)
            return await self._within(ask, caller, 0, command, writes=False)
        except (Refusal, Unavailable):
            return {}

    async def recent_buttons(self, caller: Caller) -> list[tuple[Button, ...]]:
        """Return the buttons of the caller's latest cards, oldest first, for a front end that keeps no messages."""
        return await self._within(offers.recent_buttons, caller, 0, "", writes=False)

    async def _within(self, run: Callable[[Context], T], caller: Caller, request: int, name: str, *, writes: bool) -> T:
        def in_context(work: UnitOfWork) -> T:
            return run(Context(work, caller, request, name, self.dice, self.clock(), self.default_ruleset))

        scope = Origin(caller.server, caller.user, tuple(caller.places.values()))
        return await (self.store.write if writes else self.store.read)(scope, in_context)
