"""One HTTP request that has a deadline on the whole of it, and that can be given up at any moment."""

import asyncio
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

CHECK_SECONDS = 0.1
PROBE_SECONDS, PROBE_PATIENCE = 5, 30
LONGEST_ANSWER = 4_000_000  # characters


class Overdue(Exception):
    """The server did not answer in time."""


@dataclass(frozen=True)
class Peer:
    key: str = ""
    is_local: bool = False  # then no proxy of the environment's may be sent members' text
    health_url: str = ""  # asked during a long wait, so that a frozen server is told from a slow one

    def post(self, url: str, body: dict[str, Any], deadline: float, check: Callable[[], None]) -> tuple[int, str]:
        """The status and the text. If `check` raises, the connection is closed, which stops the server's work."""
        return asyncio.run(self._watched(url, body, deadline, check))

    async def _watched(
        self, url: str, body: dict[str, Any], deadline: float, check: Callable[[], None]
    ) -> tuple[int, str]:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        options: dict[str, Any] = {"timeout": None, "trust_env": not self.is_local, "verify": _certificates()}
        async with httpx.AsyncClient(headers=headers, **options) as client:
            answer, frozen = asyncio.create_task(_read(client, url, body)), asyncio.create_task(self._freeze(client))
            try:
                while not (await asyncio.wait([answer], timeout=CHECK_SECONDS))[0]:
                    check()
                    if frozen.done() or time.perf_counter() > deadline:
                        raise Overdue
                return answer.result()
            finally:
                answer.cancel()
                frozen.cancel()
                await asyncio.gather(answer, frozen, return_exceptions=True)

    async def _freeze(self, client: httpx.AsyncClient) -> None:
        """Ends if the server stops answering."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            if self.health_url:
                await client.get(self.health_url, timeout=PROBE_PATIENCE)


async def _read(client: httpx.AsyncClient, url: str, body: dict[str, Any]) -> tuple[int, str]:
    text = ""
    async with client.stream("POST", url, json=body) as response:
        async for chunk in response.aiter_text():
            if len(text := text + chunk) > LONGEST_ANSWER:
                raise httpx.DecodingError("the answer has no end")
    return response.status_code, text


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
