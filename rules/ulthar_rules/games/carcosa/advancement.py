"""XP, deeds and levels. The party's XP is kept as a copy on each sheet."""

from dataclasses import dataclass

from ulthar_rules import limits, names
from ulthar_rules.games.carcosa import character, hit_dice, mutations
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Improve, Request
from ulthar_rules.settings import choice
from ulthar_rules.states import Recipient

ADVANCEMENT = choice("advancement", "xp", "death")
DEED = 100
KILL = 10  # for each side of the foe's hit die

_LEVEL, _LAGGING_LEVEL = 1_000, 500


@dataclass(frozen=True)
class Deed(Request, stored_as="Deed"):
    """Count a deed for the one who did it, and then for the party."""

    xp: int


@dataclass(frozen=True)
class Share(Request, stored_as="Share"):
    """Take the XP of another's deed."""

    xp: int


@dataclass(frozen=True)
class Survive(Request, stored_as="Survive"):
    """Gain the level that another's death gives."""


def counts_xp(play: Play) -> bool:
    return not play.sheet.npc and play.setting(ADVANCEMENT) == "xp"


def earn(play: Play, xp: int) -> None:
    if play.setting(ADVANCEMENT) != "xp":
        raise Refusal("carcosa.level.by_death")
    if _passed_over(play):
        return
    total = play.sheet.stats.get("XP", 0) + xp
    if total > limits.VALUE:
        raise Refusal("carcosa.level.too_much_xp", most=limits.VALUE)
    play.set("XP", total)
    _offer_level(play)


def deed(play: Play, request: Deed) -> None:
    character.require_alive(play)  # a deed adds nothing if its doer died in the act
    play.tell("carcosa.level.deed", name=play.sheet.name, xp=request.xp)
    earn(play, request.xp)
    play.offer("carcosa.offer.share", Share(request.xp), to=Recipient.PARTY, xp=request.xp)


def deed_of(play: Play, of_class: str) -> None:
    """Count what has just been done, if it is this character's kind of deed."""
    if character.class_of(play.sheet) == of_class and counts_xp(play):
        deed(play, Deed(DEED))


def share(play: Play, request: Share) -> None:
    earn(play, request.xp)


def survive(play: Play, _: Survive) -> None:
    if play.setting(ADVANCEMENT) != "death":
        raise Refusal("carcosa.level.by_xp")
    if not _passed_over(play):
        gain_level(play)


def improve(play: Play, request: Improve) -> None:
    """Buy a level, or put a Jack's point in each skill named."""
    if request.method and not names.best(request.method, ["lagging", "lags"]):
        raise Refusal("carcosa.level.method", text=request.method)
    cost, xp = _LAGGING_LEVEL if request.method else _LEVEL, play.sheet.stats.get("XP", 0)
    if _passed_over(play):
        return
    if request.skills:
        for skill in request.skills:
            _train(play, skill)
    elif play.setting(ADVANCEMENT) == "death":
        play.tell("carcosa.level.by_death")
    elif xp < cost:
        play.tell("carcosa.level.short", name=play.sheet.name, xp=xp, cost=cost)
    else:
        play.add("XP", -cost)
        gain_level(play)
        _offer_level(play)
        return
    offer_points(play)


def set_level(play: Play, level: int) -> None:
    """Write the level. Hit dice and uses move by as much as it gives, so figures set by hand keep their difference."""
    before = play.sheet
    play.set("Level", level)
    for pool, full in (("HD", character.full_hit_dice), ("Uses", character.full_uses)):
        if f"Max {pool}" in before.stats:
            character.resize(play, pool, max(0, before.stats[f"Max {pool}"] + full(play.sheet) - full(before)))
    hit_dice.match_count(play)


def gain_level(play: Play, levels: int = 1) -> None:
    set_level(play, character.level(play.sheet) + levels)
    if character.class_of(play.sheet) == "Mutie":
        for _ in range(levels):
            mutations.mutate(play)
    offer_points(play)


def offer_points(play: Play) -> None:
    if points := character.unspent_points(play.sheet):
        play.tell("carcosa.level.points", points=points)
        for skill in character.SKILLS:
            play.offer("carcosa.offer.train", Improve((skill,)), skill=skill)


def _train(play: Play, typed: str) -> None:
    skill = play.ruleset.find(typed, character.SKILLS)
    if skill is None:
        raise Refusal("carcosa.level.no_such_skill", text=typed, skills=character.SKILLS)
    if not character.unspent_points(play.sheet):
        raise Refusal("carcosa.level.no_points", name=play.sheet.name)
    play.set(skill, play.sheet.skills.get(skill, 0) + 1)


def _offer_level(play: Play) -> None:
    if play.figure("XP") >= _LEVEL:
        play.offer("carcosa.offer.level", Improve(), xp=_LEVEL)


def _passed_over(play: Play) -> bool:
    """Say so if the character is dead. Refusing would hold up the rest of the party."""
    if play.has("dead"):
        play.tell("carcosa.level.dead", name=play.sheet.name)
    return play.has("dead")
