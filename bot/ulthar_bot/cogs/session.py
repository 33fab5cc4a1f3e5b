"""`/session` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import session
from ulthar_bot.gateway import slash, translatable


class Session(commands.GroupCog, name="session", group_description=translatable("group.session")):
    """The start of an evening, and its recap."""

    start = slash(session.start)
    end = slash(session.end)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Session())
