"""The `.st` strings of Chinese dice bots: labels and numbers with nothing between them."""

import re

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.draft import MOST_CREATURES, Draft
from ulthar_rules import Refusal, limits
from ulthar_rules.translations import translate

_COMMAND = re.compile(r"^[ \t]*[.。/!]st(?!r ?[0-9:=])", re.IGNORECASE | re.MULTILINE)
_GLUED = re.compile(r"[一-鿿]{2}(?=[0-9])")
_HEADED = re.compile(r"(?<![^\W\d])([^\W\d]{2,12}) ?:")
_VALUE = re.compile(r"[+-]?[0-9]+(?:d[0-9]+)?(?:[+-](?:[0-9]+(?:d[0-9]+)?|db))*(?:/[0-9]+)?", re.IGNORECASE)
_BETWEEN_LETTERS = re.compile(r"(?<=[a-z])\n(?=[A-Z])")
_SEPARATORS = " \t:=,;|、。%"
_LONGEST_LABEL = 12


def fits(text: str) -> bool:
    if _COMMAND.search(text):
        return True
    if any(labels.detail(label) in ("name", "age", "occupation") for label in _HEADED.findall(text)):
        return False
    glued = {labels.figure(label) for label in _GLUED.findall(text)}
    return "%" not in text and len(glued.intersection(labels.CHARACTERISTICS)) >= 3


def read(text: str) -> list[Draft]:
    """Read each command. One that repeats a characteristic is another creature, and any other adds to the last."""
    title, *commands = _COMMAND.split(text) if _COMMAND.search(text) else ("", text)
    drafts = [Draft("st")]
    drafts[0].skip(title)
    for command in commands:
        name, pairs = _read_command(_BETWEEN_LETTERS.sub(" ", command).replace("\n", ""))
        repeats = any(
            labels.is_characteristic(label) and labels.figure(label) in drafts[-1].stats for label, _ in pairs
        )
        if repeats or (name and drafts[-1].name not in ("", name)):
            drafts.append(Draft("st"))
        if len(drafts) > MOST_CREATURES:
            raise Refusal("import.too_many", most=MOST_CREATURES)
        drafts[-1].put("name", " ".join(name.split()))
        for label, value in pairs:
            _put(drafts[-1], label, value)
    return drafts


def _read_command(command: str) -> tuple[str, list[tuple[str, str]]]:
    """Take off the name, which ends at a hyphen before any figure and may itself end in a digit."""
    name, rest = "", command
    for hyphen in re.finditer(r"-+(?= ?[^\W\d])", command[: 2 * limits.NAME]):
        if any(value and labels.figure(label) for label, value in _pairs(command[: hyphen.start()])):
            break
        name, rest = command[: hyphen.start()], command[hyphen.end() :]
    pairs = _pairs(rest)
    if pairs and not name and not labels.is_known(first := pairs[0][0]):
        cuts = (cut for cut in range(max(1, len(first) - 4), len(first) - 1) if labels.is_characteristic(first[cut:]))
        if cut := next(cuts, 0):
            name, pairs[0] = first[:cut].strip(_SEPARATORS), (first[cut:], pairs[0][1])
    return name, pairs


def _pairs(text: str) -> list[tuple[str, str]]:
    gaps = [" ".join(gap.strip(_SEPARATORS).split()) for gap in _VALUE.split(text)]
    return list(zip(gaps, [*_VALUE.findall(text), ""], strict=True))


def _put(draft: Draft, label: str, value: str) -> None:
    if not labels.is_known(label) and len(parts := _known_parts(label)) > 1:
        # In `mp魔法hp8` the first two have lost their number.
        draft.skip(*parts[:-1])
        label = parts[-1]
    may_be_signed = labels.figure(label) == "Build" or labels.detail(label) == "bonus"
    is_change = value.startswith(("+", "-")) and not may_be_signed
    if not value or is_change or label.startswith("&"):
        draft.skip(label + value)
    else:
        draft.put(label, value)


def _known_parts(label: str) -> list[str]:
    """Split a run of known labels, the longest first from the right. Return nothing if any of it is unknown."""
    parts: list[str] = []
    rest = label if len(label) <= limits.NAME else ""
    while rest:
        sizes = range(min(len(rest), _LONGEST_LABEL), 1, -1)
        part = next((rest[-size:] for size in sizes if translate(rest[-size:]) or labels.detail(rest[-size:])), None)
        if part is None:
            return []
        parts.insert(0, part.strip(_SEPARATORS))
        rest = rest.removesuffix(part)
    return parts
