"""A check as it is typed: `climb 60 hard`, `60hb`, `spot & listen +10` or `CC(1)<=60`."""

import re
from collections.abc import Collection
from dataclasses import replace

from ulthar_rules import notation
from ulthar_rules.names import best
from ulthar_rules.outcome import Refusal
from ulthar_rules.requests import Check, Difficulty

_FLAGS = re.IGNORECASE | re.VERBOSE
_DIFFICULTIES: dict[str, Difficulty] = {"r": "regular", "h": "hard", "e": "extreme"}

BCDICE = re.compile(
    r"""
      cc [ ]? \(? [ ]? (?P<edge> [+-]? [0-9] )? [ ]? \)? [ ]? <= [ ]? (?P<rest> .+ )   # CC<=60, CC(-1)<=60h
    | 1? [ ]? d [ ]? (?: 100 | % ) [ ]? <= [ ]? (?P<plain> .+ )                        # 1d100<=60
    """,
    _FLAGS,
)
"""A check as the BCDice bot writes it."""

HALF_A_SUM = re.compile(
    r"""
    (?: [*/] [ ]?               # dex/2
      | \d \.                   # Luck 1.5
      | (?<![^\W\d]) [dx]       # HP 1d6, but not the d of Ride6
    ) $
    """,
    _FLAGS,
)
"""The end of what would be left of some arithmetic, if its last digits were taken for a figure."""

_EDGE = r"""
      (?: (?<![\d+-]) [1-9] [ ]? )?     # 2 bonus, but not the 5 of 65 bonus
      (?: bonus(?:es)? | penalt(?:y|ies) | adv(?:antage)? | dis(?:adv(?:antage)?)? )
      (?: [ ] di(?:ce|e) )?             # bonus die
      (?: [ ]? [0-9] )?                 # penalty 2
    | [bp] [ ]? [0-9]                   # b2
    | [bp]+                             # bb
"""
_EDGE_ALONE = re.compile(rf"{_EDGE} | [0-9] [ ]? [bp]", re.VERBOSE)  # alone, it may also be 2b

# In these two, the group that matched is named for the field of `Check` that it gives.
_LAST_OPTION = re.compile(
    rf"""
    (?: (?: (?<=[\s\d%,]) | ^ )                         # a word of its own, or straight after a number
        (?: (?P<difficulty> regular | hard | extreme    # climb hard
                          | (?<=\d) [rhe]               # 60h
                          | (?<=\d[ ]) [rhe] )          # 60 h
          | (?P<edge> {_EDGE} )
        )
      | (?P<modifier> [+-] [ ]? [0-9]+ ) [ ]? %?        # climb +10
      | (?P<target> [0-9]+ ) [ ]? %?                    # climb 60%
    ) $
    """,
    _FLAGS,
)
_FIRST_OPTION = re.compile(
    r"""
    (?: (?P<difficulty> regular | hard | extreme )      # hard climb
      | (?P<target> [0-9]+ ) [ ]? %?                    # 60 climb
    ) [ ] (?=\D)
    """,
    _FLAGS,
)

_OPTIONS_BEFORE_NAME = re.compile(r"^ ( [0-9]+ %? [rhebp]{1,4} [0-9]? ) [ ] ( \D.+ )", _FLAGS)  # 60hb climb
_LETTERS_RUN_TOGETHER = re.compile(
    r"""
    (?<=\d) [ ]?
    (?: ([rhe]) ([bp]+[0-9]?)   # 60hb, 60 ep2
      | ([bp]+) [ ]? ([rhe])    # 60bbh, 60p e
    ) $
    """,
    _FLAGS,
)
_COUNT_BEFORE_LETTER = re.compile(r"(?<=\d[ ]) ([1-9]) ([bp]) $", _FLAGS)  # 60 2b


