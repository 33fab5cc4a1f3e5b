"""CCFOLIA's clipboard tokens, whose skills are only the lines of a chat palette."""

import math
import re
from fractions import Fraction

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.documents import Node
from ulthar_rules import Refusal, limits

_MOST_COMMANDS = 2_000
_TERM = r"[0-9]{1,4}(?![0-9])|\{[^{}]{1,40}\}"
_CHECK = re.compile(
    rf"s?(?:ccb?|1d100)[^<]{{0,6}}<= ?(?P<target>(?:{_TERM})(?: ?[-+*/] ?(?:{_TERM})){{0,5}})"
    r"(?:[rhec](?![a-z]))? ?(?P<label>(?:【|[^\W\d]|[《〈]).*)",  # the letter is a difficulty
    re.IGNORECASE,
)
_STEP = re.compile(rf"([-+*/]?) ?({_TERM})")
_LINE = re.compile(r"\n| (?=CCB?<=)", re.IGNORECASE)
_TIMES = re.compile(r" ?[×x*] ?([0-9])$", re.IGNORECASE)
_ROLL = re.compile(r" ?(?:ロール|チェック|判定)$")
_READING = re.compile(r"(?<=\S) ?\([ぁ-ヿ ]*\)$")


def fits(document: Node) -> bool:
    return document["kind"].text.casefold() == "character" and "data" in document


def read(document: Node) -> list[Draft]:
    data = document["data"]
    draft = Draft("ccfolia", _READING.sub("", data["name"].text))
    given: dict[str, int | None] = {}
    for row in [*data["status"].each(), *data["params"].each()]:
        label = row["label"].text
        given[label.casefold()] = cells.number(row["value"].text)
        draft.put(label, row["value"].text)
        # The maximum beside Sanity is where it started.
        if (name := labels.figure(label)) in ("HP", "MP"):
            draft.put(f"Max {name}", row["max"].text)
    commands = data["commands"].value
    lines = _LINE.split(commands, _MOST_COMMANDS) if isinstance(commands, str) else []
    if len(lines) > _MOST_COMMANDS:
        raise Refusal("import.crowded")
    for line in map(cells.tidy, lines):
        _command(draft, line, given)
    draft.skip(*(["memo"] if data["memo"].is_filled else []))
    return [draft]


def _command(draft: Draft, line: str, given: dict[str, int | None]) -> None:
    check = _CHECK.fullmatch(line)
    steps = _STEP.findall(check["target"]) if check else []
    if check is None or (target := _work_out(steps, given)) is None:
        draft.skip(line)
        return
    label = check["label"].strip("【】 ")
    times = _TIMES.search(label)
    plain = _ROLL.sub("", _TIMES.sub("", label))
    name, first = labels.figure(plain), steps[0][1]
    if name == "Sanity" and (plain != label or not first.isdigit()):
        return
    if name in labels.CHARACTERISTICS and not labels.echo(plain):
        if len(steps) == 2 and steps[1][0] == "*":  # the 6th edition's `11*5`
            draft.put(plain, str(_work_out(steps[:1], given)))
        elif not times:
            draft.put(plain, str(target))
        elif times[1] == "5":
            draft.echoes.setdefault(name, min(target, limits.VALUE))
        else:
            draft.skip(line)
    elif name is None and not first.isdigit() and labels.figure(first) in labels.STATS and len(steps) == 1:
        draft.skip(line)  # a roll of a figure, under a caption
    else:
        draft.put(plain if name else label, str(target))


def _work_out(steps: list[tuple[str, str]], given: dict[str, int | None]) -> int | None:
    """Return a target such as `{DEX}/2+10`, rounded down, or None if it cannot be known."""
    terms: list[Fraction] = []
    for sign, term in steps:
        value = int(term) if term.isdigit() else given.get(term[1:-1].casefold())
        if value is None or (sign == "/" and value == 0):
            return None
        if sign in ("*", "/"):
            terms[-1] *= value if sign == "*" else Fraction(1, value)
        else:
            terms.append(Fraction(-value if sign == "-" else value))
    return total if (total := math.floor(sum(terms))) >= 0 else None
