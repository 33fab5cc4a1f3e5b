"""A whole line given to a roll: `3#climb hard # up the wall`, or `2d6+1`."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ulthar_rules import limits, notation
from ulthar_rules.names import best, fold
from ulthar_rules.outcome import OverLimit, Refusal
from ulthar_rules.reading.checks import BCDICE, read_check
from ulthar_rules.requests import Check, RollDice

_HASH = re.compile("[#＃]")
_TARGET_ALONE = re.compile(r"[0-9]+(?:[+-][0-9]+)*")  # 60, 60+10
_STARTS_AS_DICE = re.compile(
    r"""
      [(+\-\s]* [0-9]* [ ]? d [ ]? [0-9%]   # 2d6 fire, (d%
    | [0-9]+ [ ]? d $                       # 2d
    """,
    re.IGNORECASE | re.VERBOSE,
)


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
    repeats, rest = _take_repeats(text, names)
    body, label = _split_at_hash(rest)
    request = _read_request(notation.normalise(body), names)
    if isinstance(request, RollDice):
        dice = notation.count_dice(notation.parse(request.expression))
        if repeats * dice > limits.DICE:
            raise OverLimit("limit.dice", most=limits.DICE)
    return Reading(request, repeats, " ".join(label.split()))


def _split_at_hash(text: str) -> tuple[str, str]:
    """Return what comes before the first `#`, and what comes after it, if anything."""
    before, *after = _HASH.split(text, maxsplit=1)
    return before, "".join(after)


def _take_repeats(text: str, names: Collection[str]) -> tuple[int, str]:
    """Return how often the line is to be rolled, and the rest of it."""
    before, after = _split_at_hash(text)
    if not _is_count_of_repeats(before, after, names):
        return 1, text
    repeats = notation.number(notation.normalise(before))
    if not 1 <= repeats <= limits.REPEATS:
        raise OverLimit("limit.repeats", most=limits.REPEATS)
    return repeats, after


def _is_count_of_repeats(before: str, after: str, names: Collection[str]) -> bool:
    """Tell `3#60` and `3 # climb`, which repeat, from `60 # up the wall`, which is a label."""
    count = notation.normalise(before)
    if not after or not re.fullmatch("[0-9]+", count):
        return False
    body, _label = _split_at_hash(after)
    try:
        request = _read_request(notation.normalise(body), names)
    except OverLimit:
        return True  # it is a roll, though too large a one
    except Refusal:
        return False
    if isinstance(request, RollDice) or not request.names:
        return True
    if request.target is None and not best(request.names[0], names):
        return False
    # `60 # climb` is a check with a label, but `60#climb` asks for too many repeats.
    return int(count) <= limits.REPEATS or not before[-1].isspace()


def _read_request(text: str, names: Collection[str]) -> Check | RollDice:
    if not _is_meant_as_dice(text, names):
        return read_check(text, names)
    notation.parse(text)  # to refuse dice with a slip in them, and explain it
    return RollDice(notation.compact(text))


def _is_meant_as_dice(text: str, names: Collection[str]) -> bool:
    """Whether the text is dice, or starts like them. A name on the sheet, such as `D20 Lore`, is never dice."""
    if BCDICE.fullmatch(text) or _TARGET_ALONE.fullmatch(notation.compact(text)):
        return False
    folded_names = (fold(name) for name in names if name[0].isalpha())
    if notation.is_expression(text):
        return fold(text) not in folded_names
    if _STARTS_AS_DICE.match(text):
        return not fold(text).startswith(tuple(folded_names))
    return False
