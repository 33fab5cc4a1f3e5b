"""The house rules that the shared helpers look at. A game lists those that its tables may change."""

from fractions import Fraction

from ulthar_rules import settings
from ulthar_rules.play import Play

LUCK_SPENDING = settings.switch("luck_spending", default=True)
OPPOSED_TIE = settings.choice("opposed_tie", "skill", "roll")
PULP = settings.switch("pulp", default=False)
DYING = settings.choice("dying", "major_wound", "always")
INT_CHECK = settings.choice("int_check", "pass", "fail")
INSTITUTION_GAIN = settings.expression("institution_gain", "1d3", "3")
TEMPORARY_THRESHOLD = settings.whole("temporary_threshold", default=5, least=1, most=99)
INDEFINITE_THRESHOLD = settings.whole("indefinite_threshold", default=20, least=1, most=99)
INDEFINITE_FRACTION = settings.fraction("indefinite_fraction", default=0.2)

STYLE, PULP_HERO = "Style", "Pulp"
"""The note that makes one investigator a pulp hero at any table."""


def is_pulp(play: Play) -> bool:
    return play.sheet.notes.get(STYLE) == PULP_HERO or play.setting(PULP)


def indefinite_share(play: Play, sanity: int) -> int:
    """Return the least loss that is the table's share of `sanity`. It is not rounded down: from 54 it takes 11."""
    share = Fraction(play.setting(INDEFINITE_FRACTION)).limit_denominator(10**6)
    return max(1, -(-sanity * share // 1))
