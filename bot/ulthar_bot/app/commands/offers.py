"""Taking the next step that a result offered, by its button or by command, and reading a hidden result."""

from dataclasses import replace
from itertools import islice

from ulthar_bot.app import cast
from ulthar_bot.app.acting import Manner, perform, restore
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.commands import calls, chases, combat
from ulthar_bot.app.context import Context
from ulthar_bot.app.secrecy import readable
from ulthar_bot.records import Audience, Character, Entry, SavedOffer
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import Button, Card, button
from ulthar_rules import Refusal
from ulthar_rules.outcome import Checked
from ulthar_rules.requests import Push, Request, SpendLuck

_LOOK_BACK = 50


@on_click("offer")
def offer(ctx: Context, key: int, row: int, column: int) -> Card:
    entry = ctx.entry(key)
    if row >= len(entry.results) or column >= len(entry.results[row].offers):
        raise Refusal("click.gone")
    taken = entry.results[row].offers[column]
    return _take(ctx, entry, row, taken, restore(ctx, entry, taken.request))


@command("push")
def push(ctx: Context) -> Card:
    return _take(ctx, *_last_offer(ctx, Push, "push.none"))


@command("luck spend")
def luck_spend(ctx: Context, points: int | None = None) -> Card:
    entry, row, cheapest, request = _last_offer(ctx, SpendLuck, "luck.none")
    if points is not None and isinstance(request, SpendLuck):
        request = replace(request, points=points)
    return _take(ctx, entry, row, cheapest, request)


@on_click("show", writes=False)
def show(ctx: Context, key: int) -> Card:
    entry = ctx.entry(key)
    parts = [part for each in _parts(ctx, entry) if (part := readable(each, ctx.caller.user, keeper=ctx.is_keeper))]
    if entry.asks and not parts and (ctx.is_keeper or entry.audience == "private"):
        raise Refusal("call.nothing_yet")
    only_figures_left = not entry.hidden and any(result.npc for result in entry.results)
    if not parts or (only_figures_left and not ctx.is_keeper):
        raise Refusal("secret.private" if entry.audience == "private" else "secret.keeper")
    card = _together(ctx, parts, keeper=ctx.is_keeper)
    if ctx.is_keeper and any(each.hidden for each in parts):
        card = replace(card, buttons=(button(ctx.words("button.reveal"), "reveal", key), *card.buttons))
    return replace(card, private=True)


@on_click("reveal")
def reveal(ctx: Context, key: int) -> Card:
    ctx.require_keeper()
    revealed = [replace(each, audience=Audience.TABLE) for each in _parts(ctx, ctx.entry(key)) if each.hidden]
    if not revealed:
        raise Refusal("secret.revealed")
    for each in revealed:
        ctx.work.journal.amend(each)
    card = _together(ctx, revealed, keeper=False)
    return replace(card, sections=((ctx.words("secret.reveals"),), *card.sections))


def recent_buttons(ctx: Context) -> list[tuple[Button, ...]]:
    found = []
    for entry in islice(ctx.work.journal.history(ctx.table), _LOOK_BACK):
        if entry.asks:
            found.append(calls.tracker(ctx, entry, calls.answers(ctx, entry)).buttons)
        elif entry.user == ctx.caller.user or not (entry.question or entry.audience == "keeper"):
            found.append(entries.announcement(entry).buttons)
    trackers_now = [combat.tracker(ctx, ctx.place.combat)] if ctx.place.combat else []
    trackers_now += [chases.tracker(ctx, ctx.place.pursuit)] if ctx.place.pursuit else []
    return [*reversed(found), *(each.buttons for each in trackers_now)]


def _parts(ctx: Context, entry: Entry) -> list[Entry]:
    """Return the entries that hold an entry's results: for a group roll, its answers."""
    return calls.answers(ctx, entry) if entry.asks else [entry]


