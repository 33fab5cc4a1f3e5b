"""What every game does with Sanity: reading a loss, its ceiling, gains, care and bouts."""

import re
from collections.abc import Callable
from functools import partial

from ulthar_rules import notation
from ulthar_rules.dice import pick
from ulthar_rules.games.common import editing
from ulthar_rules.games.percentile import tables
from ulthar_rules.games.percentile.ledger import Ledger
from ulthar_rules.games.percentile.options import INSTITUTION_GAIN
from ulthar_rules.games.percentile.skills import MYTHOS
from ulthar_rules.games.percentile.system import System, percentile
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Care, SanityGain
from ulthar_rules.ruleset import Actions, action, actions
from ulthar_rules.sheet import Sheet

CONDITIONS = TEMPORARY, INDEFINITE, PERMANENT = ("temporary_insanity", "indefinite_insanity", "permanent_insanity")
MOST = 99

Lose = Callable[[Play, int], None]
"""Takes Sanity away, with whatever insanity the game makes of that."""

_SETBACK = 96
_INSTITUTION_CHANCE = 50
_HEADINGS = {"phobia": "Phobias", "mania": "Manias"}


def care_actions(system: System, lose: Lose) -> Actions:
    return actions(
        action(SanityGain, lambda play, request: gain(play, _amount(play, request.amount or "1d10"))),
        action(Care, partial(_care, system, lose)),
    )


def read_loss(text: str) -> tuple[str, str]:
    """Return what a success and a failure cost. A bare `Y` is `1/Y`."""
    bare = re.sub(r"(?i)^san(?:ity)?:? ?| san(?:ity)?$", "", notation.normalise(text))  # as scenarios print it
    *left, right = re.split(r"/(?![^(]*\))", bare)
    costs = left[0] if left else "1", right
    if len(left) > 1 or not all(notation.is_expression(cost) and cost.strip()[0] != "-" for cost in costs):
        raise Refusal("percentile.sanity.loss", text=text)
    for cost in costs:
        notation.parse(cost)
    return costs


def ceiling(sheet: Sheet) -> int:
    return sheet.stats.get("Max Sanity", max(0, MOST - sheet.skills.get(MYTHOS, 0)))


def follow_mythos(play: Play) -> None:
    """Bring the most Sanity, and Sanity itself, into line with Cthulhu Mythos."""
    most = max(0, MOST - play.sheet.skills.get(MYTHOS, 0))
    if "Max Sanity" in play.sheet.stats:
        play.set("Max Sanity", most)
    if play.sheet.stats.get("Sanity", 0) > most:
        play.set("Sanity", most)


def open_day(play: Play) -> None:
    """Remember the Sanity that the day began with, just before it first moves."""
    play.remember(Ledger.SANITY_AT_DAWN, play.sheet.count(Ledger.SANITY_AT_DAWN, play.figure("Sanity")))


def forget_day(play: Play) -> None:
    play.remember(Ledger.SANITY_AT_DAWN, None)
    play.remember(Ledger.SANITY_LOST_TODAY, None)


def new_day(play: Play) -> None:
    play.cure(TEMPORARY)
    forget_day(play)


def tell_states(play: Play) -> None:
    if states := tuple(filter(play.has, CONDITIONS)):
        play.tell("percentile.sanity.state", conditions=states)


def gain(play: Play, amount: int) -> None:
    open_day(play)
    sanity, most = play.figure("Sanity"), ceiling(play.sheet)
    play.set("Sanity", max(sanity, min(most, sanity + amount)))
    if sanity + amount > most:
        play.tell("percentile.sanity.ceiling", most=most)
    elif not amount:
        play.tell("edit.unchanged", figure="Sanity", value=sanity)


def draw_bout(play: Play, *, summary: bool = False) -> None:
    """Draw what a bout is like. A phobia or a mania stays on the sheet."""
    bout = pick(play.dice, tables.bouts(summary))
    play.tell("percentile.sanity.bout", name=bout.name, text=bout.text)
    if tables.obsessions(bout):
        heading, obsession = _HEADINGS[bout.key], pick(play.dice, tables.obsessions(bout))
        play.tell("percentile.sanity.obsession", name=obsession.name, text=obsession.text)
        if obsession.name not in play.sheet.traits.get(heading, ()):
            play.add_trait(heading, obsession.name)


def refuse_the_lost(play: Play) -> None:
    if play.has(PERMANENT) and play.figure("Sanity") == 0:
        raise Refusal("percentile.sanity.gone", name=play.sheet.name)


def _amount(play: Play, text: str) -> int:
    refuse_the_lost(play)
    return editing.amount(play, text, "sanity_gain")


def _care(system: System, lose: Lose, play: Play, request: Care) -> None:
    refuse_the_lost(play)
    private = request.kind == "private"
    chance = (_SETBACK if request.skill is None else request.skill) if private else _INSTITUTION_CHANCE
    roll = percentile(play, "care")
    if roll >= _SETBACK:
        play.tell("percentile.care.setback")
        lose(play, play.roll("1d6", "sanity_loss"))
    elif roll > chance:
        play.tell("percentile.care.nothing")
    else:
        play.tell("percentile.care.progress")
        gain(play, play.roll("1d3" if private else play.setting(INSTITUTION_GAIN), "sanity_gain"))
        if play.has(INDEFINITE) and system.test(play, "Sanity", incidental=True).success:
            play.cure(INDEFINITE)
            forget_day(play)
