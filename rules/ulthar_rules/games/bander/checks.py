"""The six grades, in either direction, and contests."""

from dataclasses import replace

from ulthar_rules import d100, settings
from ulthar_rules.games.bander import figures, marks
from ulthar_rules.games.coc7 import checks as coc7
from ulthar_rules.games.percentile import opposed, skills
from ulthar_rules.games.percentile.system import System, Trial
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Improve, Oppose

DIRECTION = settings.choice("direction", "high", "low")

_SUCCESSES = {"critical": "critical", "special": "special", "normal": "success"}
_FAILURES = {"normal": "failure", "special": "special_failure", "critical": "fumble"}
GRADES = (*_SUCCESSES.values(), *_FAILURES.values())


def kind_of(roll: int) -> str:
    """Return what a d100 is, whether or not it succeeds: doubles and 100 are critical, and other tens special."""
    return "critical" if roll == 100 or roll % 11 == 0 else "special" if roll % 10 == 0 else "normal"


def _rolls_high(play: Play, trial: Trial) -> bool:
    return trial.name not in play.ruleset.stats and play.setting(DIRECTION) == "high"


def _grade(play: Play, trial: Trial, roll: int) -> str:
    success = roll >= trial.skill if _rolls_high(play, trial) else roll <= trial.skill
    return (_SUCCESSES if success else _FAILURES)[kind_of(roll)]


def _allow(_play: Play, trial: Trial) -> Trial:
    if trial.edge or trial.difficulty != "regular":
        raise Refusal("bander.check.plain")
    return trial


class _TwoWays(System):
    """The shared roll, knowing which way it is read and that there is a third way to fail."""

    def judge(self, play: Play, trial: Trial, thrown: d100.D100 | None = None) -> Checked:
        check = super().judge(play, trial, thrown)
        return replace(check, success=check.grade in _SUCCESSES.values(), over=_rolls_high(play, trial))


SYSTEM = _TwoWays(
    grade=_grade,
    names=coc7.SYSTEM.names,
    untrained=skills.group_base,
    allow=_allow,
    mark=lambda play, check: check.success and marks.earn(play, check),
    losers_learn=True,
)


def winner(first: Checked, second: Checked) -> opposed.Winner:
    """Return who wins a contest: the better grade, then the higher roll, then the higher skill."""
    one, other = ((-GRADES.index(check.grade), check.roll, check.target) for check in (first, second))
    return "first" if one > other else "second" if other > one else None


def oppose(play: Play, request: Oppose) -> None:
    plays = opposed.sides(play)
    trials, checks = opposed.roll(SYSTEM, plays, request)
    won = winner(*checks)
    opposed.conclude(plays, checks, won)
    for side, trial, check in zip(plays, trials, checks, strict=True):
        SYSTEM.learn(side, trial, check)
    if won and all(trial.name == "POW" for trial in trials):
        at = int(won == "second")
        _earn_pow(plays[at], trials[at], checks[at], against=trials[1 - at].skill)
    marks.gather_offers(play)


def _earn_pow(play: Play, trial: Trial, check: Checked, against: int) -> None:
    """Give the winner of a POW contest a check, if the loser's POW was no higher."""
    earned = trial.own and against <= play.figure("POW") * figures.SCALE and marks.earn(play, check)
    if earned and not play.blind:
        play.offer("bander.offer.pow", Improve(method="pow"))
