"""Stat blocks, as they come out of a PDF."""

import re

from ulthar_bot.sheetfiles import cells, labels
from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft
from ulthar_bot.sheetfiles.statblock import blocks, grids
from ulthar_bot.sheetfiles.statblock.entries import Entry
from ulthar_bot.sheetfiles.statblock.headers import read_aside, read_header
from ulthar_bot.sheetfiles.statblock.scanning import scan
from ulthar_bot.sheetfiles.statblock.unwrapping import unwrap
from ulthar_bot.sheetfiles.weapons import Arms
from ulthar_rules import Refusal, limits

_WITH_SKILL = re.compile(r"(.+) \[(.+)\]")
_SEVERAL = re.compile(r"([^()]+)\(([^()]*,[^()]*)\)")


def read(text: str) -> list[Draft]:
    """Return the creatures, or none if there are no figures."""
    found, rest = blocks.split(*scan(unwrap(text)))
    drafts: list[Draft] = []
    for block in found:
        lead, names = grids.take_members(block[0].lead)
        shared = Draft("statblock")
        before = read_header(shared, lead)
        read_aside(drafts[-1] if drafts else shared, before)
        drafts += _read_block(shared, block, names)
        if len(drafts) > MOST_CREATURES:
            raise Refusal("import.too_many", most=MOST_CREATURES)
    read_aside(drafts[-1] if drafts else Draft("statblock"), rest)
    return drafts


def _read_block(shared: Draft, block: list[Entry], names: list[str]) -> list[Draft]:
    """Read a creature, or a group. A row with a value for each member is theirs, and anything else is shared."""
    count = _count_members(block, len(names))
    members = [Draft("statblock") for _ in range(count)] if count > 1 else [shared]
    is_damage = is_stray = False
    for entry, after in zip(block, [*block[1:], None], strict=True):
        lead, again = grids.take_members(entry.lead)
        if entry is not block[0]:
            read_aside(shared, lead if again in ([], names) else entry.lead)
        is_stray = (
            (again != names and count > 1) if again and names else is_stray
        )  # under other names, or in another order
        if is_stray and entry.more:
            shared.skip(entry.text)
            continue
        if is_damage:
            is_damage = False
            continue
        is_damage = entry.is_attack(after)
        for draft, value in _values(entry, shared, members):
            if is_damage and after:
                draft.arms.append(_arms(entry.label, value, after))
            if not is_damage or (labels.figure(entry.label) and not _WITH_SKILL.fullmatch(entry.label)):
                _put(draft, entry.label, value)
    _name(shared, members, names)
    if count > 1:
        for member in members:
            member.share(shared)
        members[0].skip(*shared.unread, *(arms.name for arms in shared.arms[limits.LIST :]))
    return members


def _count_members(block: list[Entry], names: int) -> int:
    """Count the columns of a group that shares one block. Halves, fifths and a tool's workings are not members."""
    rows = [entry for entry in block if labels.is_characteristic(entry.label)]
    widths = {1 + len(entry.more) for entry in rows}
    if widths == {names}:
        return names
    return 1 if len(widths) != 1 or all(_are_workings(row) for row in rows) else widths.pop()


def _are_workings(entry: Entry) -> bool:
    numbers = [each for each in entry.more if not cells.is_absent(each)]
    is_figure = labels.detail(entry.label) != "bonus"
    return not numbers or (is_figure and (cells.are_fractions(entry.value, numbers) or "0" in numbers))


def _values(entry: Entry, shared: Draft, members: list[Draft]) -> list[tuple[Draft, str]]:
    """Return whose each of a row's values is."""
    values = [entry.value, *entry.more]
    has_fractions = not entry.is_stat and len(values) == 3 and cells.are_fractions(entry.value, entry.more)
    if len(values) == len(members) and not has_fractions:
        return list(zip(members, values, strict=True))
    if len(members) > 1 and entry.more and not has_fractions:
        shared.skip(entry.text)
        return []
    if not _are_workings(entry):
        shared.skip(" ".join([entry.label, *entry.more]))
    return [(shared, entry.value)]


def _name(shared: Draft, members: list[Draft], names: list[str]) -> None:
    """Give each member its own name, or else the group's and a number."""
    title = shared.name
    if len(names) != len(members):
        shared.skip(" ".join(names))
        names = [""] * len(members)
    are_named = [len(name) > 1 and any(map(str.isalpha, name)) for name in names]
    for number, (member, name, is_named) in enumerate(zip(members, names, are_named, strict=True), 1):
        tag = name.lstrip("#") or (str(number) if len(members) > 1 else "")
        member.name = name if is_named else f"{title} {tag}".strip()
    if all(are_named) and title not in names:
        shared.skip(title)


def _put(draft: Draft, label: str, value: str) -> None:
    several = _SEVERAL.fullmatch(label)
    if several and labels.figure(several[1]) in labels.GROUPS:
        for speciality in several[2].split(","):
            draft.put(f"{several[1]}({speciality})", value)
    else:
        draft.put(label, "0" if labels.detail(label) == "bonus" and value.casefold() in ("none", "なし") else value)


def _arms(label: str, chance: str, damage: Entry) -> Arms:
    """Return an attack. Our own stat blocks give its skill in square brackets."""
    named = _WITH_SKILL.fullmatch(label)
    name, skill = named.groups() if named else (label, "")
    said = damage.qualities
    return Arms(
        name,
        damage.value,
        skill,
        "" if cells.is_absent(chance) else chance,
        range=said.get("range", ""),
        capacity=said.get("ammo", ""),
        malfunction=said.get("malf", ""),
        bonus="" if "no bonus" in said or (named and "db" in damage.value) else None,
        ranged="ranged" in said,
        thrown="thrown" in said,
        impales=True if "impale" in said else False if "blunt" in said else None,
        automatic="automatic" in said,
    )
