"""Reading the journal."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from ulthar_bot.app import naming, roster, secrecy
from ulthar_bot.app.command import Answer, command, on_click
from ulthar_bot.app.common_options import anyone
from ulthar_bot.app.context import Context
from ulthar_bot.app.options import Suggest
from ulthar_bot.replies import log as pages
from ulthar_bot.replies.cards import Card, button, notice
from ulthar_bot.replies.log import Seen
from ulthar_rules import Refusal

_PAGE = 10
_MOST_SUBJECTS = 3  # as many ids as fit in a button
_NEWEST = 0  # on a button, in place of the entry that a page comes before
_EXPORTS = {"markdown": pages.markdown, "csv": pages.spreadsheet}


@command("log", writes=False)
def log(
    ctx: Context,
    who: Annotated[str, Suggest(anyone, several=True)] = "",
    format: Literal["markdown", "csv"] | None = None,
) -> Answer:
    roster.seat_caller(ctx)
    about = naming.history_ids(ctx, who)
    if format:
        return _export(ctx, about, format)
    if len(about) > _MOST_SUBJECTS:
        raise Refusal("log.too_many", most=_MOST_SUBJECTS)
    return _page(ctx, about, _NEWEST)


@on_click("log", writes=False)
def page_pressed(ctx: Context, before: int, *about: int) -> Card:
    return replace(_page(ctx, about, before), replaces=True)


def _export(ctx: Context, about: Collection[int], format: str) -> Answer:
    words = ctx.words
    seen = list(islice(_seen(ctx, about, _NEWEST, keeper=False), secrecy.MOST_ENTRIES))[::-1]
    is_whole = len(seen) < secrecy.MOST_ENTRIES
    card = notice(words("log.exported" if is_whole else "log.exported_last", count=len(seen)))
    return lambda: replace(card, files=(_EXPORTS[format](words, seen),))


def _page(ctx: Context, about: Collection[int], before: int) -> Card:
    seen = list(islice(_seen(ctx, about, before, keeper=ctx.is_keeper), _PAGE + 1))
    if not seen:
        raise Refusal("log.empty")
    page = seen[:_PAGE][::-1]
    worded = [pages.Worded(ctx.words, one) for one in page]
    buttons = []
    if len(seen) > _PAGE:
        buttons.append(button(ctx.words("button.older"), "log", page[0].entry.id, *about))
    if before != _NEWEST:
        buttons.append(button(ctx.words("button.newest"), "log", _NEWEST, *about))
    return Card(
        title=ctx.words("log.title"),
        sections=tuple(entry.section() for entry in worded),
        buttons=tuple(buttons),
        private=True,
        data={"entries": [row for entry in worded for row in entry.rows()]},
    )


def _seen(ctx: Context, about: Collection[int], before: int, *, keeper: bool) -> Iterator[Seen]:
    """Yield the log, newest first. `about` has the ids of people and characters, or none for everyone."""
    history = ctx.db.journal.history(ctx.table, before=None if before == _NEWEST else before, about=about)
    for seen in secrecy.as_seen(history, ctx.caller.user, keeper=keeper):
        if not about or _involved(seen).intersection(about):
            yield seen


def _involved(seen: Seen) -> set[int | None]:
    """Return the ids in an entry. Whom a hidden roll was for is part of what is hidden."""
    involved: set[int | None] = {seen.entry.user}
    for result in seen.results:
        involved |= {result.character, result.owner}
    return involved
