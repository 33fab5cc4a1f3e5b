"""Finding a skill the first time it is needed, and asking what that takes."""

from dataclasses import dataclass, replace

from ulthar_rules import d100
from ulthar_rules.games.eero import investigator
from ulthar_rules.outcome import ANSWER, Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Request
from ulthar_rules.settings import choice

DERIVED_SKILL = choice("derived_skill", "roll", "background", ours=True)


@dataclass(frozen=True)
class Find(Request, stored_as="Find"):
    """Check a skill, with the answers so far. `backgrounds` is None until asked, and empty if none applies."""

    skill: str
    backgrounds: tuple[str, ...] | None = None
    attribute: str = ""
    modifier: int = 0


def settle(play: Play, request: Find) -> None:
    """See that the skill is on the sheet and has an attribute, or ask for what is missing."""
    sheet, skill = play.sheet, request.skill
    is_new = skill not in sheet.skills
    if is_new and request.backgrounds is None:
        raise _which_backgrounds(play, request)
    if is_new or not investigator.attribute_of(sheet, skill):
        if request.attribute:
            investigator.tie(play, skill, request.attribute)
        elif "Energy" in sheet.stats and investigator.attributes(sheet):
            raise _which_attribute(play, request)
    if is_new:
        _roll_skill(play, skill, request.backgrounds or ())
    elif request.backgrounds is not None:
        play.tell("eero.skill.known", skill=skill, value=sheet.skills[skill])


def _roll_skill(play: Play, skill: str, backgrounds: tuple[str, ...]) -> None:
    successes = []
    for background in backgrounds:
        value, roll = play.figure(background), d100.plain(play.dice)
        if roll <= value:
            successes.append((roll, value))
            play.tell("eero.skill.helps", background=background, value=value, roll=roll)
        else:
            play.tell("eero.skill.no_help", background=background, value=value, roll=roll)
    roll, value = max(successes, default=(0, 0))
    play.set(skill, roll if play.setting(DERIVED_SKILL) == "roll" else value, quietly=True)
    play.tell("eero.skill.found", skill=skill, value=play.figure(skill))


def _which_backgrounds(play: Play, request: Find) -> Refusal:
    sheet, known = play.sheet, investigator.backgrounds(play.sheet)
    none = Offer.of("eero.offer.none", replace(request, backgrounds=()), slot=ANSWER)
    if not known:
        if investigator.unnamed_backgrounds(sheet):
            return Refusal("eero.skill.name_a_background", offers=[none], name=sheet.name, skill=request.skill)
        return Refusal("eero.skill.no_backgrounds", offers=[none], name=sheet.name, skill=request.skill)
    offers = [Offer.answer(name, replace(request, backgrounds=(name,))) for name in known]
    if len(known) > 1:
        offers.append(Offer.of("eero.offer.all", replace(request, backgrounds=known), slot=ANSWER))
    return Refusal("eero.skill.which_backgrounds", offers=[*offers, none], skill=request.skill)


def _which_attribute(play: Play, request: Find) -> Refusal:
    """Ask for the attribute. More backgrounds can be added here, so that choosing just one takes no extra click."""
    sheet, chosen = play.sheet, request.backgrounds
    offers = [Offer.answer(a, replace(request, attribute=a)) for a in investigator.attributes(sheet)]
    if not chosen or request.skill in sheet.skills:
        return Refusal("eero.skill.which_attribute", offers=offers, skill=request.skill)
    offers += [
        Offer.of("eero.offer.also", replace(request, backgrounds=(*chosen, name)), slot=ANSWER, name=name)
        for name in investigator.backgrounds(sheet)
        if name not in chosen
    ]
    return Refusal("eero.skill.which_attribute_from", offers=offers, skill=request.skill, backgrounds=chosen)
