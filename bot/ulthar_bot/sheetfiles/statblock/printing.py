"""A sheet as a plain stat block."""

from collections.abc import Iterable, Iterator, Mapping

from ulthar_bot.sheetfiles.draft import WRITTEN_FOR
from ulthar_bot.sheetfiles.weapons import is_blade
from ulthar_rules import RULESETS, Sheet
from ulthar_rules.sheet import Weapon

_WIDTH = 72


def to_statblock(sheet: Sheet, values: Mapping[str, int]) -> str:
    """Return text to paste anywhere. `values` is every figure to show, as the sheet's ruleset gives them."""
    game = RULESETS.get(sheet.ruleset)
    stats = [name for name in dict.fromkeys([*(game.stats if game else ()), *sheet.stats]) if name in values]
    skills = sorted(name for name in values if name not in stats)
    unit = "%" if sheet.ruleset == WRITTEN_FOR else ""  # only such a block is read back
    lists = {
        "Conditions": [each.replace("_", " ") for each in sheet.conditions],
        "Stress": sheet.stress,
        **sheet.traits,
    }
    sections = [
        [f"Name: {sheet.name}", f"Rules: {sheet.ruleset}", *(f"{name}: {note}" for name, note in sheet.notes.items())],
        list(_wrap((f"{name} {values[name]}" for name in stats), "  ")),
        ["Combat", *(_weapon(weapon, values, unit) for weapon in sheet.weapons)] if sheet.weapons else [],
        ["Skills", *_wrap((f"{name} {values[name]}{unit}" for name in skills), ", ")] if skills else [],
        [f"{heading}: {', '.join(listed)}" for heading, listed in lists.items() if listed],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _wrap(items: Iterable[str], separator: str) -> Iterator[str]:
    """Fill lines without breaking an item."""
    line = ""
    for item in items:
        if line and len(line) + len(item) > _WIDTH:
            yield (line + separator).rstrip()
            line = ""
        line += separator + item if line else item
    if line:
        yield line


def _weapon(weapon: Weapon, values: Mapping[str, int], unit: str) -> str:
    skill = f" [{weapon.skill}]" if weapon.skill else ""
    chance = f" {values[weapon.skill]}{unit}" if weapon.skill in values else " n/a" if unit else ""
    counts = {"range": weapon.range, "ammo": weapon.capacity, "malfunction": weapon.malfunction}
    qualities = {
        "thrown": weapon.kind == "thrown",
        "ranged": weapon.kind == "firearm" and not weapon.skill.startswith("Firearms"),
        "impales": weapon.impales,
        "blunt": not weapon.impales and (weapon.kind == "firearm" or is_blade(weapon.name)),
        "automatic": weapon.automatic,
        "no bonus": weapon.kind != "firearm" and "db" not in weapon.damage,
    }
    parts = [f"{weapon.name}{skill}{chance}", f"damage {weapon.damage}"]
    parts += [f"{name} {count}" for name, count in counts.items() if count]
    return ", ".join([*parts, *(name for name, holds in qualities.items() if holds and unit)])
