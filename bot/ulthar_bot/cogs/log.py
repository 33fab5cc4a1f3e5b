"""`/log`, `/stats` and `/undo`."""

from discord.ext import commands

from ulthar_bot.app.commands import log, stats, undo
from ulthar_bot.gateway import slash


class Log(commands.Cog):
    """What has happened at the table, and taking it back."""

    log = slash(log.log)
    stats = slash(stats.stats)
    undo = slash(undo.undo)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Log())
