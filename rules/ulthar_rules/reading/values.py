"""Edits to a sheet as they are typed: `Luck 50, Sanity -3, Age 42`."""

import re
from collections.abc import Mapping

from ulthar_rules import limits, notation
from ulthar_rules.names import clean
from ulthar_rules.outcome import OverLimit, Refusal
from ulthar_rules.reading.checks import HALF_A_SUM
from ulthar_rules.requests import Adjust, Annotate, Correct
from ulthar_rules.sheet import DAMAGE_BONUS

_FLAGS = re.IGNORECASE | re.VERBOSE
_SEPARATORS = " ,;"
_START_OF_A_WORD = r"(?<![^ ,;])"
_END_OF_A_WORD = r"(?![^ ,;])"

_TERM = r"[+-] [ ]? (?: [0-9]* d [0-9]+ | [0-9]+ )"  # +1d6, -3
_ASSIGNMENT = re.compile(
    rf"""
    (?P<name> (?: \( [^()]* \)                      # brackets are taken whole: Firearms (.38 Special)
                | (?! \( [^()]* \) ) .
              )+? )
    [ ]? [=:]? [ ]?
    (?: (?P<amount> {_TERM} (?: [ ]? {_TERM} )* )   # Sanity -1d6 -1
      | (?P<value> [0-9]+ )                         # Luck 50
    ) [ ]? %?
    (?: [ ]? [,;、] | [ ] (?=[^\W\d]) | $ )         # a separator, the next name, or the end
    """,
    _FLAGS,
)
_NOTES: Mapping[str, re.Pattern[str]] = {
    "Age": re.compile(rf"age [ =:]* (?P<text> [0-9]{{1,4}} ) {_END_OF_A_WORD}", _FLAGS),
    "Occupation": re.compile(r"occupation [ =:]+ (?P<text> [^,;]+ )", _FLAGS),
    DAMAGE_BONUS: re.compile(
        rf"(?: damage[ ]bonus | db ) [ =:]* (?P<text> [+-]? [ ]? [0-9d]+ ) {_END_OF_A_WORD}", _FLAGS
    ),
}
_RUN_TOGETHER = re.compile(
    rf"""
    {_START_OF_A_WORD}
    (?: [^\W\d_]{{2,}} [0-9]+ ){{2,}}   # str50dex60
    {_END_OF_A_WORD}
    """,
    re.VERBOSE,
)


def read_values(text: str) -> list[Correct | Adjust | Annotate]:
    """Read `Luck 50, Research 45, Sanity -3`: a bare number corrects a figure, and a signed one moves it."""
    one_line = notation.normalise(re.sub(r"[\r\n]+", ",", text))
    rest = _RUN_TOGETHER.sub(_with_commas, one_line.strip(_SEPARATORS))
    edits = []
    while True:
        edit, length = _read_first(rest)
        edits.append(edit)
        rest = rest[length:].lstrip(_SEPARATORS)
        if not rest:
            return edits


def _with_commas(run_together: re.Match[str]) -> str:
    return re.sub(r"(?<=[0-9])(?=[^0-9])", ",", run_together[0])


def _read_first(text: str) -> tuple[Correct | Adjust | Annotate, int]:
    """Return the edit that the text starts with, and how much of the text it takes."""
    for heading, pattern in _NOTES.items():
        note = pattern.match(text)
        if note:
            return Annotate(heading, clean(note["text"])), note.end()
    assignment = _ASSIGNMENT.match(text, endpos=2 * limits.NAME)
    if assignment is None or not _is_name_and_number(assignment):
        first_part = re.split("[,;]", text)[0]
        raise Refusal("edit.unreadable", text=first_part)
    return _read_assignment(assignment), assignment.end()


def _is_name_and_number(assignment: re.Match[str]) -> bool:
    if assignment["value"]:
        before_value = assignment.string[: assignment.start("value")]
        if HALF_A_SUM.search(before_value):
            return False
    name = assignment["name"]
    has_a_letter = any(map(str.isalpha, name))
    return has_a_letter and not re.search("[,;]", name)


def _read_assignment(assignment: re.Match[str]) -> Correct | Adjust:
    name = clean(assignment["name"])
    if assignment["amount"]:
        return Adjust(name, assignment["amount"])
    value = int(assignment["value"])
    if value > limits.VALUE:
        raise OverLimit("limit.value", most=limits.VALUE)
    return Correct(name, value)
