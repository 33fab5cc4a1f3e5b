"""What is on a sheet. A background is a skill whose name is also listed under Backgrounds."""

import string
from dataclasses import replace

from ulthar_rules import names
from ulthar_rules.games.common import editing
from ulthar_rules.games.eero.ledger import Ledger
from ulthar_rules.play import Play
from ulthar_rules.requests import Remove
from ulthar_rules.sheet import Sheet

ATTRIBUTES = ("Body", "Education", "Will")
STATS = (*ATTRIBUTES, "Energy", "Max Energy")
BACKGROUNDS = "Backgrounds"


def attributes(sheet: Sheet) -> tuple[str, ...]:
    return tuple(name for name in ATTRIBUTES if name in sheet.stats)


def backgrounds(sheet: Sheet) -> tuple[str, ...]:
    return tuple(name for name in sheet.traits.get(BACKGROUNDS, ()) if name in sheet.skills)


def unnamed_backgrounds(sheet: Sheet) -> int:
    """Return how many backgrounds the investigator's age still allows."""
    return max(0, sheet.count(Ledger.BACKGROUNDS) - len(backgrounds(sheet)))


def rollable(sheet: Sheet | None) -> dict[str, int]:
    return {**{name: sheet.stats[name] for name in attributes(sheet)}, **sheet.skills} if sheet else {}


def attribute_of(sheet: Sheet, skill: str) -> str:
    """Return the attribute that a skill remembers, if it has one."""
    return next((name for name in ATTRIBUTES if name == sheet.ledger.get(Ledger.ATTRIBUTE + skill)), "")


def tie(play: Play, skill: str, attribute: str | None) -> None:
    """Have a skill remember its attribute, or with None forget it."""
    play.remember(Ledger.ATTRIBUTE + skill, attribute)


def proper(typed: str) -> str:
    """Return a name fit for the sheet, with capitals unless the player gave their own."""
    return names.clean(string.capwords(typed) if typed.islower() else typed)


def remove(play: Play, request: Remove) -> None:
    """Remove as in any game, and take a background's figure or a skill's attribute along."""
    before = play.sheet
    editing.remove(play, request)
    struck = set(backgrounds(before)) - set(backgrounds(play.sheet))
    play.sheet = replace(play.sheet, skills={k: value for k, value in play.sheet.skills.items() if k not in struck})
    for skill in before.skills.keys() - play.sheet.skills.keys():
        tie(play, skill, None)
