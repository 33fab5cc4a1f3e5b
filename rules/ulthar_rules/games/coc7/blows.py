"""Settling one blow or shot from its rolls, and settling it again when Luck changes one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from ulthar_rules import notation
from ulthar_rules.games.coc7.checks import SYSTEM
from ulthar_rules.games.percentile import fighting, luck, opposed
from ulthar_rules.games.percentile.fighting import Toll
from ulthar_rules.outcome import Checked, Won
from ulthar_rules.play import Play
from ulthar_rules.requests import SpendLuck
from ulthar_rules.sheet import Weapon

Defence = Literal["dodge", "fight_back", "take"]
Result = Literal["miss", "hit", "extreme", "countered"]

_LEVELS = {"critical": 4, "extreme": 3, "hard": 2, "success": 1}


@dataclass(frozen=True, slots=True)
class Blow:
    """The attacker's roll, then the defender's if there is one, and what each was holding."""

    checks: tuple[Checked, ...]
    weapons: tuple[Weapon, ...]
    defence: Defence | None = None  # None where the target has no say
    bullets: int = 1
    marked: tuple[bool, ...] = (False, False)  # whose roll earned a new mark
    tolls: tuple[Toll, ...] = (Toll(), Toll())

    @property
    def result(self) -> Result:
        attack = self.checks[0]
        level, against = (*(_LEVELS.get(check.grade, 0) for check in self.checks), 0)[:2]
        if self.defence == "fight_back" and against > level:
            return "countered"
        if self.defence == "dodge" and against >= level:
            return "miss"
        if not level:
            return "hit" if self.defence == "take" and attack.grade != "fumble" else "miss"
        # A volley that needed an extreme success gets no more for it.
        earned = _LEVELS["critical" if self.bullets > 1 and attack.difficulty == "extreme" else "extreme"]
        return "extreme" if level >= earned else "hit"

    @property
    def winner(self) -> int:
        """Which of the two rolls prevailed: 0 for the attacker's."""
        return int(self.result in ("miss", "countered"))


@dataclass(frozen=True)
class BuyBlow(SpendLuck, stored_as="BuyBlow"):
    """Take Luck off one side's roll in a blow that has been settled."""

    side: int
    blow: Blow


def settle(play: Play, blow: Blow) -> Blow:
    """Deal whatever damage a blow comes to, and return it with what that did to each side."""
    sides = play, play.target
    before = [side.held if side else None for side in sides]
    result = blow.result
    if blow.winner and blow.checks[0].success:
        play.facts.append(Won("second"))
    if result == "countered":
        defender = fighting.defender(play)
        play.tell("coc7.attack.countered", target=defender.sheet.name, weapon=blow.weapons[1].name)
        damage = fighting.roll_damage(defender, blow.weapons[1].damage)
        fighting.land(SYSTEM, defender, play if play.held else None, damage)
    elif result != "miss":
        _hit(play, blow)
    elif blow.defence == "dodge" and blow.checks[1].success:
        play.tell("percentile.attack.dodged", target=fighting.defender(play).sheet.name)
    return replace(blow, tolls=tuple(map(Toll.since, before, sides)))


def offer_luck(play: Play, blow: Blow) -> None:
    """Offer Luck to whoever it would help, the attacker's first."""
    for side, check in enumerate(blow.checks):
        request = partial(BuyBlow, side=side, blow=blow)
        luck.offer(SYSTEM, play, [check], partial(_effect, blow, side), request, opposed.SIDES[side])


def buy(play: Play, request: BuyBlow) -> None:
    side = request.side
    blow = _bought(request.blow, side, request.points)
    sides = (play, fighting.defender(play)) if len(blow.checks) > 1 else (play,)
    for each, check in zip(sides, blow.checks, strict=True):
        each.facts.append(check)
    luck.pay(sides[side], request.blow.checks[side], request.points, partial(_effect, request.blow, side))
    for toll, wounded in zip(blow.tolls, (play, play.target), strict=True):
        toll.refund(wounded)
    opposed.take_back_marks(SYSTEM, sides, blow.checks, blow.marked, side, won=blow.winner == side)
    offer_luck(play, settle(play, blow))


def _bought(blow: Blow, side: int, points: int) -> Blow:
    return replace(blow, checks=opposed.bought(SYSTEM, blow.checks, side, points))


def _effect(blow: Blow, side: int, points: int) -> Result:
    return _bought(blow, side, points).result


def _hit(play: Play, blow: Blow) -> None:
    weapon, extreme = blow.weapons[0], blow.result == "extreme"
    half = max(1, blow.bullets // 2)
    hits, telling = (blow.bullets, half) if extreme else (half, 0)
    if blow.bullets > 1:
        play.tell("coc7.attack.volley", hits=hits, bullets=blow.bullets)
    if not blow.checks[0].success:
        play.tell("coc7.attack.undefended")
    if extreme:
        play.tell("coc7.attack.impales" if weapon.impales else "coc7.attack.extreme")
    for hit in range(hits):
        if hit >= telling:
            damage = fighting.roll_damage(play, weapon.damage)
        else:
            damage = notation.bounds(weapon.damage, fighting.damage_bonus(play))[1]
            damage += fighting.roll_damage(play, fighting.without_bonus(weapon.damage)) if weapon.impales else 0
        fighting.land(SYSTEM, play, play.target, damage)
