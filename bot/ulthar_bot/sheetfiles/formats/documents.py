"""JSON, read within limits and looked into without trusting its shape."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

from ulthar_bot.sheetfiles.cells import tidy
from ulthar_rules import Refusal

MOST_DEPTH = 50

_MOST_PIECES = 1_000_000  # the decoder holds the interpreter's lock, so this bounds how long other tables wait
_MOST_ITEMS = 5_000
_GLANCE = 100_000
_START = re.compile(
    r"\A\{\s*\Z|\A\[\s*(?:[\[\]{0-9\"]|\Z)(?![^\n\]]{0,80}\][^\n,\]]*\w)|^[ \t]*\{\s*[\"“'}]", re.MULTILINE
)
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_STRINGS = re.compile(_STRING, re.DOTALL)
_LOOSE = re.compile(rf"({_STRING})|//[^\n]*|,(?=\s*[\]}}])", re.DOTALL)
_BETWEEN = re.compile(r"[\s,]*")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_WIDE_DIGIT = re.compile("[０-９]")
_BROKEN_NUMBER = re.compile(r"\n(?<=[0-9]\n)(?=[0-9])")


class Node:
    """A part of a document. Whatever is missing or of the wrong kind reads as empty, and keys have no case."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "Node":
        return Node(self._fields.get(plain_key(key)))

    def __contains__(self, key: str) -> bool:
        return plain_key(key) in self._fields

    @cached_property
    def _fields(self) -> dict[str, object]:
        return {plain_key(key): node.value for key, node in self.pairs()}

    @property
    def text(self) -> str:
        """A string or a number, tidied."""
        return tidy(str(self.value)) if type(self.value) in (str, int, float) else ""

    @property
    def is_on(self) -> bool:
        return self.value is True or self.text.casefold() in ("true", "1", "on", "yes")

    @property
    def is_filled(self) -> bool:
        """Whether anything is written in it, at any depth."""
        if isinstance(self.value, dict):
            return any(node.is_filled for _, node in self.pairs())
        return any(node.is_filled for node in self.each()) if isinstance(self.value, list) else bool(self.text)

    def each(self) -> list["Node"]:
        """Return the items of a list. Converted XML writes a list of one as the item alone."""
        items = self.value if isinstance(self.value, list) else [self.value]
        _check_length(len(items))
        return [Node(item) for item in items if item is not None]

    def pairs(self) -> list[tuple[str, "Node"]]:
        fields = self.value if isinstance(self.value, dict) else {}
        _check_length(len(fields))
        return [(key, Node(value)) for key, value in fields.items()]

    def others(self, *known: str) -> list[str]:
        """Return the keys that hold something and are not among those known."""
        plain = set(map(plain_key, known))
        return [key for key, node in self.pairs() if plain_key(key) not in plain and node.is_filled]


def plain_key(key: str) -> str:
    return "".join(key[:100].casefold().replace("_", "").replace("-", "").split())


def start(text: str) -> int | None:
    """Return where JSON begins, at the top or under a title or a comment, or None if this is other text."""
    match = _START.search(text[:1000])
    return match.start() if match else None


def load(text: str) -> tuple[list[Node], str]:
    """Return the documents, which may be in a list or one after another, and any other text after them."""
    if '"' not in text:
        text = text.replace("“", '"').replace("”", '"')
    is_crowded = sum(map(text.count, [*'"\\,[]{}\n', "//"])) > _MOST_PIECES
    brackets = _STRINGS.sub("", text[:_GLANCE] if is_crowded else text).encode(errors="ignore")
    depths = [0, *accumulate(1 if char in b"[{" else -1 for char in brackets.translate(None, _NOT_BRACKETS))]
    if max(depths) > MOST_DEPTH:
        raise Refusal("import.too_deep", most=MOST_DEPTH)
    if is_crowded:
        raise Refusal("import.crowded")
    is_cut_off = depths[-1] > 0
    lines = []
    for attempt in _attempts(text):
        try:
            return _decode(attempt)
        except (ValueError, RecursionError) as error:
            lines.append(getattr(error, "lineno", 1))
    raise Refusal("import.cut_off") if is_cut_off else Refusal("import.broken", line=lines[0])


def _attempts(text: str) -> Iterator[str]:
    """Yield the text, and then undo what hands and windows do to it: comments, a comma too many, broken lines."""
    yield text
    if not text.rstrip().endswith(("}", "]")):
        return
    text = _LOOSE.sub(lambda match: match[1] or "", text.replace("\r\n", "\n").replace("\r", "\n")).replace("\t", " ")
    text = _WIDE_DIGIT.sub(lambda match: str(int(match[0])), text, count=_GLANCE)
    # Lines all of one length were cut, and any others were broken at a space.
    if len(set(map(len, text.split("\n", 5)[:-1]))) > 1 or text.count("\n") < 2:
        yield _BROKEN_NUMBER.sub("", text).replace("\n", " ")
    yield text.replace("\n", "")


def _decode(text: str) -> tuple[list[Node], str]:
    decoder = json.JSONDecoder()
    values: list[Any] = []
    position = len(text) - len(text.lstrip())
    while text.startswith(("{", "["), position):
        value, end = decoder.raw_decode(text, position)
        values += value if isinstance(value, list) else [value]
        _check_length(len(values))
        position = _BETWEEN.match(text, end).end()  # type: ignore[union-attr]  # it matches anything
    return [Node(value) for value in values], text[position:]


def _check_length(length: int) -> None:
    if length > _MOST_ITEMS:
        raise Refusal("import.crowded")
