"""Discord's gateway: hello, heartbeats, events in sequence, and resuming with what was missed."""

import asyncio
import time

from aiohttp import WSMsgType, web

from scripts.loopback import payloads
from scripts.loopback.contract import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
HEARTBEAT_SECONDS = 1  # Discord asks for one in about 41 s, which would sample a short run hardly at all


class Gateway:
    def __init__(self) -> None:
        self.connected = asyncio.Event()
        self.logins = self.resumes = 0
        self.lateness: list[float] = []  # of each heartbeat, in seconds
        self._events: list[Json] = []
        self._socket = web.WebSocketResponse()

    async def dispatch(self, name: str, data: Json) -> None:
        event = {"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(event)
        if self.connected.is_set():
            await self._socket.send_json(event)

    async def interrupt(self, *, resumable: bool = True) -> None:
        """Ask the client to reconnect: to the same session, or with a fresh login."""
        self.connected.clear()
        await self._socket.send_json({"op": RECONNECT if resumable else INVALID_SESSION, "d": False})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 1000 * HEARTBEAT_SECONDS}})
        last_beat = time.perf_counter()
        async for frame in socket:
            message: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == HEARTBEAT:
                self.lateness.append(max(0, time.perf_counter() - last_beat - HEARTBEAT_SECONDS))
                last_beat = time.perf_counter()
                await socket.send_json({"op": ACK, "d": None})
            elif message["op"] == IDENTIFY:
                self.logins += 1
                self._events = []
                self.connected.set()
                await self.dispatch("READY", payloads.ready(f"ws://{request.host}{request.path}"))
            elif message["op"] == RESUME:
                self.resumes += 1
                for missed in self._events[message["d"]["seq"] :]:
                    await socket.send_json(missed)
                self.connected.set()
                await self.dispatch("RESUMED", {})
        if socket is self._socket:
            self.connected.clear()
        return socket
