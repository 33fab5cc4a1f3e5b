"""How the dice have fallen."""

from collections.abc import Iterator

from ulthar_bot.app import cast, naming
from ulthar_bot.app.command import Answer, command
from ulthar_bot.app.context import Context
from ulthar_bot.app.secrecy import open_play
from ulthar_bot.i18n import join
from ulthar_bot.records import Entry, Result
from ulthar_bot.replies import fairness
from ulthar_rules import Refusal
from ulthar_rules.outcome import Checked, Rolled


@command("stats", writes=False)
def stats(ctx: Context, who: str = "") -> Answer:
    """Count the open rolls of people, of characters, or of the whole table."""
    own = not who and not (ctx.is_keeper and cast.active(ctx) is None)
    about = {ctx.caller.user} if own else set(naming.subjects(ctx, who))
    characters = {key: ctx.work.character(key) for key in about}
    whose = [each.name if each else ctx.words("stats.person", user=key) for key, each in characters.items()]
    name = join(", ", whose) or ctx.words("stats.table")
    rolls = [
        roll
        for entry in open_play(ctx, this_session=False)
        if not entry.retold
        for result in entry.results
        if not about or about & {result.character, _roller(entry, result)}
        for roll in _even_rolls(result)
    ]
    if not rolls:
        raise Refusal("stats.none")
    words = ctx.words
    return lambda: fairness.card(words, name, rolls)


def _roller(entry: Entry, result: Result) -> int | None:
    """Return whose dice these are. Pressing Dodge rolls the attacker's too, which are not the dodger's."""
    return result.owner or (entry.user if entry.parent is None or result.name == entry.user_name else None)


def _even_rolls(result: Result) -> Iterator[tuple[int, int]]:
    """Yield `(sides, face)` for each die of ten sides or more on which every face was as likely as any other."""
    last = None
    for fact in result.facts:
        if isinstance(fact, Checked) and not fact.edge and 1 <= fact.roll <= fact.sides and fact.roll != last:
            yield fact.sides, fact.roll
        elif isinstance(fact, Rolled) and not fact.purpose and "!" not in fact.expression:
            yield from (
                (pool.sides, face) for pool in fact.pools for face in pool.faces if pool.sides >= fairness.BANDS
            )
        last = fact.roll if isinstance(fact, Checked) else None  # a combined check reads one roll twice
