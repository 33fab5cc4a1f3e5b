"""What drawing from a table takes in any game."""

from collections.abc import Collection, Sequence

from ulthar_rules import names
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Draw


def read(play: Play, request: Draw, tables: Collection[str]) -> tuple[str, str]:
    """Return the table and the query, which may have been typed after the table's name: `weapons .38`."""
    words = request.table.split()
    two = " ".join(words[:2])
    is_name = len(names.words(two)) > 1 and any(names.fold(table).startswith(names.fold(two)) for table in tables)
    length = 2 if is_name else 1
    query = " ".join([*words[length:], *request.query.split()])
    table = play.ruleset.find(" ".join(words[:length]), tables, lambda name: Draw(name, query))
    if table is None:
        raise Refusal("table.unknown", text=request.table, tables=tuple(tables))
    return table, query


def rows(play: Play, listed: Sequence[str], query: str, descriptions: Sequence[str] = ()) -> list[int]:
    """Return the number of a row rolled for or, given a query, of those it finds by number, name or description."""
    numbers = range(1, len(listed) + 1)
    if not query:
        return [play.dice.roll(len(listed))]
    if names.fold(query) in map(str, numbers):
        return [int(names.fold(query))]
    fits = names.best(query, listed, dict(zip(descriptions, listed, strict=False)))
    if not fits:
        raise Refusal("table.no_entry", text=query, most=len(listed))
    return [number for number in numbers if listed[number - 1] in fits]
