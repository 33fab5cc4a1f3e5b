"""Dice expressions: text to a syntax tree, and the tree to a total."""

import operator
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product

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
    r"""
      (?P<count> [0-9]* ) d (?P<sides> [0-9]+ | % )         # 2d6, d%
      !?                                                    # 3d6!
      (?: (?P<rule> k[hl]? | d[hl] ) (?P<some> [0-9]* ) )?  # 4d6kh3, 4d6dl
      !?                                                    # 4d6kh3!
    | [0-9]+
    | db                                                    # the damage bonus
    | [-+*x/()]
    """,
    re.VERBOSE,
)
_PUNCTUATION = frozenset("+-*x/()")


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
    plain = unicodedata.normalize("NFKC", text.replace("≤", "<="))
    return " ".join(plain.translate(_SIGNS).split())


def number(digits: str) -> int:
    """Read digits, within the limit."""
    too_long = len(digits.lstrip("+-0")) > len(str(limits.NUMBER))  # asked first, as `int` is slow on a long one
    if too_long or abs(int(digits)) > limits.NUMBER:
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
    left_over = _TOKEN.sub("", compact(text))
    if left_over:
        return False
    return not _PUNCTUATION.issuperset(_tokens(text))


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
        pool = _throw(throw, dice)
        pools.append(pool)
        dropped = set(pool.dropped)
        return sum(face for position, face in enumerate(pool.faces) if position not in dropped)

    total = _evaluate(parse(text, db), throw_one)
    secret = purpose not in _OPEN_PURPOSES
    return Rolled(compact(text), total, tuple(pools), purpose, secret=secret)


def bounds(text: str, db: str = "0") -> tuple[int, int]:
    """Return the least and the most that an expression can give, taking exploding dice as plain ones."""
    return _bounds(parse(text, db))


def calculate(sign: str, left: int, right: int) -> int:
    if sign == "/" and right == 0:
        raise InvalidRequest("dice.by_zero")
    result = OPERATORS[sign](left, right)
    if abs(result) > limits.TOTAL:
        raise OverLimit("limit.total", most=limits.TOTAL)
    return result


def extremes(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    """Return the least and the most that arithmetic on two ranges can give."""
    # A quotient is greatest where the divisor is nearest zero, which may be inside its range.
    least, most = right
    nearest_zero = [unit for unit in (-1, 1) if least <= unit <= most]
    corners = [calculate(sign, one, other) for one, other in product(left, {*right, *nearest_zero})]
    return min(corners), max(corners)


def _evaluate(tree: Node, value_of: Callable[[Throw], int]) -> int:
    if isinstance(tree, Operation):
        left = _evaluate(tree.left, value_of)
        right = _evaluate(tree.right, value_of)
        return calculate(tree.sign, left, right)
    if isinstance(tree, Throw):
        return value_of(tree)
    return tree


def _bounds(tree: Node) -> tuple[int, int]:
    if isinstance(tree, Operation):
        return extremes(tree.sign, _bounds(tree.left), _bounds(tree.right))
    if isinstance(tree, Throw):
        return tree.keep, tree.keep * tree.sides
    return tree, tree


def _throw(throw: Throw, dice: Dice) -> Pool:
    roll_one = partial(_roll_exploding, dice) if throw.explodes else dice.roll
    faces = tuple(roll_one(throw.sides) for _ in range(throw.count))
    best_first = sorted(range(throw.count), key=faces.__getitem__, reverse=not throw.lowest)
    dropped = sorted(best_first[throw.keep :])
    return Pool(throw.sides, faces, tuple(dropped))


def _roll_exploding(dice: Dice, sides: int) -> int:
    """Roll a die, and add another for as long as the last shows its highest face."""
    faces = [dice.roll(sides)]
    while faces[-1] == sides and len(faces) <= EXPLOSIONS:
        faces.append(dice.roll(sides))
    return sum(faces)


def _tokens(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(compact(text))]


class _Parser:
    """Recursive descent over: sum = product {+ product}; product = atom {* atom}; atom = [-] (term | "(" sum ")")."""

    def __init__(self, text: str, db: str) -> None:
        self._refusal = InvalidRequest("dice.unreadable", text=text)
        # Spaces are dropped, so "1d6 2" has to be caught before it becomes a d62.
        if not is_expression(text) or re.search(r"[0-9] [0-9]", normalise(text)):
            raise self._refusal
        self._tokens = deque(_tokens(text))
        self._db = db

    def whole(self) -> Node:
        tree = self._sum(0)
        if self._tokens:
            raise self._refusal
        return tree

    def _take(self, *wanted: str) -> str | None:
        """Take the next token, if it is one of these."""
        if self._tokens and self._tokens[0] in wanted:
            return self._tokens.popleft()
        return None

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
        sign = self._take("+", "-")
        atom = self._atom(depth)
        if sign == "-":
            return Operation("-", 0, atom)
        return atom

    def _atom(self, depth: int) -> Node:
        if self._take("("):
            return self._bracketed(depth + 1)
        if self._take("db"):
            return parse(self._db)
        if not self._tokens:
            raise self._refusal
        term = _TOKEN.fullmatch(self._tokens.popleft())
        if term is None or term[0] in _PUNCTUATION:
            raise self._refusal
        if term["sides"]:
            return _read_throw(term)
        return number(term[0])

    def _bracketed(self, depth: int) -> Node:
        if depth > limits.BRACKETS:
            raise OverLimit("limit.brackets", most=limits.BRACKETS)
        tree = self._sum(depth)
        if not self._take(")"):
            raise self._refusal
        return tree


def _read_throw(term: re.Match[str]) -> Throw:
    count = int(term["count"] or 1)
    sides = int(term["sides"].replace("%", "100"))
    explodes = "!" in term[0]
    if count > limits.DICE:
        raise OverLimit("limit.dice", most=limits.DICE)
    if not 1 <= sides <= limits.SIDES:
        raise OverLimit("limit.sides", most=limits.SIDES)
    if explodes and sides == 1:
        raise InvalidRequest("dice.explodes_for_ever")
    lowest = term["rule"] in ("kl", "dh")  # to drop the highest is to keep the lowest
    return Throw(count, sides, _number_kept(term, count), lowest, explodes)


def _number_kept(term: re.Match[str], count: int) -> int:
    if not term["rule"]:
        return count
    some = number(term["some"] or "1")
    if some > count:
        raise InvalidRequest("dice.too_few", text=term[0])
    if term["rule"].startswith("k"):
        return some
    return count - some
