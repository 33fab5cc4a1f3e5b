"""`/push`."""

from discord.ext import commands

from ulthar_bot.app.commands import push
from ulthar_bot.gateway import slash


class Push(commands.Cog):
    """A second try at a failed check."""

    push = slash(push.push)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Push())
