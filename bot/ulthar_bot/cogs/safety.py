"""`/safety` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import safety
from ulthar_bot.gateway import slash, translatable


class Safety(commands.GroupCog, name="safety", group_description=translatable("group.safety")):
    """The unsigned pause, and lines and veils."""

    pause = slash(safety.pause)
    line = slash(safety.line)
    veil = slash(safety.veil)
    show = slash(safety.show)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Safety())
