"""Making investigators, and naming their backgrounds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from ulthar_rules import d100, data, names, notation
from ulthar_rules.dice import pick
from ulthar_rules.games.common import creating
from ulthar_rules.games.eero import investigator
from ulthar_rules.games.eero.investigator import ATTRIBUTES, BACKGROUNDS
from ulthar_rules.games.eero.ledger import Ledger
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive, Generate, Use
from ulthar_rules.sheet import Sheet

EMPHASES = tuple(f"+{up} -{down}" for up, down in permutations(ATTRIBUTES, 2))

_YOUNGEST, _USUAL_AGE, _OLDEST = 10, 25, 99
_FROM_COC7 = {"Body": ("STR", "CON", "DEX"), "Education": ("EDU",), "Will": ("POW",)}


def usual_careers() -> Sequence[str]:
    """Return the careers to suggest. A player may name any other."""
    return tuple(data.load("eero")["careers"])


def create(play: Play, request: Create) -> None:
    careers, emphasis = _careers(request.occupation), _emphasis(play, request.options)
    old_enough = min(_OLDEST, _USUAL_AGE + 10 * max(0, len(careers) - 1))
    _age(play, old_enough if request.age is None else request.age)
    _check_room(play, careers)
    for name in ATTRIBUTES:
        play.set(name, _percentage(play, emphasis.get(name, 0)), quietly=True)
    _add_backgrounds(play, careers, quietly=True)


def generate(play: Play, request: Generate) -> None:
    """Roll a passer-by from 25 to 55. The query names their backgrounds, and without one they are drawn."""
    if not play.sheet.name:
        given, surname = (pick(play.dice, data.load("eero")[part]) for part in ("given_names", "surnames"))
        play.sheet = replace(play.sheet, name=f"{given} {surname}")
    hat = list(usual_careers())
    occupation = request.query or ", ".join(_draw(play, hat) for _ in range(play.dice.roll(4)))
    create(play, Create(occupation=occupation))


def derive(play: Play, request: Derive) -> None:
    if request.options:
        raise Refusal("eero.create.nothing_rolled")
    _age(play, _USUAL_AGE if request.age is None else request.age)
    for typed, value in request.values:
        play.set(names.exact(typed, investigator.STATS, play.ruleset.synonyms) or typed, value, quietly=True)
    play.note(BACKGROUNDS, str(investigator.unnamed_backgrounds(play.sheet)))


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play, _convert)
    for missing, given in permutations(("Energy", "Max Energy")):
        if missing not in play.sheet.stats and given in play.sheet.stats:
            play.set(missing, play.figure(given), quietly=True)


def moves(sheet: Sheet | None) -> list[str]:
    return [f"background {career}" for career in usual_careers() if not sheet or career not in sheet.skills]


def use(play: Play, request: Use) -> None:
    """Name backgrounds that were left open: `background Policeman, Burglar`."""
    move, _, rest = notation.normalise(request.what).partition(" ")
    careers = _careers(rest)
    if not careers or not names.best(move, ["backgrounds"]):
        raise Refusal("eero.use.unknown", text=request.what)
    _check_room(play, careers)
    _add_backgrounds(play, careers, quietly=False)


def _percentage(play: Play, emphasis: int = 0) -> int:
    """Keep the middle of three tens dice, or with emphasis the highest (1) or the lowest (-1). 00 counts as 1."""
    tens = sorted(d100.digit(play.dice) for _ in range(3))[1 + emphasis]
    return max(1, 10 * tens + d100.digit(play.dice))


def _age(play: Play, age: int) -> None:
    """Write the age and what follows from it. Each decade trades a point of Energy for a background."""
    creating.note_age(play, age, _YOUNGEST, _OLDEST)
    play.remember(Ledger.BACKGROUNDS, age // 10 - 1)
    for name in ("Energy", "Max Energy"):
        play.set(name, 10 - age // 10, quietly=True)


def _emphasis(play: Play, options: str) -> dict[str, int]:
    emphasis = {}
    for sign, typed in re.findall(r"(?:([+-]) ?)?([^\s,+-]+|[+-])", notation.normalise(options)):
        attribute = play.ruleset.find(typed, ATTRIBUTES)
        if not sign or attribute is None or attribute in emphasis:
            raise Refusal("eero.create.options", text=options)
        emphasis[attribute] = 1 if sign == "+" else -1
    if sum(emphasis.values()):
        raise Refusal("eero.create.unbalanced")
    return emphasis


def _careers(text: str) -> list[str]:
    return [investigator.proper(part) for part in notation.normalise(text).split(",") if part.strip()]


def _check_room(play: Play, careers: Sequence[str]) -> None:
    room = investigator.unnamed_backgrounds(play.sheet)
    if len(careers) > room and not (play.sheet.npc and Ledger.BACKGROUNDS not in play.sheet.ledger):
        raise Refusal("eero.create.too_many", name=play.sheet.name, room=room)
    for position, career in enumerate(careers):
        if names.exact(career, [*investigator.STATS, *play.sheet.skills, *careers[:position]], play.ruleset.synonyms):
            raise Refusal("eero.create.taken", text=career)


def _add_backgrounds(play: Play, careers: Sequence[str], *, quietly: bool) -> None:
    for career in careers:
        play.set(career, _percentage(play), quietly=quietly)
        play.add_trait(BACKGROUNDS, career)
    if left := investigator.unnamed_backgrounds(play.sheet):
        play.tell("eero.create.unnamed", count=left)


def _draw(play: Play, hat: list[str]) -> str:
    return hat.pop(play.dice.roll(len(hat)) - 1)


def _convert(play: Play) -> None:
    old = play.sheet
    given = {name: [old.stats[each] for each in parts if each in old.stats] for name, parts in _FROM_COC7.items()}
    stats = {name: sum(figures) // len(figures) for name, figures in given.items() if figures}
    notes = {name: old.notes[name] for name in ("Age", "Occupation") if name in old.notes}
    play.sheet = Sheet(play.ruleset.name, old.name, old.npc, stats, old.skills, notes=notes, traits=old.traits)
    age = creating.age_of(old) or _USUAL_AGE
    _age(play, max(_YOUNGEST, min(age, _OLDEST)))
    play.tell("eero.create.converted")
    used = {part for parts in _FROM_COC7.values() for part in parts}
    figures = [name for name in (*old.stats, *old.notes) if name not in (*used, *notes)]
    if dropped := (*figures, *(weapon.name for weapon in old.weapons), *old.conditions):
        play.tell("eero.create.dropped", what=dropped)
    _add_backgrounds(play, (), quietly=True)
