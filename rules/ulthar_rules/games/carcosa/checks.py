"""The dice ladder: a die of level plus skill picks a d20 to d60, which must reach 20 less the ability."""

from dataclasses import dataclass, replace

from ulthar_rules.games.carcosa import character, check_names, load, sacrifices
from ulthar_rules.games.carcosa.character import CharacterClass
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.outcome import Checked, Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check, Push
from ulthar_rules.states import Grade

_LADDER = (20, 24, 30, 40, 60)  # the sides of the second die, from the first rung up
_SAVES = "Saves"
_AVERAGE_ABILITY = 10


@dataclass(frozen=True)
class Reroll(Push, stored_as="Reroll"):
    """Sacrifice a hit die to roll a check's second die again."""

    name: str
    sides: int
    needed: int


def check(play: Play, request: Check) -> None:
    checked = roll(play, request)
    if checked.over:  # the d6 of an order is rolled under, and is too small to reroll
        _offer_reroll(play, checked)


def reroll(play: Play, request: Reroll) -> None:
    sacrifices.make(play, CharacterClass.JACK)
    checked = _roll_second_die(play, request.name, request.sides, request.needed, pushed=True)
    _offer_reroll(play, checked)


def roll(play: Play, request: Check) -> Checked:
    """Roll `[skill] ability`, and offer nothing. A number stands for the ability's score."""
    named = check_names.read(play, request)
    if named.skill in character.ORDER_SKILLS:
        return _give_order(play, named.skill, request.modifier)
    if named.score is not None:
        score = named.score
    elif named.ability:
        score = play.figure(named.ability)
    else:
        raise _which_ability(play, request, named.skill)
    return _climb_ladder(play, named.skill, named.ability, score + request.modifier)


def save(play: Play, ability: str) -> Checked:
    """Roll a save that the rules call for. Whoever lacks the ability, as monsters do, has an average one."""
    score = play.sheet.stats.get(ability, _AVERAGE_ABILITY)
    return _climb_ladder(play, _SAVES, ability, score)


def save_against_power(victim: Play) -> Checked:
    """Roll the victim's save, which is not the verdict of the action."""
    checked = replace(save(victim, "WIS"), incidental=True)
    victim.facts[-1] = checked
    return checked


def _which_ability(play: Play, request: Check, skill: str) -> Refusal:
    offers = []
    for ability in character.ABILITIES:
        if ability in play.sheet.stats:
            with_ability = replace(request, names=(skill, ability), target=None)
            offers.append(Offer.answer(ability, with_ability))
    return Refusal("carcosa.check.which_ability", offers=offers, skill=skill)


def _climb_ladder(play: Play, skill: str, ability: str, score: int) -> Checked:
    rung = min(_roll_rung(play, skill), len(_LADDER))
    name = f"{skill} {ability}".strip()
    return _roll_second_die(play, name, sides=_LADDER[rung - 1], needed=max(0, 20 - score))


def _roll_rung(play: Play, skill: str) -> int:
    """Roll the first die. With no sheet, or too much to carry, there is none: the rung is the first."""
    sheet = play.sheet_if_any
    if sheet is None:
        return 1
    if load.is_encumbered(sheet):
        play.tell("carcosa.check.encumbered")
        rung = 1
    else:
        sides = character.level(sheet) + sheet.skills.get(skill, 0)
        rung = play.roll(f"1d{sides}", "ladder")
    better_saves = sheet.count(Ledger.BETTER_SAVES)
    if skill == _SAVES and better_saves:
        play.tell("carcosa.check.better_save")
        rung += better_saves
    return rung


def _roll_second_die(play: Play, name: str, sides: int, needed: int, *, pushed: bool = False) -> Checked:
    face = play.dice.roll(sides)
    success = face >= needed
    grade = Grade.SUCCESS if success else Grade.FAILURE
    checked = Checked(name, face, needed, grade, success, sides=sides, over=True, pushed=pushed)
    play.facts.append(checked)
    return checked


def _give_order(play: Play, skill: str, modifier: int) -> Checked:
    """Give orders to spawn or robots: each point is one chance in six, and no ability applies."""
    face = play.dice.roll(6)
    chances = max(0, play.figure(skill) + modifier)
    success = face <= chances
    grade = Grade.SUCCESS if success else Grade.FAILURE
    checked = Checked(skill, face, chances, grade, success, sides=6)
    play.facts.append(checked)
    return checked


def _offer_reroll(play: Play, checked: Checked) -> None:
    if not checked.success and sacrifices.can_make(play, CharacterClass.JACK):
        again = Reroll(checked.name, checked.sides, checked.target)
        play.offer("carcosa.offer.reroll", again, slot="roll")
