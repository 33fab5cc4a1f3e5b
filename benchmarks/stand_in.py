"""Just enough of Discord, on this machine, for a bot to connect and answer slash commands."""

import asyncio
import itertools
import time
from dataclasses import dataclass
from typing import Any

from aiohttp import web

DEADLINE = 3
SERVERS = 100
PLAYERS = 200

_FIRST = 10**18
_BOT = {"id": "1", "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "1", "name": "bot", "description": "", "icon": None, "owner": _BOT, "verify_key": ""}
_MESSAGE = {"id": "2", "channel_id": "2", "type": 20, "author": _BOT, "content": ""}

# The gateway's opcodes.
_DISPATCH = 0
_HEARTBEAT = 1
_IDENTIFY = 2
_HELLO = 10
_HEARTBEAT_ACK = 11

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Answer:
    """A bot's first response to a command."""

    seconds: float
    message: Json

    @property
    def deferred(self) -> bool:
        """Whether it only asks for more time, where a roll would have an embed."""
        return "embeds" not in self.message


class StandIn:
    """One gateway connection, and the requests that a bot makes on its way to a reply."""

    def __init__(self) -> None:
        self.connected = asyncio.Event()
        self.site = web.Application()
        self.site.add_routes(
            [
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.get("/socket", self._gateway),
                web.route("*", "/{rest:.*}", _other),
            ]
        )
        self._socket = web.WebSocketResponse()
        self._sequence = itertools.count(1)
        self._ids = itertools.count(5 * _FIRST)
        self._waiting: dict[str, asyncio.Future[Json]] = {}

    async def ask(self, player: int, command: Json) -> Answer | None:
        """Send a command. Returns None if the bot misses the deadline."""
        key = str(next(self._ids))
        started = time.perf_counter()
        self._waiting[key] = asyncio.get_running_loop().create_future()
        await self._dispatch("INTERACTION_CREATE", _interaction(key, player, command))
        try:
            async with asyncio.timeout(DEADLINE):
                message = await self._waiting[key]
        except TimeoutError:
            return None
        finally:
            del self._waiting[key]
        return Answer(time.perf_counter() - started, message)

    async def _callback(self, request: web.Request) -> web.Response:
        key = request.match_info["id"]
        body = await request.json()
        waiting = self._waiting.get(key)
        if waiting is None or waiting.done():
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        message = body.get("data", {})
        waiting.set_result(message)
        resource = {"type": body["type"], "message": _MESSAGE | message}
        return _json({"interaction": {"id": key, "type": 2}, "resource": resource})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        await self._socket.prepare(request)
        await self._socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in self._socket:
            opcode = frame.json()["op"]
            if opcode == _HEARTBEAT:
                await self._socket.send_json({"op": _HEARTBEAT_ACK})
            elif opcode == _IDENTIFY:
                await self._welcome(f"ws://{request.host}/socket")
        return self._socket

    async def _welcome(self, address: str) -> None:
        servers = [{"id": str(_FIRST + n), "name": "server", "channels": [_channel(n)]} for n in range(SERVERS)]
        ready = {"user": _BOT, "session_id": "1", "resume_gateway_url": address, "shard": [0, 1]}
        still_to_come = [{"id": server["id"], "unavailable": True} for server in servers]
        await self._dispatch("READY", ready | {"guilds": still_to_come})
        for server in servers:
            await self._dispatch("GUILD_CREATE", server)
        self.connected.set()

    async def _dispatch(self, event: str, data: Json) -> None:
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})


async def _other(request: web.Request) -> web.Response:
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    answers = {
        "/users/@me": _BOT,
        "/oauth2/applications/@me": _APPLICATION | {"bot_public": True, "bot_require_code_grant": False},
        "/gateway/bot": {"url": f"ws://{request.host}/socket", "shards": 1, "session_start_limit": limit},
        "/applications/1/commands": [],
    }
    return _json(answers.get(request.path, _MESSAGE))


def _json(data: object, status: int = 200) -> web.Response:
    response = web.json_response(data, status=status)
    response.headers["Content-Type"] = "application/json"  # discord.py reads nothing else as JSON, not even a charset
    return response


def _channel(server: int) -> Json:
    return {"id": str(2 * _FIRST + server), "type": 0, "name": "table", "position": 0}


def _interaction(key: str, player: int, command: Json) -> Json:
    user = {"id": str(3 * _FIRST + player), "username": f"player{player}", "discriminator": "0", "avatar": None}
    return {
        "id": key,
        "application_id": "1",
        "type": 2,
        "token": f"token{key}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(_FIRST + player % SERVERS),
        "channel": _channel(player % SERVERS),
        "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
        "data": {"id": "1", "type": 1, **command},
    }
