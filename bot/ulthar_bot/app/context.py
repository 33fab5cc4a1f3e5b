"""What one command runs in: its table, that table's game and house rules, and its keeper."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ulthar_bot.app.caller import Caller, Scope
from ulthar_bot.i18n import Words
from ulthar_bot.records import Character, Entry, Place
from ulthar_bot.replies.cards import RefusalWithButtons, Style, button
from ulthar_bot.store import NewerFormat, UnitOfWork
from ulthar_rules import RULESETS, Dice, Event, Refusal, Ruleset
from ulthar_rules.dice import RecordedDice
from ulthar_rules.settings import Setting, SettingValue, switch

OPEN_KEEPER = switch("open_keeper", default=True)
"""The one setting that belongs to the table and not to its game."""


@dataclass(frozen=True, slots=True)
class HouseRule:
    """A setting's value at a table, and where that was set. The default was set nowhere."""

    value: SettingValue
    scope: Scope | None


def setting_key(game: Ruleset, setting: Setting[SettingValue]) -> str:
    """Return the name that a setting is stored under: `hack.max_pushes`, or `open_keeper`."""
    if setting is OPEN_KEEPER:
        return setting.name
    return f"{game.name}.{setting.name}"


def title_of(command: str) -> Event:
    """Return what heads a command's card and its line in the log, unless a result does."""
    return Event(f"command.{command}.title")


class Context:
    """All that one command may use."""

    def __init__(
        self, db: UnitOfWork, caller: Caller, request: int, name: str, dice: Dice, now: datetime, default_ruleset: str
    ) -> None:
        self.db = db
        self.caller = caller
        self.request = request
        self.title = title_of(name)
        self.dice = RecordedDice(dice)
        self.now = now
        self._default_ruleset = default_ruleset

    # These three wait until they are asked for. Where a newer version stored the house rules, whatever needs no game
    # then still works, the safety pause above all.

    @cached_property
    def table(self) -> int:
        return self.find_table()

    @cached_property
    def game(self) -> Ruleset:
        return self.find_game()

    @cached_property
    def words(self) -> Words:
        try:
            return self.caller.words.for_game(self.game.name)
        except NewerFormat:
            return self.caller.words

    def find_table(self) -> int:
        """Return the channel, or the thread if that has a game of its own."""
        thread = self.caller.thread
        if thread and self.db.place(thread).ruleset:
            return thread
        return self.caller.channel

    def find_game(self) -> Ruleset:
        """Return the game of the narrowest place that has chosen one."""
        for key in self.caller.places.values():
            chosen = self.db.place(key).ruleset
            if chosen:
                return RULESETS[chosen]
        return RULESETS[self._default_ruleset]

    @property
    def place(self) -> Place:
        """What is kept for this table."""
        return self.db.place(self.table)

    def save_place(self, place: Place) -> None:
        self.db.save_place(self.table, place)

    def house_rule(self, setting: Setting[SettingValue]) -> HouseRule:
        stored_as = setting_key(self.game, setting)
        for scope, key in self.caller.places.items():
            settings = self.db.place(key).settings
            if stored_as in settings:
                return HouseRule(settings[stored_as], scope)
        return HouseRule(setting.default, None)

    @cached_property
    def settings(self) -> Mapping[str, SettingValue]:
        """The game's settings that differ from their defaults."""
        if not any(self.db.place(key).settings for key in self.caller.places.values()):
            return {}  # as at most tables, and far quicker than looking each one up
        changed = {}
        for setting in self.game.settings:
            value = self.house_rule(setting).value
            if value != setting.default:
                changed[setting.name] = value
        return changed

    @property
    def is_keeper(self) -> bool:
        place = self.place
        if self.caller.user in (self.caller.host, *place.keepers):
            return True
        return not self.caller.roles.isdisjoint(place.keeper_roles)

    @property
    def has_keeper(self) -> bool:
        return any((self.caller.host, self.place.keepers, self.place.keeper_roles))

    def keeper_needed(self, reason: str = "keeper.only", **values: str) -> Refusal:
        """Return a refusal for want of a keeper, which offers the seat if it may be taken."""
        why = Event(reason, values)
        if self.has_keeper:
            return Refusal("keeper.ask", why=why)
        if not self.house_rule(OPEN_KEEPER).value:
            return Refusal("keeper.closed", why=why)
        claim = button(self.words("button.claim"), "claim", style=Style.PRIMARY)
        return RefusalWithButtons("keeper.open", [claim], why=why)

    def require_keeper(self) -> None:
        if not self.is_keeper:
            raise self.keeper_needed()

    def entry(self, key: int) -> Entry:
        """Return the entry behind a button, which must be this table's."""
        entry = self.db.journal.entry(key)
        if entry is None or entry.table != self.table:
            raise Refusal("click.gone")
        return entry

    def character(self, key: int) -> Character:
        """Return the character behind a button."""
        character = self.db.character(key)
        if character is None:
            raise Refusal("click.no_sheet")
        return character
