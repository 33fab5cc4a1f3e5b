"""Hit dice: sized by a d20, rolled for a fight, worn down by damage, and sacrificed."""

import re
from collections.abc import Iterable

from ulthar_rules import limits
from ulthar_rules.games.carcosa import character
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.outcome import Pool, Refusal, Rolled
from ulthar_rules.play import Play
from ulthar_rules.sheet import Sheet

SIZES = (4, 6, 8, 10, 12)


def size_for(d20: int) -> int:
    return SIZES[(d20 - 1) // 4]


def in_fight(play: Play) -> bool:
    return play.sheet.count(Ledger.FIGHT_SIZE) in SIZES


def rolled(play: Play) -> tuple[int, ...]:
    """Return what each hit die shows in this fight, the largest first."""
    return tuple(map(int, re.findall("[1-9][0-9]?", str(play.sheet.ledger.get(Ledger.FIGHT_DICE, "")))))


def guard(play: Play) -> int:
    """Return the extra hit points that armour has left. Only a monster has any outside a fight."""
    whole = play.sheet.stats.get("Armor", 0)
    return min(whole, play.sheet.count(Ledger.FIGHT_ARMOR, whole if character.is_monster(play.sheet) else 0))


def lay_out(play: Play, faces: Iterable[int], extra: int) -> None:
    play.remember(Ledger.FIGHT_DICE, " ".join(map(str, sorted(faces, reverse=True))))
    play.remember(Ledger.FIGHT_ARMOR, extra)


def enter(play: Play) -> None:
    leave(play)
    play.remember(Ledger.FIGHT_SIZE, _roll_size(play))
    lay_out(play, (), play.sheet.stats.get("Armor", 0))
    match_count(play)
    if guard(play) or not rolled(play):  # otherwise the roll has said it all
        _report(play)


def leave(play: Play) -> None:
    for key in [key for key in play.sheet.ledger if key.startswith("fight:")]:
        play.remember(key, None)


def match_count(play: Play) -> None:
    """After HD has changed in a fight, roll the dice that were gained, or give up the smallest."""
    if in_fight(play):
        faces, count = rolled(play), _count(play)
        gained = tuple(play.dice.roll(play.sheet.count(Ledger.FIGHT_SIZE)) for _ in range(count - len(faces)))
        _show(play, play.sheet.count(Ledger.FIGHT_SIZE), gained)
        lay_out(play, (*faces, *gained)[:count], guard(play))


def soak(play: Play, damage: int) -> tuple[int, int]:
    """Take damage on the hit dice. Return what is left of it, and their size."""
    return _soak_in_fight(play, damage) if in_fight(play) else _soak_outside(play, damage)


def has_sacrifice(sheet: Sheet, of_class: str) -> bool:
    return character.class_of(sheet) in (of_class, "Mutie")


def can_sacrifice(play: Play, of_class: str) -> bool:
    if play.held is None or play.has("unconscious", "dying", "dead"):
        return False
    return has_sacrifice(play.sheet, of_class) and play.sheet.stats.get("HD", 0) > 0


def sacrifice(play: Play, of_class: str) -> None:
    """Give up a hit die for what that class does by sacrifice."""
    character.require_awake(play)
    if not has_sacrifice(play.sheet, of_class):
        raise Refusal("carcosa.sacrifice.other_class", name=play.sheet.name, owner=of_class)
    if not play.figure("HD"):
        raise Refusal("carcosa.sacrifice.no_dice", name=play.sheet.name)
    play.tell("carcosa.sacrifice.made", name=play.sheet.name)
    play.add("HD", -1)
    match_count(play)


def _soak_in_fight(play: Play, damage: int) -> tuple[int, int]:
    blocked = min(damage, guard(play))
    damage -= blocked
    faces = []
    for face in rolled(play):
        if face > damage:
            faces.append(face - damage)
        damage = max(0, damage - face)
    lay_out(play, faces, guard(play) - blocked)
    play.set("HD", len(faces))
    _report(play)
    return damage, play.sheet.count(Ledger.FIGHT_SIZE)


def _soak_outside(play: Play, damage: int) -> tuple[int, int]:
    if blocked := min(damage, guard(play)):
        lay_out(play, (), guard(play) - blocked)
        play.tell("carcosa.hit_dice.blocked", points=blocked, armor=guard(play))
        damage -= blocked
    if not (damage and _count(play)):
        return damage, 0
    size, lost = _roll_size(play), 0
    faces: list[int] = []
    while damage > 0 and lost < play.figure("HD"):
        faces.append(play.dice.roll(size))
        lost += damage >= faces[-1]
        damage -= faces[-1]
    _show(play, size, tuple(faces))
    play.add("HD", -lost)
    return max(0, damage), size


def _roll_size(play: Play) -> int:
    d20 = play.dice.roll(20)
    play.tell("carcosa.hit_dice.sized", roll=d20, sides=size_for(d20))
    if d20 == 20 and character.class_of(play.sheet) == "Mutie":
        play.add("HD", 1)
    return size_for(d20)


def _count(play: Play) -> int:
    if play.figure("HD") > limits.DICE:
        raise Refusal("carcosa.hit_dice.too_many", name=play.sheet.name, most=limits.DICE)
    return play.figure("HD")


def _show(play: Play, size: int, faces: tuple[int, ...]) -> None:
    if faces:
        play.facts.append(Rolled(f"{len(faces)}d{size}", sum(faces), (Pool(size, faces),), "hit_dice"))


def _report(play: Play) -> None:
    if faces := rolled(play):
        play.tell("carcosa.hit_dice.showing", faces=tuple(map(str, faces)), armor=guard(play))
    else:
        play.tell("carcosa.hit_dice.none", armor=guard(play))
