"""What age does to an investigator."""

from dataclasses import dataclass, replace

from ulthar_rules import d100, notation
from ulthar_rules.dice import Dice
from ulthar_rules.games.common import creating
from ulthar_rules.games.percentile.options import is_pulp
from ulthar_rules.outcome import Event
from ulthar_rules.play import Play

_MOST_EDU = 99


@dataclass(frozen=True, slots=True)
class AgeBand:
    """The ages up `until` a birthday. `frailty` is points to take from the `frail` characteristics between them."""

    until: int
    edu_checks: int = 0
    edu_loss: int = 0
    frailty: int = 0
    frail: tuple[str, ...] = ("STR", "CON", "DEX")
    app_loss: int = 0
    mov_loss: int = 0
    rerolls_luck: bool = False


_BANDS = (
    AgeBand(until=20, edu_loss=5, frailty=5, frail=("STR", "SIZ"), rerolls_luck=True),
    AgeBand(until=40, edu_checks=1),
    AgeBand(until=50, edu_checks=2, frailty=5, app_loss=5, mov_loss=1),
    AgeBand(until=60, edu_checks=3, frailty=10, app_loss=10, mov_loss=2),
    AgeBand(until=70, edu_checks=4, frailty=20, app_loss=15, mov_loss=3),
    AgeBand(until=80, edu_checks=4, frailty=40, app_loss=20, mov_loss=4),
    AgeBand(until=90, edu_checks=4, frailty=80, app_loss=25, mov_loss=5),
)


def mov_loss(play: Play) -> int:
    band = _band_of(play)
    return band.mov_loss if band else 0


def grow_older(play: Play) -> None:
    """Bring newly rolled characteristics to the age on the sheet."""
    band = _band_of(play)
    if band is None:
        return
    stats = dict(play.sheet.stats)
    if band.rerolls_luck:
        stats["Luck"] = max(stats["Luck"], notation.roll("3d6*5", play.dice).total)
    stats["EDU"] = _educate(play.dice, stats["EDU"] - band.edu_loss, band.edu_checks)
    stats["APP"] = max(1, stats["APP"] - band.app_loss)
    _weaken(stats, band)
    _tell_changes(play, stats)
    play.sheet = replace(play.sheet, stats=stats)


def _band_of(play: Play) -> AgeBand | None:
    """Return the band that applies, which is none for a pulp hero."""
    age = creating.age_of(play.sheet)
    if age is None or is_pulp(play):
        return None
    for band in _BANDS:
        if age < band.until:
            return band
    return _BANDS[-1]


def _educate(dice: Dice, edu: int, checks: int) -> int:
    """Return EDU after so many rolls to improve it."""
    for _ in range(checks):
        if d100.plain(dice) > edu:
            edu = min(_MOST_EDU, edu + dice.roll(10))
    return edu


def _weaken(stats: dict[str, int], band: AgeBand) -> None:
    """Take a point at a time from whichever is highest, so that nobody is left with a characteristic of nothing."""
    for _ in range(band.frailty):
        highest = max(band.frail, key=lambda name: stats[name])
        stats[highest] = max(1, stats[highest] - 1)


def _tell_changes(play: Play, aged: dict[str, int]) -> None:
    changes = []
    for name, before in play.sheet.stats.items():
        if aged[name] != before:
            changes.append(Event("coc7.create.change", {"figure": name, "amount": aged[name] - before}))
    if changes:
        play.tell("coc7.create.aged", changes=tuple(changes))
