"""New sheets: rolled, derived, or converted from the 7th edition."""

from dataclasses import replace

from ulthar_rules import notation
from ulthar_rules.games.common import creating
from ulthar_rules.games.hack import checks, options, stress
from ulthar_rules.games.hack.skills import ATTRIBUTES, FALLBACKS, PERCEPTION, SYNONYMS, untrained
from ulthar_rules.games.percentile import careers, fighting, skills
from ulthar_rules.games.percentile.figures import Figures
from ulthar_rules.games.percentile.listings import Occupation
from ulthar_rules.games.percentile.options import STYLE
from ulthar_rules.play import Play
from ulthar_rules.requests import Adopt, Create, Derive
from ulthar_rules.sheet import DAMAGE_BONUS

_TRAINING = (20, 20, 20, 20, 10, 10, 10, 10)
_SPARE_SKILLS = ("Psychology", "First Aid", "Dodge", "Navigate", "Stealth", "Persuade", "Climb", "Track", "Swim")
_YOUNGEST, _OLDEST = 1, 120


def _derived(play: Play) -> dict[str, int]:
    stats = play.sheet.stats
    return {
        most: stats[source] // 5 for most, source in (("Max HP", "Fortitude"), ("Max MP", "Psyche")) if source in stats
    }


FIGURES = Figures(checks.SYSTEM, _derived, "Psyche", stress.lose, checks.write)


def create(play: Play, request: Create) -> None:
    creating.refuse_options(request.options)
    creating.note_age(play, request.age, _YOUNGEST, _OLDEST)
    for name in (*ATTRIBUTES, "Luck"):
        play.set(name, notation.roll(play.setting(options.ATTRIBUTE_DICE), play.dice).total, quietly=True)
    FIGURES.complete(play)
    if request.occupation.strip():
        _train(play, careers.choose(play, request.occupation))


def derive(play: Play, request: Derive) -> None:
    creating.refuse_options(request.options)
    creating.note_age(play, request.age, _YOUNGEST, _OLDEST)
    FIGURES.derive(play, request)


def adopt(play: Play, _: Adopt) -> None:
    creating.bring_in(play, _convert)
    FIGURES.complete(play)


def trained(occupation: Occupation) -> tuple[str, ...]:
    """Return an occupation's skills in the order it lists them, with others in place of its perception skills."""
    listed = dict.fromkeys(SYNONYMS.get(name, name) for name in (*occupation.skills, *_SPARE_SKILLS))
    return tuple(name for name in listed if name not in PERCEPTION)[: len(_TRAINING)]


def _train(play: Play, occupation: Occupation) -> None:
    play.note(careers.OCCUPATION, occupation.name)
    for skill, points in zip(trained(occupation), _TRAINING, strict=True):
        play.set(skill, skills.figure(checks.SYSTEM, play, skill) + points, quietly=True)


def _convert(play: Play) -> None:
    old = play.sheet
    stats = {name: value for name, value in old.stats.items() if name in play.ruleset.stats}
    for attribute, parts in ATTRIBUTES.items():
        if known := [old.stats[part] for part in parts if part in old.stats]:
            stats[attribute] = sum(known) // len(known)
    play.sheet = replace(
        old,
        ruleset=play.ruleset.name,
        stats=stats,
        skills={},
        weapons=tuple(replace(each, damage=fighting.without_bonus(each.damage)) for each in old.weapons),
        marks={SYNONYMS.get(name, name): marks for name, marks in old.marks.items() if name not in PERCEPTION},
        blind_marks={},
        notes={name: text for name, text in old.notes.items() if name not in (DAMAGE_BONUS, STYLE)},
        ledger={},
    )
    dropped = []
    for name, value in old.skills.items():
        skill = SYNONYMS.get(name, name)
        floor = stats.get(FALLBACKS[skill]) if skill in FALLBACKS else untrained(play.sheet, skills.group_of(skill))
        if skill in PERCEPTION or (floor is not None and value <= floor):
            dropped.append(name)
        else:
            play.set(skill, value, quietly=True)
    play.tell("hack.create.converted")
    if dropped:
        play.tell("hack.create.dropped", skills=tuple(dropped))
