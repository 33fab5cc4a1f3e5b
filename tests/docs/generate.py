"""The parts of the docs that come from the code. `make docs` writes them, and a test holds the pages to them."""

import asyncio
import io
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from tests.harness import english
from ulthar_bot.app import COMMANDS, App
from ulthar_bot.store import Store
from ulthar_bot.terminal import lines, output
from ulthar_bot.terminal.table import Table
from ulthar_rules import RandomDice

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PROMPT = "» "


async def refreshed(page):
    """Return a page with its transcripts played again, all at one table as `ulthar play --seed 1` would."""
    parts = re.split(r"(?ms)(?<=^```text\n)(» .*?)(?=^```$)", page.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        table = Table(App(await Store.open(f"sqlite:///{folder}/docs.db"), "hack"), RandomDice(1))
        try:
            parts[1::2] = [await transcript(table, block) for block in parts[1::2]]
        finally:
            await table.app.close()
    return re.sub(r"(?s)(?<=<!-- generated -->\n).*", lambda _: reference(), "".join(parts))


async def transcript(table, block):
    """Play the lines after each prompt. One that ends in ` …` is played, and its card left out."""
    with redirect_stdout(io.StringIO()) as shown:
        for line in re.findall(f"(?m)^{PROMPT}(.*)", block):
            shown.write(f"{PROMPT}{line}\n")
            card = await table.run(line.removesuffix(" …"))
            assert card is None or card.ok, f"{line}: {card.text}"
            if card and not line.endswith(" …"):
                output.print_card(card, table.names)
    return shown.getvalue().rstrip() + "\n"


def reference():
    words, rows = english(), ["", "| Command | Does | Options |", "|---|---|---|"]
    for name, command in COMMANDS.items():
        usage, notes = [f"/{name}"], []
        for key, option in command.options.items():
            usage.append(key if option.default is option.empty else f"[{key}]")
            listed = ", ".join(f"`{each}`" for each in lines.choices(option))
            notes.append(
                f"`{key}`: {words.template(f'command.{name}.{key}') or words(f'option.{key}')}"
                + (f" ({listed})" if listed else "")
            )
        rows.append(f"| `{' '.join(usage)}` | {words(f'command.{name}.does')} | {'<br>'.join(notes)} |")
    return "\n".join([*rows[:3], *sorted(rows[3:]), ""])


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(asyncio.run(refreshed(each)), "utf-8")
