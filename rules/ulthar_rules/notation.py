"""Dice expressions: text to a syntax tree, and the tree to a total."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ulthar_rules import limits
from ulthar_rules.dice import Dice
from ulthar_rules.outcome import InvalidRequest, OverLimit, Pool, Rolled
from ulthar_rules.states import Purpose

EXPLOSIONS = 100
"""The most that one die explodes. Fair dice never get there."""

OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

_OPEN_PURPOSES = (Purpose.PLAIN, Purpose.DAMAGE)
"""The table sees these rolled even for an NPC. Any other roll would give one of its figures away."""

_SIGNS = str.maketrans("×÷−–—≤", "*/---<")
_TOKEN = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explode>!)?(?:(?P<rule>k[hl]?|d[hl])(?P<some>[0-9]*))?(?P<late>!)?"
    r"|[0-9]+|db|[-+*x/()]"
)


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice of one size, of which the `keep` highest (or lowest) count. An exploding die is one die, however long."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    explodes: bool = False


@dataclass(frozen=True, slots=True)
class Operation:
    """Arithmetic on two parts."""

    sign: str
    left: "Node"
    right: "Node"


Node = int | Throw | Operation


def normalise(text: str) -> str:
    """Undo what input methods and word processors do to digits, signs and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text.replace("≤", "<=")).translate(_SIGNS).split())


def number(digits: str) -> int:
    """Read digits, within the limit."""
    if len(digits.lstrip("+-0")) > len(str(limits.NUMBER)) or abs(int(digits)) > limits.NUMBER:
        raise OverLimit("limit.number", most=limits.NUMBER)
    return int(digits)


def compact(text: str) -> str:
    """Return an expression as it is read and shown."""
    return normalise(text).lower().replace(" ", "")


@lru_cache(maxsize=1024)
def parse(text: str, db: str = "0") -> Node:
    """Read an expression, or refuse it before any die is rolled. `db` is what the damage bonus stands for."""
    if len(text) > limits.TEXT:
        raise OverLimit("limit.text", most=limits.TEXT)
    tree = _Parser(text, db).whole()
    if count_dice(tree) > limits.DICE:
        raise OverLimit("limit.dice", most=limits.DICE)
    return tree


def is_expression(text: str) -> bool:
    """Whether the text is made only of the pieces of an expression. It may still be refused by `parse`."""
    return bool(text.strip()) and not _TOKEN.sub("", compact(text)) and any(map(_is_operand, _tokens(text)))


def throws(tree: Node) -> Iterator[Throw]:
    """Yield the dice, left to right."""
    if isinstance(tree, Throw):
        yield tree
    elif isinstance(tree, Operation):
        yield from throws(tree.left)
        yield from throws(tree.right)


def count_dice(tree: Node) -> int:
    return sum(throw.count for throw in throws(tree))


def roll(text: str, dice: Dice, *, db: str = "0", purpose: str = "") -> Rolled:
    """Roll an expression, left to right."""
    pools: list[Pool] = []

    def throw_one(throw: Throw) -> int:
        pools.append(pool := _throw(throw, dice))
        dropped = set(pool.dropped)
        return sum(face for position, face in enumerate(pool.faces) if position not in dropped)

    total = _evaluate(parse(text, db), throw_one)
    return Rolled(compact(text), total, tuple(pools), purpose, secret=purpose not in _OPEN_PURPOSES)


def bounds(text: str, db: str = "0") -> tuple[int, int]:
    """Return the least and the most that an expression can give, taking exploding dice as plain ones."""
    return _bounds(parse(text, db))


def calculate(sign: str, left: int, right: int) -> int:
    if sign == "/" and right == 0:
        raise InvalidRequest("dice.by_zero")
    if abs(result := OPERATORS[sign](left, right)) > limits.TOTAL:
        raise OverLimit("limit.total", most=limits.TOTAL)
    return result


