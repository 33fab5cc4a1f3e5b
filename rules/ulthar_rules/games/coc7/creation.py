"""New sheets, and what age does to them."""

from dataclasses import dataclass, replace
from functools import partial

from ulthar_rules import d100, names, notation
from ulthar_rules.games.coc7.checks import SYSTEM
from ulthar_rules.games.common import creating
from ulthar_rules.games.percentile import careers, characteristics, insanity, skills
from ulthar_rules.games.percentile.figures import Figures
from ulthar_rules.games.percentile.options import PULP_HERO, STYLE, is_pulp
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive

_YOUNGEST, _USUAL_AGE, _OLDEST = 15, 30, 89
_MOST_EDU = 99


@dataclass(frozen=True, slots=True)
class _Age:
    """One row of the table of ages, which runs `until` that birthday."""

    until: int
    edu_checks: int
    frailty: int = 0
    app: int = 0
    mov: int = 0


_TEEN = _Age(20, 0, 5)
_AGES = (
    _TEEN,
    _Age(40, 1),
    _Age(50, 2, 5, 5, 1),
    _Age(60, 3, 10, 10, 2),
    _Age(70, 4, 20, 15, 3),
    _Age(80, 4, 40, 20, 4),
    _Age(90, 4, 80, 25, 5),
)


def _age_of(play: Play) -> _Age | None:
    """Return the row that applies, which is none for a pulp hero."""
    age = creating.age_of(play.sheet)
    if age is None or is_pulp(play):
        return None
    return next((row for row in _AGES if age < row.until), _AGES[-1])


def _derived(play: Play) -> dict[str, int | str]:
    age = _age_of(play)
    return characteristics.derived(play, age.mov if age else 0)


def _write(play: Play, name: str, value: int) -> None:
    most = play.sheet.stats.get("Max Sanity", value) if name == "Sanity" and not play.sheet.npc else value
    if value > most:
        play.tell("percentile.sheet.capped", figure=name, most=most)
    play.set(name, min(value, most))
    if skills.BASES.get(name) == value and not play.sheet.npc:
        play.sheet = replace(play.sheet, skills={each: n for each, n in play.sheet.skills.items() if each != name})


FIGURES = Figures(SYSTEM, _derived, "POW", partial(insanity.lose, SYSTEM), _write)


def create(play: Play, request: Create) -> None:
    _note_options(play, _USUAL_AGE if request.age is None else request.age, request.options)
    characteristics.roll(play)
    if age := _age_of(play):
        _grow_older(play, age)
    FIGURES.complete(play)
    careers.train(SYSTEM, play, careers.choose(play, request.occupation))


def derive(play: Play, request: Derive) -> None:
    _note_options(play, request.age, request.options)
    FIGURES.derive(play, request)


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play)
    characteristics.complete(FIGURES, play)


def _note_options(play: Play, age: int | None, typed: str) -> None:
    if names.words(typed) not in ((), ("pulp",)):
        raise Refusal("coc7.create.options", text=typed)
    creating.note_age(play, age, _YOUNGEST, _OLDEST)
    play.note(STYLE, PULP_HERO if typed.strip() else None)


def _grow_older(play: Play, age: _Age) -> None:
    stats = dict(play.sheet.stats)
    if age is _TEEN:
        stats["EDU"] -= 5
        stats["Luck"] = max(stats["Luck"], notation.roll("3d6*5", play.dice).total)
    for _ in range(age.edu_checks):
        if d100.plain(play.dice) > stats["EDU"]:
            stats["EDU"] = min(_MOST_EDU, stats["EDU"] + play.dice.roll(10))
    # A point at a time from whichever is highest, so that nobody is left with a characteristic of nothing.
    for _ in range(age.frailty):
        highest = max(("STR", "SIZ") if age is _TEEN else ("STR", "CON", "DEX"), key=stats.__getitem__)
        stats[highest] = max(1, stats[highest] - 1)
    stats["APP"] = max(1, stats["APP"] - age.app)
    if moved := tuple(f"{name} {stats[name] - was:+}" for name, was in play.sheet.stats.items() if stats[name] != was):
        play.tell("coc7.create.aged", changes=moved)
    play.sheet = replace(play.sheet, stats=stats)
