"""Rolls a second through real discord.py, for Ulthar and two baselines."""

import asyncio
import itertools
import sqlite3
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from aiohttp.test_utils import TestServer

from benchmarks.stand_in import PLAYERS, Answer, StandIn
from benchmarks.tables import show

IN_FLIGHT = 16

_CREATE = {"name": "create", "type": 1, "options": [{"name": "name", "type": 3, "value": "Ada"}]}
_ROLL = {"name": "roll", "options": [{"name": "what", "type": 3, "value": "research"}]}


@dataclass(frozen=True, slots=True)
class Contender:
    """A bot to measure, and where it keeps its rolls, if it does."""

    name: str  # as `benchmarks.launch` knows it
    title: str
    file: str = ""
    table: str = ""
    other_rows: int = 0  # in that table, which are not rolls


STORES_NOTHING = Contender("stores_nothing", "Stores nothing")
PLAIN_ORM = Contender("plain_orm", "Plain ORM", "plain.db", "rolls")
ULTHAR = Contender("ulthar", "Ulthar", "ulthar.db", "journal", other_rows=PLAYERS)


class Usage(NamedTuple):
    """What a bot's process has used since it started."""

    cpu_seconds: float
    peak_mib: float


@dataclass(frozen=True, slots=True)
class Round:
    """One bot's figures, flat out."""

    rate: float
    median_ms: float
    p99_ms: float
    cpu_ms: float
    peak_mib: float


class Bot:
    """A running bot."""

    def __init__(self, discord: StandIn, process: asyncio.subprocess.Process) -> None:
        self.discord = discord
        self.process = process
        self.rolls_shown = 0
        self._players = itertools.cycle(range(PLAYERS))

    async def warm_up(self) -> None:
        """Wait for it to connect, and have each player make a sheet and roll once. Raises `TimeoutError`."""
        await asyncio.wait_for(self.discord.connected.wait(), 30)
        for player in range(PLAYERS):
            if not await self.discord.ask(player, {"name": "sheet", "options": [_CREATE]}):
                raise TimeoutError
        for _ in range(PLAYERS):
            await self.roll()

    async def roll(self) -> Answer | None:
        answer = await self.discord.ask(next(self._players), _ROLL)
        if answer is None or answer.deferred:
            return answer
        if "rolled" not in answer.message["embeds"][0]["description"]:
            raise RuntimeError(f"Not a roll: {answer.message}")
        self.rolls_shown += 1
        return answer

    async def usage(self) -> Usage:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(b"\n")
        cpu_seconds, peak_mib = (await self.process.stdout.readline()).split()
        return Usage(float(cpu_seconds), float(peak_mib))

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()


@asynccontextmanager
async def running(contender: Contender) -> AsyncIterator[Bot]:
    """Start a bot on a new database. Afterwards kill it, and check that it had stored every roll that it showed."""
    discord = StandIn()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        async with TestServer(discord.site) as server:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.launch", contender.name, f"{server.host}:{server.port}"),
                cwd=folder,
                env={"PYTHONPATH": str(Path(__file__).parents[1])},  # and none of the developer's settings
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
            bot = Bot(discord, process)
            try:
                await bot.warm_up()
                yield bot
            except TimeoutError:
                log.seek(0)
                raise RuntimeError(f"{contender.name} does not answer:\n{log.read()}") from None
            finally:
                await bot.kill()
        if contender.file:
            assert _rolls_stored(contender, folder) >= bot.rolls_shown > 0


def _rolls_stored(contender: Contender, folder: str) -> int:
    with closing(sqlite3.connect(Path(folder, contender.file))) as database:
        rows: int = database.execute(f"SELECT count(*) FROM {contender.table}").fetchone()[0]
    return rows - contender.other_rows


async def flat_out(contender: Contender, seconds: float) -> Round:
    """Send each roll as soon as an earlier one is answered."""
    answers: list[Answer | None] = []

    async def keep_rolling(bot: Bot, until: float) -> None:
        while time.perf_counter() < until:
            answers.append(await bot.roll())

    async with running(contender) as bot:
        before = await bot.usage()
        end = time.perf_counter() + seconds
        rolling = asyncio.gather(*(keep_rolling(bot, end) for _ in range(IN_FLIGHT)))
        await asyncio.sleep(seconds)
        in_time = len(answers) - answers.count(None)  # so that waiting for a straggler does not count against a bot
        await rolling
        after = await bot.usage()

    times = [1000 * answer.seconds for answer in answers if answer]
    return Round(
        rate=in_time / seconds,
        median_ms=median(times),
        p99_ms=quantiles(times, n=100)[-1],
        cpu_ms=1000 * (after.cpu_seconds - before.cpu_seconds) / len(answers),
        peak_mib=after.peak_mib,
    )


async def paced(contender: Contender, rate: float, seconds: float) -> list[Answer | None]:
    """Send rolls at a fixed rate, answered or not."""
    sent = []
    async with running(contender) as bot:
        start = time.perf_counter()
        for number in range(round(rate * seconds)):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            sent.append(asyncio.create_task(bot.roll()))
        return await asyncio.gather(*sent)


async def report(rounds: int, seconds: float) -> None:
    results: dict[Contender, list[Round]] = {STORES_NOTHING: [], PLAIN_ORM: [], ULTHAR: []}
    for _ in range(rounds):
        for contender, so_far in results.items():
            so_far.append(await flat_out(contender, seconds))
    show(
        ["Bot", "Rolls a second (range)", "Median ms", "p99 ms", "CPU ms a roll", "Peak MiB"],
        [_flat_out_row(contender, its_rounds) for contender, its_rounds in results.items()],
    )

    rate = 2 * median(result.rate for result in results[PLAIN_ORM])
    show(
        [f"At {rate:,.0f} a second", "Sent", "Missed", "Deferred", "Slowest answer, ms"],
        [_paced_row(contender, await paced(contender, rate, 2.5 * seconds)) for contender in (PLAIN_ORM, ULTHAR)],
    )


def _flat_out_row(contender: Contender, results: list[Round]) -> list[str]:
    rates = [result.rate for result in results]
    return [
        contender.title,
        f"{median(rates):,.0f} ({min(rates):,.0f} to {max(rates):,.0f})",
        f"{median(result.median_ms for result in results):,.0f}",
        f"{median(result.p99_ms for result in results):,.0f}",
        f"{median(result.cpu_ms for result in results):.2f}",
        f"{max(result.peak_mib for result in results):.0f}",
    ]


def _paced_row(contender: Contender, answers: list[Answer | None]) -> list[str]:
    answered = [answer for answer in answers if answer]
    missed = len(answers) - len(answered)
    deferred = sum(answer.deferred for answer in answered)
    slowest_ms = max((1000 * answer.seconds for answer in answered), default=0)
    return [contender.title, f"{len(answers):,}", f"{missed:,}", f"{deferred:,}", f"{slowest_ms:,.0f}"]
