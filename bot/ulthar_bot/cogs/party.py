"""`/party` and `/call`."""

from discord.ext import commands

from ulthar_bot.app.commands import call, party
from ulthar_bot.gateway import slash


class Party(commands.Cog):
    """Everyone at once: a look at them, and a call for a roll."""

    party = slash(party.party)
    call = slash(call.call)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Party())
