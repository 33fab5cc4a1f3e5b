"""`/use` and `/table`."""

from discord.ext import commands

from ulthar_bot.app.commands import moves
from ulthar_bot.gateway import slash


class Moves(commands.Cog):
    """A game's own moves and random tables."""

    use = slash(moves.use)
    draw = slash(moves.draw)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Moves())
