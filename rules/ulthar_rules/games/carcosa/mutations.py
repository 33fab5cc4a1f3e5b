"""Mutations. Each is listed on the sheet, and those that are numbers are applied."""

from collections.abc import Callable, Mapping

from ulthar_rules.dice import pick
from ulthar_rules.games.carcosa import character, load, random_tables
from ulthar_rules.games.carcosa.character import Heading
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.play import Play
from ulthar_rules.sheet import Sheet

_CHANGES_HUE = "Changes hue"


def mutate(play: Play) -> None:
    mutations = random_tables.rows("mutations")
    face = play.dice.roll(len(mutations))
    mutation = mutations[face - 1]
    play.add_trait(Heading.MUTATIONS, mutation)
    play.tell_secret("carcosa.mutation.gained", roll=face, mutation=mutation)
    if mutation in _EFFECTS:
        _EFFECTS[mutation](play)


def changes_hue(sheet: Sheet) -> bool:
    return _CHANGES_HUE in character.listed(sheet, Heading.MUTATIONS)


def _gain_power(play: Play) -> None:
    power = random_tables.one_of(play, "powers")
    play.add_trait(Heading.DAILY_POWERS, power)
    play.tell("carcosa.power.gained", power=power)
    character.recount_uses(play)


def _gain_order_skill(play: Play) -> None:
    skill = pick(play.dice, character.ORDER_SKILLS)
    _increase(play, skill, 1)


def _gain_ability(play: Play) -> None:
    gain = play.roll("1d4", "mutation")
    ability = pick(play.dice, character.ABILITIES)
    _increase(play, ability, gain)
    load.weigh(play)


def _gain_bonus_to_hit(play: Play) -> None:
    gain = play.roll("1d4", "mutation")
    _increase(play, "To hit", gain)


def _gain_armor(play: Play) -> None:
    if play.sheet.stats.get("Armor", 0) < load.most_armor(play.sheet):
        _increase(play, "Armor", 1)
        load.fill_slots(play, 1)


def _gain_better_saves(play: Play) -> None:
    so_far = play.sheet.count(Ledger.BETTER_SAVES)
    play.remember(Ledger.BETTER_SAVES, so_far + 1)


def _increase(play: Play, figure: str, gain: int) -> None:
    """Add to a figure. One that the sheet lacks starts from 0."""
    play.set(figure, play.sheet.values.get(figure, 0) + gain)


_EFFECTS: Mapping[str, Callable[[Play], None]] = {
    "A power, once a day": _gain_power,
    "A point in ordering spawn or robots": _gain_order_skill,
    "A higher ability": _gain_ability,
    "A bonus to hit": _gain_bonus_to_hit,
    "A point of armour": _gain_armor,
    "Saves one die better": _gain_better_saves,
}
