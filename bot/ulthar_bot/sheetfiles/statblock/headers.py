"""Finding a creature's name in the text above its figures."""

import re
from dataclasses import dataclass

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.draft import Draft
from ulthar_bot.sheetfiles.statblock import asides

_LONGEST_NAME = 8  # words
_LONGEST_LABEL = 12  # characters, with its colon
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "prof", "st", "sgt", "lt", "capt", "col", "rev", "fr", "mme", "jr", "sr"})

_PARAGRAPH_END = re.compile(r"\n ?\n")
_FULL_STOP = re.compile(r"(?<!\w)(?P<word>\w{0,40})\.\s|。")
_PAGE_FURNITURE = re.compile(
    r"""
      ^ \#{1,6} [ ]                                           # the mark of a Markdown heading
    | \A (?: monsters | creatures | npcs ) (?=\s)             # a chapter's title
    | (?: \s (?: char\.? | averages? | rolls? ) ){2,3} \s*\Z  # `char. averages rolls`, over a monster's columns
    | ^ 【 .{0,20} 】 $                                       # a Japanese heading
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class _NameInParagraph:
    above: list[str]
    name: str  # with any age and occupation
    below: list[str]


def read_header(draft: Draft, text: str) -> str:
    """Read the name, age and occupation from the text above the figures. Return the text that comes before them."""
    text = asides.one_detail_a_line(_PAGE_FURNITURE.sub("", text))
    text, below = _split_at_occupation(text)
    text = asides.take_details(draft, text)
    asides.read_aside(draft, below)
    if draft.name:
        return text
    return _take_name(draft, text)


def _split_at_occupation(text: str) -> tuple[str, str]:
    """Split at `Occupation:`, since the name stands above it."""
    at = asides.find_occupation(text)
    if at is None or not text[:at].strip():
        return text, ""
    return text[:at], text[at:]


def _take_name(draft: Draft, text: str) -> str:
    """Read a name that has no label, looking upwards from the figures. Return the text that comes before it."""
    paragraphs = list(filter(str.strip, _PARAGRAPH_END.split(text)))
    for index, paragraph in reversed(list(enumerate(paragraphs))):
        found = _name_after_sentences(paragraph) or _name_among_sentences(paragraph)
        if found:
            asides.read_name(draft, found.name)
            draft.skip(*found.below, *paragraphs[index + 1 :])
            return "\n".join([*paragraphs[:index], *found.above])

    first_line, _, rest = text.strip().partition("\n")
    if rest and _could_hold_name(first_line):
        asides.read_name(draft, first_line)
        return rest
    return text


def _name_after_sentences(paragraph: str) -> _NameInParagraph | None:
    """Find a name in what follows a paragraph's last full stop."""
    cut = _end_of_sentences(paragraph)
    lines = [line.strip(" :|") for line in paragraph[cut:].split("\n")]
    lines = [line for line in lines if any(map(str.isalnum, line))]
    first = _first_line_of_name(lines)
    if first is None:
        return None
    return _NameInParagraph(above=[paragraph[:cut], *lines[:first]], name=" ".join(lines[first:]), below=[])


def _name_among_sentences(paragraph: str) -> _NameInParagraph | None:
    """Find a name that has a description between it and the figures."""
    lines = paragraph.split("\n")
    for index, line in enumerate(lines):
        if _is_title(line):
            return _NameInParagraph(above=lines[:index], name=line, below=lines[index + 1 :])
    return None


def _end_of_sentences(paragraph: str) -> int:
    """Return where a paragraph's last sentence ends. The stops in `Dr. J. Finch` end none."""
    end = 0
    for stop in _FULL_STOP.finditer(paragraph.rstrip(" ") + "\n"):
        word = stop["word"] or ""
        is_abbreviation = len(word) == 1 or word.casefold() in _TITLES
        if not is_abbreviation:
            end = stop.end()
    return end


def _first_line_of_name(lines: list[str]) -> int | None:
    """Return which line begins the name: the first with a comma, or else the last, or the one before a lone surname."""
    candidates = [index for index, line in enumerate(lines) if _could_hold_name(line)]
    if not candidates:
        return None
    with_comma = (index for index in candidates if asides.COMMA.search(lines[index]))
    chosen = next(with_comma, candidates[-1])
    above = chosen - 1
    if above in candidates and _is_broken_name(lines[above], lines[chosen]):
        return above
    return chosen


def _is_broken_name(upper: str, lower: str) -> bool:
    """Whether two lines are one name, as `Ida` is with `Finch, nurse`."""
    forenames = _before_comma(upper).split()
    surnames = _before_comma(lower).split()
    return len(forenames) <= 2 and len(surnames) <= 1


def _could_hold_name(line: str) -> bool:
    """Whether a line is short up to its first comma, and is no label or heading."""
    name = _before_comma(line)
    if len(name.split()) > _LONGEST_NAME or ":" in name[:_LONGEST_LABEL]:
        return False
    if labels.heading(name) or labels.column(name):
        return False
    first_word = name.partition(" ")[0]
    return first_word not in labels.CHARACTERISTICS


def _is_title(line: str) -> bool:
    """Whether a line among sentences looks like a name: it has capitals or an age, and no full stop."""
    if line.rstrip().endswith((".", "。")):
        return False
    name = _before_comma(line)
    stands_out = name.istitle() or name.isupper() or asides.AGE.search(line) is not None
    return stands_out and _could_hold_name(line)


def _before_comma(line: str) -> str:
    return asides.COMMA.split(line, maxsplit=1)[0]
