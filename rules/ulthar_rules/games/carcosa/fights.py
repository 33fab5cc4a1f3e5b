"""Entering and leaving a fight, and who acts first."""

from collections.abc import Sequence

from ulthar_rules.games.carcosa import dying, hit_dice
from ulthar_rules.games.carcosa.ledger import Ledger
from ulthar_rules.outcome import Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Fight, Use
from ulthar_rules.ruleset import Fighter


def fight(play: Play, request: Fight) -> None:
    if request.phase == "leave":
        hit_dice.leave(play)
    elif play.has("dying") and request.phase == "round":
        dying.prompt(play, play)
    elif request.phase == "enter" and "HD" in play.sheet.stats and not play.has("dead"):
        paid = play.sheet.count(Ledger.FIGHT_FIRST) and not hit_dice.in_fight(play)
        hit_dice.enter(play)
        if paid:
            play.remember(Ledger.FIGHT_FIRST, 1)
        elif hit_dice.can_sacrifice(play, "Warrior"):
            play.offer("carcosa.offer.strike_first", Use("strike first"))


def strike_first(play: Play) -> None:
    if play.sheet.count(Ledger.FIGHT_FIRST):
        raise Refusal("carcosa.sacrifice.already_first", name=play.sheet.name)
    hit_dice.sacrifice(play, "Warrior")
    play.remember(Ledger.FIGHT_FIRST, 1)
    play.tell("fight.goes_first", name=play.sheet.name)
    play.reorders = True


def order(fighters: Sequence[Fighter]) -> list[int]:
    """Put first those who sacrificed for it, then the smaller side. Hit dice settle a tie, and then the party does."""
    standing = [each for each in fighters if not (each.sheet and "dead" in each.sheet.conditions)]

    def rank(position: int) -> tuple[bool, int, int, bool, int]:
        fighter = fighters[position]
        side = [each for each in standing if _is_foe(each) == _is_foe(fighter)]
        first = fighter.sheet and fighter.sheet.count(Ledger.FIGHT_FIRST)
        return not first, len(side), -sum(map(_hit_dice, side)), _is_foe(fighter), -_hit_dice(fighter)

    return sorted(range(len(fighters)), key=rank)


def _is_foe(fighter: Fighter) -> bool:
    return fighter.sheet is None or fighter.sheet.npc


def _hit_dice(fighter: Fighter) -> int:
    if fighter.score is not None:
        return fighter.score
    return fighter.sheet.stats.get("HD", 0) if fighter.sheet else 0
