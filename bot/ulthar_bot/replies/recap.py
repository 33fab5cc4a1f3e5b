"""An evening in one card: the best and worst rolls, who lost what, and a chart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ulthar_bot.i18n import Markdown, Words, join
from ulthar_bot.records import Entry, Result
from ulthar_bot.replies import charts, facts, results
from ulthar_bot.replies.cards import Card, File, sections
from ulthar_rules import Ruleset
from ulthar_rules.outcome import Changed, Checked

_CHARTED = "Sanity"


@dataclass(frozen=True, slots=True)
class _Roll:
    by: Result
    check: Checked


@dataclass(frozen=True, slots=True)
class _Move:
    """A pool that went up or down in play."""

    of: Result
    pool: str
    before: int
    after: int
    refunded: bool


def card(words: Words, game: Ruleset, played: Sequence[Entry]) -> Card:
    """Draw the recap of what the investigators did in this game."""
    played = [entry for entry in played if entry.ruleset == game.name]
    rolls = list(_rolls(played))
    moves = list(_moves(game, played))
    successes = sum(roll.check.success for roll in rolls)
    tally = words("session.tally", rolls=len(rolls), successes=successes)
    legend, files = _chart(words, _charted_pool(game), moves)
    parts = sections([tally, *_extremes(words, game, rolls)], _losses(words, moves), legend)
    return Card(words("command.session end.title"), parts, files=files, data={"rolls": len(rolls)})


def _investigators(entry: Entry) -> list[Result]:
    return [result for result in entry.results if not result.npc]


def _rolls(played: Sequence[Entry]) -> Iterator[_Roll]:
    for entry in played:
        if entry.retold:
            continue
        for result in _investigators(entry):
            yield from (_Roll(result, check) for check in result.facts_of(Checked))


def _moves(game: Ruleset, played: Sequence[Entry]) -> Iterator[_Move]:
    for entry in played:
        for result in _investigators(entry):
            for change in result.facts_of(Changed):
                if change.name in game.pools and change.before is not None and not change.corrected:
                    yield _Move(result, change.name, change.before, change.after, change.refunded)


def _extremes(words: Words, game: Ruleset, rolls: Sequence[_Roll]) -> Iterator[Markdown]:
    def merit(roll: _Roll) -> tuple[int, float]:
        share = roll.check.roll / roll.check.sides
        return -game.grades.index(roll.check.grade), share if roll.check.over else 1 - share

    def line(key: str, roll: _Roll) -> Markdown:
        return words(key, name=results.name(words, roll.by), line=facts.line(words, roll.check))

    if rolls:
        yield line("session.best", max(rolls, key=merit))
    if len(rolls) > 1:
        yield line("session.worst", min(rolls, key=merit))


def _losses(words: Words, moves: Sequence[_Move]) -> Iterator[Markdown]:
    lost: dict[tuple[int | None, str], Counter[str]] = defaultdict(Counter)
    for move in moves:
        if move.after < move.before or move.refunded:
            lost[move.of.character, move.of.name][move.pool] += move.before - move.after
    for (_, name), pools in lost.items():
        losses = [words("session.loss", amount=amount, pool=pool) for pool, amount in pools.items() if amount > 0]
        if losses:
            yield words("session.lost", name=name, losses=losses)


def _charted_pool(game: Ruleset) -> str:
    """Return Sanity or, in a game without it, the first pool."""
    if _CHARTED in game.pools:
        return _CHARTED
    return next(iter(game.pools), "")


def _chart(words: Words, pool: str, moves: Sequence[_Move]) -> tuple[list[Markdown], tuple[File, ...]]:
    """Return the chart's heading and legend, and its picture."""
    moves = [move for move in moves if move.pool == pool]
    if not moves:
        return [], ()
    names = {move.of.character: move.of.name for move in moves}
    series = _series(moves)
    legend = [
        words("session.legend", mark=mark, name=names[character], before=values[0], after=values[-1])
        for mark, (character, values) in zip(charts.MARKS, series.items(), strict=False)
    ]
    picture = charts.lines(list(series.values()), words("session.axis_start"), words("session.axis_end"))
    return [words("session.chart", pool=pool), join(" · ", legend)], (File("recap.png", picture),)


def _series(moves: Sequence[_Move]) -> dict[int | None, list[int]]:
    """Return each character's figure at the start and after anyone's move, for as many as the legend has marks."""
    series: dict[int | None, list[int]] = {}
    for move in moves:
        if len(series) < len(charts.MARKS):
            series.setdefault(move.of.character, [move.before])
    for move in moves:
        for character, values in series.items():
            values.append(move.after if character == move.of.character else values[-1])
    return series
