"""Waiting for a server in a way that can be given up at any moment."""

import asyncio
import ssl
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any, TypeVar

import httpx

Json = dict[str, Any]
Result = TypeVar("Result")
CHECK_SECONDS = 0.02


def watched(work: Coroutine[Any, Any, Result], check: Callable[[], None]) -> Result:
    """If `check` raises, the work is cancelled. That closes its connection, which stops the server too."""

    async def watch() -> Result:
        task = asyncio.create_task(work)
        try:
            while not (await asyncio.wait([task], timeout=CHECK_SECONDS))[0]:
                check()
            return task.result()
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    return asyncio.run(watch())


@cache
def certificates() -> ssl.SSLContext:
    """Loaded once, since that takes longer than a call on loopback."""
    return httpx.create_ssl_context()
