"""What a command costs in a large database, against one a tenth of its size."""

import itertools
import random
import sqlite3
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.tables import show
from ulthar_bot.app import COMMANDS, App, Caller, Invocation
from ulthar_bot.store import Store

ENTRIES = 100  # in each server
SAMPLES = 500

# Every id of the first server starts with this. Another server's have its own number in place of the zeros.
_PREFIX = "7770000000"
_requests = itertools.count(8 * 10**18)


def caller(server: int) -> Caller:
    first = int(f"777{server:07}") * 10**9
    return Caller(first + 1, "alice", first + 2, first + 3)


async def run(app: App, invocation: Invocation, who: Caller, request: int | None = None) -> None:
    card = await app.run(invocation, who, request or next(_requests))
    if card is None or not card.ok:
        raise RuntimeError(f"{invocation.name} failed: {card}")


async def open_app(file: Path) -> App:
    return App(await Store.open(f"sqlite:///{file}"), "hack")


async def build(file: Path, servers: int) -> App:
    """Play in one server, and copy its rows to the others, so that each one's entries lie all through the file."""
    app = await open_app(file)
    first_request = int(_PREFIX) * 10**9 + 100
    await run(app, COMMANDS["sheet create"]("Ada"), caller(0), first_request)
    for number in range(1, ENTRIES):
        await run(app, COMMANDS["roll"]("research"), caller(0), first_request + number)
    await app.close()

    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA cache_size = -200000")
        (character,) = database.execute("SELECT id FROM characters").fetchone()
        for table in ("characters", "seats", "journal"):
            _multiply(database, table, servers, str(character))
    return await open_app(file)


def _multiply(database: sqlite3.Connection, table: str, servers: int, character: str) -> None:
    named = database.execute("SELECT name FROM pragma_table_info(?) WHERE name != 'position'", [table])
    names = [name for (name,) in named]
    columns = ", ".join(names)
    placeholders = ", ".join("?" for _ in names)
    rows = database.execute(f"SELECT {columns} FROM {table} ORDER BY rowid").fetchall()
    database.executemany(f"INSERT INTO {table} ({columns}) VALUES ({placeholders})", _copies(rows, servers, character))


def _copies(rows: list[tuple[object, ...]], servers: int, character: str) -> Iterator[list[str]]:
    for row in rows:
        # The character's id is random, so it is first given one with the prefix.
        template = [str(value).replace(character, f"{_PREFIX}000000004") for value in row]
        for server in range(1, servers):
            yield [value.replace(_PREFIX, f"777{server:07}") for value in template]


async def suggest(app: App, who: Caller) -> None:
    if not await app.suggest("roll", "what", {"what": "res"}, who):
        raise RuntimeError("Nothing was suggested")


async def milliseconds(action: Awaitable[None]) -> float:
    started = time.perf_counter()
    await action
    return 1000 * (time.perf_counter() - started)


async def sample(app: App, who: Caller) -> dict[str, float]:
    """Time each command once."""
    times = {
        "`/roll`": await milliseconds(run(app, COMMANDS["roll"]("research"), who)),
        "A suggestion": await milliseconds(suggest(app, who)),
        "`/log`": await milliseconds(run(app, COMMANDS["log"](), who)),
    }
    await run(app, COMMANDS["sheet set"]("Occult +1"), who)  # so that there is something to undo
    times["`/undo`"] = await milliseconds(run(app, COMMANDS["undo"](), who))
    return times


async def sample_in_turn(apps: dict[int, App]) -> dict[int, list[dict[str, float]]]:
    """Take samples from each size of database in turn, so that the machine's changes of speed fall on both alike."""
    chance = random.Random(1)
    samples = defaultdict(list)
    for _ in range(SAMPLES):
        for size, app in apps.items():
            samples[size].append(await sample(app, caller(chance.randrange(size))))
    return samples


async def report(servers: int) -> None:
    sizes = (servers // 10, servers)
    with tempfile.TemporaryDirectory() as folder:
        apps = {size: await build(Path(folder, f"{size}.db"), size) for size in sizes}
        samples = await sample_in_turn(apps)
        for app in apps.values():
            await app.close()
        megabytes = Path(folder, f"{servers}.db").stat().st_size / 10**6  # noqa: ASYNC240

    small, large = (samples[size] for size in sizes)
    headings = [f"{size:,} servers, {size * ENTRIES:,} entries" for size in sizes]
    show(["Median ms", *headings, "Ratio"], [_row(command, small, large) for command in small[0]])
    print(f"\nThe larger file is {megabytes:,.0f} MB.")


def _row(command: str, small: list[dict[str, float]], large: list[dict[str, float]]) -> list[str]:
    in_small = median(times[command] for times in small)
    in_large = median(times[command] for times in large)
    return [command, f"{in_small:.2f}", f"{in_large:.2f}", f"{in_large / in_small:.2f}"]
