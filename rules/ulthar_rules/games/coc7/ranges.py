"""How far off a target is, and how hard that makes a shot."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ulthar_rules import names, notation
from ulthar_rules.outcome import Refusal
from ulthar_rules.requests import Difficulty
from ulthar_rules.sheet import Weapon
from ulthar_rules.states import State


class Range(State):
    """A band of distance, as a player types it."""

    POINT_BLANK = "point blank"
    NORMAL = "normal"
    LONG = "long"
    EXTREME = "extreme"


DIFFICULTY_AT: Mapping[Range, Difficulty] = {
    Range.POINT_BLANK: "regular",
    Range.NORMAL: "regular",
    Range.LONG: "hard",
    Range.EXTREME: "extreme",
}

_REACH = {Range.NORMAL: 1, Range.LONG: 2, Range.EXTREME: 4}  # in multiples of the weapon's own range
_OTHER_NAMES = {
    **dict.fromkeys(("regular", "base", "near", "close", "short"), Range.NORMAL),
    **dict.fromkeys(("hard", "far"), Range.LONG),
    "very long": Range.EXTREME,
}
_DISTANCE = re.compile(
    r"""
    (?P<number> [0-9]{1,6} ) [ ]?
    (?: y | yds? | yards?                       # 25, 25y, 25 yards
      | (?P<metres> m | met(?:re|er)s? )        # 20m, 20 metres
      | (?P<feet> ft | feet | foot )            # 60 ft
    )?
    """,
    re.VERBOSE,
)
_YARDS_IN_A_METRE = Fraction(1250, 1143)
_YARDS_IN_A_FOOT = Fraction(1, 3)


def read_range(weapon: Weapon, typed: str) -> Range:
    """Read a band's name or a distance. Nothing at all is normal range."""
    text = notation.normalise(typed).lower()
    if not text:
        return Range.NORMAL
    distance = _DISTANCE.fullmatch(text)
    if distance:
        return _range_at(weapon, _yards(distance))
    found = names.best(text, tuple(Range), _OTHER_NAMES)
    if len(found) != 1:
        raise Refusal("coc7.attack.range", text=typed, ranges=tuple(Range))
    return Range(found[0])


def _yards(distance: re.Match[str]) -> Fraction:
    number = Fraction(distance["number"])
    if distance["metres"]:
        return number * _YARDS_IN_A_METRE
    if distance["feet"]:
        return number * _YARDS_IN_A_FOOT
    return number


def _range_at(weapon: Weapon, yards: Fraction) -> Range:
    if weapon.range is None:
        raise Refusal("coc7.attack.no_range", weapon=weapon.name, ranges=tuple(Range))
    for band, multiple in _REACH.items():
        if yards <= multiple * weapon.range:
            return band
    farthest = _REACH[Range.EXTREME] * weapon.range
    raise Refusal("coc7.attack.too_far", weapon=weapon.name, most=farthest).in_secret()
