"""Reaching 0 HP, holding on from round to round, and death."""

from ulthar_rules.games.percentile.ledger import Ledger
from ulthar_rules.games.percentile.options import DYING, DyingRule
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Use
from ulthar_rules.states import Condition

MOVE = "dying"
"""The name of the move that holds on for another round."""


def endures(system: System, play: Play, *, if_unknown: bool) -> bool:
    """Roll CON. A sheet without it should not stop a blow from landing, so then the answer is `if_unknown`."""
    if system.constitution not in play.sheet.stats:
        play.tell("percentile.wound.no_roll", figure=system.constitution)
        return if_unknown
    return system.test(play, system.constitution, incidental=True).success


def fall(system: System, play: Play, *, mortal: bool) -> None:
    """Drop at 0 HP. By the book only a `mortal` wound leaves someone dying."""
    play.afflict(Condition.UNCONSCIOUS)
    if play.has(Condition.DYING):
        return
    if play.setting(DYING) == DyingRule.ALWAYS:
        _stabilise_or_start_countdown(system, play)
    elif mortal:
        play.afflict(Condition.DYING)


def die(play: Play) -> None:
    play.cure(Condition.DYING, Condition.UNCONSCIOUS)
    play.afflict(Condition.DEAD)
    stop_countdown(play)


def stop_countdown(play: Play) -> None:
    """Forget the rounds left to someone who is no longer dying."""
    if not play.has(Condition.DYING):
        play.remember(Ledger.ROUNDS_LEFT, None)


def offer_to_hold_on(play: Play) -> None:
    """Outside a tracked fight nothing else will ask for the roll. Of several hits, the last decides."""
    play.offers[:] = [offer for offer in play.offers if offer.request != Use(MOVE)]
    if play.has(Condition.DYING) and not play.sheet.count(Ledger.IN_FIGHT):
        play.offer("percentile.offer.dying", Use(MOVE))


def hold_on(system: System, play: Play) -> None:
    """Live through another round, or die: by the countdown if there is one, and otherwise by a CON roll."""
    if not play.has(Condition.DYING):
        raise Refusal("percentile.wound.not_dying", name=play.sheet.name)
    if play.sheet.count(Ledger.ROUNDS_LEFT):
        _count_down(play)
    elif system.test(play, system.constitution).success:
        play.tell("percentile.wound.holds_on")
    else:
        die(play)
    offer_to_hold_on(play)


def begin_round(play: Play) -> None:
    """In a tracked fight a countdown runs by itself, and a roll is asked for."""
    if not play.has(Condition.DYING):
        return
    if play.sheet.count(Ledger.ROUNDS_LEFT):
        _count_down(play)
    else:
        play.tell("percentile.wound.dying")
        play.offer("percentile.offer.dying", Use(MOVE))


def _stabilise_or_start_countdown(system: System, play: Play) -> None:
    if endures(system, play, if_unknown=False):
        play.tell("percentile.wound.stable")
        return
    play.afflict(Condition.DYING)
    play.remember(Ledger.ROUNDS_LEFT, play.roll("1d10", "rounds_to_live"))


def _count_down(play: Play) -> None:
    rounds = play.sheet.count(Ledger.ROUNDS_LEFT) - 1
    play.remember(Ledger.ROUNDS_LEFT, rounds)
    if rounds:
        play.tell_secret("percentile.wound.rounds_left", rounds=rounds)
    else:
        die(play)
