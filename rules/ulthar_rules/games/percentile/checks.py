"""A check, and what may follow it: a push, or Luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ulthar_rules.games.percentile import luck, skills
from ulthar_rules.games.percentile.system import System, Trial
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check, Push, RecoverLuck, RollLuck, SpendLuck
from ulthar_rules.ruleset import Actions, action, actions


@dataclass(frozen=True)
class PushCheck(Push, stored_as="PushCheck"):
    """Roll these again, for the `count`th time."""

    trials: tuple[Trial, ...]
    count: int = 1


@dataclass(frozen=True)
class BuyCheck(SpendLuck, stored_as="BuyCheck"):
    """Take Luck off the roll that these checks share. `marked` names the skills that it newly marked."""

    checks: tuple[Checked, ...]
    marked: tuple[str, ...] = ()


def check_actions(system: System) -> Actions:
    return actions(
        action(Check, partial(_check, system)),
        action(PushCheck, partial(_push, system)),
        action(BuyCheck, partial(_buy, system)),
        action(RollLuck, lambda play, _: _roll(system, play, skills.trials(system, play, Check(("Luck",))))),
        action(RecoverLuck, luck.recover),
    )


def _check(system: System, play: Play, request: Check) -> None:
    _roll(system, play, skills.trials(system, play, request, lambda meant: meant))


def _roll(system: System, play: Play, trials: Sequence[Trial], pushes: int = 0) -> None:
    """Read one roll against each trial."""
    thrown = system.throw(play.dice, trials[0].edge)
    checks = tuple(system.judge(play, trial, thrown) for trial in trials)
    if pushes:
        checks = tuple(replace(check, pushed=True) for check in checks)
    play.facts += checks
    marked = tuple(check.name for trial, check in zip(trials, checks, strict=True) if system.learn(play, trial, check))
    failed = not all(check.success for check in checks)
    if failed and pushes:
        play.tell("percentile.push.failed")
    if failed and all(check.grade != "fumble" for check in checks) and _may_push(system, play, trials, pushes + 1):
        play.offer("offer.push", PushCheck(tuple(trials), pushes + 1), slot=luck.SLOT)
    luck.offer(system, play, checks, partial(_grades, system, checks), partial(BuyCheck, checks=checks, marked=marked))


def _may_push(system: System, play: Play, trials: Sequence[Trial], count: int) -> bool:
    if play.held and play.held.npc:
        return False
    return all(trial.name not in ("Luck", "Sanity") and count <= system.pushes(play, trial.name) for trial in trials)


def _push(system: System, play: Play, request: PushCheck) -> None:
    if not _may_push(system, play, request.trials, request.count):
        raise Refusal("percentile.push.no_more")
    _roll(system, play, request.trials, request.count)
    system.pay_for_push(play)


def _grades(system: System, checks: Sequence[Checked], points: int) -> tuple[str, ...]:
    return tuple(luck.grade_for(system, check, points) for check in checks)


def _buy(system: System, play: Play, request: BuyCheck) -> None:
    play.facts += [luck.lowered(system, check, request.points) for check in request.checks]
    luck.pay(play, request.checks[0], request.points, partial(_grades, system, request.checks))
    for skill in request.marked:
        system.unlearn(play, skill)
