"""Telling the formats apart, by content alone."""

import re
from dataclasses import replace

from ulthar_bot.sheetfiles import spreadsheet, statblock
from ulthar_bot.sheetfiles.cells import tidy_lines
from ulthar_bot.sheetfiles.decoding import decode
from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft, Found
from ulthar_bot.sheetfiles.formats import ccfolia, cochelper, dhole, documents, foundry, native, roll20, st
from ulthar_bot.sheetfiles.formats.documents import Node
from ulthar_rules import Refusal
from ulthar_rules.outcome import Event
from ulthar_rules.translations import translate

MOST_TEXT = 200_000
"""Characters. Only JSON, with its portraits and rulebook text, has a reason to be longer."""

_FENCE = re.compile(r"```(?:[a-z]{1,12}(?=[\r\n]))?", re.IGNORECASE)


class NotASheet(Refusal):
    """The text is in no format that we know, as against a sheet with something wrong in it."""

    def __init__(self) -> None:
        super().__init__("import.unknown")


def read(data: bytes | str) -> list[Found]:
    """Return every creature in a file or a paste, in order, or refuse with the cause."""
    text, guessed = decode(data)
    text = text.strip()
    if text.startswith("```"):
        text = _FENCE.sub("", text, count=1).removesuffix("```").strip()
    if not text:
        raise Refusal("import.empty")
    start = documents.start(text)
    found = _read_text(text) if start is None else _read_json(text, start)
    if guessed:
        note = Event("import.encoding", {"encoding": guessed})
        return [replace(each, notes=(*each.notes, note)) for each in found]
    return found


def _read_json(text: str, start: int) -> list[Found]:
    nodes, rest = documents.load(text[start:])
    found: list[Found] = []
    for node in nodes:
        found += _read_document(node)
        if len(found) > MOST_CREATURES:
            raise Refusal("import.too_many", most=MOST_CREATURES)
    if not found:
        raise Refusal("import.no_figures")
    around = Draft("")
    around.skip(text[:start], rest)
    return [replace(found[0], unread=(*found[0].unread, *around.unread)), *found[1:]]


def _read_document(node: Node) -> list[Found]:
    if native.fits(node):
        return [native.read(node)]
    for tool in (dhole, ccfolia, foundry, cochelper, roll20):
        if tool.fits(node):
            return [draft.finish() for draft in tool.read(node)]
    raise Refusal("import.unrelated")


def _read_text(text: str) -> list[Found]:
    text = text.rstrip(" \t\r\n,;")
    if len(text) > MOST_TEXT or len(text := tidy_lines(text)) > MOST_TEXT:
        raise Refusal("import.too_long", most=MOST_TEXT)
    # Tabs and commas turn up in stat blocks too, so the reading that understands more wins.
    readings = [st.read(text)] if st.fits(text) else [spreadsheet.read(text), statblock.read(text)]
    readings = [drafts for drafts in readings if any(draft.is_creature or draft.seventh for draft in drafts)]
    if not readings:
        raise NotASheet
    return [draft.finish() for draft in max(readings, key=_understood)]


def _understood(drafts: list[Draft]) -> int:
    return sum(len(draft.stats) + sum(1 for name in draft.skills if translate(name)) for draft in drafts)
