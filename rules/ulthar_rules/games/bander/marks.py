"""What a success earns towards improvement: Bander calls it a check, and the sheet a mark."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ulthar_rules import settings
from ulthar_rules.games.percentile import fighting, skills
from ulthar_rules.outcome import Checked, Refusal
from ulthar_rules.play import Play
from ulthar_rules.requests import Request
from ulthar_rules.states import Recipient

CHECKS = settings.choice("checks", "auto", "keeper", ours=True)

KINDS = ("normal", "special", "critical")
NEVER = (skills.CREDIT, skills.MYTHOS)


@dataclass(frozen=True)
class Grant(Request, stored_as="Grant"):
    """The keeper gives a check, to the one who acted or to their target."""

    skill: str
    kind: str
    to_target: bool = False


def best(marks: Iterable[str]) -> str:
    """Return the best kind among some marks, which is normal if there are none."""
    return max((mark for mark in marks if mark in KINDS), key=KINDS.index, default=KINDS[0])


def earn(play: Play, check: Checked) -> bool:
    """Mark a roll, or ask the keeper to, and say whether the sheet has a new check."""
    kind = best([check.grade])
    if check.name in NEVER or not _betters(play, check.name, kind):
        return False
    if play.setting(CHECKS) == "auto":
        _write(play, check.name, kind)
        return True
    if not play.blind:  # the button would give the success away
        play.offer(
            "bander.offer.grant", Grant(check.name, kind), slot=check.name, to=Recipient.KEEPER, skill=check.name
        )
    return False


def gather_offers(play: Play) -> None:
    """Move the target's grants to the acting side, where every offer belongs."""
    if play.target is None:
        return
    for offer in play.target.offers:
        if isinstance(grant := offer.request, Grant):
            label = replace(offer.label, values={"skill": f"{play.target.sheet.name}, {grant.skill}"})
            play.offers.append(replace(offer, label=label, request=replace(grant, to_target=True), slot="target"))
    play.target.offers.clear()


def grant(play: Play, request: Grant) -> None:
    keeper_only(play)
    side = fighting.defender(play) if request.to_target else play
    if request.skill in NEVER or (request.skill in play.ruleset.stats and request.skill != "POW"):
        raise Refusal("bander.mark.never", skill=request.skill)
    if side.sheet.npc:
        raise Refusal("bander.mark.npc", name=side.sheet.name)
    if not _betters(side, request.skill, request.kind):
        raise Refusal("bander.mark.has_better", name=side.sheet.name, skill=request.skill)
    _write(side, request.skill, request.kind)
    if request.to_target:
        play.tell("bander.mark.granted", name=side.sheet.name)


def strike(play: Play, skill: str) -> None:
    keeper_only(play)
    if skill not in play.marks():
        raise Refusal("bander.mark.none", name=play.sheet.name, skill=skill)
    play.unmark(skill)
    play.tell("bander.mark.struck", skill=skill)


def keeper_only(play: Play) -> None:
    if not play.by_keeper:
        raise Refusal("bander.keeper_only")


def _betters(play: Play, skill: str, kind: str) -> bool:
    held = (play.sheet.blind_marks if play.blind else play.sheet.marks).get(skill)
    return not play.sheet.npc and (not held or KINDS.index(kind) > KINDS.index(best(held)))


def _write(play: Play, skill: str, kind: str) -> None:
    if not play.blind:
        play.sheet = replace(play.sheet, marks={**play.sheet.marks, skill: ()})
    play.mark(skill, kind)
    play.tell("bander.mark.earned", skill=skill, kind=kind)