def read_check(text: str, names: Collection[str] = ()) -> Check:
    """Read a check, taking numbers and options off the ends until only names are left."""
    check, rest = _take_bcdice_opening(notation.normalise(text))
    known = set(map(str.casefold, names))
    while rest.casefold() not in known:
        rest = _in_the_usual_order(rest)
        option = _LAST_OPTION.search(rest) or _FIRST_OPTION.match(rest)
        if option is None or _is_part_of_a_name(option, check, names):
            break
        before = rest[: option.start()]
        if option["target"] and HALF_A_SUM.search(before):
            raise Refusal("roll.unreadable", text=text)
        check = _with_option(check, option)
        rest = (before + rest[option.end() :]).strip(" ,:=<")

    check = replace(check, names=_split_names(rest, known))
    if not _has_something_to_roll(check):
        raise Refusal("roll.unreadable", text=text)
    if any(_ends_in_an_option(name, known) for name in check.names[:-1]):
        raise Refusal("roll.combined")
    return check


def read_edge(text: str) -> int:
    """Read bonus dice or advantage as a number above zero, and penalty dice or disadvantage as one below."""
    text = notation.normalise(text).lower()
    if text in ("", "none", "normal"):
        return 0
    if re.fullmatch(r"[+-]?[0-9]", text):
        return int(text)
    if not _EDGE_ALONE.fullmatch(text):
        raise Refusal("roll.edge", text=text)
    if re.fullmatch("[bp]+", text):
        return text.count("b") - text.count("p")
    count = int(re.sub(r"\D", "", text) or 1)
    word = text.lstrip("0123456789 ")
    helps = word.startswith(("a", "b"))  # advantage or bonus
    return count if helps else -count


def _take_bcdice_opening(text: str) -> tuple[Check, str]:
    """Return the check that an opening such as `CC(1)<=` begins, and the rest of the text."""
    opening = BCDICE.fullmatch(text)
    if opening is None:
        return Check(), text
    edge = int(opening["edge"] or 0)
    return Check(edge=edge), opening["rest"] or opening["plain"]


def _in_the_usual_order(text: str) -> str:
    """Rewrite shorthand so that its options come last, one to a word."""
    text = _OPTIONS_BEFORE_NAME.sub(r"\2 \1", text)  # 60h climb: climb 60h
    text = _LETTERS_RUN_TOGETHER.sub(r"\1\4 \2\3", text)  # 60hb or 60bh: 60h b
    return _COUNT_BEFORE_LETTER.sub(r"\2\1", text)  # 60 2b: 60 b2


def _is_part_of_a_name(option: re.Match[str], check: Check, names: Collection[str]) -> bool:
    """Whether what looks like an option is a name's: the 51 of `Area 51 60`, or `dis` for Disguise."""
    if check.target is not None:
        return option["target"] is not None
    is_the_only_word = option[0] == option.string and option[0].isalpha()
    return is_the_only_word and bool(best(option[0], names))


def _with_option(check: Check, option: re.Match[str]) -> Check:
    match option.lastgroup:
        case "difficulty":
            initial = option["difficulty"][0].lower()
            return replace(check, difficulty=_DIFFICULTIES[initial])
        case "edge":
            return replace(check, edge=check.edge + read_edge(option["edge"]))
        case "modifier":
            modifier = notation.number(option["modifier"].replace(" ", ""))
            return replace(check, modifier=check.modifier + modifier)
        case _:
            return replace(check, target=notation.number(option["target"]))


def _split_names(text: str, known: Collection[str]) -> tuple[str, ...]:
    """Split a combined check at each `&`, unless the whole is a name on the sheet."""
    if text.casefold() in known:
        return (text,)
    parts = map(str.strip, text.split("&"))
    return tuple(part for part in parts if part)


def _has_something_to_roll(check: Check) -> bool:
    if not check.names:
        return check.target is not None
    return not any(re.fullmatch("[0-9]+", name) for name in check.names)


def _ends_in_an_option(name: str, known: Collection[str]) -> bool:
    if name.casefold() in known:
        return False
    option = _LAST_OPTION.search(name)
    return option is not None and option.start() > 0
