"""Actors of Foundry VTT's CoC7 system: with the body in `data`, in `system`, or as version 8 writes it."""

import math
import re
from fractions import Fraction
from typing import Literal

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.nodes import Node
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules.outcome import Event
from ulthar_rules.states import Condition

_CONDITIONS = {
    "criticalWounds": Condition.MAJOR_WOUND,
    "unconscious": Condition.UNCONSCIOUS,
    "dying": Condition.DYING,
    "dead": Condition.DEAD,
    "tempoInsane": Condition.TEMPORARY_INSANITY,
    "indefInsane": Condition.INDEFINITE_INSANITY,
}
_POINTS = ("personal", "occupation", "archetype", "experiencePackage", "experience")
_ATTRIBUTES = ("hp", "mp", "san", "lck", "mov", "build", "db", "armor")
_DETAILS = ("age", "occupation")
_NO_VALUE = ("", "-1")


def fits(document: Node) -> bool:
    # Other games' systems have characteristics and attributes too, but not these.
    body = _body(document)
    return "pow" in body["characteristics"] or "san" in body["attribs"]


def read(document: Node) -> list[Draft]:
    draft = Draft("foundry", document["name"].text, is_seventh_edition=True)
    body = _body(document)
    _read_characteristics(draft, body)
    _read_attributes(draft, body)
    _read_details(draft, body)
    _read_conditions(draft, body)
    draft.skip(*body["infos"].others(*_DETAILS))
    if _has_biography(body):
        draft.skip("biography")
    _read_items(draft, document["items"].elements())
    return [draft]


def _body(document: Node) -> Node:
    """Return the part of an actor or an item that belongs to the game system."""
    if isinstance(document["system"].value, dict):
        return document["system"]
    return document["data"]


def _read_characteristics(draft: Draft, body: Node) -> None:
    for name in labels.CHARACTERISTICS:
        figure = body["characteristics"][name]
        value = figure["value"].text
        if value:
            draft.put(name, value)
        elif figure["formula"].text not in ("", "0"):  # a template, with dice that nobody has rolled
            draft.skip(f"{name} {figure['formula'].text}")


def _read_attributes(draft: Draft, body: Node) -> None:
    for key in _ATTRIBUTES:
        attribute = body["attribs"][key]
        draft.put(key, attribute["value"].text)
        name = labels.figure(key)
        if name in labels.POOLS:
            draft.put(f"Max {name}", attribute["max"].text)


def _read_details(draft: Draft, body: Node) -> None:
    for key in _DETAILS:
        draft.put(key, body["infos"][key].text)
    loss = body["special"]["sanLoss"]
    on_success = loss["checkPassed"].text or "0"
    on_failure = loss["checkFailled"].text  # as the system spells it
    if on_failure:
        draft.put("Sanity loss", f"{on_success}/{on_failure}")


def _read_conditions(draft: Draft, body: Node) -> None:
    for key, condition in _CONDITIONS.items():
        # Older files call them `status`.
        if body["conditions"][key]["value"].is_on or body["status"][key]["value"].is_on:
            draft.conditions.append(condition)


def _has_biography(body: Node) -> bool:
    parts = body["biography"].elements()
    return any(part["value"].is_filled or part["personalDescription"].is_filled for part in parts)


def _read_items(draft: Draft, items: list[Node]) -> None:
    skills_by_id = {item["_id"].text: _skill_name(item) for item in items if _kind(item) == "skill"}
    for item in items:
        match _kind(item):
            case "skill":
                _read_skill(draft, item)
            case "weapon":
                draft.arms.append(_weapon(item, skills_by_id))
            case "occupation":
                draft.put("occupation", item["name"].text)
            case _:
                draft.skip(item["name"].text)


def _kind(item: Node) -> str:
    return item["type"].text.casefold()


