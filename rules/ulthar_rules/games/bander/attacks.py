"""Attacks, of which Bander says nothing. Our ruling: a skill check hits, and a dodge makes it a contest."""

from dataclasses import dataclass

from ulthar_rules.games.bander import marks
from ulthar_rules.games.bander.checks import SYSTEM, winner
from ulthar_rules.games.percentile import fighting, skills, wounds
from ulthar_rules.games.percentile.armoury import Armoury
from ulthar_rules.games.percentile.listings import WEAPONS
from ulthar_rules.games.percentile.system import Trial
from ulthar_rules.outcome import Won
from ulthar_rules.play import Play
from ulthar_rules.requests import Arm, Attack, Check, Request
from ulthar_rules.ruleset import action, actions
from ulthar_rules.sheet import Weapon

ARMOURY = Armoury(SYSTEM, WEAPONS.rows, WEAPONS.find)


@dataclass(frozen=True)
class Answer(Request, stored_as="Answer"):
    """The target of a melee attack dodges it, or does not."""

    weapon: Weapon
    attack: Trial
    dodges: bool


def _attack(play: Play, request: Attack) -> None:
    fighting.refuse_range_and_shots(request)
    weapon, target = ARMOURY.ready(play, request), play.target
    trial = ARMOURY.trial(play, weapon, request.skill, request.edge)
    if target and weapon.kind == "melee" and not wounds.is_helpless(target):
        fighting.offer_defences(play, weapon, Answer(weapon, trial, dodges=True), Answer(weapon, trial, dodges=False))
    else:
        _strike(play, Answer(weapon, trial, dodges=False))


def _answer(play: Play, request: Answer) -> None:
    fighting.refuse_the_helpless(play)
    helpless = wounds.is_helpless(fighting.defender(play))
    _strike(play, Answer(request.weapon, request.attack, request.dodges and not helpless))


def _strike(play: Play, blow: Answer) -> None:
    play.facts.append(attack := SYSTEM.judge(play, blow.attack))
    fighting.tell_weapon(play, blow.weapon)
    SYSTEM.learn(play, blow.attack, attack)
    hit = attack.success
    if blow.dodges:
        target = fighting.defender(play)
        trial = skills.single(SYSTEM, target, Check((skills.DODGE,)))
        target.facts.append(dodge := SYSTEM.judge(target, trial))
        SYSTEM.learn(target, trial, dodge)
        marks.gather_offers(play)
        hit = hit and winner(attack, dodge) == "first"
    if hit:
        fighting.land(SYSTEM, play, play.target, fighting.roll_damage(play, blow.weapon.damage))
    elif attack.success:
        play.facts.append(Won("second"))
        play.tell("percentile.attack.dodged", target=fighting.defender(play).sheet.name)


ACTIONS = actions(action(Attack, _attack), action(Answer, _answer), action(Arm, ARMOURY.arm))
