"""Sheets, whole or at a glance."""

from collections.abc import Iterator, Sequence

from ulthar_bot.i18n import Markdown, Words, english, escape, join
from ulthar_bot.records import Character
from ulthar_bot.replies.cards import Card, Section, bar, sections
from ulthar_rules import RULESETS, Sheet
from ulthar_rules.sheet import Weapon

_TO_A_LINE = 4


def card(sheet: Sheet) -> Card:
    game = RULESETS[sheet.ruleset]
    words = Words(english(), game.name)
    pools = [name for name in game.pools if name in sheet.stats]
    drawn = {*pools, *(f"Max {name}" for name in pools)}
    stats = [name for name in dict.fromkeys((*game.stats, *sheet.stats)) if name in sheet.stats and name not in drawn]
    parts = sections(
        [join(" · ", (words("sheet.note", name=name, text=text) for name, text in sheet.notes.items()))],
        [*(join(" ", [_pool(words, sheet, name), _bar(sheet, name)]) for name in pools), *_state(words, sheet)],
        _rows([words("sheet.figure", name=name, value=sheet.stats[name]) for name in stats]),
        _rows([words("sheet.figure", name=name, value=value) for name, value in sorted(sheet.skills.items())]),
        [words("sheet.marks", skill=skill, marks=marks) for skill, marks in sheet.marks.items()],
        [_weapon(words, weapon) for weapon in sheet.weapons],
        [words("sheet.traits", heading=heading, traits=traits) for heading, traits in sheet.traits.items()],
    )
    data = {
        "name": sheet.name,
        "ruleset": sheet.ruleset,
        "values": dict(game.values(sheet)),
        "conditions": list(sheet.conditions),
        "stress": list(sheet.stress),
        "marks": {skill: list(marks) for skill, marks in sheet.marks.items()},
        "notes": dict(sheet.notes),
        "traits": {heading: list(traits) for heading, traits in sheet.traits.items()},
        "weapons": [weapon.name for weapon in sheet.weapons],
    }
    return Card(escape(sheet.name), parts, footer=game.title, data=data)


def glance(words: Words, character: Character) -> Section:
    """Give a character's pools, Stress and conditions in a line or two."""
    sheet = character.sheet
    pools = (_pool(words, sheet, name) for name in RULESETS[sheet.ruleset].pools if name in sheet.stats)
    first = join(" · ", [words("sheet.name", name=sheet.name), *pools])
    return tuple(filter(None, (first, join(" · ", _state(words, sheet)))))


def vitals(words: Words, sheet: Sheet) -> Markdown:
    """Give the pool that matters in a fight, unless the sheet is an NPC's, and any conditions."""
    pools = [] if sheet.npc else [name for name in RULESETS[sheet.ruleset].pools if name in sheet.stats]
    conditions = (words.term("condition", each) for each in sheet.conditions)
    return join(" · ", [*(_pool(words, sheet, name) for name in pools[:1]), *conditions])


def _pool(words: Words, sheet: Sheet, name: str) -> Markdown:
    maximum = sheet.stats.get(f"Max {name}")
    return words("sheet.pool" if maximum else "sheet.plain", name=name, value=sheet.stats[name], maximum=maximum)


def _bar(sheet: Sheet, name: str) -> Markdown:
    maximum = RULESETS[sheet.ruleset].maximum(sheet, name)
    return bar(sheet.stats[name], maximum) if maximum else Markdown()


def _state(words: Words, sheet: Sheet) -> Iterator[Markdown]:
    if sheet.stress:
        yield words("sheet.stress", pool=" + ".join(sheet.stress))
    if sheet.conditions:
        yield words("sheet.conditions", conditions=sheet.conditions)


def _weapon(words: Words, weapon: Weapon) -> Markdown:
    loaded = words("sheet.loaded", loaded=weapon.loaded, capacity=weapon.capacity) if weapon.capacity else ""
    return join(" · ", [words("sheet.weapon", name=weapon.name, damage=weapon.damage), weapon.skill, loaded])


def _rows(cells: Sequence[Markdown]) -> list[Markdown]:
    return [join(" · ", cells[start : start + _TO_A_LINE]) for start in range(0, len(cells), _TO_A_LINE)]
