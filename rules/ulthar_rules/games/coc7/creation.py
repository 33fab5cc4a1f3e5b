"""New sheets, and writing a figure on one."""

from dataclasses import replace
from functools import partial

from ulthar_rules import names
from ulthar_rules.games.coc7 import ageing
from ulthar_rules.games.coc7.checks import SYSTEM
from ulthar_rules.games.common import creating
from ulthar_rules.games.percentile import careers, characteristics, insanity, skills
from ulthar_rules.games.percentile.figures import Derived, Figures
from ulthar_rules.games.percentile.options import PULP_HERO, STYLE
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive

_YOUNGEST = 15
_USUAL_AGE = 30
_OLDEST = 89


def _derived(play: Play) -> Derived:
    return characteristics.derived(play, slowed=ageing.mov_loss(play))


def _write(play: Play, name: str, value: int) -> None:
    """Write a figure. An investigator's Sanity stops at its maximum, and a skill at its base is not kept."""
    if play.sheet.npc:
        play.set(name, value)
        return
    if name == "Sanity":
        value = _cap_sanity(play, value)
    play.set(name, value)
    if skills.BASES.get(name) == value:
        trained = dict(play.sheet.skills)
        del trained[name]
        play.sheet = replace(play.sheet, skills=trained)


def _cap_sanity(play: Play, value: int) -> int:
    most = play.sheet.stats.get("Max Sanity", value)
    if value > most:
        play.tell_secret("percentile.sheet.capped", figure="Sanity", most=most)
    return min(value, most)


FIGURES = Figures(SYSTEM, _derived, starting_sanity="POW", lose=partial(insanity.lose, SYSTEM), write=_write)


def create(play: Play, request: Create) -> None:
    age = _USUAL_AGE if request.age is None else request.age
    _note_options(play, age, request.options)
    characteristics.roll(play)
    ageing.grow_older(play)
    FIGURES.complete(play)
    careers.train(SYSTEM, play, careers.choose(play, request.occupation))


def derive(play: Play, request: Derive) -> None:
    _note_options(play, request.age, request.options)
    FIGURES.derive(play, request)


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play)
    characteristics.complete(FIGURES, play)


def _note_options(play: Play, age: int | None, typed: str) -> None:
    words = names.words(typed)
    if words and words != ("pulp",):
        raise Refusal("coc7.create.options", text=typed)
    creating.note_age(play, age, _YOUNGEST, _OLDEST)
    play.note(STYLE, PULP_HERO if typed.strip() else None)
