"""`/stress` and `/crisis`."""

from discord.ext import commands

from ulthar_bot.app.commands import stress as handlers
from ulthar_bot.gateway import slash


class Stress(commands.Cog):
    """Stress, and the crisis that it comes to."""

    stress = slash(handlers.stress)
    crisis = slash(handlers.crisis)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Stress())
