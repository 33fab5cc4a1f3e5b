"""What makes a cog a few lines: its commands take their names, wording and suggestions from `app`."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from ulthar_bot.app import COMMANDS, Command, has_suggestions
from ulthar_bot.cogs.responder import Responder
from ulthar_bot.i18n import Words, english, plain
from ulthar_rules import limits

Number = app_commands.Range[int, 0, limits.VALUE]
Slash = app_commands.Command[Any, ..., None]


def slash(command: Command[Any]) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], Slash]:
    """Make a method the slash command for one of `app`'s."""
    return lambda method: app_commands.Command(name=command.name.split()[-1], description="…", callback=method)


class Cog(commands.Cog):
    """Top-level commands."""

    def __init__(self, responder: Responder) -> None:
        super().__init__()
        self.responder = responder
        self.answer = responder.answer

    async def cog_load(self) -> None:
        """Word the commands, which waits until now so that importing them reads no file."""
        words = Words(english())
        if self.app_command:
            self.app_command.description = words.term("group", self.app_command.name)
        for each in self.walk_app_commands():
            if isinstance(each, app_commands.Command):
                name, options = each.qualified_name, COMMANDS[each.qualified_name].options
                each.description = plain(words(f"command.{name}.does"))
                # All in one call, because `describe` blanks every option that it is not given.
                app_commands.describe(
                    **{
                        option: words.template(f"command.{name}.{option}") or words(f"option.{option}")
                        for option in options
                    }
                )(each)
                for option in options:
                    if has_suggestions(name, option):
                        self._suggest_for(each, option)

    def _suggest_for(self, command: Slash, option: str) -> None:
        async def suggest(interaction: discord.Interaction, _typed: str) -> list[app_commands.Choice[str]]:
            return await self.responder.suggest(interaction, command.qualified_name, option)

        command.autocomplete(option)(suggest)


class Group(Cog, commands.GroupCog):
    """The subcommands of one command, which is named after the class."""
