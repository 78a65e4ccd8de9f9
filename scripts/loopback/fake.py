"""A Discord on loopback for the real discord.py client. It keeps every request body, and can be told to fail."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import discord
from aiohttp import web
from aiohttp.test_utils import TestServer

from scripts.loopback import contract, payloads
from scripts.loopback.contract import Json
from scripts.loopback.exchange import Exchange
from scripts.loopback.gateway import Gateway
from scripts.loopback.payloads import Member

TOKEN = "loopback"
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
EDIT = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
COMMANDS = "/applications/{application_id}/commands"
HANG_UP = 0  # as a status: close the connection without an answer


@dataclass
class Failure:
    route: str
    status: int
    code: int = 0
    times: int = 1
    applied: bool = False  # the request takes effect all the same, as when only its answer is lost
    spent: asyncio.Event = field(default_factory=asyncio.Event)


class FakeDiscord:
    def __init__(self) -> None:
        self.port = 0
        self.gateway = Gateway()
        self.bodies: list[tuple[str, str, Any]] = []
        self._exchanges: dict[int, Exchange] = {}
        self._failures: list[Failure] = []

    async def slash(self, member: Member, name: str, /, **options: Any) -> Exchange:
        return await self._interact(member, name, payloads.COMMAND, payloads.command(name, options))

    async def complete(self, member: Member, name: str, focused: str, /, **options: Any) -> Exchange:
        data = payloads.command(name, options, focused)
        return await self._interact(member, "autocomplete", payloads.AUTOCOMPLETE, data)

    async def press(self, shown: Exchange, label: str) -> Exchange:
        data = {"component_type": 2, "custom_id": shown.buttons[label]}
        message = payloads.message(shown.number, shown.answers[0])
        return await self._interact(shown.member, label, payloads.BUTTON, data, message=message)

    async def cancel(self, waiting: Exchange, member: Member) -> Exchange:
        [[button]] = (row["components"] for row in waiting.last_notice["components"])
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        message = payloads.message(waiting.number, waiting.last_notice)
        return await self._interact(member, "Cancel", payloads.BUTTON, data, message=message)

    def fail(self, route: str, status: int, code: int = 0, times: int = 1, applied: bool = False) -> Failure:
        """Answer the next requests on a route with an error."""
        self._failures.append(Failure(route, status, code, times, applied))
        return self._failures[-1]

    def violations(self) -> list[str]:
        """Checked afterwards, since validating is slow enough to distort timings. The schema is used if present."""
        faults = []
        for method, route, body in self.bodies:
            found = [*contract.limit_faults(route, body)]
            found += contract.schema_faults(method, route, body) if contract.SPEC.exists() else []
            faults += [f"{method} {route}: {fault}" for fault in found]
        return faults

    def application(self) -> web.Application:
        application = web.Application()
        application.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/users/@me", self._log_in),
                web.get("/oauth2/applications/@me", self._log_in),
                web.put(COMMANDS, self._receive),
                web.post(CALLBACK, self._receive),
                web.post(FOLLOW_UP, self._receive),
                web.patch(EDIT, self._receive),
            ]
        )
        return application

    async def _interact(self, member: Member, name: str, kind: int, data: Json, **more: Json) -> Exchange:
        # discord.py reads the token's expiry from the time in the id.
        number = discord.utils.time_snowflake(discord.utils.utcnow()) + len(self._exchanges)
        exchange = self._exchanges[number] = Exchange(number, member, name)
        await self.gateway.dispatch("INTERACTION_CREATE", payloads.interaction(number, kind, member, data) | more)
        return exchange

    async def _log_in(self, request: web.Request) -> web.Response:
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _error(401)
        return _reply(payloads.BOT if request.path == "/users/@me" else payloads.APPLICATION)

    async def _receive(self, request: web.Request) -> web.Response:
        resource = request.match_info.route.resource
        route = resource.canonical if resource else ""
        if request.content_type == "application/json":
            body = await request.json()
        else:
            body = json.loads(str((await request.post())["payload_json"]))
        self.bodies.append((request.method, route, body))
        failure = next((one for one in self._failures if one.route == route and one.times), None)
        if failure is None:
            return self._apply(route, request.match_info, body)
        if failure.applied:
            self._apply(route, request.match_info, body)
        failure.times -= 1
        if not failure.times:
            failure.spent.set()
        if failure.status == HANG_UP and request.transport:
            request.transport.abort()
        return _error(failure.status or 500, failure.code)

    def _apply(self, route: str, path: dict[str, str], body: Any) -> web.Response:
        if route == COMMANDS:
            return _reply([])
        exchange = self._exchanges[int(path.get("interaction_token") or path["webhook_token"])]
        if route != CALLBACK:
            if not exchange.acknowledged.is_set():
                return _error(404, 10015)
            exchange.show(body)
            return _reply(payloads.message(exchange.number, body))
        if exchange.acknowledged.is_set():
            return _error(400, 40060)
        exchange.acknowledge()
        if body["type"] not in (5, 6):  # the two ways to defer
            exchange.show(body["data"])
        return _reply({"interaction": {"id": str(exchange.number), "type": 2}})


@asynccontextmanager
async def fake_discord() -> AsyncIterator[FakeDiscord]:
    fake = FakeDiscord()
    async with TestServer(fake.application(), host="127.0.0.1") as server:
        fake.port = server.port or 0
        yield fake


def _reply(body: Any, status: int = 200) -> web.Response:
    # discord.py wants no charset in the type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _error(status: int, code: int = 0) -> web.Response:
    return _reply({"message": "An error", "code": code, "retry_after": 0.05, "global": False}, status)
