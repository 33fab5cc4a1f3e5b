"""The start of an evening, and its recap."""

from dataclasses import replace

from ulthar_bot.app.acting import announce, save
from ulthar_bot.app.command import Answer, command
from ulthar_bot.app.context import Context
from ulthar_bot.app.secrecy import open_play
from ulthar_bot.records import Result, SavedOffer, Undo
from ulthar_bot.replies import entries, recap
from ulthar_bot.replies.cards import Card
from ulthar_rules.outcome import Event
from ulthar_rules.requests import Improve
from ulthar_rules.states import Recipient


@command("session start")
def start(ctx: Context) -> Card:
    ctx.require_keeper()
    ctx.work.save_place(ctx.table, replace(ctx.place, session_start=ctx.now))
    return announce(ctx, Event("session.started"), undo=Undo.NEVER)


@command("session end")
def end(ctx: Context) -> Answer:
    """Recap all since the session began or, if nobody began one, since the last ended."""
    ctx.require_keeper()
    played = open_play(ctx, this_session=True)
    ctx.work.save_place(ctx.table, replace(ctx.place, session_start=ctx.now))
    offers = (
        [SavedOffer(Event("button.improve"), save(Improve()), "improve", Recipient.PARTY)]
        if ctx.game.answers(Improve)
        else []
    )
    entry = ctx.record([Result(facts=(Event("session.ended"),), offers=tuple(offers))], undo=Undo.NEVER)
    return lambda: replace(recap.card(ctx.game, played), buttons=entries.offer_buttons(entry))
