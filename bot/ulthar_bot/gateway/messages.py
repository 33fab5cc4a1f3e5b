"""A card as a Discord message, within Discord's limits."""

import io
from collections.abc import Collection, Sequence
from typing import Any

import discord

from ulthar_bot.gateway.trimming import cut, length, trimmed
from ulthar_bot.i18n import Words
from ulthar_bot.replies.cards import Button, Card, File, Tone, body, sections

_COLOURS = {Tone.PLAIN: 0x5B6B8C, Tone.BEST: 0xF1C40F, Tone.GOOD: 0x2ECC71, Tone.BAD: 0xE67E22, Tone.WORST: 0xC0392B}

_LONGEST_TITLE = 256
_LONGEST_BODY = 4000
_LONGEST_FOOTER = 1000
_LONGEST_LABEL = 80
_ROOM_FOR_NOTE = 100
_MOST_BUTTONS = 25
_MOST_OVERFLOWS = 3  # where only the user has the app, Discord allows five follow-ups in all


def message(words: Words, card: Card, file_limit: int) -> dict[str, Any]:
    """Return the arguments for sending a card."""
    text, files = _contents(words, card, file_limit)
    arguments: dict[str, Any] = {"embed": _embed(card, text, files)}
    if card.buttons:
        arguments["view"] = _view(card.buttons[:_MOST_BUTTONS])
    if files:
        arguments["files"] = [discord.File(io.BytesIO(file.content), file.name) for file in files]
    return arguments


def edit(words: Words, card: Card, file_limit: int) -> dict[str, Any]:
    """Return the arguments for putting a card in another's place."""
    arguments = message(words, card, file_limit)
    return {"embed": arguments["embed"], "view": arguments.get("view"), "attachments": arguments.get("files", [])}


def overflow(words: Words, card: Card) -> list[Card]:
    """Return further cards for the buttons that one message cannot hold."""
    starts = range(_MOST_BUTTONS, len(card.buttons), _MOST_BUTTONS)
    rests = [card.buttons[start : start + _MOST_BUTTONS] for start in starts[:_MOST_OVERFLOWS]]
    return [Card(sections=sections([words("card.more")]), buttons=rest, private=card.private) for rest in rests]


def greyed(source: discord.Message, actions: Collection[str]) -> discord.ui.View:
    """Return a message's buttons with these disabled."""
    view = discord.ui.View.from_message(source, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and item.custom_id in actions:
            item.disabled = True
    return _unwatched(view)


def _contents(words: Words, card: Card, file_limit: int) -> tuple[str, list[File]]:
    """Return as much of a card's text and files as Discord takes. What is too long is also attached whole."""
    text = body(card.sections)
    files = list(card.files)
    if length(text) > _LONGEST_BODY:
        kept = trimmed(card.sections, _LONGEST_BODY - _ROOM_FOR_NOTE)
        text = f"{body(kept)}\n{words('card.trimmed')}"
        files.append(File("all.txt", card.text.encode(errors="replace")))
    fitting = []
    for file in files:
        if len(file.content) > file_limit:
            text = words("card.too_large", name=file.name)
        else:
            fitting.append(file)
    return text, fitting


def _embed(card: Card, text: str, files: Sequence[File]) -> discord.Embed:
    title = cut(card.title, _LONGEST_TITLE)
    embed = discord.Embed(title=title or None, description=text or None, colour=_COLOURS[card.tone])
    if card.footer:
        embed.set_footer(text=cut(card.footer, _LONGEST_FOOTER))
    pictures = [file for file in files if file.is_picture]
    if pictures:
        embed.set_image(url=f"attachment://{pictures[0].name}")
    return embed


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        label = cut(button.label, _LONGEST_LABEL)
        view.add_item(discord.ui.Button(label=label, custom_id=button.action, style=discord.ButtonStyle[button.style]))
    return _unwatched(view)


def _unwatched(view: discord.ui.View) -> discord.ui.View:
    # discord.py keeps a live view in memory for every message. The client answers all buttons, so it need keep none.
    view.stop()
    return view
