"""Spreadsheets saved as CSV or TSV, with the names across the top or down the side."""

import csv
import io
import re
from itertools import count, pairwise, zip_longest

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft
from ulthar_bot.sheetfiles.spreadsheet import lists
from ulthar_bot.sheetfiles.spreadsheet.lists import Row

_WIDEST = 2 * MOST_CREATURES
_LOOK_AHEAD = 20_000
_HINT = re.compile(r"\A\s*\"?sep=.\"?\n", re.IGNORECASE)


def read(text: str) -> list[Draft]:
    """Return the creatures, or none if this is no table."""
    text = _HINT.sub("", text)
    counts = {each: _characteristics(_rows(text[:_LOOK_AHEAD], each)) for each in ",;\t|"}
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] < 3:
        return []
    rows = _rows(text, delimiter)
    if any(_characteristics([row]) >= 3 and _is_header(row) for row in rows):
        return _read_across(rows)
    rows = [row for row in rows if not _is_sum(row)]
    if _count_pairs([row[::-1] for row in rows]) > _count_pairs(rows):
        width = max(map(len, rows))
        rows = [(row + [""] * (width - len(row)))[::-1] for row in rows]
    drafts = _read_columns(rows) or _read_down(rows)
    is_stat_block = delimiter == "\t" and not drafts[0].name and any(_count_pairs([row]) >= 3 for row in rows)
    return [] if is_stat_block else drafts


def _rows(text: str, delimiter: str) -> list[Row]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    filled = [[cell and cells.tidy(cell).removesuffix(":") for cell in row] for row in rows]
    filled = [row for row in filled if any(cell.strip("-: ") for cell in row)]
    width = max(map(len, filled), default=0)
    return filled if width <= _WIDEST and width * len(filled) <= 2 * len(text) else []


def _characteristics(rows: list[Row]) -> int:
    return len({labels.figure(cell) for row in rows for cell in row if labels.is_characteristic(cell)})


def _count_pairs(rows: list[Row]) -> int:
    filled = (pairwise(filter(None, row)) for row in rows)
    return sum(labels.is_characteristic(label) and cells.is_number(value) for row in filled for label, value in row)


def _is_sum(row: Row) -> bool:
    return row[0].casefold() in ("total", "sum") and any(map(cells.is_number, row))


def _is_header(row: Row) -> bool:
    return sum(1 for cell in row if labels.figure(cell)) > 1 and not any(map(cells.is_number, row))


def _read_across(rows: list[Row]) -> list[Draft]:
    """Read a creature from each row under a header. Rows that fit no header are read as names and values."""
    reader = lists.Lists()
    starts = [at for at, row in enumerate(rows) if _is_header(row)]
    for row in rows[: starts[0]]:
        reader.read(row)
    for start, end in pairwise([*starts, len(rows)]):
        ends = (at for at in range(start + 1, end) if lists.is_heading(rows[at]) or lists.weapon_columns(rows[at]))
        last = next(ends, end)
        below = [(rows[at], _under(rows[start], rows[at]) if at < last else []) for at in range(start + 1, end)]
        titles = [next(filter(None, row)) for row, named in below if named]
        wanted, places = set(labels.without_workings(titles)), count()
        has_total = "total" in map(labels.column, titles)
        for row, named in below:
            if named and next(places) in wanted:
                _read_creature(reader, named)
            elif not (named or _is_sum(row)):
                reader.read(row)
            elif named and not has_total:
                reader.drafts[-1].skip(" ".join(row))
    return reader.drafts


def _under(header: Row, row: Row) -> list[tuple[str, str]]:
    """Return a row's values with their labels, or nothing if it is not a row of figures."""
    if labels.figure(row[0]) and any(row[len(header) :]):
        return []
    if len(row) == len(header) + 1 and not cells.is_number(row[0]):
        header = ["name", *header]
    named = [(label or "name", value) for label, value in zip_longest(header, row, fillvalue="")]
    figures = [value for label, value in named if labels.figure(label) and not cells.is_absent(value)]
    return named if len(figures) > 1 and 2 * sum(value[0].isdigit() for value in figures) > len(figures) else []


def _read_creature(reader: lists.Lists, named: list[tuple[str, str]]) -> None:
    if any(labels.is_characteristic(label) and labels.figure(label) in reader.drafts[-1].stats for label, _ in named):
        reader.begin()
    (title, first), *others = named
    if labels.column(first) in ("total", "value", "base"):
        named = others
    elif not (labels.is_known(title) or any(labels.detail(label) == "name" and value for label, value in others)):
        named = named if cells.is_number(first) else [("name", first), *others]
    for label, value in named:
        lists.put(reader.drafts[-1], label, value)


def _read_columns(rows: list[Row]) -> list[Draft]:
    """Read several creatures side by side, each under its name, or none if that is not the layout."""
    end = next((at for at, row in enumerate(rows) if lists.weapon_columns(row)), len(rows))
    rows, weapons = rows[:end], rows[end:]
    figures = [row for row in rows if _characteristics([row])]
    if not figures or _characteristics(figures[:1]) > 1:
        return []
    first = next(index for index, cell in enumerate(figures[0]) if labels.is_characteristic(cell))
    filled = {index for row in figures for index, cell in enumerate(row) if index > first and cells.is_number(cell)}
    used = sorted(filled)
    grid = [[row[index] if index < len(row) else "" for index in (first, *used)] for row in rows]
    titles = [
        row for row in grid if all(cell and not cells.is_number(cell) for cell in row[1:]) and not _is_workings(row)
    ]
    named = next((row for row in titles if labels.detail(row[0]) == "name"), None)
    if not any(labels.detail(row[0]) == "name" for row in grid):
        named = next((row for row in titles if not row[0] or labels.column(row[0])), None)
    if named is None or len(used) < 2:
        return []
    drafts = [Draft("table", name) for name in named[1:]]
    for label, *values in (row for row in grid if row is not named):
        for draft, value in zip(drafts, values, strict=True):
            lists.put(draft, label, value)
        drafts[0].skip(*([] if any(values) or labels.is_known(label) else [label]))
    drafts[0].skip(*(cell for row in rows for index, cell in enumerate(row) if index != first and index not in filled))
    drafts[0].skip(*(" ".join(row) for row in weapons))  # nothing says whose they are
    return drafts


def _is_workings(row: Row) -> bool:
    kinds = [labels.column(cell) for cell in row[1:]]
    return any(kind not in (None, "max") for kind in kinds)


def _read_down(rows: list[Row]) -> list[Draft]:
    reader = lists.Lists()
    for row in rows:
        reader.read(row)
    return reader.drafts
