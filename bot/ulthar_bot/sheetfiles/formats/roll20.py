"""Roll20 characters, as the VTT Enhancement Suite saves them: one flat list of attributes."""

import re
from collections import defaultdict
from typing import NamedTuple

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.nodes import Node
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules.states import Condition

_REPEATING = re.compile(
    r"""
    repeating_ (?P<section> [^_]+ ) _ (?P<row> .+? ) _
    (?: weapon_ (?P<weapon_field> .+ )      # repeating_weapons_-m1x_weapon_damage
      | (?P<skill_field> name | value )     # repeating_sciences_-m1y_name
    )
    """,
    re.VERBOSE,
)
_ADDITIONAL = re.compile(r"(?P<row>additional_skill_[0-9]+)(?P<name>_name)?")
_MACHINERY = re.compile(
    r"""
      ^ (?: sheet | translation | first_open | tab ) _          # sheet_version
    | _ (?: roll | toggle | half | fifth | hard | extreme ) $   # listen_half
    """,
    re.VERBOSE,
)
# Every game's Roll20 sheet has the same shape, and most have a strength. These are this game's own.
_OWN_FIGURES = {"POW", "SIZ", "EDU", "APP", "Sanity"}
_CONDITIONS = {
    "major_wound": Condition.MAJOR_WOUND,
    "unconscious": Condition.UNCONSCIOUS,
    "dying": Condition.DYING,
    "temp_insane": Condition.TEMPORARY_INSANITY,
    "indef_insane": Condition.INDEFINITE_INSANITY,
}


class _Place(NamedTuple):
    """Where an attribute belongs, if it is one of several that make up a weapon or a skill that the player named."""

    section: str
    row: str
    field: str


def fits(document: Node) -> bool:
    return isinstance(_character(document)["attribs"].value, list)


def read(document: Node) -> list[Draft]:
    character = _character(document)
    draft = Draft("roll20", character["name"].text)
    rows: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for attribute in character["attribs"].elements():
        key = attribute["name"].text.casefold().replace(" ", "")
        place = _place(key)
        if place:
            rows[place.section, place.row][place.field] = attribute["current"].text
        elif not _MACHINERY.search(key):
            _read_attribute(draft, key, attribute)
    for (section, _), row in rows.items():
        _read_row(draft, section, row)
    if _OWN_FIGURES.isdisjoint(draft.stats):
        return []
    return [draft]


def _character(document: Node) -> Node:
    """Return the character, which is either the document itself or under a key in it."""
    if "attribs" in document["character"]:
        return document["character"]
    return document


def _place(key: str) -> _Place | None:
    repeating = _REPEATING.fullmatch(key)
    if repeating:
        field = repeating["weapon_field"] or repeating["skill_field"]
        return _Place(repeating["section"], repeating["row"], field)
    additional = _ADDITIONAL.fullmatch(key)
    if additional:
        field = "name" if additional["name"] else "value"
        return _Place("", additional["row"], field)
    return None


def _read_attribute(draft: Draft, key: str, attribute: Node) -> None:
    value = attribute["current"]
    if key in _CONDITIONS:
        if value.is_on:
            draft.conditions.append(_CONDITIONS[key])
    elif labels.is_known(key):
        draft.put_bar(key, value.text, attribute["max"].text)
    elif value.text not in ("", "0"):
        draft.skip(key)


def _read_row(draft: Draft, section: str, row: dict[str, str]) -> None:
    name = row.get("name", "")
    if "damage" in row:
        draft.arms.append(_weapon(row))
    elif "value" in row:
        draft.put(_skill_label(section, name), row["value"])
    else:
        draft.skip(name)


def _skill_label(section: str, name: str) -> str:
    """Return a skill under its group, if its section is one: `Biology` in `sciences` is `Science (Biology)`."""
    group = labels.figure(section) or labels.figure(section.removesuffix("s"))
    if group in labels.GROUPS:
        return f"{group} ({name})"
    return name


def _weapon(row: dict[str, str]) -> Arms:
    given = defaultdict(str, row)
    return Arms(
        name=given["name"],
        damage=given["damage"],
        skill=labels.figure(given["skill_parsed"]) or "",
        chance=given["skill_value"],
        range=given["range"],
        capacity=given["ammo"],
        malfunction=given["malfunction"],
    )
