"""The Dhole's House: converted XML, in which every number is a string and a list of one is a bare object."""

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.documents import Node, plain_key
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules.outcome import Event

_BOOKKEEPING = ("luckmax", "sanitystart", "occupationskillpoints", "personalinterestskillpoints")
_DETAILS = ("Name", "Age", "Occupation")
_SECTIONS = ("Header", "PersonalDetails", "Characteristics", "Skills", "Weapons", "Combat")


def fits(document: Node) -> bool:
    return isinstance(document["Investigator"].value, dict | list)


def read(document: Node) -> list[Draft]:
    return [_investigator(each) for each in document["Investigator"].each()]


def _investigator(root: Node) -> Draft:
    draft = Draft("dhole", seventh=root["Header"]["GameVersion"].text.startswith("7"))
    for label in _DETAILS:
        draft.put(label, root["PersonalDetails"][label].text)
    for label, node in [*root["Characteristics"].pairs(), *root["Combat"].pairs()]:
        value = node.text or node["value"].text
        if labels.detail(label) == "bonus" and value.casefold() == "none":
            draft.put(label, "0")
        elif labels.is_known(label):
            draft.put(label, value)
        elif plain_key(label) not in _BOOKKEEPING:
            draft.skip(label)
    for skill in _rows(root["Skills"], "Skill"):
        _skill(draft, skill["name"].text, skill["subskill"].text, skill["value"].text)
    for weapon in _rows(root["Weapons"], "weapon"):
        _weapon(draft, weapon)
    draft.skip(*root["PersonalDetails"].others(*_DETAILS), *root.others(*_SECTIONS))
    return draft


def _rows(section: Node, key: str) -> list[Node]:
    return (section if isinstance(section.value, list) else section[key]).each()


def _skill(draft: Draft, name: str, speciality: str, value: str) -> None:
    is_unnamed = cells.is_absent(speciality)
    if name.casefold() != "misc":
        draft.put(name if is_unnamed else f"{name} ({speciality})", value)
    elif not is_unnamed or cells.number(value) not in (0, 1):
        draft.put(name if is_unnamed else speciality, value)


def _weapon(draft: Draft, row: Node) -> None:
    name, damage, skill = row["name"].text, row["damage"].text, row["skillname"].text
    if cells.is_absent(name):
        return
    if name.casefold() == "unarmed" and cells.dice(damage) == "1d4+db":
        damage = "1d3+db"
        draft.events.append(Event("import.unarmed"))
    skill = "" if cells.is_absent(skill) else skill
    draft.arms.append(
        Arms(
            name, damage, skill, row["regular"].text, row["range"].text, row["ammo"].text, malfunction=row["malf"].text
        )
    )
