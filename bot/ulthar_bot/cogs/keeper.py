"""`/keeper` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import keeper
from ulthar_bot.gateway import slash, translatable


class Keeper(commands.GroupCog, name="keeper", group_description=translatable("group.keeper")):
    """The keeper's seat."""

    claim = slash(keeper.claim)
    set_ = slash(keeper.set_)
    clear = slash(keeper.clear)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Keeper())
