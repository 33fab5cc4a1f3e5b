"""Our own export: one sheet of any ruleset, in a versioned envelope."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import asdict, fields, replace
from functools import cache

from pydantic import TypeAdapter, ValidationError

from ulthar_bot.sheetfiles.cells import number
from ulthar_bot.sheetfiles.draft import Draft, Found
from ulthar_bot.sheetfiles.formats.documents import Node, plain_key
from ulthar_rules import RULESETS, Refusal, Sheet, limits, names, notation
from ulthar_rules.sheet import DAMAGE_BONUS, Weapon

FORMAT = 1

_LONGEST_NOTE = 1_000
_CONTROLS = re.compile("[\x00-\x1f]")
# A blind roll's result shows in no export, and nobody may write one in by hand.
_SHEET_FIELDS = tuple(field.name for field in fields(Sheet) if field.name != "blind_marks")
_WEAPON_FIELDS = tuple(field.name for field in fields(Weapon))


def to_json(sheet: Sheet) -> str:
    """Return the export that `read` takes back without loss."""
    body = {name: getattr(sheet, name) for name in _SHEET_FIELDS} | {"weapons": list(map(asdict, sheet.weapons))}
    envelope = {"ulthar": "sheet", "format": FORMAT, "sheet": body}
    return json.dumps(envelope, ensure_ascii=False, indent=2, default=dict) + "\n"


def fits(document: Node) -> bool:
    return "ulthar" in document


def read(document: Node) -> Found:
    version = number(document["format"].text)
    if version is None or version < 1:
        raise Refusal("import.invalid", field="format")
    if version > FORMAT:
        raise Refusal("import.newer")
    body = document["sheet"]
    weapons = body["weapons"].each()
    given = _known(body, _SHEET_FIELDS) | {"weapons": [_known(weapon, _WEAPON_FIELDS) for weapon in weapons]}
    try:
        sheet = _adapter().validate_json(json.dumps(given))
    except ValidationError as error:
        raise _invalid(".".join(map(str, error.errors()[0]["loc"][:3]))) from None
    sheet = replace(sheet, ruleset=sheet.ruleset.strip().lower(), name=names.clean(sheet.name))
    if sheet.ruleset not in RULESETS:
        raise Refusal("import.ruleset", name=Node(sheet.ruleset).text[: limits.NAME], known=tuple(RULESETS))
    if len(sheet.skills) > limits.SKILLS:
        raise Refusal("import.skills", most=limits.SKILLS)
    if fault := next((field for field, is_sound in _checks(sheet) if not is_sound), None):
        raise _invalid(fault)
    others = Draft("")
    others.skip(*document.others("ulthar", "format", "sheet"), *body.others(*_SHEET_FIELDS))
    others.skip(*(key for weapon in weapons for key in weapon.others(*_WEAPON_FIELDS)))
    return Found(sheet, "ulthar", tuple(others.unread), native=True)


@cache
def _adapter() -> TypeAdapter[Sheet]:
    return TypeAdapter(Sheet)


def _known(node: Node, known: Collection[str]) -> dict[str, object]:
    return {plain_key(name): node[name].value for name in known if name in node}


def _invalid(field: str) -> Refusal:
    return Refusal("import.invalid", field=Node(field).text[: limits.NAME] or "sheet")


def _checks(sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Yield each part of a sheet that may have been edited by hand, and whether play could have left it so."""
    for field in ("stats", "conditions", "stress", "weapons", "notes", "traits"):
        yield field, len(getattr(sheet, field)) <= limits.LIST
    for field in ("marks", "ledger"):
        yield field, len(getattr(sheet, field)) <= limits.SKILLS + limits.LIST
    for field in ("stats", "skills", "conditions", "marks", "notes", "traits"):
        yield field, all(map(_is_name, getattr(sheet, field)))
    for name, value in [*sheet.stats.items(), *sheet.skills.items()]:
        yield name, RULESETS[sheet.ruleset].minimum(name) <= value <= limits.VALUE
    for name, listed in [*sheet.marks.items(), *sheet.traits.items()]:
        yield name, len(listed) <= limits.LIST and all(len(each) <= _LONGEST_NOTE for each in listed)
    for name, entry in [*sheet.notes.items(), *sheet.ledger.items()]:
        is_small = len(entry) <= _LONGEST_NOTE if isinstance(entry, str) else abs(entry) <= limits.TOTAL
        yield name or "ledger", is_small and len(name) <= limits.TEXT
    bonus = sheet.notes.get(DAMAGE_BONUS, "0")
    yield DAMAGE_BONUS, "db" not in notation.compact(bonus) and _are_dice(bonus)
    yield "stress", all(map(_are_dice, sheet.stress))
    for weapon in sheet.weapons:
        counts = (weapon.range, weapon.capacity, weapon.loaded, weapon.malfunction)
        yield "weapons", _is_name(weapon.name) and len(weapon.skill) <= limits.NAME
        yield weapon.name, _are_dice(weapon.damage) and all(0 <= (count or 0) <= limits.VALUE for count in counts)


def _is_name(name: str) -> bool:
    return len(name) <= limits.NAME and bool(name.strip()) and not _CONTROLS.search(name)


def _are_dice(expression: str) -> bool:
    try:
        notation.parse(expression)
    except Refusal:
        return False
    return True
