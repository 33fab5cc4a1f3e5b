"""Edits to a sheet, and what follows from each."""

from ulthar_rules import limits, names
from ulthar_rules.games.carcosa import advancement, character, dying, hit_dice, wounds
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.games.common import editing
from ulthar_rules.outcome import OverLimit, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Afflict, Arm, Remove
from ulthar_rules.sheet import Sheet

_CARRIED = ("Weapons", "Kit", "Rituals")


def correct(play: Play, name: str, value: int) -> None:
    if name == "Level":
        if value < 1:
            raise Refusal("carcosa.level.below_one")
        advancement.set_level(play, value)
    elif name == "Uses":
        if value > play.sheet.stats.get("Uses", 0):  # uses given back are good for any power
            wounds.forget_uses(play)
        play.set(name, value)
    elif name == "Armor":
        _wear(play, value)
    else:
        play.set(name, value)
        if name in character.ABILITIES:
            play.remember(Ledger.ABILITY_DAMAGE + name, None)
        _follow(play, name)


def adjust(play: Play, name: str, amount: int) -> None:
    if name == "Level" and amount > 0:
        if amount > limits.LIST and character.class_of(play.sheet) == "Mutie":
            raise OverLimit("limit.list", most=limits.LIST)
        advancement.gain_level(play, amount)
    elif name == "XP" and amount > 0:
        advancement.earn(play, amount)
    elif name in character.ABILITIES:
        wounds.move_ability(play, name, amount)
        _follow(play, name)
    elif name in ("Level", "Armor", "To hit"):
        correct(play, name, max(0, play.sheet.stats.get(name, 0) + amount))
    else:
        if play.add(name, amount) > 0 and name == "Uses":
            wounds.forget_uses(play)
        _follow(play, name)


def carry(play: Play, heading: str, item: str) -> None:
    item = names.clean(item)
    play.add_trait(heading, item)
    play.tell("carcosa.load.carries", name=play.sheet.name, item=item)
    character.fill_slots(play, 1)


def arm(play: Play, request: Arm) -> None:
    if request.damage or request.skill:
        raise Refusal("carcosa.attack.plain_weapons")
    carry(play, "Weapons", request.name)


def remove(play: Play, request: Remove) -> None:
    """Remove as in any game. An item frees its slot, and a power takes its uses along."""
    before = play.sheet
    editing.remove(play, request)
    if _items(play.sheet) < _items(before):
        character.fill_slots(play, -1)
    if character.full_uses(play.sheet) < character.full_uses(before):
        character.resize(play, "Uses", character.full_uses(play.sheet))


def afflict(play: Play, request: Afflict) -> None:
    """Add a condition as in any game. Dying and death have the consequences of any other route."""
    editing.afflict(play, request)
    if play.sheet.conditions[-1] == "dead":
        dying.die(play, play)
    elif play.sheet.conditions[-1] == "dying":
        dying.fall(play, play)


def _wear(play: Play, armor: int) -> None:
    if not play.sheet.npc and armor > character.most_armor(play.sheet):
        raise Refusal("carcosa.load.too_much_armor", name=play.sheet.name, most=character.most_armor(play.sheet))
    gained = armor - play.sheet.stats.get("Armor", 0)
    play.set("Armor", armor)
    character.fill_slots(play, gained)


def _follow(play: Play, changed: str) -> None:
    pool = changed.removeprefix("Max ")
    if pool != changed and pool in play.ruleset.pools and pool in play.sheet.stats:
        play.set(pool, min(play.figure(pool), play.figure(changed)))
    if pool == "HD":
        hit_dice.match_count(play)
    elif changed == "AC":
        _wear(play, max(0, play.figure("AC") - 10))
    elif changed in ("STR", "Slots"):
        character.weigh(play)


def _items(sheet: Sheet) -> int:
    return sum(len(sheet.traits.get(heading, ())) for heading in _CARRIED)
