"""Everything between Discord and `app`: the client, answering in time, delivery, and cards as messages."""

from ulthar_bot.gateway.client import Ulthar
from ulthar_bot.gateway.slash_commands import slash
from ulthar_bot.gateway.translator import translatable

__all__ = ["Ulthar", "slash", "translatable"]
