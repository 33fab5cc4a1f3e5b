"""Energy: hard rolls drain it, rerolls spend it, and rest brings it back."""

from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Rest
from ulthar_rules.settings import whole

REROLL_COST = whole("reroll_cost", default=1, least=0, most=10, ours=True)


def adjust(play: Play, name: str, amount: int) -> None:
    play.add(name, amount)
    _follow(play, name)


def correct(play: Play, name: str, value: int) -> None:
    play.set(name, value)
    _follow(play, name)


def can_reroll(play: Play) -> bool:
    if play.held is None or play.has("exhausted"):
        return False
    return play.sheet.stats.get("Energy", 0) >= max(1, play.setting(REROLL_COST))


def pay_for_reroll(play: Play) -> None:
    energy, cost = play.figure("Energy"), play.setting(REROLL_COST)
    if play.has("exhausted") or not energy:
        raise Refusal("eero.energy.exhausted", name=play.sheet.name)
    if energy < cost:
        raise Refusal("eero.energy.too_little", name=play.sheet.name, cost=cost)
    adjust(play, "Energy", -cost)


def rest(play: Play, _: Rest) -> None:
    play.tell("rest.done", name=play.sheet.name)
    if "Max Energy" in play.sheet.stats:
        play.set("Energy", max(play.figure("Max Energy"), play.sheet.stats.get("Energy", 0)))
    play.cure("exhausted")


def _follow(play: Play, changed: str) -> None:
    """Keep Energy within a new maximum, and exhaustion in step with Energy."""
    if changed not in ("Energy", "Max Energy") or "Energy" not in play.sheet.stats:
        return
    if changed == "Max Energy":
        play.set("Energy", min(play.figure("Energy"), play.figure("Max Energy")))
    if play.figure("Energy"):
        play.cure("exhausted")
    else:
        play.afflict("exhausted")
