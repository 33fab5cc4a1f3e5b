"""Hit dice: sized by a d20, rolled for a fight, and worn down by damage."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ulthar_rules import limits
from ulthar_rules.games.carcosa import character
from ulthar_rules.games.carcosa.character import CharacterClass
from ulthar_rules.games.carcosa.ledger import FIGHT_KEYS, Ledger
from ulthar_rules.outcome import Pool, Refusal, Rolled
from ulthar_rules.play import Play

SIZES = (4, 6, 8, 10, 12)

_FACE = re.compile("[1-9][0-9]?")


@dataclass(frozen=True, slots=True)
class Soak:
    """How hit dice took a wound."""

    excess: int  # the damage that went beyond the last of them
    size: int  # their sides, or 0 if they never had to be sized


def size_for(d20: int) -> int:
    """Return the sides that a d20 picks, in steps of four: 1 to 4 is a d4, and 17 to 20 a d12."""
    return SIZES[(d20 - 1) // 4]


def in_fight(play: Play) -> bool:
    return _fight_size(play) in SIZES


def showing(play: Play) -> tuple[int, ...]:
    """Return what each hit die shows in this fight, the largest first."""
    written = str(play.sheet.ledger.get(Ledger.FIGHT_DICE, ""))  # after an import, it may be anything
    return tuple(map(int, _FACE.findall(written)))


def armor_left(play: Play) -> int:
    """Return the extra hit points that armour has left. Only a monster has any outside a fight."""
    whole = play.sheet.stats.get("Armor", 0)
    outside_a_fight = whole if character.is_monster(play.sheet) else 0
    return min(whole, play.sheet.count(Ledger.FIGHT_ARMOR, outside_a_fight))


def lay_out(play: Play, faces: Iterable[int], armor: int) -> None:
    """Write down what the hit dice show, and what armour has left."""
    largest_first = sorted(faces, reverse=True)
    play.remember(Ledger.FIGHT_DICE, " ".join(map(str, largest_first)))
    play.remember(Ledger.FIGHT_ARMOR, armor)


def enter_fight(play: Play) -> None:
    """Size the hit dice and roll them, behind armour that is whole again."""
    leave_fight(play)
    play.remember(Ledger.FIGHT_SIZE, _roll_size(play))
    lay_out(play, (), play.sheet.stats.get("Armor", 0))
    match_count(play)
    if armor_left(play) or not showing(play):  # otherwise the roll has said it all
        _report(play)


def leave_fight(play: Play) -> None:
    for key in FIGHT_KEYS:
        play.remember(key, None)


def match_count(play: Play) -> None:
    """After HD has changed in a fight, roll the dice that were gained, or give up the smallest."""
    if not in_fight(play):
        return
    count = _count(play)
    size = _fight_size(play)
    kept = showing(play)[:count]
    gained = [play.dice.roll(size) for _ in range(count - len(kept))]
    _show_roll(play, size, gained)
    lay_out(play, [*kept, *gained], armor_left(play))


def soak(play: Play, damage: int) -> Soak:
    """Take damage on the armour, and then on the hit dice."""
    if in_fight(play):
        return _soak_in_fight(play, damage)
    return _soak_outside_fight(play, damage)


def _soak_in_fight(play: Play, damage: int) -> Soak:
    """Wear down the largest die, and spill into the next. A die at 0 is lost."""
    armor = armor_left(play)
    blocked = min(damage, armor)
    damage -= blocked
    faces = []
    for face in showing(play):
        absorbed = min(face, damage)
        damage -= absorbed
        if face > absorbed:
            faces.append(face - absorbed)
    lay_out(play, faces, armor - blocked)
    play.set("HD", len(faces))
    _report(play)
    return Soak(damage, _fight_size(play))


def _soak_outside_fight(play: Play, damage: int) -> Soak:
    """Roll hit dice one by one until the damage is soaked. Each that it meets or beats is lost."""
    damage -= _block_outside_fight(play, damage)
    if not damage or not _count(play):
        return Soak(damage, size=0)
    size = _roll_size(play)
    faces = []
    lost = 0
    while damage > 0 and lost < play.figure("HD"):
        face = play.dice.roll(size)
        faces.append(face)
        if damage >= face:
            lost += 1
        damage -= face
    _show_roll(play, size, faces)
    play.add("HD", -lost)
    return Soak(max(0, damage), size)


def _block_outside_fight(play: Play, damage: int) -> int:
    """Take damage on a monster's armour, and return how much that stopped."""
    armor = armor_left(play)
    blocked = min(damage, armor)
    if blocked:
        lay_out(play, (), armor - blocked)
        play.tell_secret("carcosa.hit_dice.blocked", points=blocked, armor=armor_left(play))
    return blocked


def _roll_size(play: Play) -> int:
    """Size the hit dice. A natural 20 gives a Mutie one back."""
    d20 = play.dice.roll(20)
    size = size_for(d20)
    play.tell_secret("carcosa.hit_dice.sized", roll=d20, sides=size)
    if d20 == 20 and character.class_of(play.sheet) == CharacterClass.MUTIE:
        play.add("HD", 1)
    return size


def _fight_size(play: Play) -> int:
    return play.sheet.count(Ledger.FIGHT_SIZE)


def _count(play: Play) -> int:
    """Return how many hit dice there are, unless that is too many to roll."""
    count = play.figure("HD")
    if count > limits.DICE:
        raise Refusal("carcosa.hit_dice.too_many", name=play.sheet.name, most=limits.DICE).in_secret()
    return count


def _show_roll(play: Play, size: int, faces: Sequence[int]) -> None:
    if not faces:
        return
    pool = Pool(size, tuple(faces))
    play.facts.append(Rolled(f"{len(faces)}d{size}", sum(faces), (pool,), "hit_dice", secret=True))


def _report(play: Play) -> None:
    faces = tuple(map(str, showing(play)))
    if faces:
        play.tell_secret("carcosa.hit_dice.showing", faces=faces, armor=armor_left(play))
    else:
        play.tell_secret("carcosa.hit_dice.none", armor=armor_left(play))
