"""Taking a change back, in the open."""

from dataclasses import replace

from ulthar_bot.app import cast
from ulthar_bot.app.acting import announce
from ulthar_bot.app.command import command, on_click
from ulthar_bot.app.commands import calls, chases, combat
from ulthar_bot.app.context import Context
from ulthar_bot.i18n import plain
from ulthar_bot.records import Entry, Result, Undo
from ulthar_bot.replies import entries, trackers
from ulthar_bot.replies.cards import Card, Refused, button, notice
from ulthar_rules import Refusal
from ulthar_rules.outcome import Afflicted, Changed, Event, Fact


@command("undo")
def undo(ctx: Context) -> Card:
    entry = _next_to_undo(ctx)
    if not _revert(ctx, entry):
        skip = button(ctx.words("button.skip"), "skip", entry.id)
        raise Refused("undo.conflict", [skip], what=_title(ctx, entry), name=entry.user_name)
    ctx.work.journal.amend(replace(entry, undo=Undo.DONE))
    ctx.work.journal.release(entry)

    # The one whose work it was is its owner, so that forgetting them takes their name out of it.
    heading = Result(
        facts=(Event("undo.done", {"what": _title(ctx, entry), "name": entry.user_name}),), owner=entry.user
    )
    reversals = (replace(each, facts=_reversed(each.facts), offers=(), target=None) for each in entry.results)
    told = (heading, *(each for each in reversals if each.facts))
    public = told if entry.audience == "table" else [Result(facts=(Event("undo.hidden"),))]
    done = ctx.record(public, undo=Undo.NEVER, ruleset=ctx.ruleset_at(ctx.caller.places.values()))
    card = _with_freed_buttons(ctx, entry, entries.card(done))
    if entry.audience != "table" and ctx.is_keeper:
        card = replace(card, followup=replace(entries.card(replace(done, results=told), keeper=True), private=True))
    if any(change.after is None and not change.path for change in done.changes):
        card = replace(card, buttons=(button(ctx.words("button.restore"), "restore", done.id),))
    return card


@on_click("skip")
def skip(ctx: Context, key: int) -> Card:
    """Let a change stand that cannot be undone, so that those before it can be reached."""
    entry = _next_to_undo(ctx)
    if entry.id != key:
        raise Refusal("click.gone")
    ctx.work.journal.amend(replace(entry, undo=Undo.NEVER))
    return replace(notice(ctx.words("undo.skipped")), replaces=True)


@on_click("restore")
def restore(ctx: Context, key: int) -> Card:
    """Bring back the sheets whose making was undone, so that one undo too many loses nothing."""
    undoing = ctx.entry(key)
    owners = {change.before["owner"] for change in undoing.changes if change.after is None and not change.path}
    if ctx.caller.user not in owners:
        ctx.require_keeper()
    if undoing.undo == "done":
        raise Refusal("click.taken")
    if not _revert(ctx, undoing):
        raise Refusal("undo.cannot_restore")
    ctx.work.journal.amend(replace(undoing, undo=Undo.DONE))
    card = announce(ctx, Event("undo.restored"), title=Event("button.restore"), undo=Undo.KEEPER)
    return replace(card, spends=(f"restore:{key}",))


def _with_freed_buttons(ctx: Context, undone: Entry, card: Card) -> Card:
    """Offer again what the undone change had used, since on the old card it is greyed out or gone."""
    if asked := undone.call and ctx.work.journal.entry(undone.call):
        standing = [each for each in calls.answers(ctx, asked) if each.id != undone.id]
        return trackers.under(card, calls.tracker(ctx, asked, standing))
    parent = ctx.work.journal.entry(undone.parent) if undone.parent else None
    if parent and parent.audience == "table" and not parent.question:  # the price of Luck would give a hidden roll away
        taken = [slot for slot, by in ctx.work.journal.claims(parent.id).items() if by != undone.id]
        card = replace(card, buttons=entries.offer_buttons(parent, taken))
    moved = {change.path[0] for change in undone.changes if change.record == "place" and change.path}
    if "combat" in moved and ctx.place.combat:
        return trackers.under(card, combat.tracker(ctx, ctx.place.combat))
    if "pursuit" in moved and ctx.place.pursuit:
        return trackers.under(card, chases.tracker(ctx, ctx.place.pursuit))
    return card


def _next_to_undo(ctx: Context) -> Entry:
    candidates = ctx.work.journal.undoable(ctx.table, None if ctx.is_keeper else ctx.caller.user)
    entry = next((each for each in candidates if each.undo != "admin" or _may_as_admin(ctx, each)), None)
    if entry is None:
        raise Refusal("undo.nothing")
    if not (ctx.is_keeper or entry.undo == "admin" or (entry.undo == "author" and _still_theirs(ctx, entry))):
        raise ctx.keeper_needed("undo.dice")
    return entry


def _may_as_admin(ctx: Context, entry: Entry) -> bool:
    managed = {key for scope, key in ctx.caller.places.items() if ctx.caller.manages(scope)}
    return entry.user == ctx.caller.user and all(change.id in managed for change in entry.changes)


def _still_theirs(ctx: Context, entry: Entry) -> bool:
    """Whether a player still owns what they edited. A sheet made or given away whole is checked as it is reverted."""
    edited = (ctx.work.character(change.id) for change in entry.changes if change.record == "character" and change.path)
    theirs = all(each is None or each.owner == ctx.caller.user for each in edited)
    return theirs and not any(result.npc for result in entry.results)


def _revert(ctx: Context, entry: Entry) -> bool:
    """Take an entry's changes back, unless that would lose a later one or leave two sheets with one name."""
    if not ctx.work.revert(entry):
        return False
    moved = {change.id for change in entry.changes if change.path in ((), ("tables",), ("sheet", "name"))}
    return all(cast.fit_back_in(ctx, each) for key in moved if (each := ctx.work.character(key)))


def _title(ctx: Context, entry: Entry) -> str:
    return plain(ctx.words(entry.title.key, **entry.title.values))


def _reversed(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    back: list[Fact] = []
    for fact in reversed(facts):
        if isinstance(fact, Changed) and fact.before is not None:
            back.append(replace(fact, before=fact.after, after=fact.before, corrected=True, refunded=False))
        elif isinstance(fact, Afflicted):
            back.append(replace(fact, ended=not fact.ended))
    return tuple(back)
