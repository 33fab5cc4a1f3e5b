"""A card as a Discord message, within Discord's limits."""

import io
from collections.abc import Collection
from typing import Any

import discord

from ulthar_bot.i18n import Markdown, Words, english, escape, plain
from ulthar_bot.replies.cards import Card, File, Section, Tone, body

_COLOURS: dict[Tone, int] = {"plain": 0x5B6B8C, "best": 0xF1C40F, "good": 0x2ECC71, "bad": 0xE67E22, "worst": 0xC0392B}
_TITLE, _BODY, _FOOTER, _LABEL, _BUTTONS = 256, 4000, 1000, 80, 25
_LINE, _SHORT_LINE, _NOTE, _GAP = 1000, 80, 100, 2
_OVERFLOWS = 3  # where only the user has the app, Discord allows five follow-ups in all


def message(card: Card, file_limit: int) -> dict[str, Any]:
    """Return the arguments for sending a card."""
    text, files = body(card.sections), list(card.files)
    if _length(text) > _BODY:
        text = f"{body(_trimmed(card.sections))}\n{Words(english())('card.trimmed')}"
        files.append(File("all.txt", card.text.encode(errors="replace")))
    for file in [each for each in files if len(each.content) > file_limit]:
        files.remove(file)
        text = Words(english())("card.too_large", name=file.name)
    embed = discord.Embed(title=cut(card.title, _TITLE) or None, description=text or None, colour=_COLOURS[card.tone])
    if card.footer:
        embed.set_footer(text=cut(card.footer, _FOOTER))
    if picture := next((each for each in files if each.name.endswith(".png")), None):
        embed.set_image(url=f"attachment://{picture.name}")
    arguments: dict[str, Any] = {"embed": embed}
    if card.buttons:
        view = discord.ui.View(timeout=None)
        for each in card.buttons[:_BUTTONS]:
            style = discord.ButtonStyle[each.style]
            view.add_item(discord.ui.Button(label=cut(each.label, _LABEL), custom_id=each.action, style=style))
        arguments["view"] = _unwatched(view)
    if files:
        arguments["files"] = [discord.File(io.BytesIO(each.content), each.name) for each in files]
    return arguments


def edit(card: Card, file_limit: int) -> dict[str, Any]:
    """Return the arguments for putting a card in another's place."""
    arguments = message(card, file_limit)
    return {"embed": arguments["embed"], "view": arguments.get("view"), "attachments": arguments.get("files", [])}


def overflow(card: Card) -> list[Card]:
    """Return further cards for the buttons that one message cannot hold."""
    starts = range(_BUTTONS, len(card.buttons), _BUTTONS)[:_OVERFLOWS]
    return [
        Card(
            sections=((Words(english())("card.more"),),), buttons=card.buttons[at : at + _BUTTONS], private=card.private
        )
        for at in starts
    ]


def greyed(source: discord.Message, actions: Collection[str]) -> discord.ui.View:
    """Return a message's buttons with these disabled."""
    view = discord.ui.View.from_message(source, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and item.custom_id in actions:
            item.disabled = True
    return _unwatched(view)


def cut(text: str, most: int) -> str:
    if _length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _unwatched(view: discord.ui.View) -> discord.ui.View:
    # discord.py keeps a live view in memory for every message. `Presses` answers all buttons, so it need keep none.
    view.stop()
    return view


def _length(text: str) -> int:
    """Count as strictly as Discord might: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _trimmed(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Keep each section's first line, then each one's second, and so on while there is room."""
    kept: list[list[Markdown]] = [[] for _ in sections]
    room, longest = _BODY - _NOTE, _LINE
    # First lines hold the totals, so the longest of them give way until all fit.
    while longest > _SHORT_LINE and sum(min(_length(section[0]), longest) + _GAP for section in sections) > room:
        longest = longest * 9 // 10
    for depth in range(max(map(len, sections))):
        for lines, section in zip(kept, sections, strict=True):
            if len(lines) == depth < len(section):
                line = _shortened(section[depth], _LINE if depth else longest)
                if _length(line) + _GAP <= room:
                    lines.append(line)
                    room -= _length(line) + _GAP
    return tuple(tuple(lines) for lines in kept if lines)


def _shortened(line: Markdown, most: int) -> Markdown:
    """Take out a line's middle, as its ends say who and how much. Its Markdown goes too, lest half of it remain."""
    text, end = plain(line), most // 2
    while _length(line) > most:
        line = escape(f"{text[:end]}…{text[-end:]}" if len(text) > 2 * end else text)
        end = end * 9 // 10
    return line
