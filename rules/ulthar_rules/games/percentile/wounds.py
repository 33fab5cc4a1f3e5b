"""Harm, dying, healing and rest."""

from collections.abc import Callable, Mapping
from functools import partial

from ulthar_rules import names, notation
from ulthar_rules.games.common import editing
from ulthar_rules.games.percentile.ledger import Ledger
from ulthar_rules.games.percentile.options import DYING, is_pulp
from ulthar_rules.games.percentile.system import System
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Afflict, Damage, Fight, Heal, Rest, Use
from ulthar_rules.ruleset import Actions, action, actions

CONDITIONS = ("major_wound", "unconscious", "dying", "dead")
TREATMENTS: Mapping[str, str] = {"First Aid": "1", "Medicine": "1d3"}

_WEEK = 7


def wound_actions(system: System, new_day: Callable[[Play], None]) -> Actions:
    """Return the actions of the body. `new_day` is what a rest does for the mind."""
    return actions(
        action(Damage, lambda play, request: move_hp(system, play, -editing.amount(play, request.amount, "damage"))),
        action(Heal, _treat),
        action(Rest, partial(_rest, new_day)),
        action(Fight, _fight),
    )


def wound_moves(system: System) -> Mapping[str, Callable[[Play], None]]:
    return {"dying": partial(_hold_on, system), "recovery": partial(_recover, system)}


def move_hp(system: System, play: Play, amount: int) -> None:
    """Heal, or below zero wound, the acting sheet."""
    if amount > 0:
        heal(play, amount)
    else:
        wound(system, play, -amount)


def wound(system: System, play: Play, damage: int) -> None:
    """Take one hit that has got past any armour."""
    _suffer(system, play, damage)
    _offer_dying_roll(play)


def _suffer(system: System, play: Play, damage: int) -> None:
    most = _max_hp(play)
    if damage <= 0 or play.has("dead"):
        play.tell("percentile.wound.none")
        return
    if not play.add("HP", -damage):
        play.tell("edit.unchanged", figure="HP", value=play.figure("HP"))
    if damage > most:
        _die(play)
        return
    heavy, pulp = damage >= most // 2, is_pulp(play)
    if heavy and not pulp:
        play.afflict("major_wound")
        play.remember(Ledger.DAYS_WOUNDED, None)
    if play.figure("HP") == 0:
        _fall(system, play, mortal=heavy if pulp else play.has("major_wound"))
    elif heavy and not pulp and not play.has("unconscious") and not _endures(system, play):
        play.afflict("unconscious")


def heal(play: Play, amount: int) -> None:
    """Give back HP. Any at all wakes and stabilises, and half the maximum closes a major wound."""
    if play.has("dead"):
        raise Refusal("wound.dead", name=play.sheet.name)
    most = _max_hp(play)
    if not play.add("HP", amount):
        play.tell("edit.unchanged", figure="HP", value=play.figure("HP"))
    if amount > 0:
        play.cure("dying", "unconscious")
        stop_countdown(play)
        if play.figure("HP") >= most // 2:
            play.cure("major_wound")


def afflict(play: Play, request: Afflict) -> None:
    """Add a condition as in any game. Dying and death have the consequences of any other route."""
    editing.afflict(play, request)
    if play.sheet.conditions[-1] == "dead":
        _die(play)
    elif play.sheet.conditions[-1] == "dying":
        play.afflict("unconscious")
        _offer_dying_roll(play)


def is_helpless(play: Play) -> bool:
    return play.has("unconscious", "dead")


def stop_countdown(play: Play) -> None:
    """Forget the rounds left to someone who is no longer dying."""
    if not play.has("dying"):
        play.remember(Ledger.ROUNDS_LEFT, None)


def _max_hp(play: Play) -> int:
    if "Max HP" not in play.sheet.stats:
        play.set("Max HP", play.figure("HP"), quietly=True)
    return play.figure("Max HP")


def _endures(system: System, play: Play, *, unknown: bool = True) -> bool:
    """Roll CON. A sheet without it should not stop a blow from landing, so then the answer is `unknown`."""
    if system.constitution in play.sheet.stats:
        return system.test(play, system.constitution, incidental=True).success
    play.tell("percentile.wound.no_roll", figure=system.constitution)
    return unknown


