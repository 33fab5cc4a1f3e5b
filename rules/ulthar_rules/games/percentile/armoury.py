"""Finding the weapon that a player meant, and the skill that wields it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ulthar_rules import names, notation
from ulthar_rules.games.common import editing
from ulthar_rules.games.percentile import fighting, skills
from ulthar_rules.games.percentile.system import System, Trial
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.reading import read_check
from ulthar_rules.requests import Arm, Attack, Check
from ulthar_rules.sheet import DAMAGE_BONUS, Sheet, Weapon

_GUNS = {"gun": "Firearms", "firearm": "Firearms", "pistol": skills.HANDGUN, "handgun": skills.HANDGUN}


@dataclass(frozen=True)
class Armoury:
    """A game's stock of weapons, the first of which is bare hands, and how to search it."""

    system: System
    stock: Callable[[], Sequence[Weapon]]
    search: Callable[[str], Weapon | None]

    def names(self, sheet: Sheet | None) -> list[str]:
        return list(dict.fromkeys(weapon.name for weapon in (*(sheet.weapons if sheet else ()), *self.stock())))

    def ready(self, play: Play, request: Attack) -> Weapon:
        """Return the weapon of an attack: one on the sheet, dice as typed, or one from the stock."""
        fighting.refuse_the_helpless(play)
        carried = {weapon.name: weapon for weapon in play.held.weapons} if play.held else {}
        typed = request.weapon.strip()
        if not typed:
            skill = self._skill_name(play, request.skill)
            fitting = (weapon for weapon in (*carried.values(), *self.stock()) if skill and weapon.skill == skill)
            natural = carried.values() if play.held and play.held.npc else ()
            return next(iter([*fitting, *natural, self.stock()[0]]))
        if notation.is_expression(typed) and typed not in carried:
            own = self._own(play, notation.compact(typed), typed, request.skill)
            is_shot = not own.skill and (request.range.strip() or request.shots > 1)
            return replace(own, kind="firearm", impales=True) if is_shot else own
        return self._named(play, request, carried)

    def trial(self, play: Play, weapon: Weapon, skill: str = "", edge: int = 0) -> Trial:
        """Return the roll to hit, on the skill or number typed, or else the weapon's."""
        if play.held is None and not any(map(str.isdigit, skill)):
            raise Refusal("percentile.attack.no_skill")
        check = self._read(play, skill or _wielding_skill(play.sheet, weapon))
        return skills.single(self.system, play, replace(check, edge=check.edge + edge))

    def arm(self, play: Play, request: Arm) -> None:
        known = self.search(request.name)
        if known and not request.damage:
            weapon = known
        elif known and names.fold(known.name) == names.fold(request.name):
            weapon = _with_bonus(play, replace(known, damage=_close_up(request.damage)))
        elif request.damage:
            weapon = self._own(
                play, names.clean(request.name), request.damage, request.skill or _gun(request.name, known)
            )
        else:
            raise Refusal("percentile.attack.no_damage", text=request.name)
        if request.skill:
            self.trial(play, weapon, request.skill)
            weapon = replace(weapon, skill=self._skill_name(play, request.skill) or names.clean(request.skill))
        editing.add_weapon(play, weapon)

    def _named(self, play: Play, request: Attack, carried: Mapping[str, Weapon]) -> Weapon:
        """Prefer one's own weapon to the stock's: `pistol` is the gun on the sheet, but `.38 Revolver` is no .32."""
        typed, key = request.weapon.strip(), names.fold(request.weapon)
        stock = self.search(typed)
        in_full = stock is not None and names.fold(stock.name) == key
        among = [name for name in carried if not in_full or key in names.fold(name)]
        if name := play.ruleset.find(typed, among, lambda meant: replace(request, weapon=meant)):
            return carried[name]
        guns = (each for each in carried.values() if key in _GUNS and each.skill.startswith(_GUNS[key]))
        weapon = stock if in_full else next(guns, stock)
        if weapon is None:
            raise Refusal("percentile.attack.weapon", text=typed)
        return weapon

    def _read(self, play: Play, skill: str) -> Check:
        return read_check(skill, play.ruleset.rollable(play.held))

    def _skill_name(self, play: Play, skill: str) -> str:
        return skills.single(self.system, play, self._read(play, skill)).name if skill.strip() else ""

    def _own(self, play: Play, name: str, damage: str, skill: str) -> Weapon:
        """Make a weapon of some dice. Its skill says what kind it is."""
        notation.parse(damage)
        skill = self._skill_name(play, skill)
        weapon = Weapon(name, _close_up(damage), skill)
        if skills.group_of(skill) == "Firearms":
            return replace(weapon, kind="firearm", impales=True)
        return _with_bonus(play, replace(weapon, kind="thrown") if skill == "Throw" else weapon)


def _gun(name: str, nearest: Weapon | None) -> str:
    """Return the skill that a name such as `Revolver` implies, if it is a gun's."""
    if names.fold(name) in _GUNS:
        return skills.HANDGUN
    if nearest and nearest.kind == "firearm" and names.words(nearest.name)[-1] in names.words(name):
        return nearest.skill
    return ""


def _close_up(damage: str) -> str:
    """Return the first of a shotgun's `4d6/2d6/1d6`, which is dice for each range and not a division."""
    return re.split("/(?=[0-9]*d[0-9])", notation.compact(damage))[0]


def _with_bonus(play: Play, weapon: Weapon) -> Weapon:
    """Add the damage bonus to dice typed for a Fighting skill or Throw, unless they may hold it already.

    They may if they have a second throw, as `1d6+1d4` does, or are an NPC's, since stat blocks print the sum.
    """
    share = {"Fighting": "+db", "Throw": "+db/2"}.get(skills.group_of(weapon.skill), "")
    throws = list(notation.throws(notation.parse(weapon.damage)))
    has_bonus = play.held is not None and DAMAGE_BONUS in play.held.notes and not play.held.npc
    if not has_bonus or "db" in weapon.damage or len(throws) > 1:
        return weapon
    return replace(weapon, damage=weapon.damage + share)


def _wielding_skill(sheet: Sheet, weapon: Weapon) -> str:
    """Return the weapon's skill. A stat block often has one figure for all Fighting, or all Firearms."""
    skill = weapon.skill or {"melee": skills.BRAWL, "thrown": "Throw", "firearm": skills.HANDGUN}[weapon.kind]
    group = skills.group_of(skill)
    stand_ins = [skill, group, *([skills.BRAWL] if sheet.npc and group == "Fighting" else [])]
    return next((name for name in stand_ins if name in sheet.skills), skill)
