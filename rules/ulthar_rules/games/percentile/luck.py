"""Spending Luck, and getting it back."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ulthar_rules.games.percentile.options import LUCK_SPENDING, is_pulp
from ulthar_rules.games.percentile.system import FAILURES, System, percentile, whole_skill
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import RecoverLuck, SpendLuck
from ulthar_rules.states import Recipient

MOST = 99
SLOT = "roll"
"""Push and Spend Luck share this, so that a roll gets one or the other."""


def lowered(system: System, check: Checked, points: int) -> Checked:
    """Return a check with Luck taken off its roll."""
    grade = grade_for(system, check, points)
    return replace(check, roll=check.roll - points, grade=grade, success=grade not in FAILURES, bought=points)


def grade_for(system: System, check: Checked, points: int) -> str:
    """Return the grade that so much Luck buys. Only the game's levels can be reached, so never a critical."""
    roll, skill = check.roll - points, whole_skill(check)
    reached = [grade for grade, divisor in system.levels if roll <= min(check.target, skill // divisor)]
    return reached[-1] if reached and check.grade != "critical" else check.grade


def offer(
    system: System,
    play: Play,
    checks: Sequence[Checked],
    effect: Callable[[int], Hashable],
    request: Callable[[int], SpendLuck],
    to: Recipient = Recipient.ACTOR,
) -> None:
    """Offer each level within reach that changes `effect`, which says what comes of spending so many points."""
    buyer = play.target if to == "target" else play
    if buyer is None or buyer.held is None or buyer.held.npc or not all(map(_for_sale, checks)):
        return
    goals = {
        check.roll - goal: check
        for check in checks
        for _, divisor in system.levels
        if 1 <= (goal := min(check.target, whole_skill(check) // divisor)) < check.roll
    }
    luck, last = buyer.held.stats.get("Luck", 0), effect(0)
    for points in sorted(goals):
        if points <= luck and (new := effect(points)) != last and play.setting(LUCK_SPENDING):
            last, grade = new, grade_for(system, goals[points], points)
            if len(checks) > 1:
                level, skill = "regular" if grade == "success" else grade, goals[points].name
                play.offer("percentile.offer.part", request(points), slot=SLOT, points=points, level=level, skill=skill)
            elif grade == "success":
                play.offer("percentile.offer.luck", request(points), slot=SLOT, to=to, points=points)
            else:
                play.offer("percentile.offer.level", request(points), slot=SLOT, to=to, points=points, grade=grade)


def pay(buyer: Play, check: Checked, points: int, effect: Callable[[int], Hashable]) -> None:
    """Take the Luck, if it is still there and the points are enough to change `effect`."""
    if not buyer.setting(LUCK_SPENDING):
        raise Refusal("percentile.luck.off")
    if not 0 < points < check.roll:
        raise Refusal("percentile.luck.range", most=check.roll - 1)
    if points > buyer.figure("Luck"):
        raise Refusal("percentile.luck.short", points=points, luck=buyer.figure("Luck"))
    if effect(points) == effect(0):
        raise Refusal("percentile.luck.no_use", points=points)
    buyer.add("Luck", -points)


def recover(play: Play, _: RecoverLuck) -> None:
    """Roll over Luck to get some back. A pulp hero gets some either way."""
    luck, pulp = play.figure("Luck"), is_pulp(play)
    over = percentile(play, "luck_recovery") > luck
    gain = ("2d10+10" if over else "1d10+5") if pulp else ("1d10" if over else "0")
    play.set("Luck", max(luck, min(MOST, luck + play.roll(gain, "luck_gain"))))
    if play.figure("Luck") == luck:
        play.tell("edit.unchanged", figure="Luck", value=luck)


def _for_sale(check: Checked) -> bool:
    return not (check.pushed or check.bought or check.grade == "fumble" or check.name in ("Luck", "Sanity"))
