"""The rows of a spreadsheet that each give a name and its values: characteristics, skills and weapons."""

import re
from itertools import zip_longest

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules import Refusal

Row = list[str]
_Values = list[tuple[str, str]]  # each with the kind of its column

_UNTICKED = re.compile(r"false|falsch|faux|falso|no?|nein|non|\[ ?\]|[☐□○]", re.IGNORECASE)
_TICKED = re.compile(r"true|wahr|vrai|verdadero|y|yes|ja|oui|sí|\[?x\]?|[☑☒✓✔✗✘✅×√■●]\ufe0f?", re.IGNORECASE)


class Lists:
    """Reads rows in order, each under the last heading that it has passed."""

    def __init__(self) -> None:
        self.drafts = [Draft("table")]
        self._kinds: Row = []
        self._weapon: dict[str, int] = {}

    def begin(self) -> None:
        """Go on to the next creature."""
        if len(self.drafts) == MOST_CREATURES:
            raise Refusal("import.too_many", most=MOST_CREATURES)
        self.drafts.append(Draft("table"))

    def read(self, row: Row) -> None:
        row = self._take_weapon(row)
        if is_heading(row):
            self._kinds = [labels.column(cell) or "" for cell in row]
            return
        for label, values in self._runs(row):
            draft = self.drafts[-1]
            if not values:
                draft.skip(*([] if labels.is_known(label) or labels.column(label) else [label]))
                continue
            is_renamed = labels.detail(label) == "name" and draft.name
            is_repeated = labels.is_characteristic(label) and labels.figure(label) in draft.stats
            if draft.is_creature and (is_renamed or is_repeated):
                self.begin()
            _put_values(self.drafts[-1], label, values)

    def _take_weapon(self, row: Row) -> Row:
        """Read the part of a row that is in a table of weapons, and return the rest."""
        if columns := weapon_columns(row):
            self._weapon = columns
            self.drafts[-1].skip(
                *(cell for at, cell in enumerate(row) if at > columns["name"] and at not in columns.values())
            )
            return row[: columns["name"]]
        if not self._weapon:
            return row
        given = {field: row[at] for field, at in self._weapon.items() if at < len(row)}
        name, damage, skill = (given.get(field, "") for field in ("name", "damage", "skill"))
        if not damage or labels.column(damage) or (cells.is_number(damage) and labels.is_known(name)):
            self._weapon = {}
            return row
        chance = given.get("chance") or (skill if cells.is_number(skill) else "")
        skill = "" if cells.is_number(skill) or cells.is_absent(skill) else skill
        reach, ammo, jam = (given.get(field, "") for field in ("range", "ammo", "malfunction"))
        self.drafts[-1].arms.append(Arms(name, damage, skill, chance, reach, ammo, malfunction=jam))
        return row[: self._weapon["name"]]

    def _runs(self, row: Row) -> list[tuple[str, _Values]]:
        """Return each label in a row with the values that follow it."""
        runs: list[tuple[str, _Values]] = []
        has_number = any(map(cells.is_number, row))
        is_named = False  # the last label is under `Skill`, so text before its number is a remark on it
        for cell, kind in ((cell, kind) for cell, kind in zip_longest(row, self._kinds[: len(row)]) if cell):
            label, values = runs[-1] if runs else ("", [])
            is_text = not values and labels.detail(label) and not labels.is_characteristic(cell)
            if runs and (is_text or cell[0] in "+-0123456789'" or cells.is_absent(cell)):
                values.append((kind or "", cell))
            elif _TICKED.fullmatch(cell):
                self.drafts[-1].skip(f"{label} ✓")
            elif _UNTICKED.fullmatch(cell):
                continue
            elif not values and labels.figure(label) in (*labels.GROUPS, "Language (Own)"):
                runs[-1] = (f"{labels.bare(label)} ({cell})", values)
            elif is_named and not values and kind != "label" and not labels.is_known(cell):
                self.drafts[-1].skip(f"{label} {cell}")
            else:
                runs.append((cell, []))
                is_named = has_number and kind == "label" and not (labels.heading(cell) or labels.column(cell))
        return runs


def is_heading(row: Row) -> bool:
    """Whether a row says what the columns of a list hold."""
    kinds = list(filter(None, map(labels.column, row)))
    if kinds == ["label", "max"] and "name" in map(labels.detail, row):
        return False  # somebody called Max
    return len(kinds) > 1 and not {"total", "value", "label"}.isdisjoint(kinds) and not any(map(cells.is_number, row))


def weapon_columns(row: Row) -> dict[str, int]:
    """Return where each field is if this row heads a table of weapons, and otherwise nothing."""
    columns: dict[str, int] = {}
    for at, cell in enumerate(row):
        field = "damage" if labels.detail(cell) == "damage" else labels.weapon_column(cell)
        if field == "name" or (field and columns):
            columns.setdefault(field, at)
    return columns if "damage" in columns and not any(cell[:1].isdigit() for cell in row[columns["name"] :]) else {}


def put(draft: Draft, label: str, value: str) -> None:
    if labels.detail(label) == "name" and (draft.name or cells.is_number(value)):
        draft.skip(value)
    else:
        draft.put(label, value)


def _put_values(draft: Draft, label: str, values: _Values) -> None:
    name = labels.figure(label)
    if name in labels.POOLS:
        draft.put(f"Max {name}", next((value for kind, value in values if kind == "max"), ""))
        values = [each for each in values if each[0] != "max"]
    total = _total(values)
    if total is None and values and (name in labels.STATS or labels.detail(label)):
        total = values[0][1]
    if total is None:
        draft.skip(*([" ".join([label, *(value for _, value in values)])] if values else []))
        return
    put(draft, label, total)
    for kind, value in values:
        is_working = kind in ("base", "part") or cells.is_absent(value) or cells.are_fractions(total, [value])
        if value != total and not is_working:
            draft.skip(f"{label} {value}")


def _total(values: _Values) -> str | None:
    """Return the figure among its workings: by its heading, or because it is their sum. None if that is unclear."""
    for wanted in ("total", "value"):
        if headed := [value for kind, value in values if kind == wanted]:
            return headed[0]
    given = [(kind, value) for kind, value in values if not cells.is_absent(value)] or values
    texts = [value for _, value in given]
    numbers = [text for text in texts if cells.is_number(text)]
    so_far = 0
    for at, text in enumerate(numbers[:12]):
        if at > 1 and cells.number(text) == so_far and cells.are_fractions(text, numbers[at + 1 :]):
            return text
        so_far += cells.number(text) or 0
    if len(given) > 1 and any(kind == "base" for kind, _ in given):
        return None
    is_alone = given and given[0][0] != "part" and cells.are_fractions(texts[0], numbers[1:])
    return texts[0] if is_alone else None
