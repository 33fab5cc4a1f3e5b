"""The scratch pad of one action. Rules write to it in the order things happen, and it becomes the outcome."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, TypeVar, cast

from ulthar_rules import limits, notation
from ulthar_rules.dice import Dice
from ulthar_rules.outcome import (
    Afflicted,
    Changed,
    Event,
    Fact,
    NoSheet,
    Offer,
    Outcome,
    OverLimit,
    Refusal,
    Value,
)
from ulthar_rules.requests import Request
from ulthar_rules.settings import Setting, Settings, SettingValue
from ulthar_rules.sheet import DAMAGE_BONUS, Sheet
from ulthar_rules.states import Recipient

if TYPE_CHECKING:
    from ulthar_rules.ruleset import Ruleset

S = TypeVar("S", bound=SettingValue)
V = TypeVar("V")


@dataclass(slots=True)
class Play:
    """One side of an action. Sheets are immutable, so the one passed in is never touched."""

    ruleset: Ruleset
    settings: Settings
    dice: Dice
    held: Sheet | None = None
    target: Play | None = None
    blind: bool = False
    by_keeper: bool = False
    today: date | None = None
    facts: list[Fact] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    consulted: list[str] = field(default_factory=list)
    reorders: bool = False

    @property
    def sheet(self) -> Sheet:
        """The sheet as it stands. Asking for it refuses the action if there is none; `held` does not."""
        if self.held is None:
            raise NoSheet("sheet.none")
        return self.held

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.held = sheet

    def setting(self, setting: Setting[S]) -> S:
        """Return the table's value, or the default if this game does not list the setting."""
        if setting.name not in self.ruleset.setting_names:
            return setting.default
        self.consulted.append(setting.name)
        return cast("S", self.settings.get(setting.name, setting.default))

    def tell(self, key: str, /, **values: Value) -> None:
        self.facts.append(Event(key, values))

    def tell_secret(self, key: str, /, **values: Value) -> None:
        """Tell something that gives a figure away. Of an NPC, only the keeper hears it."""
        self.facts.append(Event(key, values, secret=True))

    def offer(
        self, key: str, request: Request, /, *, slot: str = "", to: Recipient = Recipient.ACTOR, **values: Value
    ) -> None:
        self.offers.append(Offer.of(key, request, slot=slot, to=to, **values))

    def roll(self, expression: str, purpose: str) -> int:
        """Roll dice in the open. A plain number is just read."""
        db = self.sheet.notes.get(DAMAGE_BONUS, "0") if "db" in notation.compact(expression) else "0"
        rolled = notation.roll(expression, self.dice, db=db, purpose=purpose)
        if rolled.pools or not purpose:
            self.facts.append(rolled)
        return rolled.total

    def figure(self, name: str) -> int:
        """Return a figure that the action cannot do without."""
        value = self.sheet.stats.get(name, self.sheet.skills.get(name))
        if value is None:
            raise Refusal("sheet.lacks_figure", name=self.sheet.name, figure=name)
        return value

    def set(self, name: str, value: int, *, quietly: bool = False) -> None:
        """Write a stat, if the ruleset has one of that name, or else a skill."""
        before, value = self.sheet.stats.get(name, self.sheet.skills.get(name)), min(value, limits.VALUE)
        if name in self.ruleset.stats:
            self.sheet = replace(self.sheet, stats={**self.sheet.stats, name: value})
        else:
            before = self.ruleset.rollable(self.sheet).get(name) if before is None else before
            self.sheet = replace(self.sheet, skills={**self.sheet.skills, name: value})
        if value != before and not quietly:
            self.facts.append(Changed(name, before, value, self.ruleset.maximum(self.sheet, name)))

    def moved(self, name: str, amount: int) -> int:
        """Return where a move would leave a figure: not below its minimum, nor up past its maximum."""
        before, maximum = self.figure(name), self.ruleset.maximum(self.sheet, name)
        ceiling = limits.VALUE if maximum is None else max(maximum, before)
        return max(self.ruleset.minimum(name), min(before + amount, ceiling))

    def add(self, name: str, amount: int) -> int:
        """Move a figure, and return how far it went."""
        before = self.figure(name)
        self.set(name, self.moved(name, amount))
        return self.figure(name) - before

    def refund(self, name: str, amount: int) -> None:
        """Take back an earlier loss."""
        told = len(self.facts)
        self.add(name, amount)
        self.facts[told:] = [replace(fact, refunded=True) for fact in self.facts[told:] if isinstance(fact, Changed)]

    def has(self, *conditions: str) -> bool:
        """Whether the sheet has any of these conditions."""
        return any(condition in self.sheet.conditions for condition in conditions)

    def afflict(self, condition: str) -> None:
        if not self.has(condition):
            self.sheet = replace(self.sheet, conditions=(*self.sheet.conditions, condition))
            self.facts.append(Afflicted(condition))

    def cure(self, *conditions: str) -> None:
        self.facts += [Afflicted(each, ended=True) for each in conditions if self.has(each)]
        self.sheet = replace(self.sheet, conditions=tuple(c for c in self.sheet.conditions if c not in conditions))

    def marks(self) -> dict[str, tuple[str, ...]]:
        """Return every mark that counts, seen or not."""
        seen, blind = self.sheet.marks, self.sheet.blind_marks
        return {skill: seen.get(skill, ()) + blind.get(skill, ()) for skill in {**seen, **blind}}

    def mark(self, skill: str, mark: str, *, most: int = 1) -> bool:
        """Mark a skill, up to `most` times with the same mark, and say whether that was new.

        A blind roll's marks are kept apart, so that neither they nor the lack of a later one gives it away.
        """
        marks = self.sheet.blind_marks if self.blind else self.sheet.marks
        if self.sheet.npc or marks.get(skill, ()).count(mark) >= most:
            return False
        marks = {**marks, skill: (*marks.get(skill, ()), mark)}
        self.sheet = replace(self.sheet, blind_marks=marks) if self.blind else replace(self.sheet, marks=marks)
        return True

    def unmark(self, skill: str) -> None:
        marks, blind = _with(self.sheet.marks, skill, None), _with(self.sheet.blind_marks, skill, None)
        self.sheet = replace(self.sheet, marks=marks, blind_marks=blind)

    def note(self, name: str, text: str | None) -> None:
        """Write a note, or with None erase it."""
        self.sheet = replace(self.sheet, notes=_with(self.sheet.notes, name, text))

    def add_trait(self, heading: str, trait: str) -> None:
        traits = (*self.sheet.traits.get(heading, ()), trait)
        self.sheet = replace(self.sheet, traits={**self.sheet.traits, heading: traits})

    def remember(self, key: str, value: int | str | None) -> None:
        """Write in the ledger, or with None erase from it."""
        self.sheet = replace(self.sheet, ledger=_with(self.sheet.ledger, key, value))

    def outcome(self) -> Outcome:
        target = self.target.outcome() if self.target else None
        if self.held:
            _check_size(self.held)
        consulted = tuple(dict.fromkeys(self.consulted))
        return Outcome(tuple(self.facts), self.held, tuple(self.offers), consulted, target, self.reorders)


def _with(mapping: Mapping[str, V], key: str, value: V | None) -> dict[str, V]:
    if value is None:
        return {name: each for name, each in mapping.items() if name != key}
    return {**mapping, key: value}


def _check_size(sheet: Sheet) -> None:
    if len(sheet.skills) > limits.SKILLS:
        raise OverLimit("limit.skills", most=limits.SKILLS)
    if max(map(len, (sheet.weapons, sheet.stress, sheet.conditions, *sheet.traits.values()))) > limits.LIST:
        raise OverLimit("limit.list", most=limits.LIST)
