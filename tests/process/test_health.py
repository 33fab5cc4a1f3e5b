"""The health check and sharding, under simcord."""

import aiohttp
import pytest
import simcord
from aiohttp.test_utils import unused_port

from ulthar_bot import health
from ulthar_bot.cogs import EXTENSIONS
from ulthar_bot.config import Config
from ulthar_bot.gateway import Ulthar
from ulthar_bot.store import engine


@pytest.fixture
def bot(table):
    return Ulthar(table.app, Config(shard_count=2), EXTENSIONS)


@pytest.fixture
async def ask(bot, table):
    port = unused_port()

    async def get():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as answer:
            return answer.status, await answer.json()

    async with health.serving(bot, table.app.store, "127.0.0.1", port):
        yield get


async def test_health_follows_every_shard(bot, ask):
    assert await ask() == (503, {"gateway": False, "database": True})
    async with simcord.run(bot):
        assert await ask() == (200, {"gateway": True, "database": True})
        await bot.shards[1].disconnect()
        assert await ask() == (503, {"gateway": False, "database": True})
        await bot.shards[1].connect()
        assert (await ask())[0] == 200


async def test_health_follows_the_database(ask, address, monkeypatch):
    async with engine.upkeep(engine.parse_url(address)) as rival:
        await rival.run_sync(engine.begin_writing, [engine.NO_SERVER])
        with monkeypatch.context() as briefly:
            briefly.setattr(health, "PATIENCE", 0.1)
            assert (await ask())[1]["database"] is False
    assert (await ask())[1]["database"] is True


@pytest.mark.parametrize(("ids", "syncs"), [(None, 1), ("0, 2", 1), ("1,3", 0)])
async def test_only_the_process_with_the_first_shard_syncs(table, ids, syncs):
    async with simcord.run(Ulthar(table.app, Config(shard_count=4, shard_ids=ids), EXTENSIONS)) as env:
        assert sum(each.method == "PUT" and "/commands" in each.path for each in env.http_requests) == syncs
