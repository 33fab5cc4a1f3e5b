"""Keeping a sheet in step: derived figures follow a correction, and a move in play has its consequences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ulthar_rules.games.common import editing
from ulthar_rules.games.percentile import sanity, wounds
from ulthar_rules.games.percentile.skills import MYTHOS
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Afflict, Annotate, Correct, Derive, Remove
from ulthar_rules.ruleset import Actions, action, actions
from ulthar_rules.states import Condition

ARMOUR = "Armour"
POOLS: Mapping[str, int | None] = {"HP": None, "Sanity": 99, "Luck": 99, "MP": None}
_POOL_OF = {"Max HP": "HP", "Max MP": "MP"}


@dataclass(frozen=True)
class Figures:
    """How one game's sheet hangs together."""

    system: System
    derived: Callable[[Play], Mapping[str, int | str]]  # what the sheet's figures imply: stats, and notes as text
    will: str  # what Sanity starts at
    lose: sanity.Lose
    write: editing.Edit = Play.set

    def edit_actions(self) -> Actions:
        return actions(
            editing.common_actions(self.correct, self.adjust),
            action(Annotate, self._annotate),
            action(Afflict, wounds.afflict),
            action(Remove, _remove),
        )

    def correct(self, play: Play, name: str, value: int) -> None:
        if name not in play.ruleset.values(play.sheet) and play.ruleset.rollable(play.sheet).get(name) == value:
            play.tell("edit.unchanged", figure=name, value=value)
        before, was_lost = self.derived(play), play.sheet.stats.get("Sanity") == 0
        self.write(play, name, value)
        if name == "Sanity":
            sanity.forget_day(play)
            play.note("Sanity", None)
            if was_lost and value:
                play.cure(Condition.PERMANENT_INSANITY)
        self._follow(play, name, before)

    def adjust(self, play: Play, name: str, amount: int) -> None:
        if name == "HP":
            wounds.move_hp(self.system, play, amount)
        elif name == "Sanity" and amount > 0:
            sanity.refuse_if_past_help(play)
            sanity.gain(play, amount)
        elif name == "Sanity":
            self.lose(play, -amount)
        elif play.moved(name, amount) != play.figure(name):
            self.correct(play, name, play.moved(name, amount))

    def complete(self, play: Play) -> None:
        """Fill in whatever can be derived and is missing."""
        given, implied = play.sheet.stats, dict(self.derived(play))
        for most, pool in _POOL_OF.items():
            if pool in given:
                # A monster's HP is all it has; an investigator may have been written down wounded.
                formula = 0 if play.sheet.npc and given[pool] else int(implied.get(most, 0))
                implied[most] = max(given[pool], formula)
            elif most in given or most in implied:
                implied[pool] = given[most] if most in given else implied[most]
        # A note in its place, as a stat block's `SAN —` leaves, says that there is none.
        will = None if "Sanity" in play.sheet.notes else play.ruleset.rollable(play.sheet).get(self.will)
        if will is not None:
            implied["Sanity"] = min(will, sanity.ceiling(play.sheet))
        if "Max Sanity" in play.ruleset.stats and ("Sanity" in given or will is not None):
            implied["Max Sanity"] = sanity.ceiling(play.sheet)
        for name, value in implied.items():
            if name not in given and name not in play.sheet.notes:
                _put(play, name, value, quietly=True)

    def derive(self, play: Play, request: Derive) -> None:
        for given in play.ruleset.blended(Correct(*pair) for pair in request.values):
            name = editing.known_figure(play, given.name)
            if name is None:
                raise Refusal("percentile.create.unknown_figure", text=given.name, stats=play.ruleset.stats[:4])
            editing.require_in_range(play, name, given.value)
            play.set(name, given.value, quietly=True)
        self.complete(play)

    def _annotate(self, play: Play, request: Annotate) -> None:
        before = self.derived(play)  # MOV goes by age
        editing.annotate(play, request)
        self._follow(play, request.name, before)

    def _follow(self, play: Play, name: str, before: Mapping[str, int | str]) -> None:
        for figure, value in self.derived(play).items():
            written = play.sheet.stats.get(figure, play.sheet.notes.get(figure))
            # The keeper's cast need not obey the formulas, so only a figure that did goes on doing so.
            obeys = not play.sheet.npc or (written is not None and written == before.get(figure))
            if value != before.get(figure) and obeys:
                pool = _POOL_OF.get(figure)
                full = pool and play.sheet.stats.get(pool) == written
                _put(play, figure, value)
                if pool and (full or play.sheet.stats.get(pool, 0) > int(value)):
                    _put(play, pool, value)
        stats = play.sheet.stats
        for most, pool in _POOL_OF.items():
            if name in (most, pool) and most in stats and stats.get(pool, 0) > stats[most]:
                play.set(pool if name == most else most, stats[name])
        if name == MYTHOS and not play.sheet.npc:
            sanity.follow_mythos(play)


def _remove(play: Play, request: Remove) -> None:
    """Remove as in any game, and undo what hung on the thing removed."""
    knew_mythos = MYTHOS in play.sheet.skills
    editing.remove(play, request)
    if knew_mythos and MYTHOS not in play.sheet.skills and not play.sheet.npc:
        sanity.follow_mythos(play)
    wounds.stop_countdown(play)


def _put(play: Play, name: str, value: int | str, *, quietly: bool = False) -> None:
    if isinstance(value, int):
        play.set(name, value, quietly=quietly)
        return
    play.note(name, value)
    if not quietly and not play.sheet.npc:
        play.tell("percentile.sheet.note", name=name, text=value)
