"""Everyone at a glance."""

from ulthar_bot.app import roster
from ulthar_bot.app.command import command
from ulthar_bot.app.context import Context
from ulthar_bot.replies import sheets
from ulthar_bot.replies.cards import Card
from ulthar_rules import Refusal


@command("party", writes=False)
def party(ctx: Context) -> Card:
    roster.seat_caller(ctx)
    everyone = roster.party(ctx)
    if ctx.is_keeper:
        everyone += roster.npcs(ctx)
    if not everyone:
        raise Refusal("who.no_party")
    return sheets.glances(ctx.words, ctx.title, everyone)
