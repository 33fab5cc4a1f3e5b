"""Attacks always hit. A d20 picks the damage from a d4, d6, d8, d10 and d12 that were rolled with it."""

from bisect import bisect_left
from dataclasses import dataclass

from ulthar_rules import limits, names, notation
from ulthar_rules.games.carcosa import character, hit_dice, wounds
from ulthar_rules.games.carcosa.hit_dice import SIZES
from ulthar_rules.outcome import Checked, Dealt, OverLimit, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Attack, Push, Request, Use
from ulthar_rules.states import Recipient

_HIGHEST_PICKS = (4, 8, 12, 16, 19)  # for each of the sizes
_MOST_DAMAGE_DICE = limits.DICE // len(SIZES)


@dataclass(frozen=True)
class Blow:
    """The dice of an attack, other than the one that picks among them."""

    name: str
    sides: int  # of the die that picks
    totals: tuple[int, ...]  # for each of the sizes


@dataclass(frozen=True)
class RerollAttack(Push, stored_as="RerollAttack"):
    """Sacrifice a hit die to roll again the die that picked one's own damage."""

    blow: Blow
    hit: wounds.Hit | None = None


@dataclass(frozen=True)
class ForceReroll(Request, stored_as="ForceReroll"):
    """Have the target sacrifice a hit die, to make the attacker pick again."""

    blow: Blow
    hit: wounds.Hit


def attack(play: Play, request: Attack) -> None:
    if request.skill or request.edge or request.range or request.shots != 1 or notation.is_expression(request.weapon):
        raise Refusal("carcosa.attack.no_options")
    count = 1
    if play.held:
        character.require_awake(play)
        if play.target and character.is_monster(play.sheet):
            count = max(1, play.sheet.stats.get("HD", 0) - play.target.figure("HD"))
    carried = play.held.traits.get("Weapons", ()) if play.held else ()
    typed = request.weapon.strip()
    name = names.clean(next(iter(names.best(typed, carried)), typed)) if typed else "Attack"
    _land(play, *throw(play, name, count))


def reroll(play: Play, request: RerollAttack) -> None:
    if request.hit:
        wounds.take_back(character.side(play, on_target=True), request.hit)
    hit_dice.sacrifice(play, "Jack")
    _land(play, play.dice.roll(request.blow.sides), request.blow, pushed=True)


def force_reroll(play: Play, request: ForceReroll) -> None:
    victim = character.side(play, on_target=True)
    wounds.take_back(victim, request.hit)
    hit_dice.sacrifice(victim, "Jack")
    _land(play, play.dice.roll(request.blow.sides), request.blow, pushed=True)


def throw(play: Play, name: str, count: int) -> tuple[int, Blow]:
    """Roll the die that picks, then `count` dice of each size."""
    if count > _MOST_DAMAGE_DICE:
        raise OverLimit("limit.dice", most=limits.DICE)
    sides = 30 if play.held and character.class_of(play.sheet) == "Warrior" else 20
    face = play.dice.roll(sides)
    if count > 1:
        play.tell("carcosa.attack.several", count=count)
    return face, Blow(name, sides, tuple(sum(play.dice.roll(size) for _ in range(count)) for size in SIZES))


def pick(play: Play, face: int, blow: Blow, *, pushed: bool = False) -> int:
    """Read the damage that `face` picks."""
    bonus = play.held.stats.get("To hit", 0) if play.held else 0
    needed, picked = max(1, 2 - bonus), bisect_left(_HIGHEST_PICKS, face + bonus)
    grade = "success" if face >= needed else "fumble"
    play.facts.append(
        Checked(blow.name, face, needed, grade, face >= needed, sides=blow.sides, over=True, pushed=pushed)
    )
    d4, d6, d8, d10, d12 = blow.totals
    play.tell("carcosa.attack.dice", d4=d4, d6=d6, d8=d8, d10=d10, d12=d12)
    if bonus:
        play.tell("carcosa.attack.bonus", bonus=bonus, total=face + bonus)
    if grade == "fumble":
        play.tell("carcosa.attack.fumble")
        return 0
    if picked == len(SIZES):
        play.tell("carcosa.attack.highest")
        return max(blow.totals)
    play.tell("carcosa.attack.picks", sides=SIZES[picked])
    return blow.totals[picked]


def _land(play: Play, face: int, blow: Blow, *, pushed: bool = False) -> None:
    damage, victim, hit = pick(play, face, blow, pushed=pushed), play.target, None
    play.facts.append(Dealt(damage))
    if victim:
        could_reroll, helpless = hit_dice.can_sacrifice(victim, "Jack"), victim.has("unconscious")
        hit = wounds.hurt(play, victim, damage)
        if victim.has("dead"):
            return
        if could_reroll and damage:
            play.offer("carcosa.offer.force_reroll", ForceReroll(blow, hit), slot="roll", to=Recipient.TARGET)
        if helpless and play.held:
            play.offer("carcosa.offer.kill", Use("kill"))
    if damage < max(blow.totals) and hit_dice.can_sacrifice(play, "Jack"):
        play.offer("carcosa.offer.reroll", RerollAttack(blow, hit), slot="roll")
