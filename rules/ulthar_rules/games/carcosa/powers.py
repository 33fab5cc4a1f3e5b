"""Psionic powers: counting a use, and working out its numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ulthar_rules.games.carcosa import attacks, character, checks, hit_dice, wounds
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.outcome import Dealt, Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Request

_BLAST_DICE = 3


@dataclass(frozen=True)
class UsePower(Request, stored_as="UsePower"):
    """Use a power, paying with a use or a hit die. `area` is mind blast's other form."""

    power: str
    sacrifice: bool = False
    area: bool = False


def use(play: Play, request: UsePower) -> None:
    character.require_awake(play)
    if request.power not in character.powers(play.sheet):
        raise Refusal("carcosa.power.lacks", name=play.sheet.name, power=request.power)
    if request.sacrifice:
        hit_dice.sacrifice(play, "Psion")
    else:
        _spend(play, request)
    level = character.level(play.sheet)
    if request.area:
        play.tell("carcosa.power.mind_blast_area", damage=level)
    else:
        _EFFECTS[request.power](play, level)


def _spend(play: Play, request: UsePower) -> None:
    sheet, used = play.sheet, play.sheet.count(Ledger.POWER_USED + request.power)
    worn_out = character.class_of(sheet) != "Psion" and used >= character.uses_of(sheet, request.power)
    if worn_out or not sheet.stats.get("Uses"):
        instead = Offer.of("carcosa.offer.power", replace(request, sacrifice=True))
        offers = [instead] if hit_dice.can_sacrifice(play, "Psion") else []
        raise Refusal("carcosa.power.spent", offers=offers, name=sheet.name, power=request.power)
    play.remember(Ledger.POWER_USED + request.power, used + 1)
    play.add("Uses", -1)


def _mind_blast(play: Play, _: int) -> None:
    damage = attacks.pick(play, *attacks.throw(play, "Mind blast", _BLAST_DICE))
    if damage and play.target and checks.resists(play.target):
        damage //= 2
        play.target.tell("carcosa.power.halved")
    play.facts.append(Dealt(damage))
    if play.target:
        wounds.hurt(play, play.target, damage)
    elif damage:
        play.tell("carcosa.power.mind_blast", half=damage // 2)


def _mind_control(play: Play, level: int) -> None:
    if play.target is None:
        play.tell("carcosa.power.mind_control", minutes=10 * level, rounds=level)
    elif checks.resists(play.target):
        play.tell("carcosa.power.resisted", name=play.target.sheet.name)
    else:
        play.tell("carcosa.power.obeys", name=play.target.sheet.name, minutes=10 * level, rounds=level)


_EFFECTS: Mapping[str, Callable[[Play, int], None]] = {
    "Clairaudience": lambda play, level: play.tell("carcosa.power.clairaudience", minutes=level),
    "Clairvoyance": lambda play, level: play.tell("carcosa.power.clairvoyance", minutes=level, feet=level),
    "ESP": lambda play, level: play.tell("carcosa.power.esp", minutes=level),
    "Mind blast": _mind_blast,
    "Mind control": _mind_control,
    "Precognition": lambda play, _: play.tell("carcosa.power.precognition"),
    "Telekinesis": lambda play, level: play.tell("carcosa.power.telekinesis", kg=10 * level),
    "Message": lambda play, level: play.tell("carcosa.power.message", words=level),
    "Jaunt": lambda play, level: play.tell("carcosa.power.jaunt", feet=play.roll(f"1d{level}", "jaunt")),
    "Sixth sense": lambda play, _: play.tell("carcosa.power.sixth_sense"),
    "Mind trick": lambda play, _: play.tell("carcosa.power.mind_trick"),
    "Touch telepathy": lambda play, level: play.tell("carcosa.power.touch_telepathy", minutes=level),
}