def _together(ctx: Context, parts: list[Entry], *, keeper: bool) -> Card:
    """Draw one entry, or the several answers to a group roll, with the offers that are still open."""
    claims = ctx.work.journal.claims
    if len(parts) == 1:
        return entries.card(parts[0], keeper=keeper, taken=claims(parts[0].id))
    whole = replace(parts[0], results=tuple(result for each in parts for result in each.results), dice=())
    buttons = (each for part in parts for each in entries.offer_buttons(part, claims(part.id), named=True))
    return replace(entries.card(whole, keeper=keeper), buttons=tuple(buttons))


def _take(ctx: Context, entry: Entry, row: int, taken: SavedOffer, request: Request) -> Card:
    result, slot = entry.results[row], entries.slot(row, taken.slot)
    actor, target = (None if key is None else ctx.character(key) for key in (result.character, result.target))
    _require_right(ctx, entry, taken, target if taken.to == "target" else actor)
    if entry.undo == "done":
        raise Refusal("click.undone")
    if slot in ctx.work.journal.claims(entry.id):
        raise Refusal("click.taken")
    actors = [each for each in cast.party(ctx) if each.id != result.character] if taken.to == "party" else [actor]
    if not actors:
        raise Refusal("who.no_party")
    names = ("", "") if entry.question else (result.name, entry.results[-1].name)
    manner = Manner(entry.audience, entry.label, parent=entry.id, names=names)
    if entry.question:
        manner = replace(manner, repeats=entry.repeats, call=entry.call)
    ctx.title = entry.title if entry.question else taken.label
    done = perform(ctx, request, actors, manner, None if taken.to == "party" else target)
    ctx.work.journal.claim(entry.id, slot, done.id)
    if done.call is None or done.question:
        card = combat.announce_move(ctx, done)
    else:  # a question's card is private, so the group's card is posted anew
        asked = ctx.entry(done.call)
        card = calls.fill_in(ctx, asked, calls.answers(ctx, asked), done)
    spent = (f"offer:{entry.id}:{row}:{at}" for at, each in enumerate(result.offers) if each.slot == taken.slot)
    return replace(card, spends=tuple(spent))


def _require_right(ctx: Context, entry: Entry, taken: SavedOffer, chooser: Character | None) -> None:
    if taken.to in ("keeper", "party"):
        ctx.require_keeper()
    elif chooser is None:
        if entry.user != ctx.caller.user and not ctx.is_keeper:
            raise Refusal("click.not_yours", name=entry.user_name)
    elif not cast.controls(ctx, chooser):
        raise Refusal("click.not_yours", name=chooser.name) if chooser.owner else ctx.keeper_needed()
    if not (entry.question or readable(entry, ctx.caller.user, keeper=ctx.is_keeper)):
        raise Refusal("secret.keeper")


def _last_offer(ctx: Context, kind: type[Request], none: str) -> tuple[Entry, int, SavedOffer, Request]:
    """Find an offer on the caller's latest check. One that they may not read is as one that offers nothing."""
    if not ctx.game.answers(kind):
        raise ctx.game.lacks(kind)
    user = ctx.caller.user
    for entry in islice(ctx.work.journal.history(ctx.table, about=[user]), _LOOK_BACK):
        mine = [result for result in entry.results if result.owner == user]
        if not mine and entry.user == user:  # with no sheet, or as keeper for someone else
            mine = list(entry.results)
        if entry.undo == "done" or not any(isinstance(fact, Checked) for result in mine for fact in result.facts):
            continue
        part = readable(entry, user, keeper=ctx.is_keeper) if entry.ruleset == ctx.game.name else None
        for row, result in reversed(list(enumerate(part.results if part else ()))):
            for each in result.offers:
                chooser = result.target if each.to == "target" else result.character
                is_mine = any(own.character == chooser for own in mine)
                if is_mine and isinstance(request := restore(ctx, entry, each.request), kind):
                    return entry, row, each, request
        break
    raise Refusal(none)
