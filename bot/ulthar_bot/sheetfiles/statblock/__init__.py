"""Stat blocks: figures in running text, as they come out of a PDF.

`reading` takes a paste through four steps:

1. `unwrapping` mends broken lines, and has `grids` put each value beside its label.
2. `scanning` turns the text into `pairs` of a label and a value. It goes from value to value (`values`), looks back
   for the label (`labelling`), and asks whether the two belong together (`judging`).
3. `splitting` sorts the pairs into blocks, one for each creature or group.
4. Each block fills drafts: `headers` finds the name, `asides` reads the text between the figures, and `groups`
   gives each member its own.

`printing` goes the other way, from a sheet to text.
"""

from ulthar_bot.sheetfiles.statblock.reading import read

__all__ = ["read"]
