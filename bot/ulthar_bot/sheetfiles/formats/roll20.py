"""Roll20 characters, as the VTT Enhancement Suite saves them: one flat list of attributes."""

import re
from collections import defaultdict

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.documents import Node
from ulthar_bot.sheetfiles.weapons import Arms

_ROW = re.compile(r"repeating_(?P<group>[^_]+)_(?P<row>.+?)_(?:weapon_(?P<weapon>.+)|(?P<field>name|value))")
_EXTRA = re.compile(r"(?P<row>additional_skill_[0-9]+)(?P<name>_name)?")
_MACHINERY = re.compile(r"^(?:sheet|translation|first_open|tab)_|_(?:roll|toggle|half|fifth|hard|extreme)$")
_CONDITIONS = {
    "major_wound": "major_wound",
    "unconscious": "unconscious",
    "dying": "dying",
    "temp_insane": "temporary_insanity",
    "indef_insane": "indefinite_insanity",
}


def fits(document: Node) -> bool:
    return isinstance(_character(document)["attribs"].value, list)


def read(document: Node) -> list[Draft]:
    character = _character(document)
    draft = Draft("roll20", character["name"].text)
    rows: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for attribute in character["attribs"].each():
        key, value = attribute["name"].text.casefold().replace(" ", ""), attribute["current"].text
        if match := _ROW.fullmatch(key):
            rows[match["group"], match["row"]][match["weapon"] or match["field"]] = value
        elif match := _EXTRA.fullmatch(key):
            rows["", match["row"]]["name" if match["name"] else "value"] = value
        elif not _MACHINERY.search(key):
            _attribute(draft, key, attribute)
    for (group, _), row in rows.items():
        _row(draft, group, row)
    if not draft.stats.keys() & {"POW", "SIZ", "EDU", "APP", "Sanity"}:
        return []  # Every game's Roll20 sheet has this shape, and most have a strength.
    return [draft]


def _character(document: Node) -> Node:
    return document["character"] if "attribs" in document["character"] else document


def _attribute(draft: Draft, key: str, attribute: Node) -> None:
    value = attribute["current"]
    if key in _CONDITIONS:
        draft.conditions += [_CONDITIONS[key]] if value.is_on else []
    elif labels.is_known(key):
        draft.put(key, value.text)
        # The maximum beside Sanity is where it started.
        if (name := labels.figure(key)) in ("HP", "MP"):
            draft.put(f"Max {name}", attribute["max"].text)
    elif value.text not in ("", "0"):
        draft.skip(key)


def _row(draft: Draft, group: str, row: dict[str, str]) -> None:
    text = defaultdict(str, row)
    if "damage" in row:
        skill = labels.figure(text["skill_parsed"]) or ""
        chance, reach, ammo = text["skill_value"], text["range"], text["ammo"]
        draft.arms.append(
            Arms(text["name"], text["damage"], skill, chance, reach, ammo, malfunction=text["malfunction"])
        )
    elif "value" not in row:
        draft.skip(text["name"])
    elif (known := labels.figure(group) or labels.figure(group.removesuffix("s"))) in labels.GROUPS:
        draft.put(f"{known} ({text['name']})", text["value"])
    else:
        draft.put(text["name"], text["value"])
