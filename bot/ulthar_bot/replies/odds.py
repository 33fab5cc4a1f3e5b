"""Chances, as cards."""

from collections.abc import Mapping
from fractions import Fraction

from ulthar_bot.i18n import Markdown, Words, join
from ulthar_bot.replies.cards import Card, bar, sections
from ulthar_rules.odds import CheckOdds, Odds

_ROWS = 16
_TAIL = 0.001


def check(words: Words, odds: CheckOdds, footer: str) -> Card:
    def grades(tally: Odds) -> list[Markdown]:
        return [
            words("odds.grade", bar=bar(float(chance), 1), chance=_percent(chance), grade=grade)
            for grade, chance in tally.chances.items()
        ]

    sample, pushed = odds.check, odds.pushed
    edge = words("edge.bonus" if sample.edge > 0 else "edge.penalty", count=abs(sample.edge)) if sample.edge else ""
    data = _data(odds) | {"target": sample.target, "pushed": _data(pushed) if pushed else None}
    combined = []
    if both := odds.together:
        combined = [words("odds.combined", others=both.others, every=_percent(both.every), some=_percent(both.some))]
        data |= {"every": float(both.every), "some": float(both.some)}
    parts = sections(
        [join(" · ", [sample.name, words("odds.target", target=sample.target), edge]), *grades(odds)],
        combined,
        [words("odds.pushed", chance=_percent(pushed.success)), *grades(pushed)] if pushed else [],
    )
    return Card(words("odds.title", chance=_percent(odds.success)), parts, footer=footer, data=data)


def dice(words: Words, expression: str, chances: Mapping[int, Fraction], *, cut: bool) -> Card:
    """Draw a distribution in bands of equal width, with each far tail gathered into the band at its end."""
    shares = {total: float(chance) for total, chance in chances.items()}
    totals, below = list(shares), 0.0
    likely = []
    for total in totals:
        if below + shares[total] >= _TAIL and below <= 1 - _TAIL:
            likely.append(total)
        below += shares[total]
    shown = totals if len(totals) <= _ROWS else likely
    width = (shown[-1] - shown[0]) // _ROWS + 1
    bands: dict[int, list[int]] = {}
    for total in totals:
        band = total if len(totals) <= _ROWS else (min(max(total, shown[0]), shown[-1]) - shown[0]) // width
        bands.setdefault(band, []).append(total)
    sums = [(band[0], band[-1], sum(shares[total] for total in band)) for band in bands.values()]
    tallest = max(share for *_, share in sums)
    rows = [
        words(
            "odds.total" if low == high else "odds.band",
            bar=bar(share, tallest),
            chance=_percent(share),
            low=low,
            high=high,
        )
        for low, high, share in sums
    ]
    mean = sum(total * share for total, share in shares.items())
    span = words("odds.open" if cut else "odds.span", expression=expression, low=totals[0], high=totals[-1])
    data = {"chances": {str(total): share for total, share in shares.items()}, "mean": mean}
    return Card(words("odds.mean", mean=round(mean, 2)), sections([span, *rows]), data=data)


def _data(odds: Odds) -> dict[str, object]:
    return {"chances": {grade: float(chance) for grade, chance in odds.chances.items()}, "success": float(odds.success)}


def _percent(chance: Fraction | float) -> str:
    text = f"{100 * float(chance):.2f}".rstrip("0").rstrip(".")
    return "<0.01%" if text == "0" and chance else text + "%"
