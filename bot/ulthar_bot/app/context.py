"""Who is asking, at which table, under which rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, TypedDict, Unpack

from ulthar_bot.i18n import Words, english
from ulthar_bot.records import Audience, Character, Entry, Place, Result, SavedRequest, Undo
from ulthar_bot.replies.cards import Refused, button
from ulthar_bot.store import UnitOfWork
from ulthar_rules import RULESETS, Dice, Refusal
from ulthar_rules.dice import RecordedDice
from ulthar_rules.outcome import Checked, Event
from ulthar_rules.settings import Setting, SettingValue, switch

Visibility = Literal["table", "private", "blind"]
ScopeName = Literal["thread", "channel", "category", "server"]

OPEN_KEEPER = switch("open_keeper", default=True)
"""The one setting that belongs to the table and not to its game."""


@dataclass(frozen=True, slots=True)
class Caller:
    """A person in a place, as the front end knows them. A DM is a server of its own."""

    user: int
    name: str
    server: int
    channel: int
    thread: int | None = None
    category: int | None = None
    roles: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False
    host: int | None = None  # who is keeper here without being named, as in their own DM

    @property
    def places(self) -> dict[ScopeName, int]:
        """The places whose house rules reach here, narrowest first."""
        every: dict[ScopeName, int | None] = {
            "thread": self.thread,
            "channel": self.channel,
            "category": self.category,
            "server": -self.server,
        }
        return {scope: key for scope, key in every.items() if key is not None}

    @property
    def alone(self) -> bool:
        """Whether this is their own DM."""
        return self.host == self.user and self.server == self.channel

    def manages(self, scope: ScopeName) -> bool:
        return self.manages_channel if scope in ("thread", "channel") else self.manages_server


class Details(TypedDict, total=False):
    """The fields of an `Entry` that a command may choose."""

    ruleset: str
    title: Event
    audience: Audience
    label: str | Event
    settings: Mapping[str, SettingValue]
    undo: Undo
    question: bool
    repeats: int
    parent: int | None
    call: int | None
    asks: SavedRequest


class Context:
    """All that one command may use."""

    def __init__(
        self, work: UnitOfWork, caller: Caller, request: int, name: str, dice: Dice, now: datetime, default_ruleset: str
    ) -> None:
        self.work = work
        self.caller = caller
        self.request = request
        self.title = Event(f"command.{name}.title")
        self.dice = RecordedDice(dice)
        self.now = now
        self.default_ruleset = default_ruleset
        self.game = RULESETS[self.ruleset_at(caller.places.values())]
        self.words = Words(english(), self.game.name)
        self.table = self.find_table()

    def find_table(self) -> int:
        """Return the channel, or the thread if that has a game of its own."""
        thread = self.caller.thread
        return thread if thread and self.work.place(thread).ruleset else self.caller.channel

    @property
    def place(self) -> Place:
        """What is kept for this table."""
        return self.work.place(self.table)

    def ruleset_at(self, places: Iterable[int]) -> str:
        return next(filter(None, (self.work.place(key).ruleset for key in places)), self.default_ruleset)

    def house_rule(self, setting: Setting[SettingValue]) -> tuple[SettingValue, ScopeName | None]:
        """Return a setting's value here, and where it was set, if anywhere."""
        key = self.setting_key(setting)
        for scope, place in self.caller.places.items():
            if key in (settings := self.work.place(place).settings):
                return settings[key], scope
        return setting.default, None

    def setting_key(self, setting: Setting[SettingValue]) -> str:
        return setting.name if setting is OPEN_KEEPER else f"{self.game.name}.{setting.name}"

    @cached_property
    def settings(self) -> Mapping[str, SettingValue]:
        """The game's settings that differ from their defaults."""
        if not any(self.work.place(key).settings for key in self.caller.places.values()):
            return {}
        values = ((setting, self.house_rule(setting)[0]) for setting in self.game.settings)
        return {setting.name: value for setting, value in values if value != setting.default}

    @property
    def is_keeper(self) -> bool:
        caller, place = self.caller, self.place
        return caller.user in (caller.host, *place.keepers) or not caller.roles.isdisjoint(place.keeper_roles)

    @property
    def has_keeper(self) -> bool:
        return bool(self.caller.host or self.place.keepers or self.place.keeper_roles)

    def keeper_needed(self, why: str = "keeper.only", **values: str) -> Refusal:
        """Return a refusal for want of a keeper, which offers the seat if it may be taken."""
        words = self.words
        if self.has_keeper:
            return Refusal("keeper.ask", why=words(why, **values))
        if not self.house_rule(OPEN_KEEPER)[0]:
            return Refusal("keeper.closed", why=words(why, **values))
        return Refused(
            "keeper.open", [button(words("button.claim"), "claim", style="primary")], why=words(why, **values)
        )

    def require_keeper(self) -> None:
        if not self.is_keeper:
            raise self.keeper_needed()

    def record(self, results: Iterable[Result], **details: Unpack[Details]) -> Entry:
        """Enter this command in the journal. By default, its author may undo it only if it is a mere edit."""
        caller, results, dice = self.caller, tuple(results), tuple(self.dice.rolled)
        about_others = any(result.character is not None and result.owner != caller.user for result in results)
        checked = any(isinstance(fact, Checked) for result in results for fact in result.facts)
        details.setdefault("undo", Undo.KEEPER if dice or checked or about_others else Undo.AUTHOR)
        # A hidden roll can always be undone: otherwise undoing would tell whether it had changed anything.
        if not (changes := self.work.changes()) and details.get("audience") not in (Audience.PRIVATE, Audience.BLIND):
            details["undo"] = Undo.NEVER
        details.setdefault("ruleset", self.game.name)
        details.setdefault("title", self.title)
        who = (self.request, caller.server, self.table, caller.user, caller.name)
        entry = Entry(*who, self.now, results=results, dice=dice, changes=changes, **details)
        self.work.record(entry)
        return entry

    def entry(self, key: int) -> Entry:
        """Return the entry behind a button, which must be this table's."""
        entry = self.work.journal.entry(key)
        if entry is None or entry.table != self.table:
            raise Refusal("click.gone")
        return entry

    def character(self, key: int) -> Character:
        """Return the character behind a button."""
        character = self.work.character(key)
        if character is None:
            raise Refusal("click.no_sheet")
        return character
