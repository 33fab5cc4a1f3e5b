import asyncio
from dataclasses import replace
from functools import partial

import pytest
import sqlalchemy as sa

from tests.store.helpers import (
    ADA,
    HERE,
    SERVER,
    TABLE,
    USER,
    count,
    counted,
    entry,
    postgres_only,
    sqlite_only,
    together,
)
from ulthar_bot.records import Place
from ulthar_bot.store import Duplicate, Origin, Store, engine, people
from ulthar_bot.store.driver import EagerConnection


async def test_200_increments_at_once_all_count(store):
    assert await together(store, *[count] * 200) == list(range(1, 201))
    assert await counted(store) == (200, 200)


async def test_increments_through_two_stores_all_count(store, address):
    other = await Store.open(address)

    async def one_by_one(through):
        return [await through.write(HERE, count) for _ in range(25)]

    seen = await asyncio.gather(*(one_by_one(each) for each in [store, other] * 4))
    await other.close()
    assert sorted(luck for each in seen for luck in each) == list(range(1, 201))


async def test_commands_that_wait_together_share_a_commit(store):
    commits = []
    sa.event.listen(sa.Engine, "commit", listener := lambda _: commits.append(1))
    await together(store, *[count] * 50)
    sa.event.remove(sa.Engine, "commit", listener)
    assert len(commits) == 1


@sqlite_only
async def test_a_batch_takes_two_trips_to_sqlites_thread(store, monkeypatch):
    await together(store, count)
    trips, send = [], EagerConnection.send
    monkeypatch.setattr(EagerConnection, "send", lambda self, step: trips.append(step) or send(self, step))
    assert await together(store, count, count) == [2, 3]
    assert len(trips) == 2


def raises(work):
    count(work)
    raise ZeroDivisionError


def breaks_a_key(work):
    count(work)
    work.journal.claim(404, "roll", 1)


def overflows_a_column(work):
    count(work)
    work.record(entry(2**64))


def cannot_be_encoded(work):
    count(work)
    work.save_place(TABLE, Place(lines=("\ud800",)))


def asks_for_no_table(work):
    count(work)
    work.batch.connection.exec_driver_sql("SELECT * FROM nowhere")


def reads_then_counts(work):
    next(work.journal.history(TABLE))  # which sends the writes of those before it
    return count(work)


@pytest.mark.parametrize("bad", [raises, breaks_a_key, overflows_a_column, cannot_be_encoded, asks_for_no_table])
async def test_a_failing_command_changes_nothing_and_harms_nobody(store, bad):
    first, failure, *rest = await together(store, count, bad, reads_then_counts, count)
    assert isinstance(failure, Exception)
    assert [first, *rest] == [1, 2, 3]
    assert await counted(store) == (3, 3)


async def test_a_request_counts_once_in_its_batch_and_after(store):
    again = partial(count, request=7)
    results = [*await together(store, again, again, count), *await together(store, count, again, count)]
    assert [Duplicate if isinstance(each, Duplicate) else each for each in results] == [
        1,
        Duplicate,
        2,
        3,
        Duplicate,
        4,
    ]
    assert await counted(store) == (4, 4)


async def test_a_cancelled_caller_does_not_stop_its_batch(store):
    gone, staying = (asyncio.ensure_future(store.write(HERE, count)) for _ in range(2))
    await asyncio.sleep(0)
    gone.cancel()
    assert await staying == 2


async def test_closing_finishes_what_is_queued(address):
    store = await Store.open(address)
    queued = asyncio.gather(*(store.write(HERE, count) for _ in range(100)))
    await asyncio.sleep(0)
    await store.close()
    assert (await queued)[-1] == 100


async def test_a_reader_stores_nothing(store):
    await store.write(HERE, count)
    assert await store.read(HERE, count) == 2
    assert await counted(store) == (1, 1)


async def test_a_reader_never_sees_half_a_command(store):
    await store.write(HERE, count)

    async def keep_counting():
        for _ in range(60):
            await store.write(HERE, count)

    writing, seen = asyncio.ensure_future(keep_counting()), []
    while not writing.done():
        seen.append(await counted(store))
    assert all(luck == entries for luck, entries in seen)
    assert seen


async def test_another_server_sees_nothing(store):
    await store.write(HERE, count)
    elsewhere = replace(HERE, server=SERVER + 100)
    seen = await store.read(elsewhere, lambda w: (w.character(ADA), w.owned(USER), list(w.journal.history(TABLE))))
    assert seen == (None, [], [])


@sqlite_only
async def test_sqlite_is_set_up_to_lose_nothing(store):
    def pragmas(work):
        ask = work.batch.connection.exec_driver_sql
        return [ask(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous", "foreign_keys")]

    assert await store.write(HERE, pragmas) == ["wal", 2, 1]


@postgres_only
async def test_forgetting_waits_for_a_writer_in_another_server(store, address):
    await store.write(HERE, count)
    async with engine.upkeep(engine.parse_url(address)) as rival:
        await rival.run_sync(engine.begin_writing, [SERVER])
        forget = partial(people.forget, user=USER, stand_in="Someone")
        forgetting = asyncio.ensure_future(store.write(Origin(5, USER, ()), forget))
        await asyncio.wait([forgetting], timeout=0.3)
        assert not forgetting.done()
    await forgetting
    assert await store.read(HERE, lambda work: work.owned(USER)) == []
