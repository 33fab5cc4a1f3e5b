"""The dice ladder: a die of level plus skill picks a d20 to d60, which must reach 20 less the ability."""

import re
from dataclasses import dataclass, replace

from ulthar_rules import names
from ulthar_rules.games.carcosa import character, hit_dice
from ulthar_rules.games.carcosa.character import ABILITIES
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.outcome import Checked, Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check, Push

LADDER = (20, 24, 30, 40, 60)

_AVERAGE_ABILITY = 10
_HIGHEST_TYPED_ABILITY = 20  # anything higher was meant as a percentage


@dataclass(frozen=True)
class Reroll(Push, stored_as="Reroll"):
    """Sacrifice a hit die to roll a check's second die again."""

    name: str
    sides: int
    needed: int


def check(play: Play, request: Check) -> None:
    checked = roll(play, request)
    if checked.over:
        _offer_reroll(play, checked)


def reroll(play: Play, request: Reroll) -> None:
    hit_dice.sacrifice(play, "Jack")
    _offer_reroll(play, _second_die(play, request, pushed=True))


def roll(play: Play, request: Check) -> Checked:
    """Roll `[skill] ability`. A number stands for the ability's score."""
    if request.edge or request.difficulty != "regular":
        raise Refusal("carcosa.check.no_options")
    text, score = " ".join(request.names), request.target
    if score == 2 and re.search(r"\bo$", text, re.IGNORECASE):  # `int o2` arrives as `int o` against 2
        text, score = f"{text}2", None
    if score is not None and score > _HIGHEST_TYPED_ABILITY:
        raise Refusal("carcosa.check.no_percentages")
    skill, ability = _read(play, text)
    if skill in character.ORDERS:
        return _order(play, skill, request.modifier)
    if score is None and not ability:
        asked = [replace(request, names=(skill, name), target=None) for name in ABILITIES if name in play.sheet.stats]
        offers = [Offer.answer(each.names[1], each) for each in asked]
        raise Refusal("carcosa.check.which_ability", offers=offers, skill=skill)
    return _climb(play, skill, ability, (play.figure(ability) if score is None else score) + request.modifier)


def save(play: Play, ability: str) -> Checked:
    """Roll a save that the rules call for. Whoever lacks the ability, as monsters do, has an average one."""
    return _climb(play, "Saves", ability, play.sheet.stats.get(ability, _AVERAGE_ABILITY))


def resists(victim: Play) -> bool:
    """Roll the save of someone against whom a power is used."""
    checked = save(victim, "WIS")
    victim.facts[-1] = replace(checked, incidental=True)
    return checked.success


def _climb(play: Play, skill: str, ability: str, score: int) -> Checked:
    rung, sheet = 1, play.held
    if sheet and (character.encumbrance(sheet) or play.has("encumbered")):
        play.tell("carcosa.check.encumbered")
    elif sheet:
        rung = play.roll(f"1d{character.level(sheet) + sheet.skills.get(skill, 0)}", "ladder")
    if skill == "Saves" and sheet and play.sheet.count(Ledger.BETTER_SAVES):
        rung += play.sheet.count(Ledger.BETTER_SAVES)
        play.tell("carcosa.check.better_save")
    sides = LADDER[min(rung, len(LADDER)) - 1]
    return _second_die(play, Reroll(f"{skill} {ability}".strip(), sides, max(0, 20 - score)))


def _second_die(play: Play, terms: Reroll, *, pushed: bool = False) -> Checked:
    face = play.dice.roll(terms.sides)
    success = face >= terms.needed
    grade = "success" if success else "failure"
    checked = Checked(terms.name, face, terms.needed, grade, success, sides=terms.sides, over=True, pushed=pushed)
    play.facts.append(checked)
    return checked


def _order(play: Play, skill: str, modifier: int) -> Checked:
    """Give orders to spawn or robots: each point is one chance in six, and no ability applies."""
    face, chances = play.dice.roll(6), max(0, play.figure(skill) + modifier)
    checked = Checked(skill, face, chances, "success" if face <= chances else "failure", face <= chances, sides=6)
    play.facts.append(checked)
    return checked


def _offer_reroll(play: Play, checked: Checked) -> None:
    if not checked.success and hit_dice.can_sacrifice(play, "Jack"):
        play.offer("carcosa.offer.reroll", Reroll(checked.name, checked.sides, checked.target), slot="roll")


def _read(play: Play, text: str) -> tuple[str, str]:
    """Return the skill and the ability, in whichever order they were typed. Either may be empty."""
    words = [word for word in re.split(r"[\s,/+]+", text) if word and word.lower() not in ("with", "and")]
    skills = [*character.SKILLS, *(play.held.skills if play.held else ())]
    if skill := names.exact(" ".join(words), skills, character.SYNONYMS):
        return skill, ""
    abilities = {word: found for word in words if (found := names.exact(word, ABILITIES, character.SYNONYMS))}
    if len(abilities) > 1:
        raise Refusal("carcosa.check.no_combining")
    ability, rest = "".join(abilities.values()), " ".join(word for word in words if word not in abilities)
    if not rest:
        if ability or not text:
            return "", ability
    elif skill := play.ruleset.find(rest, skills, lambda name: Check((name, ability))):
        return skill, ability
    raise Refusal("carcosa.check.unknown", text=rest or text, skills=character.SKILLS)
