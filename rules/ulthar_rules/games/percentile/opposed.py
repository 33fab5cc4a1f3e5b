"""Opposed rolls: the better level wins, then the higher skill."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from ulthar_rules.games.percentile import luck, skills
from ulthar_rules.games.percentile.options import OPPOSED_TIE
from ulthar_rules.games.percentile.system import System, Trial, whole_skill
from ulthar_rules.outcome import Checked, Won
from ulthar_rules.play import Play
from ulthar_rules.requests import Oppose, SpendLuck
from ulthar_rules.ruleset import Actions, action, actions
from ulthar_rules.states import Recipient

Winner = Literal["first", "second"] | None
SIDES: tuple[Recipient, Recipient] = (Recipient.ACTOR, Recipient.TARGET)


@dataclass(frozen=True)
class BuyContest(SpendLuck, stored_as="BuyContest"):
    """Take Luck off one side's roll. `marked` says which of the two rolls earned a new mark."""

    side: int
    checks: tuple[Checked, ...]
    marked: tuple[bool, ...]


def opposed_actions(system: System) -> Actions:
    return actions(action(Oppose, partial(_oppose, system)), action(BuyContest, partial(_buy, system)))


def sides(play: Play) -> tuple[Play, Play]:
    """Return both sides' plays. A second side that is only a number becomes a target with no sheet."""
    play.target = play.target or replace(play, held=None, facts=[], offers=[])
    return play, play.target


def roll(system: System, plays: tuple[Play, Play], request: Oppose) -> tuple[tuple[Trial, ...], tuple[Checked, ...]]:
    """Look up what each side rolls, and only then roll both. Nothing is told."""
    trials = (
        skills.single(system, plays[0], request.first, lambda meant: replace(request, first=meant)),
        skills.single(system, plays[1], request.second, lambda meant: replace(request, second=meant)),
    )
    return trials, tuple(system.judge(side, trial) for side, trial in zip(plays, trials, strict=True))


def conclude(plays: tuple[Play, Play], checks: tuple[Checked, ...], winner: Winner) -> None:
    """Tell each check on its own side, so that it stays as secret as that side is."""
    plays[0].facts += [checks[0], Won(winner)]
    plays[1].facts.append(checks[1])


def take_back_marks(
    system: System, plays: Sequence[Play], checks: Sequence[Checked], marked: Sequence[bool], buyer: int, *, won: bool
) -> None:
    """Erase the new mark of the side that spent Luck and, if that has `won`, of the other side too."""
    for side, check in enumerate(checks):
        if marked[side] and (side == buyer or won):
            system.unlearn(plays[side], check.name)


def _oppose(system: System, play: Play, request: Oppose) -> None:
    plays = sides(play)
    trials, checks = roll(system, plays, request)
    winner = _winner(play, checks)
    conclude(plays, checks, winner)
    lost = winner == "second", winner == "first"
    marked = tuple(system.learn(plays[side], trials[side], checks[side], lost=lost[side]) for side in (0, 1))
    _offer_luck(system, play, checks, marked)


def _winner(play: Play, checks: tuple[Checked, ...]) -> Winner:
    if not any(check.success for check in checks):
        return None
    first, second = (-play.ruleset.grades.index(check.grade) for check in checks)
    if first == second:
        by_roll = play.setting(OPPOSED_TIE) == "roll"
        first, second = (check.roll if by_roll else whole_skill(check) for check in checks)
    return "first" if first > second else "second" if second > first else None


def bought(system: System, checks: tuple[Checked, ...], side: int, points: int) -> tuple[Checked, ...]:
    """Return both sides' checks, with Luck taken off one."""
    return tuple(luck.lowered(system, check, points) if at == side else check for at, check in enumerate(checks))


def _effect(system: System, play: Play, checks: tuple[Checked, ...], side: int, points: int) -> Winner:
    return _winner(play, bought(system, checks, side, points))


def _offer_luck(system: System, play: Play, checks: tuple[Checked, ...], marked: tuple[bool, ...]) -> None:
    for side, to in enumerate(SIDES):
        request = partial(BuyContest, side=side, checks=checks, marked=marked)
        luck.offer(system, play, [checks[side]], partial(_effect, system, play, checks, side), request, to)


def _buy(system: System, play: Play, request: BuyContest) -> None:
    plays, side = sides(play), request.side
    checks = bought(system, request.checks, side, request.points)
    winner = _winner(play, checks)
    conclude(plays, checks, winner)
    luck.pay(plays[side], request.checks[side], request.points, partial(_effect, system, play, request.checks, side))
    take_back_marks(system, plays, checks, request.marked, side, won=winner == ("first", "second")[side])
    _offer_luck(system, play, checks, request.marked)
