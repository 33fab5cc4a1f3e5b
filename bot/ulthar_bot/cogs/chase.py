"""`/chase` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import chase
from ulthar_bot.gateway import slash, translatable


class Chase(commands.GroupCog, name="chase", group_description=translatable("group.chase")):
    """The chase tracker."""

    start = slash(chase.start)
    move = slash(chase.move)
    show = slash(chase.show)
    end = slash(chase.end)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Chase())
