"""Attacks, and the choice that the target of a melee attack makes before any die is rolled."""

from dataclasses import dataclass, replace
from functools import partial

from ulthar_rules import notation
from ulthar_rules.games.coc7 import blows, shooting
from ulthar_rules.games.coc7.blows import Blow, BuyBlow, Defence
from ulthar_rules.games.coc7.checks import SYSTEM
from ulthar_rules.games.percentile import fighting, skills, wounds
from ulthar_rules.games.percentile.armoury import Armoury
from ulthar_rules.games.percentile.ledger import Ledger
from ulthar_rules.games.percentile.listings import WEAPONS
from ulthar_rules.games.percentile.system import Trial
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Arm, Attack, Check, Request
from ulthar_rules.ruleset import action, actions
from ulthar_rules.sheet import Weapon

ARMOURY = Armoury(SYSTEM, WEAPONS.rows, WEAPONS.find)


@dataclass(frozen=True)
class Defend(Request, stored_as="Defend"):
    """The target's answer to a melee attack."""

    defence: Defence
    weapon: Weapon
    attack: Trial


def _attack(play: Play, request: Attack) -> None:
    weapon, target = ARMOURY.ready(play, request), play.target
    trial = ARMOURY.trial(play, weapon, request.skill, request.edge)
    if weapon.kind != "melee":
        shooting.shoot(play, weapon, trial, request)
    elif request.shots != 1 or request.range.strip():
        raise Refusal("coc7.attack.melee_only", weapon=weapon.name)
    elif target is None or wounds.is_helpless(target):
        _exchange(play, weapon, trial, "take" if target else None)
    else:
        defend = partial(Defend, weapon=weapon, attack=trial)
        fighting.offer_defences(play, weapon, defend("dodge"), defend("take"), defend("fight_back"))


def _defend(play: Play, request: Defend) -> None:
    fighting.refuse_the_helpless(play)
    helpless = wounds.is_helpless(fighting.defender(play))
    _exchange(play, request.weapon, request.attack, "take" if helpless else request.defence)


def _exchange(play: Play, weapon: Weapon, attack: Trial, defence: Defence | None) -> None:
    target, weapons = play.target, [weapon]
    if target and target.sheet.count(Ledger.DEFENDED):
        play.tell("coc7.attack.outnumbered", target=target.sheet.name)
        attack = shooting.with_edge(play, attack, 1)
    rolls = [(play, attack)]
    if target and defence == "dodge":
        rolls.append((target, skills.single(SYSTEM, target, Check((skills.DODGE,)))))
    elif target and defence == "fight_back":
        weapons.append(_best_to_hand(target))
        rolls.append((target, ARMOURY.trial(target, weapons[1])))
    if target and len(rolls) > 1 and target.sheet.count(Ledger.IN_FIGHT):
        target.remember(Ledger.DEFENDED, 1)

    blow = Blow(tuple(SYSTEM.judge(side, trial) for side, trial in rolls), tuple(weapons), defence)
    for (side, _), check in zip(rolls, blow.checks, strict=True):
        side.facts.append(check)
    fighting.tell_weapon(play, weapon)
    marked = [False, False]
    for at, (side, trial) in enumerate(rolls):
        marked[at] = SYSTEM.learn(side, trial, blow.checks[at], lost=at != blow.winner)
    blows.offer_luck(play, blows.settle(play, replace(blow, marked=tuple(marked))))


def _best_to_hand(play: Play) -> Weapon:
    """Return what someone fights back with: the melee weapon they are best at, and of those the deadliest."""
    held = [weapon for weapon in play.sheet.weapons if weapon.kind == "melee"] or [WEAPONS.rows()[0]]
    return max(held, key=lambda weapon: (ARMOURY.trial(play, weapon).skill, notation.bounds(weapon.damage)[1]))


ACTIONS = actions(
    action(Attack, _attack), action(Defend, _defend), action(BuyBlow, blows.buy), action(Arm, ARMOURY.arm)
)
