"""A group roll: one card, on which each player presses Roll."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ulthar_bot.app import cast, naming
from ulthar_bot.app.acting import Manner, perform, restore, result_of, save
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.commands.checks import read
from ulthar_bot.app.context import Context, Visibility
from ulthar_bot.records import Audience, Character, Entry, Undo
from ulthar_bot.replies import entries, trackers
from ulthar_bot.replies.cards import Card
from ulthar_rules import RandomDice, Refusal, Sheet, notation
from ulthar_rules.outcome import Event
from ulthar_rules.requests import Request, SanityCheck
from ulthar_rules.states import Recipient

_LOSS = re.compile(
    r"(?:san(?:ity)? ?)?(?P<loss>[0-9][0-9d+ -]*/ ?[0-9d][0-9d+ -]*|d[0-9+ -]+/[0-9d+ -]+)", re.IGNORECASE
)


@command("call")
def call(ctx: Context, what: str, who: str = "", visibility: Visibility = "table") -> Card:
    ctx.require_keeper()
    called = naming.named(ctx, who) if who else cast.party(ctx)
    request: Request
    if match := _LOSS.fullmatch(notation.normalise(what)):
        request, title = SanityCheck(match["loss"]), Event("call.loss", {"loss": match["loss"]})
    else:
        reading = read(ctx, what, called[0] if called else None)
        if reading.repeats > 1:
            raise Refusal("call.repeats")
        request, title = reading.request, Event("call.title", {"what": what})
    _rehearse(ctx, request, called)
    results = [result_of(ctx, each, []) for each in called]
    asked = ctx.record(results, title=title, audience=Audience(visibility), asks=save(request), undo=Undo.NEVER)
    return trackers.call(asked, [])


@on_click("answer")
def answer(ctx: Context, key: int) -> Card:
    asked = ctx.entry(key)
    mine = [each for each in _called(ctx, asked) if each.owner == ctx.caller.user]
    if asked.results and not mine:
        raise Refusal("call.keeper_rolls" if ctx.is_keeper else "call.not_called")
    return _roll(ctx, asked, mine or [naming.one(ctx, "")], "call.already")


@on_click("absent")
def absent(ctx: Context, key: int) -> Card:
    ctx.require_keeper()
    asked = ctx.entry(key)
    return _roll(ctx, asked, _called(ctx, asked), "call.all_in")


def answers(ctx: Context, asked: Entry) -> list[Entry]:
    """Return the rolls that have been made for a group roll, oldest first."""
    return ctx.work.journal.entries(set(ctx.work.journal.claims(asked.id).values()))[::-1]


def tracker(ctx: Context, asked: Entry, rolled: Sequence[Entry]) -> Card:
    """Draw a group roll, with what its answers leave to the keeper, who gets no card of their own."""
    card = trackers.call(asked, rolled)
    for entry in () if asked.hidden else rolled:
        if entries.offer_buttons(entry, to=Recipient.KEEPER):
            open_ = entries.offer_buttons(entry, ctx.work.journal.claims(entry.id), named=True, to=Recipient.KEEPER)
            card = replace(card, buttons=card.buttons + open_)
    return card


def fill_in(ctx: Context, asked: Entry, earlier: Sequence[Entry], entry: Entry) -> Card:
    """Take the one go of each character in an answer, and return the group's card with their results on it."""
    if _rolled(earlier) & _rolled([entry]):
        raise Refusal("call.already")
    for result in entry.results:
        ctx.work.journal.claim(asked.id, str(result.character), entry.id)
    card = tracker(ctx, asked, [*earlier, entry])
    if asked.hidden:
        return card
    # Twelve players' Push and Luck buttons would not fit the card, so each gets their own.
    own, buttons = entries.card(entry), entries.offer_buttons(entry, to=Recipient.ACTOR)
    next_steps = replace(own, buttons=buttons, private=True) if buttons else None
    return replace(card, data=own.data, dice=own.dice, followup=next_steps)


def _rolled(answered: Iterable[Entry]) -> set[int | None]:
    return {result.character for entry in answered for result in entry.results}


def _called(ctx: Context, asked: Entry) -> list[Character]:
    found = (ctx.work.character(result.character) for result in asked.results)
    return [each for each in found if each and cast.controls(ctx, each)]


def _roll(ctx: Context, asked: Entry, actors: Sequence[Character], none_left: str) -> Card:
    if asked.asks is None:
        raise Refusal("click.gone")
    earlier = answers(ctx, asked)
    done = _rolled(earlier)
    actors = [each for each in actors if each.id not in done]
    if not actors:
        raise Refusal(none_left)
    ctx.title, request = asked.title, restore(ctx, asked, asked.asks)
    if len(actors) > 1:  # a question is no result, so those who have one wait, and are then asked one at a time
        ready = [each for each in actors if not ((no := _refusal(ctx, request, each.sheet)) and no.offers)]
        actors = ready or actors[:1]
    entry = perform(ctx, request, actors, Manner(asked.audience, call=asked.id))
    return entries.card(entry) if entry.question else replace(fill_in(ctx, asked, earlier, entry), replaces=True)


def _rehearse(ctx: Context, request: Request, called: Sequence[Character]) -> None:
    """Refuse now what nobody could roll, so that the keeper hears of a slip before the players do."""
    refusals = []
    sheets: list[Sheet | None] = [each.sheet for each in called]
    for sheet in sheets or [None]:
        if refusal := _refusal(ctx, request, sheet):
            may_be_personal = sheet is None and not refusal.key.startswith(("lacks.", "dice.", "limit."))
            if refusal.key == "name.which" or not (refusal.offers or may_be_personal):
                refusals.append(refusal)
    if len(refusals) == max(1, len(called)):
        raise refusals[0]


def _refusal(ctx: Context, request: Request, sheet: Sheet | None) -> Refusal | None:
    """Try a request with dice that nobody sees."""
    try:
        ctx.game.act(request, sheet, RandomDice(), ctx.settings, today=ctx.now.date())
    except Refusal as refusal:
        return refusal
    return None
