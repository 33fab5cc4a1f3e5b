"""Exact chances, by running rule code once for every way its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ulthar_rules.dice import Dice
from ulthar_rules.outcome import Refusal

P = ParamSpec("P")
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_MOST_RUNS = 120_000


class _Path:
    """Dice that follow a path through the tree of all falls, and take the first branch wherever it ends."""

    def __init__(self, path: list[int], most: int) -> None:
        self.path = path  # the branch to take at each fork
        self.widths: list[int] = []  # how many branches each fork so far had
        self._runs = 1
        self._most = most
        # Kept apart, because reducing a fraction at every die would be most of the work.
        self._ways = self._out_of = 1

    @property
    def chance(self) -> Fraction:
        return Fraction(self._ways, self._out_of)

    def roll(self, sides: int) -> int:
        return self.choose(_faces(sides))

    def choose(self, branches: Sequence[tuple[T, Fraction]]) -> T:
        # A tree has no more leaves than the greatest product of widths along a path, and a wide one shows at once.
        self._runs *= len(branches)
        if self._runs > self._most:
            raise Refusal("odds.too_large")
        depth = len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        value, chance = branches[self.path[depth]]
        self.widths.append(len(branches))
        self._ways *= chance.numerator
        self._out_of *= chance.denominator
        return value


def every_fall(run: Callable[[Dice], T], most: int = _MOST_RUNS) -> Iterator[tuple[T, Fraction]]:
    """Yield what `run` returns for each way that its dice can fall, with its chance. Refuse over `most` ways."""
    path: list[int] = []
    while True:
        dice = _Path(path, most)
        yield run(dice), dice.chance
        # Go back to the last fork that has a branch left, and take that.
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


def one_draw(draw: Callable[Concatenate[Dice, P], H]) -> Callable[Concatenate[Dice, P], H]:
    """Mark a function that turns several dice into one result, such as a d100 with bonus dice.

    `every_fall` then works out its distribution once, and branches on its distinct results instead of on each die.
    """

    @cache
    def results(*args: Any, **kwargs: Any) -> list[tuple[H, Fraction]]:  # noqa: ANN401
        chances: dict[H, Fraction] = defaultdict(Fraction)
        for result, chance in every_fall(lambda dice: draw(dice, *args, **kwargs)):
            chances[result] += chance
        return list(chances.items())

    @wraps(draw)
    def drawn(dice: Dice, /, *args: P.args, **kwargs: P.kwargs) -> H:
        if isinstance(dice, _Path):
            return dice.choose(results(*cast("Any", args), **cast("Any", kwargs)))
        return draw(dice, *args, **kwargs)

    return drawn


@cache
def _faces(sides: int) -> list[tuple[int, Fraction]]:
    return [(face, Fraction(1, sides)) for face in range(1, sides + 1)]
