"""Reading a roll together with the options that may be given beside it."""

from dataclasses import replace

from ulthar_bot.app import roster
from ulthar_bot.app.context import Context
from ulthar_bot.records import Character
from ulthar_rules import Refusal
from ulthar_rules.reading import Reading, read_edge, read_roll
from ulthar_rules.requests import Check, Difficulty


def read(
    ctx: Context, what: str, actor: Character | None, edge: str = "", difficulty: Difficulty | None = None
) -> Reading:
    reading = read_roll(what, ctx.game.rollable(roster.sheet_of(actor)))
    request = reading.request
    extra_dice = read_edge(edge)
    if not extra_dice and difficulty is None:
        return reading
    if isinstance(request, Check):
        request = replace(request, edge=request.edge + extra_dice, difficulty=difficulty or request.difficulty)
        return replace(reading, request=request)
    if extra_dice or difficulty != "regular":
        raise Refusal("roll.dice_have_no_edge")
    return reading
