"""The `ulthar` program. Each front end is imported only if it is the one to run."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from pydantic import ValidationError

from ulthar_bot import store
from ulthar_bot.config import Config
from ulthar_bot.i18n import Words, english


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="ulthar",
        description="A dice bot for Call of Cthulhu. By itself it runs the bot if there is a token, and plays if not.",
    )
    top.add_argument("--version", action="version", version=f"ulthar {version('ulthar')}")
    top.set_defaults(db=None, seed=None, json=False, quiet=False, line=[])
    modes = top.add_subparsers(dest="mode")
    modes.add_parser("run", help="migrate the database, sync the commands and connect to Discord")
    play = modes.add_parser("play", help="the same table in a terminal")
    play.add_argument("--db", metavar="FILE", help="the SQLite file to use instead of DATABASE_URL")
    play.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    play.add_argument("--json", action="store_true", help="print a line of JSON for each command or click")
    play.add_argument("--quiet", action="store_true", help="print only totals")
    play.add_argument("line", nargs="*", metavar="LINE", help="a line to run instead of reading the input")
    backup = modes.add_parser("backup", help="write the database to a new SQLite file, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    copy = modes.add_parser("copy", help="copy a whole database into an empty one, such as SQLite to PostgreSQL")
    copy.add_argument("source", type=_address, metavar="FROM", help="a database address, or a SQLite file")
    copy.add_argument("target", type=_address, metavar="TO", help="the same")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        config = Config()
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]  # the input may be the token
        name = str(problem["loc"][0]).upper() if problem["loc"] else "A setting"
        why = problem["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
        return _fail(f"{name} is not valid: {why}.")
    except (OSError, UnicodeError):
        return _fail("Cannot read .env: it must be a readable text file, saved as UTF-8.")
    try:
        return asyncio.run(_start(arguments, config))
    except store.Unavailable as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130


async def _start(arguments: argparse.Namespace, config: Config) -> int:
    if arguments.mode == "backup":
        await store.back_up(config.database_url, arguments.file)
        return _done(f"Backed up to {arguments.file}.")
    if arguments.mode == "copy":
        counts = await store.copy(arguments.source, arguments.target)
        return _done(f"Copied and counted: {', '.join(f'{table} {count:,}' for table, count in counts.items())}.")
    words = Words(english())
    if arguments.mode == "run" or (arguments.mode is None and config.discord_token):
        if config.discord_token is None:
            return _fail(words("terminal.no_token"))
        from ulthar_bot.host import serve

        return _fail(problem) if (problem := await serve(config, config.discord_token)) else 0
    if arguments.mode is None:
        sys.stderr.write(f"{words('terminal.no_token')}\n{words('terminal.instead')}\n")
    from ulthar_bot.terminal import play

    address = _of_file(arguments.db) if arguments.db else config.database_url
    output = "json" if arguments.json else "quiet" if arguments.quiet else "cards"
    return await play(address, config.default_ruleset, " ".join(arguments.line), arguments.seed, output)


def _address(text: str) -> str:
    return text if "://" in text else _of_file(text)


def _of_file(path: str) -> str:
    return f"sqlite:///{quote(path, errors='surrogateescape')}"


def _done(sentence: str) -> int:
    sys.stdout.write(sentence + "\n")
    return 0


def _fail(sentence: str) -> int:
    sys.stderr.write(sentence + "\n")
    return 1
