"""What players type, as requests."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from ulthar_rules import limits, notation
from ulthar_rules.names import best, clean, fold
from ulthar_rules.outcome import OverLimit, Refusal
from ulthar_rules.requests import Adjust, Annotate, Check, Correct, Difficulty, RollDice
from ulthar_rules.sheet import DAMAGE_BONUS

_DIFFICULTIES: dict[str, Difficulty] = {"r": "regular", "h": "hard", "e": "extreme"}
_AFTER_A_WORD = r"(?:(?<=[\s\d%,])|^)"
_EDGE_WORD = r"bonus(?:es)?|penalt(?:y|ies)|adv(?:antage)?|dis(?:adv(?:antage)?)?"
_EDGE = rf"(?:(?<![\d+-])[1-9] ?)?(?:{_EDGE_WORD})(?: di(?:ce|e))?(?: ?[0-9])?|[bp] ?[0-9]|[bp]+"

_BCDICE = re.compile(
    r"cc ?\(? ?(?P<edge>[+-]?[0-9])? ?\)? ?<= ?(?P<rest>.+)|1? ?d ?(?:100|%) ?<= ?(?P<plain>.+)", re.IGNORECASE
)
_STARTS_AS_DICE = re.compile(r"[(+\-\s]*[0-9]* ?d ?[0-9%]|[0-9]+ ?d$", re.IGNORECASE)
_TARGET_ALONE = re.compile(r"[0-9]+(?:[+-][0-9]+)*")
_ENDINGS = re.compile(
    rf"(?:{_AFTER_A_WORD}(?:(?P<difficulty>regular|hard|extreme|(?<=\d)[rhe]|(?<=\d )[rhe])|(?P<edge>{_EDGE}))"
    r"|(?P<modifier>[+-] ?[0-9]+) ?%?|(?P<target>[0-9]+) ?%?)$",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:(?P<difficulty>regular|hard|extreme)|(?P<target>[0-9]+) ?%?) (?=\D)", re.IGNORECASE)
_REWRITES = (
    (re.compile(r"^([0-9]+%?[rhebp]{1,4}[0-9]?) (\D.+)", re.IGNORECASE), r"\2 \1"),  # 60h climb
    (re.compile(r"(?<=\d) ?(?:([rhe])([bp]+[0-9]?)|([bp]+) ?([rhe]))$", re.IGNORECASE), r"\1\4 \2\3"),  # 60hb, 60bh
    (re.compile(r"(?<=\d )([1-9])([bp])$", re.IGNORECASE), r"\2\1"),  # 60 2b
)
# What is left of `dex/2`, `HP 1d6` or `Luck 1.5` if the last digits are taken for the figure.
_HALF_A_SUM = re.compile(r"(?:[*/] ?|\d\.|(?<![^\W\d])[dx])$", re.IGNORECASE)

_TERM = r"[+-] ?(?:[0-9]*d[0-9]+|[0-9]+)"
_ASSIGNMENT = re.compile(
    r"(?P<name>(?:\([^()]*\)|(?!\([^()]*\)).)+?)"  # brackets are taken whole: Firearms (.38 Special)
    rf" ?[=:]? ?(?:(?P<amount>{_TERM}(?: ?{_TERM})*)|(?P<value>[0-9]+)) ?%?(?: ?[,;、]| (?=[^\W\d])|$)",
    re.IGNORECASE,
)
_NOTES = {"age": "Age", "occupation": "Occupation", "damage bonus": DAMAGE_BONUS, "db": DAMAGE_BONUS}
_NOTE = re.compile(
    r"(age)[ =:]*([0-9]{1,4})(?![^ ,;])|(occupation)[ =:]+([^,;]+)|(damage bonus|db)[ =:]*([+-]? ?[0-9d]+)(?![^ ,;])",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r"(?<![^ ,;])(?:[^\W\d_]{2,}[0-9]+){2,}(?![^ ,;])")  # str50dex60


@dataclass(frozen=True, slots=True)
class Reading:
    """One line given to a roll."""

    request: Check | RollDice
    repeats: int = 1
    label: str = ""


def read_roll(text: str, names: Collection[str] = ()) -> Reading:
    """Read `[repeats#] check or dice [# label]`. `names` are those on the sheet, which win over notation."""
    if len(text) > limits.TEXT:
        raise OverLimit("limit.text", most=limits.TEXT)
    parts = re.split("[#＃]", text, maxsplit=1)
    repeats = 1
    if len(parts) > 1 and _repeats(parts[0], parts[1], names):
        repeats = notation.number(notation.normalise(parts[0]))
        if not 1 <= repeats <= limits.REPEATS:
            raise OverLimit("limit.repeats", most=limits.REPEATS)
        parts = re.split("[#＃]", parts[1], maxsplit=1)
    request = _read_request(notation.normalise(parts[0]), names)
    if (
        isinstance(request, RollDice)
        and repeats * notation.count_dice(notation.parse(request.expression)) > limits.DICE
    ):
        raise OverLimit("limit.dice", most=limits.DICE)
    return Reading(request, repeats, " ".join("".join(parts[1:]).split()))


def read_check(text: str, names: Collection[str] = ()) -> Check:
    """Read a check, taking numbers and options off the ends until only names are left."""
    check, rest = Check(), notation.normalise(text)
    if match := _BCDICE.fullmatch(rest):
        check, rest = Check(edge=int(match["edge"] or 0)), match["rest"] or match["plain"]
    known = set(map(str.casefold, names))
    while rest.casefold() not in known:
        for pattern, replacement in _REWRITES:
            rest = pattern.sub(replacement, rest)
        match = _ENDINGS.search(rest) or _OPENING.match(rest)
        if match is None or (match.lastgroup == "target" and check.target is not None):
            break
        if match.lastgroup == "target" and _HALF_A_SUM.search(rest[: match.start()]):
            raise Refusal("roll.unreadable", text=text)
        if match[0] == rest and rest.isalpha() and check.target is None and best(rest, names):
            break  # with nothing else to roll, `dis` is Disguise
        check = _with_option(check, match)
        rest = (rest[: match.start()] + rest[match.end() :]).strip(" ,:=<")
    named = (rest,) if rest.casefold() in known else tuple(filter(None, map(str.strip, rest.split("&"))))
    if (not named and check.target is None) or any(re.fullmatch(r"[0-9]+", name) for name in named):
        raise Refusal("roll.unreadable", text=text)
    if any(name.casefold() not in known and (end := _ENDINGS.search(name)) and end.start() for name in named[:-1]):
        raise Refusal("roll.combined")
    return replace(check, names=named)


def read_edge(text: str) -> int:
    """Read bonus dice or advantage as a number above zero, and penalty dice or disadvantage as one below."""
    text = notation.normalise(text).lower()
    if text in ("", "none", "normal"):
        return 0
    if re.fullmatch(r"[+-]?[0-9]", text):
        return int(text)
    if not re.fullmatch(rf"{_EDGE}|[0-9] ?[bp]", text):
        raise Refusal("roll.edge", text=text)
    if re.fullmatch("[bp]+", text):
        return text.count("b") - text.count("p")
    count = int(re.sub(r"\D", "", text) or 1)
    return count if text.lstrip("0123456789 ")[0] in "ab" else -count


def read_values(text: str) -> list[Correct | Adjust | Annotate]:
    """Read `Luck 50, Research 45, Sanity -3`: a bare number corrects a figure, and a signed one moves it."""
    rest = notation.normalise(re.sub(r"[\r\n]+", ",", text)).strip(" ,;")
    rest = _RUN_TOGETHER.sub(lambda match: re.sub(r"(?<=[0-9])(?=[^0-9])", ",", match[0]), rest)
    found: list[Correct | Adjust | Annotate] = []
    while rest or not found:
        if note := _NOTE.match(rest):
            name, written = filter(None, note.groups())
            found.append(Annotate(_NOTES[name.lower()], clean(written)))
            rest = rest[note.end() :].lstrip(" ,;")
            continue
        match = _ASSIGNMENT.match(rest, endpos=2 * limits.NAME)
        if match is None or not _is_assignment(match):
            raise Refusal("edit.unreadable", text=re.split("[,;]", rest)[0])
        name = clean(match["name"])
        if match["value"] and int(match["value"]) > limits.VALUE:
            raise OverLimit("limit.value", most=limits.VALUE)
        found.append(Correct(name, int(match["value"])) if match["value"] else Adjust(name, match["amount"]))
        rest = rest[match.end() :].lstrip(" ,;")
    return found


def _is_assignment(match: re.Match[str]) -> bool:
    if match["value"] and _HALF_A_SUM.search(match.string[: match.start("value")]):
        return False
    return any(map(str.isalpha, match["name"])) and not re.search("[,;]", match["name"])


def _repeats(before: str, after: str, names: Collection[str]) -> bool:
    """Tell `3#60` and `3 # climb`, which repeat, from `60 # up the wall`, which is a label."""
    count, body = notation.normalise(before), notation.normalise(re.split("[#＃]", after)[0])
    if not (re.fullmatch("[0-9]+", count) and body):
        return False
    try:
        request = _read_request(body, names)
    except Refusal as refusal:
        return isinstance(refusal, OverLimit)
    if isinstance(request, RollDice) or not request.names:
        return True
    is_check = request.target is not None or bool(best(request.names[0], names))
    return is_check and (int(count) <= limits.REPEATS or not before[-1].isspace())


def _read_request(text: str, names: Collection[str]) -> Check | RollDice:
    if _BCDICE.fullmatch(text) or _TARGET_ALONE.fullmatch(notation.compact(text)):
        return read_check(text, names)
    words = (fold(name) for name in names if name[0].isalpha())
    if notation.is_expression(text):
        is_dice = fold(text) not in words
    else:  # dice with a slip in them, which `parse` explains, unless a name such as `D20 Lore` is meant
        is_dice = bool(_STARTS_AS_DICE.match(text)) and not fold(text).startswith(tuple(words))
    if is_dice:
        notation.parse(text)
        return RollDice(notation.compact(text))
    return read_check(text, names)


def _with_option(check: Check, match: re.Match[str]) -> Check:
    text = match[match.lastgroup or 0]
    match match.lastgroup:
        case "difficulty":
            return replace(check, difficulty=_DIFFICULTIES[text[0].lower()])
        case "edge":
            return replace(check, edge=check.edge + read_edge(text))
        case "modifier":
            return replace(check, modifier=check.modifier + notation.number(text.replace(" ", "")))
        case _:
            return replace(check, target=notation.number(text))
