"""`/sanity` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import sanity
from ulthar_bot.gateway import slash, translatable


class Sanity(commands.GroupCog, name="sanity", group_description=translatable("group.sanity")):
    """Losing Sanity, and getting it back."""

    check = slash(sanity.check)
    gain = slash(sanity.gain)
    care = slash(sanity.care)
    status = slash(sanity.status)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Sanity())
