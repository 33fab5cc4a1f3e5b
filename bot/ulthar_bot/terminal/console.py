"""`ulthar play`: lines in, cards out."""

import io
import sys
from collections.abc import AsyncIterator

from ulthar_bot.app import App
from ulthar_bot.i18n import Words, english
from ulthar_bot.store import Store
from ulthar_bot.terminal import output
from ulthar_bot.terminal.table import Table
from ulthar_rules import RandomDice

_PRINTERS = {"cards": output.print_card, "json": output.print_json, "quiet": output.print_totals}


async def play(address: str, default_ruleset: str, line: str, seed: int | None, style: str) -> int:
    """Run `line`, or else every line of the input. Returns 1 if any was refused."""
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is not UTF-8 by itself
            stream.reconfigure(encoding=encoding, errors="replace")
    table = Table(App(await Store.open(address), default_ruleset), RandomDice(seed))
    refused = False
    try:
        async for each in _lines(table, line):
            if card := await table.run(each):
                _PRINTERS[style](card, table.names)
                refused |= not card.ok
    finally:
        await table.app.close()
    return int(refused)


async def _lines(table: Table, given: str) -> AsyncIterator[str]:
    if given or not sys.stdin.isatty():
        for line in given.encode(errors="replace").decode().splitlines() or sys.stdin:
            yield line
        return
    from ulthar_bot.terminal.prompt import typed_lines  # a script need not wait for this import

    sys.stderr.write(Words(english())("terminal.welcome") + "\n")
    async for line in typed_lines(table):
        yield line
