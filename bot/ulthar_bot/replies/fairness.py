"""Dice against what fair dice would give, and whether the difference is unusual."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from ulthar_bot.i18n import Markdown, Words
from ulthar_bot.replies import charts
from ulthar_bot.replies.cards import Card, File, sections

BANDS = 10
"""Each roll is placed by the tenth of its die that it fell in."""

_ENOUGH_FOR_MEAN = 20
_ENOUGH_FOR_BANDS = 5 * BANDS
# Two tests at 2.5% each, so fair dice are called unusual about one time in twenty.
_UNUSUAL_Z = 2.241
_UNUSUAL_CHI_SQUARED = 19.02  # nine degrees of freedom


class Die(NamedTuple):
    """One die, as it fell."""

    sides: int
    face: int


class _Verdict(StrEnum):
    FEW = "few"
    ORDINARY = "ordinary"
    HIGH = "high"
    LOW = "low"
    UNEVEN = "uneven"


class _Sample:
    """Dice of any sizes, on one scale from 0 to 100."""

    def __init__(self, dice: Sequence[Die]) -> None:
        self._dice = dice
        self.mean = sum(die.face / die.sides for die in dice) * 100 / len(dice)
        self.fair_mean = sum((die.sides + 1) / (2 * die.sides) for die in dice) * 100 / len(dice)

    @cached_property
    def counts(self) -> list[int]:
        counts = [0] * BANDS
        for die in self._dice:
            counts[(die.face - 1) * BANDS // die.sides] += 1
        return counts

    @cached_property
    def fair_counts(self) -> list[float]:
        counts = [0.0] * BANDS
        for sides, times in Counter(die.sides for die in self._dice).items():
            for face in range(sides):
                counts[face * BANDS // sides] += times / sides
        return counts

    def verdict(self) -> _Verdict:
        if len(self._dice) < _ENOUGH_FOR_MEAN:
            return _Verdict.FEW
        margin = _UNUSUAL_Z * self._standard_error()
        if self.mean - self.fair_mean > margin:
            return _Verdict.HIGH
        if self.fair_mean - self.mean > margin:
            return _Verdict.LOW
        if len(self._dice) >= _ENOUGH_FOR_BANDS and self._chi_squared() > _UNUSUAL_CHI_SQUARED:
            return _Verdict.UNEVEN
        return _Verdict.ORDINARY

    def _standard_error(self) -> float:
        variance = sum((die.sides**2 - 1) / (12 * die.sides**2) for die in self._dice)
        return sqrt(variance) * 100 / len(self._dice)

    def _chi_squared(self) -> float:
        bands = zip(self.counts, self.fair_counts, strict=True)
        return sum((count - fair) ** 2 / fair for count, fair in bands if fair)


def card(words: Words, whose: Markdown, dice: Sequence[Die]) -> Card:
    sample = _Sample(dice)
    verdict = sample.verdict()
    summary = words("stats.summary", whose=whose, count=len(dice), mean=sample.mean, fair=sample.fair_mean)
    labels = [str(100 * (band + 1) // BANDS) for band in range(BANDS)]
    return Card(
        words.term("stats.title", verdict),
        sections([summary, words.term("stats.verdict", verdict), words("stats.legend")]),
        files=(File("dice.png", charts.bars(sample.counts, sample.fair_counts, labels)),),
        data={"count": len(dice), "mean": sample.mean, "bands": sample.counts, "verdict": verdict.value},
    )
