"""Putting a paste in order for scanning: mending what line ends have broken, and each value beside its label."""

import re

from ulthar_bot.sheetfiles import labels
from ulthar_bot.sheetfiles.statblock import grids

_CERTAIN = re.compile(
    r"(?<=[^\W\d])-\n(?=[a-zà-ÿ])"  # Psy-chology
    r"|\n(?=[:,])|(?<=:)\n(?=[0-9]+\n)"  # Age: 29
    r"|(?<=[0-9][dD])\n(?=[0-9])|(?<=[0-9])\n(?=[dD][0-9])"  # 1D6
    r"|(?<=[0-9])\n(?=[0-9]{1,2}[%/)])"  # 45%, (25/10)
    r"|(?<=\D[0-9])\n(?=[0-9](?:[\s,;、]|\Z))"  # STR 45
    r"|(?<=[A-Z] 1)\n(?=[0-9]{2} [A-Z]{3} )|(?<=[A-Z] 1[0-9])\n(?=[0-9] [A-Z]{3} )"  # STR 120 CON
)
_BASE = re.compile(rf"(?<=[^\W\d]|\)) ?{labels.BASE}(?=:? [0-9]{{1,3}}(?![\w-]))", re.IGNORECASE)
_ROLL_FIRST = re.compile(
    r"(?<![^\W\d])([^\W\d]{2,12})(:?) "
    r"(?:\(?[0-9]{1,2}[dw][0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?\)?(?: ?[×x*] ?[0-9]{1,2})?\)? )?"
    r"([0-9]{1,4})(?:-([0-9]{1,4}))?(?=\s|\Z)",
    re.IGNORECASE,
)
_NUMBER_FIRST = re.compile(r"([0-9]{1,3}(?: ?%)?) ([^\W\d][^\d\n,;.:%]{0,40})(?=[,;.\n]|\Z)")
_NUMBERS_FIRST = re.compile(rf"(?:^|(?<=: )){_NUMBER_FIRST.pattern}(?:[,;\n]\s?{_NUMBER_FIRST.pattern})*", re.MULTILINE)
_HALVES = re.compile(r"(?<![^\W\d])([^\W\d]{1,24})\n(?=([^\W\d]{1,24}))")


def unwrap(text: str) -> str:
    """Return the text with single spaces, and without the line ends that cannot have been meant."""
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]+", " ", text)))
    if text.count("\n") == 2 * text.count("\n\n") > 4:
        text = text.replace("\n\n", "\n")  # Double spacing parts no paragraphs.
    text = _NUMBERS_FIRST.sub(_labels_first, "\n".join(grids.beside_labels(text.split("\n"))))
    text = _HALVES.sub(_join, _CERTAIN.sub("", text))
    return _ROLL_FIRST.sub(_without_roll, _BASE.sub("", text))


def _without_roll(match: re.Match[str]) -> str:
    """Keep the average of `STR 3D6 10-11`, and the lower of two."""
    label, colon, low, high = match.groups()
    is_average = labels.figure(label) in labels.STATS and (high is None or int(high) == int(low) + 1)
    return f"{label}{colon} {low}" if is_average else match[0]


def _labels_first(match: re.Match[str]) -> str:
    """Rewrite a list of `60% Listen`, unless a label before it awaits the first number."""
    before = match.string[max(0, match.start() - 40) : match.start()].rstrip()
    is_headed = labels.heading(re.split(r"[\n.]", before)[-1]) in ("skills", "Language")
    is_free = before[-1:] in ".%0123456789" and match.string[match.start() - 1] == "\n"
    if is_headed or (is_free and any(labels.figure(label) for _, label in _NUMBER_FIRST.findall(match[0]))):
        return _NUMBER_FIRST.sub(r"\2 \1", match[0])
    return match[0]


def _join(match: re.Match[str]) -> str:
    left, right = match.groups()
    is_new_word = right.istitle() and len(right) > 1
    return left if not is_new_word and (labels.heading(left + right) or labels.is_known(left + right)) else match[0]
