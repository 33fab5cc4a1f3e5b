"""What fights have in common: a blow landing, taking one back, and the order of turns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ulthar_rules import notation
from ulthar_rules.games.percentile import dying, skills, wounds
from ulthar_rules.games.percentile.figures import ARMOUR
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Dealt, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Attack, Request
from ulthar_rules.ruleset import Fighter
from ulthar_rules.sheet import DAMAGE_BONUS, Sheet, Weapon
from ulthar_rules.states import Purpose, Recipient

_READIED_BONUS = 50
_DEFENCE_SLOT = "defence"
_ADDED_BONUS = re.compile(r"\+db(/2)?(?=$|[+-])")  # a whole term: the +db of 1d4+db, or the +db/2 of 1d6+db/2+1


@dataclass(frozen=True, slots=True)
class Harm:
    """What a blow did to one side, so that Luck can take it back: the HP lost, and the conditions that changed."""

    hp: int = 0
    gained: tuple[str, ...] = ()
    ended: tuple[str, ...] = ()

    @classmethod
    def since(cls, before: Sheet | None, victim: Play | None) -> "Harm":
        """Compare a side with how it stood before. One with no sheet comes to no harm."""
        if before is None or victim is None:
            return cls()
        after = victim.sheet
        return cls(
            hp=before.stats.get("HP", 0) - after.stats.get("HP", 0),
            gained=_conditions_only_in(after, before),
            ended=_conditions_only_in(before, after),
        )

    def take_back(self, victim: Play | None) -> None:
        if victim is None or victim.sheet_if_any is None or self == Harm():
            return
        victim.tell("percentile.attack.taken_back")
        if self.hp:
            victim.refund("HP", self.hp)
        victim.cure(*self.gained)
        for condition in self.ended:
            victim.afflict(condition)
        dying.stop_countdown(victim)


def refuse_the_helpless(play: Play) -> None:
    if play.sheet_if_any and wounds.is_helpless(play):
        raise Refusal("percentile.attack.helpless", name=play.sheet.name)


def has_range_or_shots(request: Attack) -> bool:
    return request.shots != 1 or bool(request.range.strip())


def refuse_range_and_shots(request: Attack) -> None:
    if has_range_or_shots(request):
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
    play.offer("percentile.offer.dodge", dodge, slot=_DEFENCE_SLOT, to=Recipient.TARGET)
    if fight_back:
        play.offer("percentile.offer.fight_back", fight_back, slot=_DEFENCE_SLOT, to=Recipient.TARGET)
    play.offer("percentile.offer.take", take, slot=_DEFENCE_SLOT, to=Recipient.TARGET)


def defender(play: Play) -> Play:
    """Return the target of an offer, who may have been deleted since it was made."""
    if play.target is None:
        raise Refusal("percentile.attack.no_target")
    return play.target


def target_sheet(play: Play) -> Sheet | None:
    """Return the target's sheet as it stands, to measure `Harm` from."""
    return play.target.sheet_if_any if play.target else None


def damage_bonus(play: Play) -> str:
    """Return what `db` stands for. Someone with no sheet has no damage bonus."""
    if play.sheet_if_any is None:
        return "0"
    return play.sheet.notes.get(DAMAGE_BONUS, "0")


def without_bonus(damage: str) -> str:
    """Return a weapon's own dice: `1d4` for `1d4+db`. A bonus that is not simply added counts as 0."""
    own_dice = _ADDED_BONUS.sub("", notation.compact(damage))
    return own_dice.replace("db", "0")


def roll_damage(play: Play, expression: str) -> int:
    """Roll damage in the open. A plain number is just read."""
    rolled = notation.roll(expression, play.dice, db=damage_bonus(play), purpose=Purpose.DAMAGE)
    if rolled.pools:
        play.facts.append(rolled)
    return rolled.total


def land(system: System, striker: Play, victim: Play | None, damage: int) -> None:
    """Deal one hit, less the victim's armour."""
    damage = max(0, damage)
    striker.facts.append(Dealt(damage))
    if victim is None:
        return
    stopped = min(damage, victim.sheet.stats.get(ARMOUR, 0))
    if stopped:
        victim.tell_secret("percentile.attack.armour", points=stopped)
    if "HP" in victim.sheet.stats:
        wounds.wound(system, victim, damage - stopped)
    else:
        victim.tell("percentile.attack.no_hp")


def order(quickness: str, fighters: Sequence[Fighter]) -> list[int]:
    """Rank by a characteristic, with 50 more for a readied firearm, then by the best combat skill."""
    initiatives = [_initiative(quickness, fighter) for fighter in fighters]
    return sorted(range(len(fighters)), key=lambda position: initiatives[position], reverse=True)


def _initiative(quickness: str, fighter: Fighter) -> tuple[int, int]:
    figures = fighter.sheet.values if fighter.sheet else {}
    speed = figures.get(quickness, 0) if fighter.score is None else fighter.score
    if fighter.readied:
        speed += _READIED_BONUS
    combat_skills = [value for name, value in figures.items() if skills.is_attack(name)]
    return speed, max(combat_skills, default=0)


def _conditions_only_in(sheet: Sheet, other: Sheet) -> tuple[str, ...]:
    return tuple(condition for condition in sheet.conditions if condition not in other.conditions)
