"""Acknowledgements first. Discord waits three seconds for one, and fifteen minutes for the answer."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BEGINS_AT, ENDS_AT = 16, 4  # acknowledgements that are on their way
LONGEST = 15  # seconds, since they also pile up when it is Discord that is slow


class Rush:
    """While acknowledgements pile up, all other work stands still. `pause` hears when that begins and ends."""

    def __init__(self, pause: Callable[[bool], None]) -> None:
        self._pause = pause
        self._under_way = 0
        self._timer: asyncio.TimerHandle | None = None
        self._calm, self._door = asyncio.Event(), asyncio.Lock()

    @contextmanager
    def acknowledging(self) -> Iterator[None]:
        self._under_way += 1
        if self._under_way == BEGINS_AT and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(LONGEST, self._end)
            self._calm.clear()
            self._pause(True)
        try:
            yield
        finally:
            self._under_way -= 1
            if self._under_way <= ENDS_AT:
                self._end()

    async def over(self) -> None:
        """Those who waited carry on one at a time, so that new interactions are seen in between."""
        if self._timer or self._door.locked():
            async with self._door:
                await self._calm.wait()

    def _end(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._calm.set()
            self._pause(False)
