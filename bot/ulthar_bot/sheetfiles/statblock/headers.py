"""The text around a stat block's figures: who it is, and whatever else is said."""

import re

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.draft import WRITTEN_FOR, Draft
from ulthar_rules import RULESETS, Refusal

_AGE = re.compile(
    r"(?:\b(?:aged?|âge|alter|edad|wiek)|年[齢龄齡])[\s:]{0,3}([0-9]{1,4})\b(?:\s?(?:ans|años|jahre)\b)?"
    r"|(?<![0-9])([0-9]{1,4})\s?(?:(?:years?\sold|ans|años|jahre(?:\salt)?|lat)\b|[歳岁歲才])"
    r"|(?<=,\s)([0-9]{2})(?=\s?(?:,|\Z))",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?:(?<!\w)(\w{0,40})\.\s|。)")
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "prof", "st", "sgt", "lt", "capt", "col", "rev", "fr", "mme", "jr", "sr"})
_FURNITURE = re.compile(
    r"^#{1,6} |\A(?:monsters|creatures|npcs)(?=\s)|(?:\s(?:char\.?|averages?|rolls?)){2,3}\s*\Z|^【.{0,20}】$",
    re.IGNORECASE | re.MULTILINE,
)
_LABELLED = re.compile(r"(?<![^\W\d])((?:character )?[^\W\d]{2,12}) ?:\s?", re.IGNORECASE)
_PERSONAL = ("name", "occupation", "age", "other")
_LONGEST_NAME = 8  # words


def read_header(draft: Draft, text: str) -> str:
    """Read the name, age and occupation from the text above the figures. Return the text that comes before them."""
    text, below = _split_at_details(_part_details(_FURNITURE.sub("", text)))
    text = _take_details(draft, text)
    read_aside(draft, below)
    if draft.name:
        return text
    paragraphs = [each for each in re.split(r"\n ?\n", text) if each.strip()]
    for index in reversed(range(len(paragraphs))):
        before, lines = _last_lines(paragraphs[index])
        if (chosen := _name_line(lines)) is not None:
            _read_name(draft, " ".join(lines[chosen:]))
            draft.skip(*paragraphs[index + 1 :])
            return "\n".join([*paragraphs[:index], before, *lines[:chosen]])
        # A description may stand between the name and the figures.
        lines = paragraphs[index].split("\n")
        if (chosen := next((at for at, line in enumerate(lines) if _is_title(line)), None)) is not None:
            _read_name(draft, lines[chosen])
            draft.skip(*lines[chosen + 1 :], *paragraphs[index + 1 :])
            return "\n".join([*paragraphs[:index], *lines[:chosen]])
    first, _, rest = text.strip().partition("\n")
    if rest and _name_line([first]) is not None:
        _read_name(draft, first)
        return rest
    return text


def read_aside(draft: Draft, text: str) -> None:
    """Read text between or after the figures, listing all of it but headings and personal details."""
    for line in _take_details(draft, _part_details(text)).split("\n"):
        if labels.heading(line) in (None, "prose"):
            draft.skip(line)


def _part_details(text: str) -> str:
    """Begin a line at each `Name:`, `Age:` and the like, with its value beside it."""
    parted = _LABELLED.sub(lambda match: f"\n{match[1]}: " if _is_personal(match[1]) else match[0], text)
    return re.sub(r" [/|] (?=\w{1,12}:)", "\n", parted)


def _is_personal(label: str) -> bool:
    return labels.detail(label) in _PERSONAL and not labels.heading(label)


def _split_at_details(text: str) -> tuple[str, str]:
    """Split at `Occupation:`, since the name stands above it."""
    at = next((match.start() for match in _LABELLED.finditer(text) if labels.detail(match[1]) == "occupation"), 0)
    return (text[:at], text[at:]) if text[:at].strip() else (text, "")


def _take_details(draft: Draft, text: str) -> str:
    kept: list[str] = []
    for line in text.split("\n"):
        label, _, value = " ".join(line.split()).partition(":")
        detail, value = labels.detail(label), value.strip()
        if detail == "rules" and value.casefold() in RULESETS:
            if value.casefold() != WRITTEN_FOR:
                raise Refusal("import.other_game", game=RULESETS[value.casefold()].title)
            draft.seventh = True
        elif detail == "name" and _AGE.search(value):
            _read_name(draft, value)
        elif detail and value and not (detail == "age" and "," in value):
            draft.put(label, value)
        elif (age := _AGE.fullmatch(line.strip())) and not (kept and kept[-1].rstrip().endswith(",")):
            draft.put("age", age[age.lastindex or 0])
        else:
            kept.append(line)
    return "\n".join(kept)


def _last_lines(paragraph: str) -> tuple[str, list[str]]:
    """Split a paragraph after its last full stop."""
    ends = _SENTENCE_END.finditer(paragraph.rstrip(" ") + "\n")
    stops = [end.end() for end in ends if end[1] is None or (len(end[1]) != 1 and end[1].casefold() not in _TITLES)]
    cut = stops[-1] if stops else 0
    lines = (line.strip(" :|") for line in paragraph[cut:].split("\n"))
    return paragraph[:cut], [line for line in lines if any(map(str.isalnum, line))]


def _name_line(lines: list[str]) -> int | None:
    """Return which line begins the name: the first with a comma, or else the last, or the one before a lone surname."""
    names = [re.split("[,、]", line)[0] for line in lines]
    fit = [index for index, name in enumerate(names) if len(name.split()) <= _LONGEST_NAME and ":" not in name[:12]]
    fit = [index for index in fit if not _is_label(names[index])]
    if not fit:
        return None
    chosen = next((index for index in fit if names[index] != lines[index]), fit[-1])
    is_broken = chosen - 1 in fit and len(names[chosen].split()) < 2 and len(names[chosen - 1].split()) < 3
    return chosen - is_broken


def _is_title(line: str) -> bool:
    """Whether a line among sentences looks like a name: it has capitals or an age, and no full stop."""
    name = re.split("[,、]", line)[0]
    is_marked = name.istitle() or name.isupper() or _AGE.search(line)
    return bool(is_marked) and not line.rstrip().endswith((".", "。")) and _name_line([line]) is not None


def _is_label(text: str) -> bool:
    return bool(labels.heading(text) or labels.column(text)) or text.partition(" ")[0] in labels.CHARACTERISTICS


def _read_name(draft: Draft, line: str) -> None:
    if age := _AGE.search(line):
        draft.put("age", age[age.lastindex or 0])
        line = f"{line[: age.start()].rstrip('( ')},{line[age.end() :].lstrip(') ')}"
    name, *others = (part.strip() for part in re.split("[,、]", line))
    draft.put("name", name)
    draft.put("occupation", ", ".join(filter(None, others)))
