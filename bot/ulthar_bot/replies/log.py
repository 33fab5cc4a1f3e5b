"""The journal as a page, a Markdown file or a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from ulthar_bot.i18n import Markdown, Words, join, plain
from ulthar_bot.records import Entry, Result, Undo
from ulthar_bot.replies import entries, results
from ulthar_bot.replies.cards import File, Section
from ulthar_rules.outcome import Checked

_COLUMNS = ("time", "player", "action", "character", "check", "roll", "target", "grade", "total", "details")
_FORMULA_SIGNS = ("=", "+", "-", "@")


@dataclass(frozen=True, slots=True)
class Seen:
    """An entry, and how much of it one reader may have."""

    entry: Entry
    with_results: bool
    with_npc_figures: bool

    @property
    def results(self) -> tuple[Result, ...]:
        if not self.with_results:
            return ()
        return results.visible(self.entry.results, keeper=self.with_npc_figures)


def section(words: Words, seen: Seen) -> Section:
    words = words.for_game(seen.entry.ruleset)
    heading = words("log.heading", time=int(seen.entry.at.timestamp()), what=_heading(words, seen))
    return (heading, *_lines(words, seen))


def markdown(words: Words, log: Iterable[Seen]) -> File:
    lines = [f"# {words('log.title')}", ""]
    for seen in log:
        words = words.for_game(seen.entry.ruleset)
        lines.append("- " + words("log.in_file", time=f"{seen.entry.at:%Y-%m-%d %H:%M}", what=_heading(words, seen)))
        lines += [f"  - {line}" for line in _lines(words, seen)]
    return File("log.md", "\n".join([*lines, ""]).encode())


def spreadsheet(words: Words, log: Iterable[Seen]) -> File:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for seen in log:
        for row in rows(words, seen):
            writer.writerow(_cell(row.get(column)) for column in _COLUMNS)
    return File("log.csv", text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def rows(words: Words, seen: Seen) -> list[dict[str, object]]:
    """Return a row for each result, or one bare row if there is none to show."""
    words = words.for_game(seen.entry.ruleset)
    common: dict[str, object] = {
        "time": f"{seen.entry.at:%Y-%m-%d %H:%M:%S}",
        "player": seen.entry.user_name,
        "action": plain(_heading(words, seen, signed=False)),
    }
    return [common | _row(words, seen, result) for result in seen.results] or [common]


def _row(words: Words, seen: Seen, result: Result) -> dict[str, object]:
    checks = result.facts_of(Checked)
    data = results.data([result], keeper=seen.with_npc_figures)
    return {
        "character": data.pop("name", ""),
        "check": checks[0].name if checks else "",
        "details": plain(_line(words, seen, result)),
        **data,
    }


def _heading(words: Words, seen: Seen, *, signed: bool = True) -> Markdown:
    entry = seen.entry
    if not seen.with_results:
        return entries.stub(words, entry)
    parts = [words.event(entry.title)]
    if signed:
        parts.append(results.person(words, entry.user_name))
    parts.append(entries.label(words, entry))
    if entry.hidden:
        parts.append(words("log.hidden"))
    if entry.undo == Undo.DONE:
        parts.append(words("log.undone"))
    return join(" · ", parts)


def _lines(words: Words, seen: Seen) -> list[Markdown]:
    lines = (_line(words, seen, result) for result in seen.results)
    return list(filter(None, lines))


def _line(words: Words, seen: Seen, result: Result) -> Markdown:
    return join(" · ", results.lines(words, result, keeper=seen.with_npc_figures))


def _cell(value: object) -> object:
    """Keep text from being a formula, also where a spreadsheet splits cells at semicolons."""
    if not isinstance(value, str):
        return value
    return ";".join(map(_as_text, value.split(";")))


def _as_text(part: str) -> str:
    start = unicodedata.normalize("NFKC", part).lstrip(' \t\r\n"')
    if start.startswith(_FORMULA_SIGNS):
        return "'" + part
    return part
