"""`/combat` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import combat
from ulthar_bot.gateway import slash, translatable


class Combat(commands.GroupCog, name="combat", group_description=translatable("group.combat")):
    """The fight tracker."""

    start = slash(combat.start)
    add = slash(combat.add)
    remove = slash(combat.remove)
    next_ = slash(combat.next_)
    show = slash(combat.show)
    end = slash(combat.end)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Combat())
