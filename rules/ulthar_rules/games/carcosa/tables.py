"""The game's lists, and drawing from them."""

from collections.abc import Sequence

from ulthar_rules import data
from ulthar_rules.dice import pick
from ulthar_rules.games.common import drawing
from ulthar_rules.play import Play
from ulthar_rules.requests import Draw


def names_of_tables() -> tuple[str, ...]:
    return tuple(data.load("carcosa"))


def entries(table: str) -> Sequence[str]:
    return tuple(data.load("carcosa")[table])


def one_of(play: Play, table: str) -> str:
    return pick(play.dice, entries(table))


def draw(play: Play, request: Draw) -> None:
    table, query = drawing.read(play, request, names_of_tables())
    for number in drawing.rows(play, entries(table), query):
        play.tell("table.row", number=number, name=entries(table)[number - 1])
