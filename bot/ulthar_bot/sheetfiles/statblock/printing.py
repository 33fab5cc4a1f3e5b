"""A sheet as a plain stat block."""

from collections.abc import Iterable, Mapping

from ulthar_bot.sheetfiles.draft import WRITTEN_FOR
from ulthar_bot.sheetfiles.weapons import is_blade
from ulthar_rules import RULESETS, Sheet
from ulthar_rules.sheet import Weapon

_WIDTH = 72


def to_statblock(sheet: Sheet, values: Mapping[str, int]) -> str:
    """Return text to paste anywhere. `values` is every figure to show, as the sheet's ruleset gives them."""
    stats = _stat_names(sheet, values)
    skills = sorted(values.keys() - stats)
    sections = [
        _header(sheet),
        _wrap((f"{name} {values[name]}" for name in stats), "  "),
        _headed("Combat", [_weapon(sheet, weapon, values) for weapon in sheet.weapons]),
        _headed("Skills", _wrap((f"{name} {_chance(sheet, values[name])}" for name in skills), ", ")),
        _lists(sheet),
    ]
    paragraphs = ["\n".join(lines) for lines in sections if lines]
    return "\n\n".join(paragraphs) + "\n"


def _is_read_back(sheet: Sheet) -> bool:
    """Whether we can import the block again. Only then does it need the marks that `reading` goes by."""
    return sheet.ruleset == WRITTEN_FOR


def _stat_names(sheet: Sheet, values: Mapping[str, int]) -> list[str]:
    """Return the stats to show: the game's own in its order, and then any others that the sheet has."""
    game = RULESETS.get(sheet.ruleset)
    declared = game.stats if game else ()
    names = dict.fromkeys([*declared, *sheet.stats])
    return [name for name in names if name in values]


def _header(sheet: Sheet) -> list[str]:
    notes = [f"{name}: {note}" for name, note in sheet.notes.items()]
    return [f"Name: {sheet.name}", f"Rules: {sheet.ruleset}", *notes]


def _lists(sheet: Sheet) -> list[str]:
    conditions = [condition.replace("_", " ") for condition in sheet.conditions]
    lists = {"Conditions": conditions, "Stress": sheet.stress, **sheet.traits}
    return [f"{heading}: {', '.join(items)}" for heading, items in lists.items() if items]


def _chance(sheet: Sheet, value: int) -> str:
    return f"{value}%" if _is_read_back(sheet) else str(value)


def _weapon(sheet: Sheet, weapon: Weapon, values: Mapping[str, int]) -> str:
    """Return a line such as `Luger [Firearms (Handgun)] 35%, damage 1d10, range 15, ammo 8, impales`."""
    attack = weapon.name
    if weapon.skill:
        attack += f" [{weapon.skill}]"
    if weapon.skill in values:
        attack += f" {_chance(sheet, values[weapon.skill])}"
    elif _is_read_back(sheet):
        attack += " n/a"

    counts = {"range": weapon.range, "ammo": weapon.capacity, "malfunction": weapon.malfunction}
    parts = [attack, f"damage {weapon.damage}"]
    parts += [f"{name} {count}" for name, count in counts.items() if count]
    if _is_read_back(sheet):
        parts += _qualities(weapon)
    return ", ".join(parts)


def _qualities(weapon: Weapon) -> list[str]:
    """Return what must be said of a weapon, lest reading it back guess otherwise from its name and skill."""
    is_firearm = weapon.kind == "firearm"
    seems_to_impale = is_firearm or is_blade(weapon.name)
    qualities = {
        "thrown": weapon.kind == "thrown",
        "ranged": is_firearm and not weapon.skill.startswith("Firearms"),
        "impales": weapon.impales,
        "blunt": seems_to_impale and not weapon.impales,
        "automatic": weapon.automatic,
        "no bonus": not is_firearm and "db" not in weapon.damage,
    }
    return [name for name, holds in qualities.items() if holds]


def _headed(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []


def _wrap(items: Iterable[str], separator: str) -> list[str]:
    """Fill lines without breaking an item."""
    lines: list[str] = []
    for item in items:
        if not lines:
            lines.append(item)
        elif len(lines[-1]) + len(item) > _WIDTH:
            lines[-1] = (lines[-1] + separator).rstrip()
            lines.append(item)
        else:
            lines[-1] += separator + item
    return lines
