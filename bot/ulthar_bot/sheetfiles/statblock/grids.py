"""Grids inside running text, rewritten so that each label stands before its values.

        STR CON DEX          || Al | Bo |
    Al   50  60  70    ->    STR 50 55
    Bo   55  65  75          CON 60 65
                             DEX 70 75

The line of names is a mark of our own. It passes through the scan as text, and `split_off_names` reads it.
"""

import re
from collections.abc import Iterator

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.labels import Column, Detail

_FEWEST_COLUMNS = 3
_EMPTY_CELL = "-"
_NAMES_MARK = "||"

_VALUE = re.compile(r"[+-]?[0-9]+(?:[dw][0-9]+)?%?|[-—]|n/a|none", re.IGNORECASE)  # 50, 40%, +1D4, or nothing
_MARKDOWN_RULE = re.compile(r"[|: ]*-[-|: ]*")  # |---|:-:|
_TAGS = re.compile(r"#?[0-9]{1,3}(?: #?[0-9]{1,3})+|A B(?: [C-Z])*")  # `#1 #2 #3` or `A B C`


def beside_labels(lines: list[str]) -> Iterator[str]:
    """Yield the lines, with each grid turned on its side."""
    lines = [line for line in lines if not _is_markdown_rule(line)]
    at = 0
    while at < len(lines):
        header = _header(lines[at])
        rows = _rows_under(header, lines, at + 1)
        if rows:
            yield from _turn(header, rows)
        else:
            yield _without_bars(lines[at])
        at += 1 + len(rows)


def split_off_names(lead: str) -> tuple[str, list[str]]:
    """Return the text above a group's figures, and apart from it any names or tags that head the columns."""
    above, _, line = lead.rstrip().rpartition("\n")
    if line.startswith(_NAMES_MARK):
        names = line[len(_NAMES_MARK) : -1].split("|")
        return above, [name.strip() for name in names]
    if _TAGS.fullmatch(line):
        return above, line.split()
    return lead, []


def _is_markdown_rule(line: str) -> bool:
    return "|" in line and _MARKDOWN_RULE.fullmatch(line) is not None


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return line.split()
    cells = line.removeprefix("|").removesuffix("|").split("|")
    return [cell.strip() or _EMPTY_CELL for cell in cells]


def _header(line: str) -> list[str]:
    """Return the labels of a grid's columns, or nothing if the line heads no grid."""
    cells = _cells(line)
    if cells and _heads_names(cells[0]):
        cells = cells[1:]
    if len(cells) >= _FEWEST_COLUMNS and all(map(labels.is_known, cells)):
        return cells
    return []


def _heads_names(cell: str) -> bool:
    return cell == _EMPTY_CELL or labels.detail(cell) is Detail.NAME


def _rows_under(header: list[str], lines: list[str], first: int) -> list[list[str]]:
    """Return the cells of the lines from `first` on, for as long as they end in a value for each label."""
    if not header:
        return []
    rows = []
    for at in range(first, len(lines)):
        cells = _cells(lines[at])
        values = cells[-len(header) :]
        if len(values) < len(header) or not all(map(_VALUE.fullmatch, values)):
            break
        rows.append(cells)
    return rows


def _turn(header: list[str], rows: list[list[str]]) -> Iterator[str]:
    width = len(header)
    titles = [" ".join(row[:-width]).strip("- ") for row in rows]
    wanted = labels.without_workings(titles)
    names = [_name_in(titles[at]) for at in wanted]
    if any(names):
        yield f"{_NAMES_MARK} {' | '.join(names)} |"

    columns = zip(*(rows[at][-width:] for at in wanted), strict=True)
    for label, column in zip(header, columns, strict=True):
        values = [value.removesuffix("%") for value in column]
        yield " ".join([label, *values])

    if Column.TOTAL not in map(labels.column, titles):
        # Nothing says what the other rows come to, so they stay to be listed as unread.
        for at in sorted(set(range(len(rows))).difference(wanted)):
            yield f"({' '.join(rows[at])})"


def _name_in(title: str) -> str:
    """Return a row's title, unless it is one such as `Total`, which names nobody."""
    return "" if labels.column(title) else title


def _without_bars(line: str) -> str:
    """Flatten a Markdown list in two columns: `| STR | 50 |` is `STR 50`, and `| Skill | Value |` says nothing."""
    if not line.startswith("|"):
        return line
    cells = _cells(line)
    if len(cells) != 2:
        return line
    label, value = cells
    if value[0].isdigit():
        return f"{label} {value}"
    if labels.column(label) is Column.LABEL and labels.column(value) is Column.VALUE:
        return ""
    return line
