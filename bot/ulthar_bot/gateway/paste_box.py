"""The box that a sheet is pasted into. Its id carries the command and any `name`, so it works after a restart."""

from collections.abc import Mapping
from typing import Any

import discord

from ulthar_bot.app import COMMANDS, Command, Invocation
from ulthar_bot.app.options import Prompt
from ulthar_bot.gateway import trimming
from ulthar_bot.i18n import Words

_LONGEST_ID = 100


def is_needed(command: Command[Any], given: Mapping[str, object]) -> bool:
    """Whether a command takes a paste, and came with neither that nor a file."""
    pasted = _pasted_option(command)
    if pasted is None:
        return False
    return not given.get(pasted) and not given.get("file")


def build(words: Words, command: Command[Any], given: Mapping[str, object]) -> discord.ui.Modal:
    custom_id = trimming.cut(f"{command.name}:{given.get('name', '')}", _LONGEST_ID)
    box = discord.ui.Modal(title=words("transfer.box_title"), custom_id=custom_id)
    text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="text", style=discord.TextStyle.long)
    label = discord.ui.Label(text=words("transfer.box_label"), description=words("transfer.box_limit"), component=text)
    box.add_item(label)
    box.stop()  # so that discord.py does not keep it
    return box


def read(submitted: Mapping[str, Any]) -> Invocation | None:
    """Return the command that a filled box stands for, if this is one."""
    command_name, _, name = submitted["custom_id"].partition(":")
    command = COMMANDS.get(command_name)
    pasted = _pasted_option(command) if command else None
    if command is None or pasted is None or "components" not in submitted:
        return None
    options = {pasted: submitted["components"][0]["component"]["value"]}
    if name:
        options["name"] = name
    return command(**options)


def _pasted_option(command: Command[Any]) -> str | None:
    return next((name for name, option in command.options.items() if option.prompt is Prompt.PASTED), None)
