"""Sanity checks as the 7th edition has them: the loss, the day's total, the INT roll and the three insanities."""

from collections.abc import Callable, Mapping
from functools import partial

from ulthar_rules import limits, names, notation
from ulthar_rules.games.percentile import options, sanity
from ulthar_rules.games.percentile.ledger import Ledger
from ulthar_rules.games.percentile.sanity import INDEFINITE, PERMANENT, TEMPORARY
from ulthar_rules.games.percentile.skills import MYTHOS
from ulthar_rules.games.percentile.system import System, rating
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Crisis, SanityCheck, SanityStatus, Stress, Use
from ulthar_rules.ruleset import Actions, action, actions

SETTINGS = (
    options.TEMPORARY_THRESHOLD,
    options.INDEFINITE_THRESHOLD,
    options.INDEFINITE_FRACTION,
    options.INT_CHECK,
    options.INSTITUTION_GAIN,
)


def sanity_actions(system: System) -> Actions:
    return actions(
        sanity.care_actions(system, partial(lose, system)),
        action(SanityCheck, partial(_check, system)),
        action(Stress, partial(_stress, system)),
        action(Crisis, lambda play, _: _bout(play)),
        action(SanityStatus, lambda play, _: _status(play)),
    )


def sanity_moves() -> Mapping[str, Callable[[Play], None]]:
    return {"bout": _bout, "summary bout": partial(_bout, summary=True), "mythos": _glimpse_mythos}


def lose(system: System, play: Play, amount: int) -> None:
    """Lose Sanity at one stroke, with all that follows."""
    sanity.open_day(play)
    lost = -play.add("Sanity", -amount)
    if not lost:
        play.tell("percentile.sanity.no_loss")
        return
    play.remember(Ledger.SANITY_LOST_TODAY, play.sheet.count(Ledger.SANITY_LOST_TODAY) + lost)
    if play.figure("Sanity") == 0:
        play.cure(TEMPORARY, INDEFINITE)
        play.afflict(PERMANENT)
    elif not play.has(INDEFINITE) and (_margin(play) <= 0 or lost >= play.setting(options.INDEFINITE_THRESHOLD)):
        play.cure(TEMPORARY)
        play.afflict(INDEFINITE)
        _go_mad(play)
    elif play.has(TEMPORARY, INDEFINITE):
        _bout(play)
    elif lost >= play.setting(options.TEMPORARY_THRESHOLD) and _understands(system, play):
        play.afflict(TEMPORARY)
        play.roll("1d10", "hours_insane")
        _go_mad(play)


def _margin(play: Play) -> int:
    """Return how much more Sanity, lost today, brings indefinite insanity."""
    return options.indefinite_share(
        play, play.sheet.count(Ledger.SANITY_AT_DAWN, play.figure("Sanity"))
    ) - play.sheet.count(Ledger.SANITY_LOST_TODAY)


def _understands(system: System, play: Play) -> bool:
    if "INT" not in play.sheet.stats:
        play.tell("percentile.sanity.no_int")
        return False
    insane = system.test(play, "INT", incidental=True).success == (play.setting(options.INT_CHECK) == "pass")
    if not insane:
        play.tell("percentile.sanity.holds")
    return insane


def _go_mad(play: Play) -> None:
    _bout(play)
    play.offer("percentile.offer.mythos", Use("mythos"))


def _bout(play: Play, *, summary: bool = False) -> None:
    play.roll("1d10", "bout_hours" if summary else "bout_rounds")
    sanity.draw_bout(play, summary=summary)


def _glimpse_mythos(play: Play) -> None:
    """Learn from an insanity that the Mythos caused."""
    play.set(MYTHOS, rating(play, MYTHOS) + (1 if play.sheet.count(Ledger.MYTHOS_GLIMPSED) else 5))
    play.remember(Ledger.MYTHOS_GLIMPSED, 1)
    sanity.follow_mythos(play)


def _check(system: System, play: Play, request: SanityCheck) -> None:
    costs = sanity.read_loss(request.loss)
    worst = [max(0, notation.bounds(cost)[1]) for cost in costs]
    check = system.test(play, "Sanity")
    loss = worst[1] if check.grade == "fumble" else max(0, play.roll(costs[not check.success], "sanity_loss"))
    if request.source.strip():
        loss = _cap(play, names.clean(request.source), loss, max(worst))
    lose(system, play, loss)


def _cap(play: Play, source: str, loss: int, most: int) -> int:
    key = Ledger.SOURCE + names.fold(source)
    so_far = play.sheet.count(key)
    if loss > (left := max(0, most - so_far)):
        play.tell("percentile.sanity.capped", source=source, most=most)
        loss = left
    play.remember(key, so_far + loss)
    for oldest in [each for each in play.sheet.ledger if each.startswith(Ledger.SOURCE)][: -limits.LIST]:
        play.remember(oldest, None)
    return loss


def _stress(system: System, play: Play, request: Stress) -> None:
    text = notation.compact(request.amount)
    if text == "show":
        _status(play)
    elif text == "clear" or text.startswith("-"):
        raise Refusal("percentile.sanity.no_pool")
    else:
        _check(system, play, SanityCheck(request.amount))


def _status(play: Play) -> None:
    play.tell("percentile.sanity.status", sanity=play.figure("Sanity"), most=sanity.ceiling(play.sheet))
    if play.has(INDEFINITE):
        play.tell("percentile.sanity.past_thresholds", lost=play.sheet.count(Ledger.SANITY_LOST_TODAY))
    elif not play.has(PERMANENT):
        play.tell(
            "percentile.sanity.thresholds",
            lost=play.sheet.count(Ledger.SANITY_LOST_TODAY),
            margin=max(1, _margin(play)),
            temporary=play.setting(options.TEMPORARY_THRESHOLD),
            indefinite=play.setting(options.INDEFINITE_THRESHOLD),
        )
    sanity.tell_states(play)
