"""Buttons and the paste box. Each carries all it needs in its id, so it works after any restart.

One listener answers them all. Views and DynamicItems would add state in memory, and swallow errors.
"""

from typing import Any, cast

import discord
from discord.ext import commands

from ulthar_bot.app import COMMANDS, Call, Command
from ulthar_bot.cogs import messages
from ulthar_bot.cogs.base import Cog
from ulthar_bot.cogs.sending import acknowledge
from ulthar_bot.i18n import Words, english

_ID = 100


async def ask_for_paste(interaction: discord.Interaction, command: Command[Any], name: str = "") -> None:
    """Open a box whose text becomes the command's `text`, beside any `name` that it was given."""
    words = Words(english())
    box = discord.ui.Modal(title=words("transfer.box_title"), custom_id=messages.cut(f"{command.name}:{name}", _ID))
    text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="text", style=discord.TextStyle.long)
    box.add_item(
        discord.ui.Label(text=words("transfer.box_label"), description=words("transfer.box_limit"), component=text)
    )
    box.stop()  # so that discord.py does not keep it
    await acknowledge(lambda: interaction.response.send_modal(box))


class Presses(Cog):
    """Everything that is not a slash command."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        pressed = interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if pressed and self.responder.is_new(interaction):
            await self.answer(interaction, self._call(cast("dict[str, Any]", interaction.data)))

    def _call(self, data: dict[str, Any]) -> Call:
        command, _, name = data["custom_id"].partition(":")
        if "components" in data and command in COMMANDS:
            return COMMANDS[command](text=data["components"][0]["component"]["value"], **{"name": name} if name else {})
        return self.responder.app.click(data["custom_id"])
