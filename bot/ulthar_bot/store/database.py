"""The store: commands that write queue for one connection, and those that only read run beside it."""

from collections.abc import Callable
from typing import Self, TypeVar

import sqlalchemy as sa

from ulthar_bot.store import engine, outages
from ulthar_bot.store.batch import Batch
from ulthar_bot.store.migrate import migrate
from ulthar_bot.store.unit_of_work import Origin, UnitOfWork
from ulthar_bot.store.writer import Writer

T = TypeVar("T")


class Store:
    """The database of one process."""

    def __init__(self, url: sa.URL) -> None:
        self._writer = Writer(engine.connect(url, "writing"))
        self._readers = engine.connect(url, "reading")

    @classmethod
    async def open(cls, address: str) -> Self:
        """Bring a database up to date and open it. Raises `Unavailable`."""
        url = engine.parse_url(address)
        await migrate(url)
        return cls(url)

    async def close(self) -> None:
        """Finish what is in hand, and disconnect."""
        await self._writer.close()
        await self._readers.dispose()

    async def write(self, scope: Origin, run: Callable[[UnitOfWork], T]) -> T:
        """Run a command and commit it. If it raises, nothing of it is stored.

        `run` may be called again after a transaction has failed, so it must do nothing but use its `UnitOfWork`.
        """
        return await self._writer.submit(scope, run)

    async def read(self, scope: Origin, run: Callable[[UnitOfWork], T]) -> T:
        """Run a command on a snapshot, and store nothing of it."""

        def look(connection: sa.Connection) -> T:
            engine.begin_reading(connection)
            batch = Batch(connection)
            batch.load(scope.places, [(scope.server, scope.user)])
            return run(UnitOfWork(batch, scope.server))

        again = True
        while True:
            try:
                async with self._readers.connect() as connection:
                    return await connection.run_sync(look)
            except Exception as error:
                if not outages.is_outage(error):
                    raise
                if not (again and outages.is_stale(error)):
                    raise outages.Unavailable(outages.reason(error)) from error
                again = False

    async def check(self) -> None:
        """Take the way that a command would, and change nothing. Raises `Unavailable`."""
        await self.write(Origin(engine.NO_SERVER, 0, ()), lambda _: None)