def _fall(system: System, play: Play, *, mortal: bool) -> None:
    play.afflict("unconscious")
    if play.has("dying"):
        return
    if play.setting(DYING) != "always":
        if mortal:
            play.afflict("dying")
    elif _endures(system, play, unknown=False):
        play.tell("percentile.wound.stable")
    else:
        play.afflict("dying")
        play.remember(Ledger.ROUNDS_LEFT, play.roll("1d10", "rounds_to_live"))


def _die(play: Play) -> None:
    play.cure("dying", "unconscious")
    play.afflict("dead")
    stop_countdown(play)


def _offer_dying_roll(play: Play) -> None:
    """Outside a tracked fight nothing else will ask for it. Of several hits, the last decides."""
    play.offers[:] = [offer for offer in play.offers if offer.request != Use("dying")]
    if play.has("dying") and not play.sheet.count(Ledger.IN_FIGHT):
        play.offer("percentile.offer.dying", Use("dying"))


def _count_down(play: Play) -> None:
    left = play.sheet.count(Ledger.ROUNDS_LEFT) - 1
    play.remember(Ledger.ROUNDS_LEFT, left)
    if left:
        play.tell("percentile.wound.rounds_left", rounds=left)
    else:
        _die(play)


def _hold_on(system: System, play: Play) -> None:
    if not play.has("dying"):
        raise Refusal("percentile.wound.not_dying", name=play.sheet.name)
    if play.sheet.count(Ledger.ROUNDS_LEFT):
        _count_down(play)
    elif system.test(play, system.constitution).success:
        play.tell("percentile.wound.holds_on")
    else:
        _die(play)
    _offer_dying_roll(play)


def _recover(system: System, play: Play) -> None:
    """Make the weekly roll of someone with a major wound."""
    if not play.has("major_wound") or play.has("dying", "dead"):
        raise Refusal("percentile.wound.no_recovery", name=play.sheet.name)
    play.remember(Ledger.DAYS_WOUNDED, None)
    check = system.test(play, system.constitution)
    extreme = check.success and (check.grade == "critical" or check.roll <= check.target // 5)
    heal(play, play.roll("2d3" if extreme else "1d3", "healing") if check.success else 0)
    if extreme:
        play.cure("major_wound")


def _treat(play: Play, request: Heal) -> None:
    text = request.amount
    if not notation.is_expression(text):
        treatments = names.best(text, TREATMENTS)
        if len(treatments) != 1:
            raise Refusal("percentile.wound.treatment", text=text)
        text = TREATMENTS[treatments[0]]
    heal(play, editing.amount(play, text, "healing"))


def _rest(new_day: Callable[[Play], None], play: Play, _: Rest) -> None:
    if play.has("dying", "dead"):
        play.tell("rest.no_use", name=play.sheet.name)
        return
    play.tell("rest.done", name=play.sheet.name)
    stats = play.sheet.stats
    if play.has("major_wound"):
        _rest_wounded(play)
    elif "HP" in stats and stats["HP"] < _max_hp(play):
        heal(play, 2 if is_pulp(play) else 1)
    if play.sheet.stats.get("HP") != 0:
        play.cure("unconscious")
    if "MP" in stats and "Max MP" in stats:
        play.add("MP", stats["Max MP"])
    new_day(play)


def _rest_wounded(play: Play) -> None:
    days = play.sheet.count(Ledger.DAYS_WOUNDED) + 1
    play.remember(Ledger.DAYS_WOUNDED, days)
    if days < _WEEK:
        play.tell("percentile.rest.wounded", days=_WEEK - days)
    else:
        play.offer("percentile.offer.recovery", Use("recovery"))


def _fight(play: Play, request: Fight) -> None:
    play.remember(Ledger.IN_FIGHT, None if request.phase == "leave" else 1)
    play.remember(Ledger.DEFENDED, None)
    if request.phase == "round" and play.has("dying"):
        if play.sheet.count(Ledger.ROUNDS_LEFT):
            _count_down(play)
        else:
            play.tell("percentile.wound.dying")
            play.offer("percentile.offer.dying", Use("dying"))
