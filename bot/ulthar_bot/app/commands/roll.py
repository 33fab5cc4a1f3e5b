"""`/roll`, and the button that takes whatever a result offers next."""

from ulthar_bot.app import naming, offers, rolls, roster
from ulthar_bot.app.actions import ActOptions, act_and_record
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.common_options import Edge, Roll, Visibility, Who
from ulthar_bot.app.context import Context
from ulthar_bot.records import Audience
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import Card
from ulthar_rules.requests import Check, Difficulty


@command("roll")
def roll(
    ctx: Context,
    what: Roll,
    edge: Edge = "",
    difficulty: Difficulty | None = None,
    visibility: Visibility = "table",
    who: Who = "",
) -> Card:
    audience = Audience(visibility)
    if audience == Audience.BLIND and not ctx.has_keeper:
        raise ctx.keeper_needed("keeper.blind")
    if who:
        roster.seat_caller(ctx)
    actors = naming.actors(ctx, who)
    reading = rolls.read(ctx, what, actors[0], edge, difficulty)
    if isinstance(reading.request, Check):  # plain dice in some other channel bring nobody to its table
        roster.seat_caller(ctx)
    entry = act_and_record(ctx, reading.request, actors, ActOptions(audience, reading.label, reading.repeats))
    return entries.announcement(ctx.words, entry)


@on_click("offer")
def offer_pressed(ctx: Context, key: int, row: int, column: int) -> Card:
    return offers.take(ctx, offers.behind_button(ctx, key, row, column))
