"""Dice against what fair dice would give, and whether the difference is unusual."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from ulthar_bot.i18n import Markdown, Words
from ulthar_bot.replies import charts
from ulthar_bot.replies.cards import Card, File, sections

BANDS = 10

_ENOUGH_FOR_MEAN = 20
_ENOUGH_FOR_BANDS = 5 * BANDS
# Two tests at 2.5% each, so fair dice are called unusual about one time in twenty.
_UNUSUAL_Z = 2.241
_UNUSUAL_CHI_SQUARED = 19.02  # nine degrees of freedom


def card(words: Words, whose: Markdown, rolls: Sequence[tuple[int, int]]) -> Card:
    """Draw `(sides, face)` pairs, each placed by the tenth of its die that it fell in."""
    counts, expected = [0] * BANDS, [0.0] * BANDS
    for sides, face in rolls:
        counts[(face - 1) * BANDS // sides] += 1
    for sides, times in Counter(sides for sides, _ in rolls).items():
        for face in range(sides):
            expected[face * BANDS // sides] += times / sides

    mean = sum(face / sides for sides, face in rolls) * 100 / len(rolls)
    fair = sum((sides + 1) / (2 * sides) for sides, _ in rolls) * 100 / len(rolls)
    spread = sqrt(sum((sides**2 - 1) / (12 * sides**2) for sides, _ in rolls)) * 100 / len(rolls)
    chi_squared = sum((count - due) ** 2 / due for count, due in zip(counts, expected, strict=True) if due)
    if len(rolls) < _ENOUGH_FOR_MEAN:
        verdict = "few"
    elif abs(mean - fair) > _UNUSUAL_Z * spread:
        verdict = "high" if mean > fair else "low"
    else:
        verdict = "uneven" if len(rolls) >= _ENOUGH_FOR_BANDS and chi_squared > _UNUSUAL_CHI_SQUARED else "ordinary"

    summary = words("stats.summary", whose=whose, count=len(rolls), mean=mean, fair=fair)
    picture = charts.bars(counts, expected, [str(10 * band + 10) for band in range(BANDS)])
    return Card(
        words.term("stats.title", verdict),
        sections([summary, words.term("stats.verdict", verdict), words("stats.legend")]),
        files=(File("dice.png", picture),),
        data={"count": len(rolls), "mean": mean, "bands": counts, "verdict": verdict},
    )
