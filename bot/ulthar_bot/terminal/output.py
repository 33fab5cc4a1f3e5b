"""Printing a card: for a person, as JSON, or as totals alone."""

import base64
import json
import re
import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text

from ulthar_bot.i18n import Words, english, plain
from ulthar_bot.replies.cards import Card, File, Tone, body

_STYLES: dict[Tone, str] = {"plain": "blue", "best": "yellow", "good": "green", "bad": "dark_orange", "worst": "red"}


def as_json(card: Card, names: Mapping[int, str]) -> dict[str, object]:
    parts = _parts(card)
    line = {
        "ok": card.ok,
        "text": _readable("\n\n".join(each.text for each in parts), names),
        "private": card.private,
        "buttons": [button.label for each in parts for button in each.buttons],
        "dice": card.dice,
        "data": card.data,
    }
    return line | ({"files": [_file_json(each) for each in card.files]} if card.files else {})


def print_json(card: Card, names: Mapping[int, str]) -> None:
    sys.stdout.write(json.dumps(as_json(card, names)) + "\n")
    sys.stdout.flush()


def print_totals(card: Card, names: Mapping[int, str]) -> None:
    if not card.ok:
        sys.stderr.write(_readable(card.text, names) + "\n")
    results = card.data.get("results")
    for each in results if isinstance(results, list) else [card.data]:
        if (total := each.get("roll", each.get("total"))) is not None:
            sys.stdout.write(f"{total}\n")
    sys.stdout.flush()


def print_card(card: Card, names: Mapping[int, str]) -> None:
    console, words = Console(highlight=False, soft_wrap=True), Words(english())
    for part in _parts(card):
        style = _STYLES[part.tone] if part.ok else "red"
        lines = [Text(_readable(plain(part.title), names), f"bold {style}")] if part.title else []
        lines += [Text(each) for each in _readable(plain(body(part.sections)), names).splitlines()]
        lines += [Text(plain(words("terminal.saved", path=str(_save(each))))) for each in part.files]
        if part.buttons:
            lines.append(Text(_readable(" ".join(f"[{each.label}]" for each in part.buttons), names), "bold"))
        if notes := " · ".join(filter(None, [part.footer, words("terminal.private") if part.private else ""])):
            lines.append(Text(notes, "dim"))
        for line in lines:
            console.print(Text.assemble(("│ " if line else "│", style), line))
        console.print()


def _parts(card: Card) -> list[Card]:
    return list(filter(None, (card, card.followup, card.post)))


def _readable(text: str, names: Mapping[int, str]) -> str:
    """Draw what Discord's client would, mentions and times, and keep users' text from steering the terminal."""
    text = re.sub(
        r"<@&?([0-9]{1,19})>", lambda match: "@" + names.get(int(match[1]), Words(english())("terminal.someone")), text
    )
    text = re.sub(
        r"<t:([0-9]{1,10}):t>", lambda match: f"{datetime.fromtimestamp(int(match[1]), UTC).astimezone():%H:%M}", text
    )
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def _file_json(file: File) -> dict[str, str]:
    if file.name.endswith(".png"):
        return {"name": file.name, "base64": base64.b64encode(file.content).decode()}
    return {"name": file.name, "text": file.content.decode("utf-8-sig")}


def _save(file: File) -> Path:
    """Write a file into the current folder, never over another."""
    first = Path(file.name)
    paths = (first if number == 1 else first.with_stem(f"{first.stem}-{number}") for number in count(1))
    path = next(each for each in paths if not each.exists())
    path.write_bytes(file.content)
    return path
