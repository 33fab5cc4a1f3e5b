"""Who may read an entry that is already in the journal. Whatever shows one again asks here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ulthar_bot.app.context import Context
from ulthar_bot.records import ERASED, Audience, Entry, Undo
from ulthar_bot.replies.log import Seen

MOST_ENTRIES = 10_000
"""How far back an export, a recap or statistics read."""


def is_open(entry: Entry) -> bool:
    """Whether it happened in front of everyone."""
    return entry.audience == Audience.TABLE and not entry.question


def is_announced_to(entry: Entry, user: int) -> bool:
    """Whether a person got a card for it, if only one that says that a hidden roll was made."""
    if entry.user == user:
        return True
    return not entry.question and entry.audience != Audience.KEEPER


def readable(entry: Entry, user: int, *, keeper: bool) -> Entry | None:
    """Return as much of an entry as one person may read. Of a private roll made for them, that is their own part."""
    if keeper or entry.audience == Audience.TABLE:
        return entry
    if entry.audience != Audience.PRIVATE:
        return None
    if entry.user == user:
        return entry
    return _own_part(entry, user)


def readable_by_caller(ctx: Context, entry: Entry) -> Entry | None:
    return readable(entry, ctx.caller.user, keeper=ctx.is_keeper)


def as_seen(entries: Iterable[Entry], user: int, *, keeper: bool) -> Iterator[Seen]:
    """Yield the log as one person may have it. A file travels, so it is made with `keeper` false for everyone."""
    for entry in entries:
        if entry.question:
            continue
        if entry.audience == Audience.KEEPER and not keeper:
            continue
        # A call holds no results, only whom it asks, which its card shows to all.
        part = entry if entry.asks else readable(entry, user, keeper=keeper)
        yield Seen(part or entry, with_results=part is not None, with_npc_figures=keeper)


def as_exported(entry: Entry, user: int) -> Seen:
    """Return an entry for a person's own export: all of one that they made, and their part of anyone else's."""
    may_read = readable(entry, user, keeper=False) is not None
    if entry.user == user:
        return Seen(entry, with_results=may_read or entry.audience == Audience.KEEPER, with_npc_figures=False)
    theirs = tuple(result for result in entry.results if result.owner == user)
    return Seen(replace(entry, results=theirs), with_results=may_read, with_npc_figures=False)


def open_play(ctx: Context, *, this_session: bool) -> list[Entry]:
    """Return what happened in front of everyone and was not undone, oldest first."""
    start = ctx.place.session_start if this_session else None
    played = []
    for entry in islice(ctx.db.journal.history(ctx.table), MOST_ENTRIES):
        if start and entry.at < start:
            break
        if is_open(entry) and entry.undo != Undo.DONE:
            played.append(entry)
    return played[::-1]


def _own_part(entry: Entry, user: int) -> Entry | None:
    owners = {result.owner for result in entry.results}
    if user not in owners:
        return None
    own = tuple(result if result.owner == user else ERASED for result in entry.results)
    if own == entry.results:
        return entry
    return replace(entry, results=own, dice=())  # the dice would tell the others' results
