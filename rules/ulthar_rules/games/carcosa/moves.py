"""Reading `/use`: the name of a move or a power, then whatever it needs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from ulthar_rules import d100, names, notation
from ulthar_rules.games.carcosa import (
    advancement,
    character,
    creation,
    dying,
    fights,
    figures,
    hit_dice,
    mutations,
    powers,
    tables,
    wounds,
)
from ulthar_rules.games.common import creating, editing
from ulthar_rules.outcome import Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.reading import read_check
from ulthar_rules.requests import Fight, Use
from ulthar_rules.sheet import Sheet

_SACRIFICES = {"Warrior": "strike first", "Jack": "reroll", "Ritualist": "turn hit"}
_LAST_SAFE_AGE = 60


def use(play: Play, request: Use) -> None:
    text = notation.normalise(request.what)
    name, rest = _split(play, text, [*_PLAIN, *_WORDED, *tables.entries("powers")])
    if name in _WORDED:
        _WORDED[name](play, rest)
    elif name in _PLAIN and not rest:
        _PLAIN[name](play)
    else:
        powers.use(play, _power(play, text))


def suggest(sheet: Sheet | None) -> list[str]:
    if sheet is None:
        return [*_PLAIN, *_WORDED]
    barred = [move for role, move in _SACRIFICES.items() if not hit_dice.has_sacrifice(sheet, role)]
    own = [power.lower() for power in character.powers(sheet)]
    return [
        *own,
        *(["mind blast area"] if "mind blast" in own else []),
        *(move for move in (*_PLAIN, *_WORDED) if move not in barred),
        *(f"sacrifice {power}" for power in own if hit_dice.has_sacrifice(sheet, "Psion")),
        *(f"ritual {ritual}" for ritual in sheet.traits.get("Rituals", ())),
    ]


def _split(play: Play, text: str, known: list[str]) -> tuple[str, str]:
    """Return the name that the text starts with, and the rest of it."""
    words = text.split()
    for length in (2, 1):
        if name := names.exact(" ".join(words[:length]), known):
            return name, " ".join(words[length:])
    if name := play.ruleset.find(text, known, Use):
        return name, ""
    raise Refusal("carcosa.use.unknown", text=text)


def _power(play: Play, text: str) -> powers.UsePower:
    power, rest = _split(play, text, list(tables.entries("powers")))
    if rest and (power != "Mind blast" or rest.lower() not in ("area", "all")):
        raise Refusal("carcosa.use.unknown", text=text)
    return powers.UsePower(power, area=bool(rest))


def _sacrifice(play: Play, rest: str) -> None:
    """Make the sacrifice named, or the class's own, or ask which."""
    if rest:
        name, after = _split(play, rest, [*_SACRIFICES.values(), *tables.entries("powers")])
        if name in _SACRIFICES.values():
            use(play, Use(f"{name} {after}"))
        else:
            powers.use(play, replace(_power(play, rest), sacrifice=True))
        return
    choices = [move for role, move in _SACRIFICES.items() if hit_dice.has_sacrifice(play.sheet, role)]
    choices += character.powers(play.sheet) if hit_dice.has_sacrifice(play.sheet, "Psion") else ()
    if not choices:
        raise Refusal("carcosa.sacrifice.no_class", name=play.sheet.name)
    if len(choices) > 1:
        offers = [Offer.answer(each, Use(f"sacrifice {each}")) for each in choices]
        raise Refusal("carcosa.sacrifice.which", offers=offers)
    _sacrifice(play, choices[0])


def _reroll(play: Play, rest: str) -> None:
    """Reroll a die that no button covers, such as a foe's save."""
    match = re.fullmatch(r"1?d?([0-9]{2,4})", rest.lower() or "d20")
    if match is None or int(match[1]) < 20:
        raise Refusal("carcosa.sacrifice.small_die", text=rest)
    hit_dice.sacrifice(play, "Jack")
    play.roll(f"1d{match[1]}", "reroll")


