"""`/improve`."""

from discord.ext import commands

from ulthar_bot.app.commands import improve
from ulthar_bot.gateway import slash


class Improve(commands.Cog):
    """Getting better at things."""

    improve = slash(improve.improve)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Improve())
