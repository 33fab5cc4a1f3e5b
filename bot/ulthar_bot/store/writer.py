"""The one connection that writes. Commands that wait together share a transaction and a commit."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from ulthar_bot.store import engine, outages
from ulthar_bot.store.batch import Batch
from ulthar_bot.store.schema import journal
from ulthar_bot.store.unit_of_work import Origin, UnitOfWork

T = TypeVar("T")

_LARGEST_BATCH = 64
_LINGER = 0.002  # seconds; longer made batches larger still, but rolls a second fewer
_ONCE = ("journal.id", "journal_once")  # as SQLite and PostgreSQL name the constraint


class Duplicate(Exception):
    """The journal already has this request."""


@dataclass(slots=True)
class _Job:
    scope: Origin
    run: Callable[[UnitOfWork], Any]
    done: asyncio.Future[Any]
    result: object = None  # held back until the commit
    alone: bool = False

    def finish(self, result: object) -> None:
        if self.done.done():  # its caller was cancelled
            return
        if isinstance(result, Exception):
            self.done.set_exception(result)
        else:
            self.done.set_result(result)


class Writer:
    """A queue of commands. When it is quiet, one goes at once. After a shared batch, the next waits for company."""

    def __init__(self, database: AsyncEngine) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._busy = False

    def submit(self, scope: Origin, run: Callable[[UnitOfWork], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(scope, run, done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return done

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await self._disconnect()
        await self._database.dispose()

    async def _drain(self) -> None:
        while self._waiting:
            if self._busy and len(self._waiting) < _LARGEST_BATCH:
                # Not on the loop's clock, which ticks every 15 ms on Windows and stands still under simcord.
                await asyncio.to_thread(time.sleep, _LINGER)
            size = 1 if self._waiting[0].alone else min(len(self._waiting), _LARGEST_BATCH)
            jobs = [self._waiting.popleft() for _ in range(size)]
            self._busy = size > 1
            try:
                await self._commit(jobs)
            except Exception as error:  # noqa: BLE001 - every error goes to the commands that it belongs to
                self._fail(jobs, error)
            else:
                for job in jobs:
                    job.finish(job.result)

    async def _commit(self, jobs: Sequence[_Job]) -> None:
        kept = self._connection is not None
        try:
            entry = await self._use(_run, jobs)
        except Exception as error:
            if not (kept and outages.is_stale(error)):
                raise
            entry = await self._use(_run, jobs)
        try:
            await self._use(sa.Connection.commit)
        except Exception as error:
            if not (entry is not None and outages.is_lost(error) and await self._landed(jobs, entry)):
                raise

    async def _landed(self, jobs: Sequence[_Job], entry: int) -> bool:
        """Find out whether a commit was made, when its answer has been lost."""

        def look(connection: sa.Connection) -> bool:
            # The locks come free only once the old transaction has ended, one way or the other.
            engine.begin_writing(connection, (job.scope.server for job in jobs))
            found = connection.scalar(sa.select(journal.c.id).where(journal.c.id == entry))
            connection.rollback()
            return found is not None

        try:
            return await self._use(look)
        except Exception as error:
            raise outages.CommitUnknown(outages.reason(error)) from error

    def _fail(self, jobs: Sequence[_Job], error: Exception) -> None:
        if isinstance(error, outages.CommitUnknown):
            for job in jobs:
                job.finish(outages.CommitUnknown(str(error)))
        elif outages.is_outage(error):
            # Those who queued meanwhile would only wait as long again.
            for job in (*jobs, *self._waiting):
                job.finish(outages.Unavailable(outages.reason(error)))
            self._waiting.clear()
        elif len(jobs) > 1:  # one of them spoiled it for all, so each goes again alone
            for job in reversed(jobs):
                job.alone = True
                self._waiting.appendleft(job)
        else:
            repeated = isinstance(error, IntegrityError) and any(name in str(error.orig) for name in _ONCE)
            jobs[0].finish(Duplicate() if repeated else error)

    async def _use(self, step: Callable[..., T], *arguments: object) -> T:
        """Take a step on the kept connection. After a failure it is dropped, which rolls back whatever its state."""
        if self._connection is None:
            self._connection = await self._database.connect()
        try:
            return await self._connection.run_sync(step, *arguments)
        except Exception:
            await self._disconnect()
            raise

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.invalidate()
            await connection.close()


def _run(connection: sa.Connection, jobs: Sequence[_Job]) -> int | None:
    """Do all but commit. Returns the id of an entry that the commit would add, if there is any."""
    engine.begin_writing(connection, (job.scope.server for job in jobs))
    batch = Batch(connection)
    scopes = [job.scope for job in jobs]
    batch.load((key for scope in scopes for key in scope.places), ((scope.server, scope.user) for scope in scopes))
    for job in jobs:
        work = UnitOfWork(batch, job.scope.server)
        try:
            job.result = job.run(work)
        except (SQLAlchemyError, OSError):
            raise
        except Exception as error:  # noqa: BLE001 - it is raised again, to this command's caller alone
            job.result = error
        else:
            batch.accept(job.scope.server, work.writes)
    batch.flush()
    return batch.last_entry
