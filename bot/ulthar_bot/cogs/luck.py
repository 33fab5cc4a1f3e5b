"""`/luck` and its subcommands."""

from discord.ext import commands

from ulthar_bot.app.commands import luck
from ulthar_bot.gateway import slash, translatable


class Luck(commands.GroupCog, name="luck", group_description=translatable("group.luck")):
    """Rolling, spending and recovering Luck."""

    roll = slash(luck.roll)
    spend = slash(luck.spend)
    recover = slash(luck.recover)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Luck())
