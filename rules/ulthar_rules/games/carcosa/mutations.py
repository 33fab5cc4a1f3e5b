"""Mutations. Each is listed on the sheet, and those that are numbers are applied."""

from ulthar_rules.dice import pick
from ulthar_rules.games.carcosa import character, tables
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.play import Play

MUTATIONS = "Mutations"

_HUE, _POWER, _ORDERING, _ABILITY, _TO_HIT, _ARMOR, _SAVES = 3, 4, 5, 8, 10, 11, 12


def mutate(play: Play) -> None:
    face = play.dice.roll(12)
    mutation = tables.entries("mutations")[face - 1]
    play.add_trait(MUTATIONS, mutation)
    play.tell("carcosa.mutation.gained", roll=face, mutation=mutation)
    if face == _POWER:
        power = tables.one_of(play, "powers")
        play.add_trait(character.DAILY_POWERS, power)
        play.tell("carcosa.power.gained", power=power)
        character.resize(play, "Uses", character.full_uses(play.sheet))
    elif face == _ORDERING:
        _raise(play, pick(play.dice, character.ORDERS), 1)
    elif face == _ABILITY:
        gain = play.roll("1d4", "mutation")
        _raise(play, pick(play.dice, character.ABILITIES), gain)
        character.weigh(play)
    elif face == _TO_HIT:
        _raise(play, "To hit", play.roll("1d4", "mutation"))
    elif face == _ARMOR and play.sheet.stats.get("Armor", 0) < character.most_armor(play.sheet):
        _raise(play, "Armor", 1)
        character.fill_slots(play, 1)
    elif face == _SAVES:
        play.remember(Ledger.BETTER_SAVES, play.sheet.count(Ledger.BETTER_SAVES) + 1)


def changes_hue(play: Play) -> bool:
    return tables.entries("mutations")[_HUE - 1] in play.sheet.traits.get(MUTATIONS, ())


def _raise(play: Play, figure: str, gain: int) -> None:
    play.set(figure, play.sheet.values.get(figure, 0) + gain)
