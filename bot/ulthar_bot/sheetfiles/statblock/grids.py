"""Tables inside running text, rewritten so that each label stands before its values."""

import re
from collections.abc import Iterator

from ulthar_bot.sheetfiles import labels

_VALUE = re.compile(r"[+-]?[0-9]+(?:[dw][0-9]+)?%?|[-—]|n/a|none", re.IGNORECASE)
_RULE = re.compile(r"[|: ]*-[-|: ]*")
_TAGS = re.compile(r"#?[0-9]{1,3}(?: #?[0-9]{1,3})+|A B(?: [C-Z])*")


def beside_labels(lines: list[str]) -> Iterator[str]:
    """Rewrite `STR CON DEX` above `50 60 70` and `55 65 75` as `STR 50 55`, `CON 60 65` and `DEX 70 75`.

    Where the rows begin with names, these come first, in a line that `take_members` reads.
    """
    lines = [line for line in lines if not ("|" in line and _RULE.fullmatch(line))]
    at = 0
    while at < len(lines):
        header = _header(_cells(lines[at]))
        end = at + 1
        while header and end < len(lines) and _is_row(_cells(lines[end]), len(header)):
            end += 1
        if end > at + 1:
            yield from _turn(header, [_cells(line) for line in lines[at + 1 : end]])
        elif lines[at].startswith("|") and len(pair := _cells(lines[at])) == 2 and pair[1][0].isdigit():
            yield " ".join(pair)
        elif lines[at].startswith("|") and list(map(labels.column, _cells(lines[at]))) == ["label", "value"]:
            yield ""
        else:
            yield lines[at]
        at = end


def take_members(lead: str) -> tuple[str, list[str]]:
    """Split the line that heads a group's columns from the text above its figures."""
    above, _, line = lead.rstrip().rpartition("\n")
    if line.startswith("||"):
        return above, [name.strip() for name in line[2:-1].split("|")]
    return (above, line.split()) if _TAGS.fullmatch(line) else (lead, [])


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return line.split()
    return [cell.strip() or "-" for cell in line.removeprefix("|").removesuffix("|").split("|")]


def _header(words: list[str]) -> list[str]:
    header = words[1:] if words and (words[0] == "-" or labels.detail(words[0]) == "name") else words
    return header if len(header) >= 3 and all(map(labels.is_known, header)) else []


def _is_row(words: list[str], width: int) -> bool:
    return len(words) >= width and all(map(_VALUE.fullmatch, words[-width:]))


def _turn(header: list[str], rows: list[list[str]]) -> Iterator[str]:
    titles = [" ".join(row[: -len(header)]).strip("- ") for row in rows]
    wanted = labels.without_workings(titles)
    names = ["" if labels.column(titles[at]) else titles[at] for at in wanted]
    if any(names):
        yield f"|| {' | '.join(names)} |"
    for column, label in enumerate(header, -len(header)):
        yield " ".join([label, *(rows[at][column].removesuffix("%") for at in wanted)])
    if "total" not in map(labels.column, titles):
        # Nothing says what the others come to, so they stay to be listed.
        yield from (f"({' '.join(rows[at])})" for at in sorted(set(range(len(rows))).difference(wanted)))