def _turn_hit(play: Play, rest: str) -> None:
    """Turn a hit that has not been entered yet. Given its damage and a target, it lands on them."""
    hit_dice.sacrifice(play, "Ritualist")
    if not rest:
        play.tell("carcosa.sacrifice.turned")
    elif play.target:
        wounds.hurt(play, play.target, editing.amount(play, rest, "damage"))
    else:
        play.tell("carcosa.sacrifice.turned_damage", damage=editing.amount(play, rest, "damage"))


def _enter(play: Play) -> None:
    character.require_alive(play)
    play.figure("HD")  # the tracker passes over a sheet without hit dice, but someone who asks is told
    fights.fight(play, Fight("enter"))


def _leave(play: Play) -> None:
    fights.fight(play, Fight("leave"))
    play.tell("carcosa.hit_dice.put_away", name=play.sheet.name)


def _xp(play: Play, rest: str) -> None:
    if not re.fullmatch(r"\+?[1-9][0-9,]{0,8}", rest):
        raise Refusal("carcosa.level.how_much")
    advancement.earn(play, int(rest.replace(",", "")))


def _deed(play: Play, rest: str) -> None:
    xp = advancement.DEED
    if character.class_of(play.sheet) == "Warrior":
        sizes = {str(size): size for size in hit_dice.SIZES}
        if (size := sizes.get(rest.lower().removeprefix("d"))) is None:
            raise Refusal("carcosa.level.which_die")
        xp = advancement.KILL * size
    advancement.deed(play, advancement.Deed(xp))


def _mutate(play: Play) -> None:
    mutations.mutate(play)
    advancement.deed_of(play, "Mutie")


def _learn(play: Play, rest: str) -> None:
    rituals = play.sheet.traits.get("Rituals", ())
    if not rest:
        raise Refusal("carcosa.use.learn_what")
    if creation.UNNAMED_RITUAL in rituals:
        named = tuple(names.clean(rest) if each == creation.UNNAMED_RITUAL else each for each in rituals)
        play.sheet = replace(play.sheet, traits={**play.sheet.traits, "Rituals": named})
        play.tell("carcosa.load.carries", name=play.sheet.name, item=names.clean(rest))
    else:
        figures.carry(play, "Rituals", rest)


def _ritual(play: Play, rest: str) -> None:
    character.require_awake(play)
    known = play.sheet.traits.get("Rituals", ())
    ritual = play.ruleset.find(rest, known, lambda name: Use(f"ritual {name}"))
    if ritual is None and (rest or len(known) != 1):
        raise Refusal("carcosa.use.which_ritual", name=play.sheet.name)
    play.tell("carcosa.use.ritual", name=play.sheet.name, ritual=ritual or known[0])
    advancement.deed_of(play, "Ritualist")


def _carry(play: Play, rest: str) -> None:
    items = [item for item in rest.split(",") if item.strip()]
    if not items:
        raise Refusal("carcosa.use.carry_what")
    for item in items:
        figures.carry(play, "Kit", item)


def _birthday(play: Play) -> None:
    character.require_alive(play)
    if (age := creating.age_of(play.sheet)) is None:
        raise Refusal("carcosa.use.no_age", name=play.sheet.name)
    age += 1
    play.note("Age", str(age))
    play.tell("carcosa.use.birthday", name=play.sheet.name, age=age)
    if age > _LAST_SAFE_AGE and character.class_of(play.sheet) == "Ritualist":
        roll = d100.plain(play.dice)
        play.tell("carcosa.use.old_age", roll=roll, age=age)
        if roll >= age:  # as printed, though it makes each later year safer
            dying.die(play, play)


_PLAIN: Mapping[str, Callable[[Play], None]] = {
    "strike first": fights.strike_first,
    "dying save": lambda play: dying.save(play, dying.DyingSave()),
    "kill": dying.kill,
    "enter fight": _enter,
    "leave fight": _leave,
    "mutate": _mutate,
    "birthday": _birthday,
}
_WORDED: Mapping[str, Callable[[Play, str], None]] = {
    "sacrifice": _sacrifice,
    "reroll": _reroll,
    "turn hit": _turn_hit,
    "staunch": lambda play, rest: dying.staunch(play, read_check(rest or "O2 INT", character.SKILLS)),
    "xp": _xp,
    "deed": _deed,
    "carry": _carry,
    "learn": _learn,
    "ritual": _ritual,
    "hue": creation.choose_hue,
}
