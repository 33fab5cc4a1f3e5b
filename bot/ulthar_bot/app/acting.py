"""Putting a request to the table's game, and keeping what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Unpack

from pydantic import TypeAdapter

from ulthar_bot.app import cast, lineup, naming
from ulthar_bot.app.context import Context, Details
from ulthar_bot.i18n import join
from ulthar_bot.records import Audience, Character, Entry, Result, SavedOffer, SavedRequest, Undo
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import Card
from ulthar_rules import Offer, Outcome, Refusal, Sheet
from ulthar_rules.outcome import Changed, Event, Fact
from ulthar_rules.requests import Push, Request, SpendLuck
from ulthar_rules.settings import Settings

Requests = Request | Sequence[Request]


@dataclass(frozen=True, slots=True)
class Manner:
    """How a request is made, as opposed to what it is. The answer to a question is made in the same manner."""

    audience: Audience = Audience.TABLE
    label: str | Event = ""
    repeats: int = 1
    parent: int | None = None
    call: int | None = None
    names: tuple[str, str] = ("", "")  # of the actor and the target, where they have no sheet

    @property
    def details(self) -> Details:
        return Details(
            audience=self.audience, label=self.label, repeats=self.repeats, parent=self.parent, call=self.call
        )


OPENLY = Manner()


def act_for(ctx: Context, request: Requests, who: str, *, or_party: bool = False) -> Card:
    """Do the usual thing: act for `who`, record it, and announce it."""
    return entries.announcement(perform(ctx, request, naming.chosen(ctx, who, or_party=or_party)))


def perform(
    ctx: Context,
    request: Requests,
    actors: Sequence[Character | None],
    manner: Manner = OPENLY,
    target: Character | None = None,
) -> Entry:
    """Act for each in turn, and record it all as one entry.

    Where some are refused and others are not, the refusal is that one's result. A refusal with offers is recorded as
    a question, so that its buttons outlive a restart.
    """
    results: list[Result] = []
    consulted: list[str] = []
    refusals: list[Refusal] = []
    for actor in [each for each in actors for _ in range(manner.repeats)]:
        try:
            outcome = act(ctx, request, _fresh(ctx, actor), _fresh(ctx, target), blind=manner.audience == "blind")
        except Refusal as refusal:
            refusals.append(refusal)
            # A question is private, so an offer that only someone else could take would be of no use on it.
            choices = [offer for offer in refusal.offers if offer.to != "keeper" or ctx.is_keeper]
            results.append(result_of(ctx, actor, [Event(refusal.key, refusal.values)], choices, target))
            if choices and len(actors) == len(results) == 1:
                asked = results[0] if actor and actor.owner != ctx.caller.user else replace(results[0], name="")
                return ctx.record([asked], **(manner.details | {"question": True, "undo": Undo.NEVER}))
            continue
        results += both_sides(ctx, outcome, actor, target, manner)
        consulted += outcome.settings + (outcome.target.settings if outcome.target else ())
    if len(refusals) == len(results) and not any(result.offers for result in results):
        reasons = dict.fromkeys(ctx.words(each.key, **each.values) for each in refusals)
        raise refusals[0] if len(reasons) == 1 else Refusal("who.each_refused", reasons=join("\n", reasons))
    if manner.audience == "table" and _only_figures(results):
        manner = replace(manner, audience=Audience.KEEPER)
    lineup.let_go_first(ctx, results)
    return ctx.record(results, **(manner.details | {"settings": applied(ctx, consulted)}))


def act(
    ctx: Context, request: Requests, actor: Character | None, target: Character | None = None, *, blind: bool = False
) -> Outcome:
    """Act once, and save the sheets."""
    outcome = attempt(ctx, request, actor.sheet if actor else None, target.sheet if target else None, blind=blind)
    keep(ctx, actor, outcome)
    keep(ctx, target, outcome.target)
    return outcome


def attempt(
    ctx: Context, request: Requests, sheet: Sheet | None, target: Sheet | None = None, *, blind: bool = False
) -> Outcome:
    """Act once, on sheets that need not be stored."""
    try:
        return ctx.game.act(
            request,
            sheet,
            ctx.dice,
            ctx.settings,
            target=target,
            blind=blind,
            by_keeper=ctx.is_keeper,
            today=ctx.now.date(),
        )
    except Refusal as refusal:
        raise (cast.no_sheet(ctx) if refusal.key == "sheet.none" else refusal) from None


def keep(ctx: Context, character: Character | None, outcome: Outcome | None) -> None:
    if character and outcome and outcome.sheet and outcome.sheet is not character.sheet:
        ctx.work.save(replace(character, sheet=outcome.sheet))


def both_sides(
    ctx: Context, outcome: Outcome, actor: Character | None, target: Character | None, manner: Manner
) -> list[Result]:
    """Return the actor's result, and the target's if there is one."""
    results = [result_of(ctx, actor, outcome.facts, _open_offers(outcome, manner), target)]
    if outcome.target:
        results.append(result_of(ctx, target, outcome.target.facts, outcome.target.offers))
    return [
        replace(result, name=name) if name and result.character is None else result
        for result, name in zip(results, manner.names, strict=False)
    ]


def result_of(
    ctx: Context,
    character: Character | None,
    facts: Sequence[Fact],
    offers: Sequence[Offer] = (),
    target: Character | None = None,
) -> Result:
    saved = tuple(SavedOffer(offer.label, save(offer.request), offer.slot, offer.to) for offer in offers)
    against = target.id if target else None
    if character is None:
        return Result(ctx.caller.name, tuple(facts), offers=saved, target=against)
    return Result(character.name, tuple(facts), character.id, character.owner, character.owner is None, saved, against)


def announce(
    ctx: Context,
    *events: Fact,
    about: Character | None = None,
    offers: Sequence[Offer] = (),
    **details: Unpack[Details],
) -> Card:
    """Record and announce something that is nobody's roll. What concerns an NPC is for the keeper alone."""
    result = replace(result_of(ctx, about, events, offers), name="")
    details["audience"] = Audience.KEEPER if result.npc else Audience.TABLE
    return entries.announcement(ctx.record([result], **details))


def applied(ctx: Context, consulted: Sequence[str]) -> Settings:
    """Return the house rules that had a say."""
    return {name: value for name, value in ctx.settings.items() if name in consulted}


def save(request: Request) -> SavedRequest:
    fields = _adapter(type(request)).dump_python(request, mode="json", by_alias=True)
    return SavedRequest(request.stored_as, fields)


def restore(ctx: Context, entry: Entry, saved: SavedRequest) -> Request:
    if entry.ruleset != ctx.game.name:
        raise Refusal("click.other_game", game=ctx.game.title)
    for kind in ctx.game.actions:
        if kind.stored_as == saved.kind:
            request: Request = _adapter(kind).validate_python(saved.fields)
            return request
    raise Refusal("click.gone")


_adapter: Any = cache(TypeAdapter)


def _fresh(ctx: Context, character: Character | None) -> Character | None:
    return ctx.work.character(character.id) if character else None


def _open_offers(outcome: Outcome, manner: Manner) -> list[Offer]:
    """Return what may be offered. Nobody can choose to push or buy a roll that they have not seen."""
    blind = manner.audience == "blind"
    return [offer for offer in outcome.offers if not (blind and isinstance(offer.request, Push | SpendLuck))]


def _only_figures(results: Sequence[Result]) -> bool:
    """Whether it is all bookkeeping on NPCs, with nothing in it for the players to watch."""
    return all(
        result.npc and not result.offers and all(isinstance(fact, Changed | Event) for fact in result.facts)
        for result in entries.visible(results)
    )
