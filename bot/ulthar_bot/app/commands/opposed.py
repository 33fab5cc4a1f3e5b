"""Two sides rolled against each other."""

from dataclasses import dataclass, replace
from typing import Annotated

from ulthar_bot.app import naming, roster
from ulthar_bot.app.actions import ActOptions, act_and_save, both_sides
from ulthar_bot.app.command import command
from ulthar_bot.app.common_options import nouns
from ulthar_bot.app.context import Context
from ulthar_bot.app.options import Choices, Suggest, Typing
from ulthar_bot.app.recording import applied, record
from ulthar_bot.records import Character, StandIn
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal, limits, notation
from ulthar_rules.reading import read_check, read_roll
from ulthar_rules.requests import Check, Oppose

_MOST_SUGGESTED = 25  # characters, each with all their skills


@dataclass(frozen=True, slots=True)
class _Side:
    check: Check
    character: Character | None = None
    name: str = ""  # of one who has no sheet


def _sides(typing: Typing) -> Choices:
    ctx = typing.ctx
    mine = [character for character in naming.known(ctx) if roster.controls(ctx, character)]
    labels = {}
    for character in mine[:_MOST_SUGGESTED]:
        for skill, label in nouns(typing, ctx.game.rollable(character.sheet)).items():
            labels[f"{character.name}: {skill}"] = f"{character.name}: {label}"
    return labels


SideText = Annotated[str, Suggest(_sides)]


@command("opposed")
def opposed(ctx: Context, first: SideText, second: SideText) -> Card:
    if not ctx.game.answers(Oppose):
        raise ctx.game.lacks(Oppose)
    one = _take_side(ctx, first)
    other = _take_side(ctx, second)
    if one.character and one.character == other.character:
        raise Refusal("opposed.same", name=one.character.name)
    try:
        outcome = act_and_save(ctx, Oppose(one.check, other.check), one.character, other.character)
    except Refusal as refusal:
        if refusal.offers:  # an answer would be one side's roll alone
            raise refusal.without_offers() from None
        raise
    names = ActOptions(actor_name=one.name or StandIn.FIRST, target_name=other.name or StandIn.SECOND)
    results = both_sides(ctx, outcome, one.character, other.character, names)
    return entries.announcement(ctx.words, record(ctx, results, settings=applied(ctx, outcome.settings)))


def _take_side(ctx: Context, text: str) -> _Side:
    """Read `60`, `Cultist 45`, `Ada: Stealth` or the caller's own skill. Using a sheet seats the caller."""
    whose, _, what = notation.normalise(text).rpartition(":")
    check = read_roll(what).request
    if not isinstance(check, Check):
        raise Refusal("opposed.dice", text=text)
    names_a_sheets_skill = bool(whose and check.names)
    if check.target is not None and not names_a_sheets_skill:
        name = whose or " & ".join(check.names)
        return _Side(replace(check, names=()), name=name[: limits.NAME])
    roster.seat_caller(ctx)
    character = naming.named_alone(ctx, whose) if whose else naming.subject(ctx, "")
    roster.require_control(ctx, character)
    return _Side(read_check(what, ctx.game.rollable(roster.sheet_of(character))), character)
