"""Actors of Foundry VTT's CoC7 system: with the body in `data`, in `system`, or as version 8 writes it."""

import math
import re
from fractions import Fraction

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.formats.documents import Node
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules.outcome import Event

_CONDITIONS = {
    "criticalWounds": "major_wound",
    "unconscious": "unconscious",
    "dying": "dying",
    "dead": "dead",
    "tempoInsane": "temporary_insanity",
    "indefInsane": "indefinite_insanity",
}
_POINTS = ("personal", "occupation", "archetype", "experiencePackage", "experience")


def fits(document: Node) -> bool:
    # Other games' systems have characteristics too, but not this one.
    return "pow" in _body(document)["characteristics"] or "san" in _body(document)["attribs"]


def read(document: Node) -> list[Draft]:
    draft, body = Draft("foundry", document["name"].text, seventh=True), _body(document)
    _figures(draft, body)
    _details(draft, body)
    items = document["items"].each()
    skills = {item["_id"].text: _skill_name(item) for item in items if _kind(item) == "skill"}
    for item in items:
        if _kind(item) == "skill":
            _skill(draft, item)
        elif _kind(item) == "weapon":
            draft.arms.append(_weapon(item, skills))
        elif _kind(item) == "occupation":
            draft.put("occupation", item["name"].text)
        else:
            draft.skip(item["name"].text)
    return [draft]


def _body(document: Node) -> Node:
    return document["system"] if isinstance(document["system"].value, dict) else document["data"]


def _kind(item: Node) -> str:
    return item["type"].text.casefold()


def _figures(draft: Draft, body: Node) -> None:
    for name in labels.CHARACTERISTICS:
        figure = body["characteristics"][name]
        draft.put(name, figure["value"].text)
        if not figure["value"].text and figure["formula"].text not in ("", "0"):
            draft.skip(f"{name} {figure['formula'].text}")
    for key in ("hp", "mp", "san", "lck", "mov", "build", "db", "armor"):
        draft.put(key, body["attribs"][key]["value"].text)
        if (pool := labels.figure(key)) in labels.POOLS:
            draft.put(f"Max {pool}", body["attribs"][key]["max"].text)


def _details(draft: Draft, body: Node) -> None:
    for key in ("age", "occupation"):
        draft.put(key, body["infos"][key].text)
    for key, condition in _CONDITIONS.items():
        if body["conditions"][key]["value"].is_on or body["status"][key]["value"].is_on:
            draft.conditions.append(condition)
    loss = body["special"]["sanLoss"]
    if loss["checkFailled"].text:
        draft.put("Sanity loss", f"{loss['checkPassed'].text or 0}/{loss['checkFailled'].text}")
    draft.skip(*body["infos"].others("age", "occupation"))
    if any(part["value"].is_filled or part["personalDescription"].is_filled for part in body["biography"].each()):
        draft.skip("biography")


def _skill_name(item: Node) -> str:
    """Name a skill by its id, which is the same in every language, unless that leaves the speciality open."""
    name, body = item["name"].text, _body(item)
    group = body["specialization"].text
    by_id = labels.figure(item["flags"]["CoC7"]["cocidFlag"]["id"].text.casefold().removeprefix("i.skill."))
    if by_id and by_id not in (*labels.GROUPS, "Language (Own)"):
        return by_id
    if group and "(" not in name and group.casefold() != name.casefold():
        return labels.figure(f"{group} ({name})") or labels.figure(name) or f"{group} ({name})"
    return labels.figure(name) or (f"{by_id} ({body['skillName'].text})" if by_id else name)


def _skill(draft: Draft, item: Node) -> None:
    name, body = _skill_name(item), _body(item)
    points = {key: cells.number(body["adjustments"][key].text) or 0 for key in ("base", *_POINTS)}
    spent = sum(points[key] for key in _POINTS)
    if body["value"].text not in ("", "-1"):
        draft.put(name, body["value"].text)
    elif "value" not in body:  # version 8, where the outer `base` is already among the adjustments
        draft.put(name, str(points["base"] + spent))
    elif (base := _base(body["base"].text, draft.stats)) is None:
        draft.skip(f"{name} {body['base'].text}")
    else:
        draft.put(name, str(base + spent))
        if points["archetype"] and Event("import.archetype") not in draft.events:
            draft.events.append(Event("import.archetype"))
    if body["flags"]["developement"].is_on:
        draft.skip(f"{name} ✓")


def _base(formula: str, stats: dict[str, int]) -> int | None:
    """Work out a number, or a product such as `1/2*@DEX`, rounding down at the end."""
    parts = re.split(r"([*/])", re.sub(r"[() ]", "", formula.upper()) or "0")
    total = Fraction(1)
    for sign, part in zip(["*", *parts[1::2]], parts[::2], strict=True):
        value = stats.get(part[1:]) if part.startswith("@") else cells.number(part)
        if value is None or (sign == "/" and value == 0):
            return None
        total = total * value if sign == "*" else total / value
    return math.floor(total)


def _weapon(item: Node, skills: dict[str, str]) -> Arms:
    body = _body(item)
    skill, near, properties = body["skill"]["main"], body["range"]["normal"], body["properties"]
    return Arms(
        item["name"].text,
        near["damage"].text,
        (skill["id"].text and skills.get(skill["id"].text)) or skill["name"].text,
        range=near["value"].text,
        capacity=body["bullets"].text,
        loaded=body["ammo"].text,
        malfunction=body["malfunction"].text,
        bonus="+db" if properties["addb"].is_on else "+db/2" if properties["ahdb"].is_on else "",
        ranged=properties["rngd"].is_on,
        thrown=properties["thrown"].is_on,
        impales=properties["impl"].is_on,
        automatic=properties["auto"].is_on,
    )
