"""Stat blocks: figures in running text."""

from ulthar_bot.sheetfiles.statblock.reading import read

__all__ = ["read"]
