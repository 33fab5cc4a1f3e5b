"""The journal as a page, a Markdown file or a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ulthar_bot.i18n import Markdown, Words, english, join, plain
from ulthar_bot.records import Entry
from ulthar_bot.replies import entries
from ulthar_bot.replies.cards import File, Section
from ulthar_rules.outcome import Checked

_COLUMNS = ("time", "player", "action", "character", "check", "roll", "target", "grade", "total", "details")


@dataclass(frozen=True, slots=True)
class Seen:
    """An entry, and how much of it one reader may have."""

    entry: Entry
    results: bool
    figures: bool  # NPCs'


def section(seen: Seen) -> Section:
    words = Words(english(), seen.entry.ruleset)
    return (words("log.heading", time=int(seen.entry.at.timestamp()), what=_heading(words, seen)), *_lines(words, seen))


def markdown(log: Iterable[Seen]) -> File:
    lines = [f"# {Words(english())('log.title')}", ""]
    for seen in log:
        words = Words(english(), seen.entry.ruleset)
        lines.append(f"- {seen.entry.at:%Y-%m-%d %H:%M} UTC · {_heading(words, seen)}")
        lines += [f"  - {line}" for line in _lines(words, seen)]
    return File("log.md", "\n".join([*lines, ""]).encode())


def spreadsheet(log: Iterable[Seen]) -> File:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(row.get(column)) for column in _COLUMNS] for seen in log for row in rows(seen))
    return File("log.csv", text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def rows(seen: Seen) -> Iterator[dict[str, object]]:
    entry, words = seen.entry, Words(english(), seen.entry.ruleset)
    common: dict[str, object] = {
        "time": f"{entry.at:%Y-%m-%d %H:%M:%S}",
        "player": entry.user_name,
        "action": plain(_heading(words, seen, by=False)),
    }
    results = entries.visible(entry.results, keeper=seen.figures)
    if not (seen.results and results):
        yield common
        return
    for result in results:
        check = next((fact.name for fact in result.facts if isinstance(fact, Checked)), "")
        details = plain(join(" · ", entries.lines(words, result, keeper=seen.figures)))
        facts = entries.data([result], keeper=seen.figures)
        yield common | {"character": facts.pop("name", ""), "check": check, "details": details} | facts


def _heading(words: Words, seen: Seen, *, by: bool = True) -> Markdown:
    entry = seen.entry
    if not seen.results:
        return entries.stub(words, entry)
    notes = [words("log.hidden") if entry.hidden else "", words("log.undone") if entry.undo == "done" else ""]
    return join(
        " · ", [words(entry.title.key, **entry.title.values), entry.user_name if by else "", str(entry.label), *notes]
    )


def _lines(words: Words, seen: Seen) -> list[Markdown]:
    results = entries.visible(seen.entry.results, keeper=seen.figures)
    lines = (join(" · ", entries.lines(words, result, keeper=seen.figures)) for result in results if seen.results)
    return list(filter(None, lines))


def _cell(value: object) -> object:
    """Keep text from being a formula, also where a spreadsheet splits cells at semicolons."""
    if not isinstance(value, str):
        return value
    parts = (
        "'" + part if unicodedata.normalize("NFKC", part).lstrip(' \t\r\n"').startswith(("=", "+", "-", "@")) else part
        for part in value.split(";")
    )
    return ";".join(parts)
