"""Getting better: by the month's checks, or by hours of training and research."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ulthar_rules import settings
from ulthar_rules.games.bander import figures, marks
from ulthar_rules.games.bander.checks import DIRECTION, SYSTEM, kind_of
from ulthar_rules.games.bander.creation import FIGURES
from ulthar_rules.games.bander.ledger import Ledger
from ulthar_rules.games.percentile import skills
from ulthar_rules.games.percentile.characteristics import EIGHT
from ulthar_rules.games.percentile.system import percentile
from ulthar_rules.outcome import Offer, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Check, Improve, Request
from ulthar_rules.states import Recipient

IMPROVEMENT_DAYS = settings.whole("improvement_days", default=30, least=0, most=365, ours=True)

METHODS = ("experience", "training", "research", "pow", "characteristic")

_SKILL_GAINS = {"normal": "1d12-2", "special": "1d10", "critical": "1d8+2"}
_CHARACTERISTIC_GAINS = {"normal": "1d3-1", "special": "1d3", "critical": "1d3+1"}
_HOURS_A_POINT = 25
_ALWAYS_WORKS = 101


@dataclass(frozen=True)
class Waive(Request, stored_as="Waive"):
    """The keeper lets these checks be used before their month is up; with none named, all of them."""

    skills: tuple[str, ...] = ()


def improve(play: Play, request: Improve) -> None:
    method = _method(play, request)
    named = list(dict.fromkeys(proper(play, typed) for typed in request.skills))
    if method in ("training", "research", "characteristic"):
        _study(play, named, method)
    elif method == "pow":
        _require(named, [name == "POW" for name in named], method)
        _use_checks(play, ["POW"])
    else:
        barred = {*marks.NEVER, *play.ruleset.stats} - (set() if method else {"POW"})
        _require(named, [name not in barred for name in named], "experience")
        _use_checks(play, named or [name for name in play.marks() if name not in barred])


def waive(play: Play, request: Waive) -> None:
    marks.keeper_only(play)
    chosen = request.skills or [name for name in play.marks() if name not in marks.NEVER]
    play.tell("bander.improve.waived")
    for name in chosen:
        play.remember(Ledger.LAST_TRIED + name, None)
    _use_checks(play, chosen)


def proper(play: Play, typed: str) -> str:
    """Return the skill or characteristic that was meant."""
    return skills.single(SYSTEM, play, Check((typed,))).name


def _method(play: Play, request: Improve) -> str:
    if not request.method.strip():
        return ""
    method = play.ruleset.find(request.method, METHODS, lambda meant: Improve(request.skills, meant))
    if method is None:
        raise Refusal("bander.improve.method", text=request.method, methods=METHODS)
    return method


def _require(named: Sequence[str], fit: Sequence[bool], method: str) -> None:
    if unfit := tuple(name for name, fits in zip(named, fit, strict=True) if not fits):
        raise Refusal("bander.improve.unfit", names=unfit, method=method)


def _use_checks(play: Play, chosen: Sequence[str]) -> None:
    """Use the checks whose month is up, and say when the others' will be."""
    if "POW" in chosen and "POW" not in play.marks():
        raise Refusal("bander.improve.no_pow", name=play.sheet.name)
    if not chosen:
        raise Refusal("bander.improve.nothing", name=play.sheet.name)
    waiting = {name: day for name in chosen if (day := _next_try(play, name))}
    offers = [Offer.of("bander.offer.waive", Waive(tuple(waiting)), to=Recipient.KEEPER)] if waiting else []
    if len(waiting) == len(chosen):
        soonest = min(waiting, key=waiting.__getitem__)
        raise Refusal("bander.improve.too_soon", offers=offers, skill=soonest, date=waiting[soonest].isoformat())
    play.offers += offers
    for name in chosen:
        if name in waiting:
            play.tell("bander.improve.waits", skill=name, date=waiting[name].isoformat())
        else:
            _use_check(play, name)


def _next_try(play: Play, name: str) -> date | None:
    """Return the day that a check must wait for, if it must. With no clock nothing waits."""
    last = play.sheet.count(Ledger.LAST_TRIED + name)
    if play.today is None or not 0 < last <= play.today.toordinal() + 1:  # a day ahead is only another time zone
        return None
    due = date.fromordinal(last) + timedelta(days=play.setting(IMPROVEMENT_DAYS))
    return due if play.today < due else None


def _use_check(play: Play, name: str) -> None:
    kind = marks.best(play.marks().get(name, ()))
    play.unmark(name)
    play.remember(Ledger.LAST_TRIED + name, play.today.toordinal() if play.today else None)
    play.tell("bander.improve.check", skill=name, kind=kind)
    if name == "POW" or any(_try(play, name) for _ in range(marks.KINDS.index(kind) + 1)):
        _gain(play, name, kind)
    else:
        play.tell("edit.unchanged", figure=name, value=skills.figure(SYSTEM, play, name))


def _try(play: Play, name: str) -> bool:
    skill, modifier = skills.figure(SYSTEM, play, name), figures.modifier_of(name)
    total = percentile(play, "try") + (bonus := play.sheet.stats.get(modifier, 0))
    if bonus:
        play.tell("bander.improve.modifier", modifier=modifier, bonus=bonus, total=total)
    return total >= _ALWAYS_WORKS or (total < skill if play.setting(DIRECTION) == "high" else total > skill)


def _study(play: Play, named: Sequence[str], method: str) -> None:
    if not named:
        raise Refusal("bander.improve.name_one")
    barred = (*marks.NEVER, *play.ruleset.stats)
    _require(named, [name in EIGHT or (method != "characteristic" and name not in barred) for name in named], method)
    for name in named:
        if name in EIGHT and play.figure(name) >= figures.HIGHEST:
            raise Refusal("bander.improve.peak", figure=name, most=figures.HIGHEST)
        hours = _HOURS_A_POINT * play.figure(name) if name in EIGHT else skills.figure(SYSTEM, play, name)
        kind = kind_of(percentile(play, "kind"))
        play.tell("bander.improve.hours", figure=name, hours=max(1, hours), kind=kind)
        _gain(play, name, kind)


def _gain(play: Play, name: str, kind: str) -> None:
    if name in EIGHT:
        before = play.figure(name)
        after = min(before + play.roll(_CHARACTERISTIC_GAINS[kind], "improvement"), figures.HIGHEST)
    else:
        before = skills.figure(SYSTEM, play, name)
        after = before + play.roll(_SKILL_GAINS[kind], "improvement")
    if after > before:
        play.set(name, before, quietly=True)  # so that an unlisted speciality shows where it rose from
        FIGURES.correct(play, name, after)
    else:
        play.tell("edit.unchanged", figure=name, value=before)
