"""The six grades. A d100 is one of three kinds, and any kind can succeed or fail."""

from collections.abc import Mapping

from ulthar_rules.states import Grade, State


class Kind(State):
    """What a d100 is, whether or not it succeeds, from the least to the most. A mark has its roll's kind."""

    NORMAL = "normal"
    SPECIAL = "special"
    CRITICAL = "critical"


class SpecialGrade(State):
    """The grades that no other game has."""

    SUCCESS = "special"
    FAILURE = "special_failure"


_SUCCESSES: Mapping[Kind, str] = {
    Kind.CRITICAL: Grade.CRITICAL,
    Kind.SPECIAL: SpecialGrade.SUCCESS,
    Kind.NORMAL: Grade.SUCCESS,
}
_FAILURES: Mapping[Kind, str] = {
    Kind.NORMAL: Grade.FAILURE,
    Kind.SPECIAL: SpecialGrade.FAILURE,
    Kind.CRITICAL: Grade.FUMBLE,
}

KINDS = tuple(Kind)
BEST_FIRST = (*_SUCCESSES.values(), *_FAILURES.values())


def kind_of(roll: int) -> Kind:
    """Doubles and 100 are critical, and other tens special."""
    if roll == 100 or roll % 11 == 0:
        return Kind.CRITICAL
    if roll % 10 == 0:
        return Kind.SPECIAL
    return Kind.NORMAL


def grade_of(roll: int, *, success: bool) -> str:
    by_kind = _SUCCESSES if success else _FAILURES
    return by_kind[kind_of(roll)]


def is_success(grade: str) -> bool:
    return grade in _SUCCESSES.values()
