"""What fights have in common: a blow landing, taking one back, and the order of turns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ulthar_rules import notation
from ulthar_rules.games.percentile import skills, wounds
from ulthar_rules.games.percentile.figures import ARMOUR
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Dealt, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Attack, Request
from ulthar_rules.ruleset import Fighter
from ulthar_rules.sheet import DAMAGE_BONUS, Sheet, Weapon
from ulthar_rules.states import Recipient

_READIED = 50


@dataclass(frozen=True, slots=True)
class Toll:
    """What a blow did to one side, so that Luck can take it back."""

    hp: int = 0
    gained: tuple[str, ...] = ()
    ended: tuple[str, ...] = ()

    @classmethod
    def since(cls, before: Sheet | None, play: Play | None) -> "Toll":
        if before is None or play is None:
            return cls()
        after = play.sheet
        return cls(
            before.stats.get("HP", 0) - after.stats.get("HP", 0),
            tuple(each for each in after.conditions if each not in before.conditions),
            tuple(each for each in before.conditions if each not in after.conditions),
        )

    def refund(self, play: Play | None) -> None:
        if play is None or play.held is None or self == Toll():
            return
        play.tell("percentile.attack.taken_back")
        if self.hp:
            play.refund("HP", self.hp)
        play.cure(*self.gained)
        for condition in self.ended:
            play.afflict(condition)
        wounds.stop_countdown(play)


def refuse_the_helpless(play: Play) -> None:
    if play.held and wounds.is_helpless(play):
        raise Refusal("percentile.attack.helpless", name=play.sheet.name)


def refuse_range_and_shots(request: Attack) -> None:
    if request.shots != 1 or request.range.strip():
        raise Refusal("percentile.attack.plain")


def tell_weapon(play: Play, weapon: Weapon) -> None:
    """Name the weapon, unless it is only dice, which the damage shows."""
    if not notation.is_expression(weapon.name):
        play.tell("percentile.attack.with", weapon=weapon.name)


def offer_defences(
    play: Play, weapon: Weapon, dodge: Request, take: Request, fight_back: Request | None = None
) -> None:
    """Leave the target to choose, before any die is rolled."""
    play.tell("percentile.attack.incoming", weapon=weapon.name, target=defender(play).sheet.name)
    play.offer("percentile.offer.dodge", dodge, slot="defence", to=Recipient.TARGET)
    if fight_back:
        play.offer("percentile.offer.fight_back", fight_back, slot="defence", to=Recipient.TARGET)
    play.offer("percentile.offer.take", take, slot="defence", to=Recipient.TARGET)


def defender(play: Play) -> Play:
    """Return the target of an offer, who may have been deleted since it was made."""
    if play.target is None:
        raise Refusal("percentile.attack.no_target")
    return play.target


def damage_bonus(play: Play) -> str:
    return play.held.notes.get(DAMAGE_BONUS, "0") if play.held else "0"


def without_bonus(damage: str) -> str:
    """Return a weapon's own dice."""
    return re.sub(r"\+db(/2)?(?=$|[+-])", "", notation.compact(damage)).replace("db", "0")


def roll_damage(play: Play, expression: str) -> int:
    """Roll damage in the open. Someone with no sheet has no damage bonus."""
    rolled = notation.roll(expression, play.dice, db=damage_bonus(play), purpose="damage")
    if rolled.pools:
        play.facts.append(rolled)
    return rolled.total


def land(system: System, striker: Play, victim: Play | None, damage: int) -> None:
    """Deal one hit, less the victim's armour."""
    damage = max(0, damage)
    striker.facts.append(Dealt(damage))
    if victim is None:
        return
    if armour := min(damage, victim.sheet.stats.get(ARMOUR, 0)):
        victim.tell("percentile.attack.armour", points=armour)
    if "HP" in victim.sheet.stats:
        wounds.wound(system, victim, damage - armour)
    else:
        victim.tell("percentile.attack.no_hp")


def order(quickness: str, fighters: Sequence[Fighter]) -> list[int]:
    """Rank by a characteristic, with 50 more for a readied firearm, then by the best combat skill."""

    def rank(position: int) -> tuple[int, int]:
        fighter = fighters[position]
        figures = fighter.sheet.values if fighter.sheet else {}
        speed = figures.get(quickness, 0) if fighter.score is None else fighter.score
        skill = max((value for name, value in figures.items() if skills.is_attack(name)), default=0)
        return -(speed + _READIED * fighter.readied), -skill

    return sorted(range(len(fighters)), key=rank)
