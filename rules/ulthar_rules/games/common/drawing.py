"""What drawing from a random table takes in any game."""

from collections.abc import Collection, Sequence

from ulthar_rules import names
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Draw


def read(play: Play, request: Draw, random_tables: Collection[str]) -> tuple[str, str]:
    """Return the random table and the query, which may have been typed after its name: `weapons .38`."""
    words = request.table.split()
    length = _length_of_name(words, random_tables)
    typed = " ".join(words[:length])
    query = " ".join([*words[length:], *request.query.split()])
    found = play.ruleset.find(typed, random_tables, lambda name: Draw(name, query))
    if found is None:
        raise Refusal("table.unknown", text=request.table, tables=tuple(random_tables))
    return found, query


def rows(play: Play, listed: Sequence[str], query: str, descriptions: Sequence[str] = ()) -> list[int]:
    """Return the number of a row rolled for or, given a query, of those it finds by number, name or description."""
    if not query:
        return [play.dice.roll(len(listed))]
    numbered = dict(enumerate(listed, 1))
    if names.fold(query) in map(str, numbered):
        return [int(names.fold(query))]
    described = dict(zip(descriptions, listed, strict=False))
    fits = names.best(query, listed, described)
    if not fits:
        raise Refusal("table.no_entry", text=query, most=len(listed))
    return [number for number, name in numbered.items() if name in fits]


def _length_of_name(words: Sequence[str], random_tables: Collection[str]) -> int:
    """Return how many of the words name a random table: two if some name starts with both, and otherwise one."""
    first_two = " ".join(words[:2])
    if len(names.words(first_two)) < 2:
        return 1
    start = names.fold(first_two)
    is_name = any(names.fold(name).startswith(start) for name in random_tables)
    return 2 if is_name else 1