def extremes(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    """Return the least and the most that arithmetic on two ranges can give."""
    # A quotient is greatest where the divisor is nearest zero, which may be inside its range.
    others = {*right, *(unit for unit in (-1, 1) if right[0] <= unit <= right[1])}
    corners = [calculate(sign, one, other) for one in left for other in others]
    return min(corners), max(corners)


def _evaluate(tree: Node, value_of: Callable[[Throw], int]) -> int:
    if isinstance(tree, Operation):
        return calculate(tree.sign, _evaluate(tree.left, value_of), _evaluate(tree.right, value_of))
    return tree if isinstance(tree, int) else value_of(tree)


def _bounds(tree: Node) -> tuple[int, int]:
    if isinstance(tree, Operation):
        return extremes(tree.sign, _bounds(tree.left), _bounds(tree.right))
    return (tree, tree) if isinstance(tree, int) else (tree.keep, tree.keep * tree.sides)


def _throw(throw: Throw, dice: Dice) -> Pool:
    faces = []
    for _ in range(throw.count):
        chain = [dice.roll(throw.sides)]
        while throw.explodes and chain[-1] == throw.sides and len(chain) <= EXPLOSIONS:
            chain.append(dice.roll(throw.sides))
        faces.append(sum(chain))
    best_first = sorted(range(throw.count), key=faces.__getitem__, reverse=not throw.lowest)
    return Pool(throw.sides, tuple(faces), tuple(sorted(best_first[throw.keep :])))


def _tokens(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(compact(text))]


def _is_operand(piece: str) -> bool:
    return piece not in "+-*x/()"


class _Parser:
    """Recursive descent over: sum = product {+ product}; product = atom {* atom}; atom = [-] (term | "(" sum ")")."""

    def __init__(self, text: str, db: str) -> None:
        self._refusal = InvalidRequest("dice.unreadable", text=text)
        # Spaces are dropped, so "1d6 2" has to be caught before it becomes a d62.
        if not is_expression(text) or re.search(r"[0-9] [0-9]", normalise(text)):
            raise self._refusal
        self._tokens = _tokens(text)[::-1]
        self._db = db

    def whole(self) -> Node:
        tree = self._sum(0)
        if self._tokens:
            raise self._refusal
        return tree

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else None

    def _sum(self, depth: int) -> Node:
        tree = self._product(depth)
        while sign := self._take("+", "-"):
            tree = Operation(sign, tree, self._product(depth))
        return tree

    def _product(self, depth: int) -> Node:
        tree = self._signed(depth)
        while sign := self._take("*", "x", "/"):
            tree = Operation(sign.replace("x", "*"), tree, self._signed(depth))
        return tree

    def _signed(self, depth: int) -> Node:
        negative = self._take("+", "-") == "-"
        return Operation("-", 0, self._atom(depth)) if negative else self._atom(depth)

    def _atom(self, depth: int) -> Node:
        if self._take("("):
            if depth >= limits.BRACKETS:
                raise OverLimit("limit.brackets", most=limits.BRACKETS)
            tree = self._sum(depth + 1)
            if not self._take(")"):
                raise self._refusal
            return tree
        if self._take("db"):
            return parse(self._db)
        match = _TOKEN.fullmatch(self._tokens.pop()) if self._tokens else None
        if match is None or not _is_operand(match[0]):
            raise self._refusal
        return _read_throw(match) if match["sides"] else number(match[0])


def _read_throw(match: re.Match[str]) -> Throw:
    count, sides = int(match["count"] or 1), int(match["sides"].replace("%", "100"))
    explodes = bool(match["explode"] or match["late"])
    if count > limits.DICE:
        raise OverLimit("limit.dice", most=limits.DICE)
    if not 1 <= sides <= limits.SIDES:
        raise OverLimit("limit.sides", most=limits.SIDES)
    if explodes and sides == 1:
        raise InvalidRequest("dice.explodes_for_ever")
    rule, some = match["rule"] or "", number(match["some"] or "1")
    if rule and some > count:
        raise InvalidRequest("dice.too_few", text=match[0])
    keep = some if rule.startswith("k") else count - some if rule else count
    return Throw(count, sides, keep, lowest=rule in ("kl", "dh"), explodes=explodes)
