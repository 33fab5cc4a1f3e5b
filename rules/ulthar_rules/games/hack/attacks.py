"""Fights, in which the players roll nearly all the dice."""

from dataclasses import dataclass, replace

from ulthar_rules import names, notation
from ulthar_rules.games.hack.checks import SYSTEM
from ulthar_rules.games.percentile import fighting, luck, skills, wounds
from ulthar_rules.games.percentile.armoury import Armoury
from ulthar_rules.games.percentile.fighting import Toll
from ulthar_rules.games.percentile.listings import WEAPONS
from ulthar_rules.notation import Node, Operation
from ulthar_rules.outcome import Checked
from ulthar_rules.play import Play
from ulthar_rules.requests import Arm, Attack, Check, Request, SpendLuck
from ulthar_rules.ruleset import action, actions
from ulthar_rules.sheet import Weapon
from ulthar_rules.states import Recipient

_KINDS = {
    weapon.name: weapon
    for weapon in (
        Weapon("Unarmed", "d3", skills.BRAWL),
        Weapon("Light", "d4", skills.BRAWL),
        Weapon("Medium", "d6", skills.BRAWL),
        Weapon("Heavy", "d8", skills.BRAWL),
        Weapon("Handgun", "d8", skills.HANDGUN, "firearm"),
        Weapon("Long gun", "d10", skills.RIFLE, "firearm"),
        Weapon("Shotgun", "2d6", skills.RIFLE, "firearm"),
    )
}
_LIGHT, _MEDIUM = 4, 7  # the most that a 7th edition weapon of that kind deals


@dataclass(frozen=True)
class Avoid(Request, stored_as="Avoid"):
    """The target dodges this damage, or takes it."""

    damage: str
    dodges: bool
    edge: int = 0


@dataclass(frozen=True)
class BuyHit(SpendLuck, stored_as="BuyHit"):
    """Take Luck off an attack."""

    check: Checked
    damage: str
    toll: Toll


@dataclass(frozen=True)
class BuyDodge(SpendLuck, stored_as="BuyDodge"):
    """Take Luck off the target's failed Dodge."""

    check: Checked
    toll: Toll


def _search(text: str) -> Weapon | None:
    """Find a kind of weapon, or a particular one such as a knife, which counts as its kind."""
    kinds = names.best(text.casefold().removesuffix(" weapon"), _KINDS)
    if kinds:
        return _KINDS[kinds[0]]
    known = WEAPONS.find(text)
    return known and as_played(known)


def as_played(known: Weapon) -> Weapon:
    """Return a 7th edition weapon with the dice of its kind."""
    if known.name in _KINDS:
        return _KINDS[known.name]
    if known.kind == "firearm":
        kind = "Handgun" if known.skill == skills.HANDGUN else "Shotgun" if "Shotgun" in known.name else "Long gun"
    else:
        most = notation.bounds(known.damage)[1]
        kind = "Light" if most <= _LIGHT else "Medium" if most <= _MEDIUM else "Heavy"
    return Weapon(known.name, _KINDS[kind].damage, known.skill, known.kind)


ARMOURY = Armoury(SYSTEM, lambda: tuple(_KINDS.values()), _search)


def _attack(play: Play, request: Attack) -> None:
    fighting.refuse_range_and_shots(request)
    weapon, target = ARMOURY.ready(play, request), play.target
    by_npc = play.held is not None and play.held.npc
    if by_npc and target and not target.sheet.npc and not wounds.is_helpless(target):
        fighting.offer_defences(play, weapon, Avoid(weapon.damage, True, -request.edge), Avoid(weapon.damage, False))
    elif by_npc and not (target.sheet.npc if target else request.skill):
        fighting.land(SYSTEM, play, target, fighting.roll_damage(play, weapon.damage))
    else:
        trial = ARMOURY.trial(play, weapon, request.skill, request.edge)
        play.facts.append(check := SYSTEM.judge(play, trial))
        fighting.tell_weapon(play, weapon)
        SYSTEM.learn(play, trial, check)
        _strike(play, check, weapon.damage)


def _strike(play: Play, check: Checked, damage: str) -> None:
    before = play.target.sheet if play.target else None
    if check.grade == "critical":
        total = notation.bounds(damage)[1]
        play.tell("hack.attack.critical", most=total)
        fighting.land(SYSTEM, play, play.target, total + fighting.roll_damage(play, damage))
    elif check.success:
        dice = _doubled(notation.parse(damage)) if check.grade == "hard" else damage
        fighting.land(SYSTEM, play, play.target, fighting.roll_damage(play, dice))
    toll = Toll.since(before, play.target)
    luck.offer(SYSTEM, play, [check], lambda points: _grade(check, points), lambda n: BuyHit(n, check, damage, toll))


def _doubled(tree: Node) -> str:
    """Write an expression out with twice the dice. What is added to them is not doubled."""
    if isinstance(tree, int):
        return str(tree)
    if isinstance(tree, Operation):
        left, right = (
            f"({_doubled(part)})" if isinstance(part, Operation) else _doubled(part) for part in (tree.left, tree.right)
        )
        return f"{_doubled(tree.left) if tree.sign in '+-' else left}{tree.sign}{right}"
    keep = "" if tree.keep == tree.count else f"k{'l' if tree.lowest else 'h'}{2 * tree.keep}"
    return f"{2 * tree.count}d{tree.sides}{'!' * tree.explodes}{keep}"


def _grade(check: Checked, points: int) -> str:
    return luck.grade_for(SYSTEM, check, points)


def _succeeds(check: Checked, points: int) -> bool:
    return luck.lowered(SYSTEM, check, points).success


def _buy_hit(play: Play, request: BuyHit) -> None:
    play.facts.append(check := luck.lowered(SYSTEM, request.check, request.points))
    luck.pay(play, request.check, request.points, lambda points: _grade(request.check, points))
    request.toll.refund(play.target)
    _strike(play, check, request.damage)


def _avoid(play: Play, request: Avoid) -> None:
    target = fighting.defender(play)
    before, check = target.sheet, None
    if request.dodges and not wounds.is_helpless(target):
        trial = skills.single(SYSTEM, target, Check((skills.DODGE,), edge=request.edge))
        target.facts.append(check := SYSTEM.judge(target, trial))
        SYSTEM.learn(target, trial, check)
    if check and check.success:
        play.tell("percentile.attack.dodged", target=before.name)
        return
    fighting.land(SYSTEM, play, target, fighting.roll_damage(play, request.damage))
    if check:
        bought = BuyDodge(0, check, Toll.since(before, target))
        luck.offer(
            SYSTEM, play, [check], lambda n: _succeeds(check, n), lambda n: replace(bought, points=n), Recipient.TARGET
        )


def _buy_dodge(play: Play, request: BuyDodge) -> None:
    target = fighting.defender(play)
    target.facts.append(luck.lowered(SYSTEM, request.check, request.points))
    luck.pay(target, request.check, request.points, lambda points: _succeeds(request.check, points))
    request.toll.refund(target)
    play.tell("percentile.attack.dodged", target=target.sheet.name)


ACTIONS = actions(
    action(Attack, _attack),
    action(Avoid, _avoid),
    action(BuyHit, _buy_hit),
    action(BuyDodge, _buy_dodge),
    action(Arm, ARMOURY.arm),
)