def _skill_name(item: Node) -> str:
    """Name a skill by its id, which is the same in every language, unless that leaves the speciality open."""
    name = item["name"].text
    body = _body(item)
    group = body["specialization"].text  # `Science`, and not `Biology`, despite the key
    skill_id = item["flags"]["CoC7"]["cocidFlag"]["id"].text  # i.skill.dodge
    by_id = labels.figure(skill_id.casefold().removeprefix("i.skill."))
    if by_id and by_id not in labels.TAKE_A_SPECIALITY:
        return by_id
    by_name = labels.figure(name)
    if _is_speciality_alone(name, group):
        in_full = f"{group} ({name})"
        return labels.figure(in_full) or by_name or in_full
    if by_name:
        return by_name
    if by_id:
        return f"{by_id} ({body['skillName'].text})"
    return name


def _is_speciality_alone(name: str, group: str) -> bool:
    """Whether a name is like `Biology`, and not like `Science (Biology)` or `Science`."""
    if not group or "(" in name:
        return False
    return name.casefold() != group.casefold()


def _read_skill(draft: Draft, item: Node) -> None:
    name = _skill_name(item)
    body = _body(item)
    points = {key: cells.number(body["adjustments"][key].text) or 0 for key in ("base", *_POINTS)}
    if body["value"].text not in _NO_VALUE:
        draft.put(name, body["value"].text)
    elif "value" not in body:  # version 8, where the outer `base` is already among the adjustments
        draft.put(name, str(sum(points.values())))
    else:
        _add_up_skill(draft, name, body["base"].text, points)
    if body["flags"]["developement"].is_on:  # as the system spells it
        draft.skip(f"{name} ✓")


def _add_up_skill(draft: Draft, name: str, formula: str, points: dict[str, int]) -> None:
    """Take an investigator's skill from before version 8: the formula for its base, and the points spent on it."""
    base = _work_out(formula, draft.stats)
    if base is None:
        draft.skip(f"{name} {formula}")
        return
    spent = sum(points[key] for key in _POINTS)
    draft.put(name, str(base + spent))
    counted_archetype = Event("import.archetype")
    if points["archetype"] and counted_archetype not in draft.events:
        draft.events.append(counted_archetype)


def _work_out(formula: str, stats: dict[str, int]) -> int | None:
    """Return a number, or a product such as `1/2*@DEX`, rounded down at the end. None if it cannot be known."""
    product = re.sub(r"[() ]", "", formula.upper()) or "0"
    signs = ["*", *re.findall(r"[*/]", product)]
    terms = re.split(r"[*/]", product)
    total = Fraction(1)
    for sign, term in zip(signs, terms, strict=True):
        value = stats.get(term[1:]) if term.startswith("@") else cells.number(term)
        if value is None or (sign == "/" and value == 0):
            return None
        if sign == "*":
            total *= value
        else:
            total /= value
    return math.floor(total)


def _weapon(item: Node, skills_by_id: dict[str, str]) -> Arms:
    body = _body(item)
    closest = body["range"]["normal"]
    properties = body["properties"]
    return Arms(
        name=item["name"].text,
        damage=closest["damage"].text,
        skill=_weapon_skill(body["skill"]["main"], skills_by_id),
        range=closest["value"].text,
        capacity=body["bullets"].text,
        loaded=body["ammo"].text,
        malfunction=body["malfunction"].text,
        bonus=_bonus(properties),
        ranged=properties["rngd"].is_on,
        thrown=properties["thrown"].is_on,
        impales=properties["impl"].is_on,
        automatic=properties["auto"].is_on,
    )


def _weapon_skill(link: Node, skills_by_id: dict[str, str]) -> str:
    """Return the skill that a weapon links to by id, or else the name that is written beside the link."""
    skill_id = link["id"].text
    if skill_id and skills_by_id.get(skill_id):
        return skills_by_id[skill_id]
    return link["name"].text


def _bonus(properties: Node) -> Literal["", "+db", "+db/2"]:
    if properties["addb"].is_on:
        return "+db"
    if properties["ahdb"].is_on:
        return "+db/2"
    return ""
