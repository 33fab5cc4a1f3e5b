"""Gathering Stress, and the crisis in which it is rolled against Sanity."""

from collections.abc import Sequence
from dataclasses import replace

from ulthar_rules import notation
from ulthar_rules.games.hack import options, pool
from ulthar_rules.games.percentile import sanity
from ulthar_rules.games.percentile.options import TEMPORARY_THRESHOLD, indefinite_share
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Refusal, Rolled
from ulthar_rules.play import Play
from ulthar_rules.requests import Crisis, SanityCheck, SanityStatus, Stress
from ulthar_rules.states import Condition


def stress(system: System, play: Play, request: Stress) -> None:
    text = notation.normalise(request.amount).lower()
    if text == "show":
        _show(play)
    elif text == "clear":
        _keep(play, ())
    elif text.startswith("-"):
        _keep(play, pool.without(play.sheet.stress, pool.read_entries(text[1:])))
    elif "/" in text:
        check(system, play, SanityCheck(text))
    else:
        _gather(play, pool.read_entries(text))


def check(system: System, play: Play, request: SanityCheck) -> None:
    """Roll Sanity to see which side of a scenario's loss joins the pool."""
    on_success, on_failure = map(pool.read_entries, sanity.read_loss(request.loss))
    _gather(play, on_success if system.test(play, "Sanity").success else on_failure)


def pay_for_push(play: Play) -> None:
    entries = pool.read_entries(play.setting(options.PUSH_STRESS))
    if entries and play.held:
        _gather(play, entries)
    elif entries:
        play.tell("hack.stress.by_hand", added=pool.written(entries))


def crisis(play: Play, _: Crisis) -> None:
    held, entries = play.figure("Sanity"), play.sheet.stress
    if not entries:
        raise Refusal("hack.stress.no_crisis", name=play.sheet.name)
    rolls = [notation.roll(entry, play.dice) for entry in entries]
    total = sum(rolled.total for rolled in rolls)
    play.facts.append(
        Rolled(pool.written(entries), total, tuple(die for each in rolls for die in each.pools), "crisis")
    )
    play.sheet = replace(play.sheet, stress=())
    if play.setting(options.CRISIS) == "drain":
        lose(play, total)
    elif total > held:
        lose(play, total - held, breaks=True)
    else:
        play.tell("hack.stress.weathered")


def lose(play: Play, amount: int, *, breaks: bool = False) -> None:
    """Lose Sanity at one stroke. If it `breaks` the investigator, there is a bout however little is lost."""
    held = play.figure("Sanity")
    lost = -play.add("Sanity", -amount)
    if not amount:
        play.tell("percentile.sanity.no_loss")
    elif lost == held:
        play.cure(Condition.TEMPORARY_INSANITY, Condition.INDEFINITE_INSANITY)
        play.afflict(Condition.PERMANENT_INSANITY)
    elif lost >= indefinite_share(play, held):
        play.cure(Condition.TEMPORARY_INSANITY)
        play.afflict(Condition.INDEFINITE_INSANITY)
        sanity.draw_bout(play)
    elif breaks or lost >= play.setting(TEMPORARY_THRESHOLD):
        play.afflict(Condition.TEMPORARY_INSANITY)
        sanity.draw_bout(play)


def status(play: Play, _: SanityStatus) -> None:
    held = play.figure("Sanity")
    play.tell("percentile.sanity.status", sanity=held, most=sanity.ceiling(play.sheet))
    _show(play)
    if play.setting(options.CRISIS) == "drain":
        play.tell("hack.stress.drain", temporary=play.setting(TEMPORARY_THRESHOLD), share=indefinite_share(play, held))
    else:
        play.tell("hack.stress.contest", sanity=held)
    sanity.tell_insanities(play)


def _gather(play: Play, entries: Sequence[str]) -> None:
    if not entries:
        play.tell("hack.stress.none_added")
        return
    play.sheet = replace(play.sheet, stress=(*play.sheet.stress, *entries))
    low, high = pool.span(play.sheet.stress)
    play.tell(
        "hack.stress.added", added=pool.written(entries), pool=pool.written(play.sheet.stress), low=low, high=high
    )
    point = play.setting(options.BREAKING_POINT)
    if isinstance(point, int) and sum(map(pool.is_die, play.sheet.stress)) >= point:
        play.offer("hack.offer.crisis", Crisis())


def _keep(play: Play, entries: tuple[str, ...]) -> None:
    play.sheet = replace(play.sheet, stress=entries)
    _show(play)


def _show(play: Play) -> None:
    if play.sheet.stress:
        low, high = pool.span(play.sheet.stress)
        play.tell("hack.stress.pool", pool=pool.written(play.sheet.stress), low=low, high=high)
    else:
        play.tell("hack.stress.empty")
