"""`/help`."""

from discord.ext import commands

from ulthar_bot.app.commands import guide
from ulthar_bot.gateway import slash


class Help(commands.Cog):
    """Learning the game in play."""

    help_ = slash(guide.help_)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
