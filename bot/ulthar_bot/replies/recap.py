"""An evening in one card: the best and worst rolls, who lost what, and a chart."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ulthar_bot.i18n import Markdown, Words, english, join
from ulthar_bot.records import Entry, Result
from ulthar_bot.replies import charts, facts
from ulthar_bot.replies.cards import Card, File, sections
from ulthar_rules import Ruleset
from ulthar_rules.outcome import Changed, Checked

_CHARTED = "Sanity"

_Move = tuple[Result, Changed]


def card(game: Ruleset, played: Sequence[Entry]) -> Card:
    """Draw the recap. The chart is of Sanity or, in a game without it, of the first pool."""
    words, pools = Words(english(), game.name), game.pools
    parts_played = [(e, r) for e in played if e.ruleset == game.name for r in e.results if not r.npc]
    results = [result for _, result in parts_played]
    checks = [(r, fact) for e, r in parts_played if not e.retold for fact in r.facts if isinstance(fact, Checked)]
    moves = [
        (result, fact)
        for result in results
        for fact in result.facts
        if isinstance(fact, Changed) and fact.name in pools and fact.before is not None and not fact.corrected
    ]
    tally = words("session.tally", rolls=len(checks), successes=sum(check.success for _, check in checks))
    charted = _CHARTED if _CHARTED in pools else next(iter(pools), "")
    legend, files = _chart(words, charted, [move for move in moves if move[1].name == charted])
    parts = sections([tally, *_extremes(words, game.grades, checks)], _losses(words, moves), legend)
    return Card(words("command.session end.title"), parts, files=files, data={"rolls": len(checks)})


def _extremes(words: Words, grades: Sequence[str], checks: Sequence[tuple[Result, Checked]]) -> list[Markdown]:
    def merit(pair: tuple[Result, Checked]) -> tuple[int, float]:
        check = pair[1]
        share = check.roll / check.sides
        return -grades.index(check.grade), share if check.over else 1 - share

    picks = [("session.best", max(checks, key=merit)), ("session.worst", min(checks, key=merit))] if checks else []
    return [
        words(key, name=result.name, line=facts.line(words, check)) for key, (result, check) in picks[: len(checks)]
    ]


def _losses(words: Words, moves: Sequence[_Move]) -> list[Markdown]:
    lost: dict[tuple[int | None, str], Counter[str]] = defaultdict(Counter)
    for result, change in moves:
        if change.before is not None and (change.after < change.before or change.refunded):
            lost[result.character, result.name][change.name] += change.before - change.after
    return [
        words("session.lost", name=name, losses=tuple(f"{amount} {pool}" for pool, amount in (+pools).items()))
        for (_, name), pools in lost.items()
        if +pools
    ]


def _chart(words: Words, pool: str, moves: Sequence[_Move]) -> tuple[list[Markdown], tuple[File, ...]]:
    starts = {result.character: change.before or 0 for result, change in reversed(moves)}
    names = {result.character: result.name for result, _ in moves}
    series = {key: [starts[key]] for key in list(names)[: len(charts.MARKS)]}
    for result, change in moves:
        for key, values in series.items():
            values.append(change.after if key == result.character else values[-1])
    if not series:
        return [], ()
    legend = [
        words("session.legend", mark=mark, name=names[key], before=values[0], after=values[-1])
        for mark, (key, values) in zip(charts.MARKS, series.items(), strict=False)
    ]
    picture = charts.lines(list(series.values()), words("session.axis_start"), words("session.axis_end"))
    return [words("session.chart", pool=pool), join(" · ", legend)], (File("recap.png", picture),)
