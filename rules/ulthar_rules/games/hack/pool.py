"""The Stress pool as data: a die or some flat points to an entry, in the order they were gathered."""

from collections.abc import Iterator, Sequence

from ulthar_rules import limits, notation
from ulthar_rules.notation import Node, Operation, Throw
from ulthar_rules.outcome import OverLimit, Refusal


def read_entries(text: str) -> tuple[str, ...]:
    """Read `2d6+1` as `d6`, `d6`, `1`. Only a sum of plain dice and points can be kept unrolled."""
    if not notation.is_expression(text) or "db" in notation.compact(text):
        raise Refusal("hack.stress.unreadable", text=text)
    entries = tuple(_entries(notation.parse(text), text))
    if len(entries) > limits.LIST:
        raise OverLimit("limit.list", most=limits.LIST)
    return entries


def is_die(entry: str) -> bool:
    return entry.startswith("d")


def written(pool: Sequence[str]) -> str:
    return " + ".join(pool)


def span(pool: Sequence[str]) -> tuple[int, int]:
    """Return the least and the most that a pool can come to."""
    bounds = [notation.bounds(entry) for entry in pool]
    return sum(low for low, _ in bounds), sum(high for _, high in bounds)


def without(pool: Sequence[str], entries: Sequence[str]) -> tuple[str, ...]:
    """Take dice and points out of a pool, the latest first."""
    left = list(reversed(pool))
    for die in filter(is_die, entries):
        if die not in left:
            raise Refusal("hack.stress.not_held", text=die)
        left.remove(die)
    owed = points = sum(int(entry) for entry in entries if not is_die(entry))
    for position, entry in enumerate(left):
        if entry.isdecimal():
            taken = min(owed, int(entry))
            left[position], owed = str(int(entry) - taken), owed - taken
    if owed:
        raise Refusal("hack.stress.not_held", text=str(points))
    return tuple(entry for entry in reversed(left) if entry != "0")


def _entries(tree: Node, text: str) -> Iterator[str]:
    match tree:
        case int():
            yield from [str(tree)] if tree else []
        case Throw(explodes=False) if tree.keep == tree.count:
            yield from [f"d{tree.sides}"] * tree.count
        case Operation(sign="+"):
            yield from _entries(tree.left, text)
            yield from _entries(tree.right, text)
        case _:
            raise Refusal("hack.stress.unreadable", text=text)
