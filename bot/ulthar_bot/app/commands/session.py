"""The start of an evening, and its recap."""

from dataclasses import replace

from ulthar_bot.app import secrecy
from ulthar_bot.app.command import Answer, command
from ulthar_bot.app.context import Context
from ulthar_bot.app.recording import announce, record, save
from ulthar_bot.records import Result, SavedOffer, Undo
from ulthar_bot.replies import offers, recap
from ulthar_bot.replies.cards import Card
from ulthar_rules import Event
from ulthar_rules.requests import Improve
from ulthar_rules.states import Recipient


@command("session start")
def start(ctx: Context) -> Card:
    ctx.require_keeper()
    ctx.save_place(replace(ctx.place, session_start=ctx.now))
    return announce(ctx, Event("session.started"), undo=Undo.NEVER)


@command("session end")
def end(ctx: Context) -> Answer:
    """Recap all since the session began or, if nobody began one, since the last ended."""
    ctx.require_keeper()
    played = secrecy.open_play(ctx, this_session=True)
    ctx.save_place(replace(ctx.place, session_start=ctx.now))
    ending = Result(facts=(Event("session.ended"),))
    if ctx.game.answers(Improve):
        improve = SavedOffer(Event("button.improve"), save(Improve()), slot="improve", to=Recipient.PARTY)
        ending = replace(ending, offers=(improve,))
    buttons = offers.buttons(ctx.words, record(ctx, [ending], undo=Undo.NEVER))
    return lambda: replace(recap.card(ctx.words, ctx.game, played), buttons=buttons)
