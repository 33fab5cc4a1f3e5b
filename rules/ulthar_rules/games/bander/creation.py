"""New sheets: rolled, derived, or converted from the 7th edition."""

from dataclasses import replace
from functools import partial

from ulthar_rules.games.bander import figures, marks
from ulthar_rules.games.bander.checks import SYSTEM
from ulthar_rules.games.coc7 import creation as coc7
from ulthar_rules.games.common import creating
from ulthar_rules.games.percentile import careers, characteristics, insanity
from ulthar_rules.games.percentile.characteristics import EIGHT
from ulthar_rules.games.percentile.figures import Figures
from ulthar_rules.games.percentile.options import STYLE
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive

_YOUNGEST, _OLDEST = 15, 89


def _write(play: Play, name: str, value: int) -> None:
    if name in EIGHT and value > figures.HIGHEST and not play.sheet.npc:
        play.tell("bander.create.scale", figure=name)
    coc7.FIGURES.write(play, name, value)


FIGURES = Figures(SYSTEM, characteristics.derived, "POW", partial(insanity.lose, SYSTEM), _write)


def create(play: Play, request: Create) -> None:
    creating.refuse_options(request.options)
    creating.note_age(play, request.age, _YOUNGEST, _OLDEST)
    characteristics.roll(play, scale=1)
    _complete(play)
    careers.train(SYSTEM, play, careers.choose(play, request.occupation))


def derive(play: Play, request: Derive) -> None:
    creating.refuse_options(request.options)
    creating.note_age(play, request.age, _YOUNGEST, _OLDEST)
    FIGURES.derive(play, request)


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play, _convert)
    _complete(play)


def _complete(play: Play) -> None:
    characteristics.complete(FIGURES, play)
    for name in () if play.sheet.npc else figures.MODIFIERS.values():
        play.set(name, play.sheet.stats.get(name, 0), quietly=True)


def _convert(play: Play) -> None:
    old = play.sheet
    play.sheet = replace(
        old,
        ruleset=play.ruleset.name,
        stats={name: value // figures.SCALE if name in EIGHT else value for name, value in old.stats.items()},
        marks={name: (marks.best(earned),) for name, earned in old.marks.items()},
        notes={name: text for name, text in old.notes.items() if name != STYLE},
    )
    play.tell("bander.create.converted")
