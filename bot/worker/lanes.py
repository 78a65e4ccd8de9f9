"""Members' jobs that have not started. A quicker lane goes first, but gives a slower one a turn every few jobs."""

from collections.abc import Iterator
from itertools import chain

from bot.config import QueueSettings
from bot.worker.entry import Entry
from bot.worker.fair_queue import FairQueue
from bot.worker.job import Lane

QUICK_IN_A_ROW = 16
LANES = (Lane.INSTANT, Lane.QUICK, Lane.SLOW)


class Lanes:
    def __init__(self, limits: QueueSettings) -> None:
        self._queues: list[FairQueue[Entry]] = [FairQueue(limits) for _ in LANES]
        self._streaks = [0 for _ in LANES]  # each lane's jobs since a slower lane had a turn
        self._order: list[Entry] | None = None

    def __len__(self) -> int:
        return sum(map(len, self._queues))

    def __iter__(self) -> Iterator[Entry]:
        return chain(*self._queues)

    def add(self, entry: Entry) -> Entry | None:
        """Returns what had to be turned away, if anything."""
        self._order = None
        return self._queues[entry.job.lane].add(entry.server, entry.member, entry)

    def discard(self, entry: Entry) -> None:
        if entry.job.lane in LANES:
            self._order = None
            self._queues[entry.job.lane].discard(entry.server, entry.member, entry)

    def pop(self) -> Entry:
        occupied = [lane for lane in LANES if self._queues[lane]]
        lane = next((lane for lane in occupied if self._streaks[lane] < QUICK_IN_A_ROW), occupied[-1])
        self._streaks[:lane] = [0] * lane
        self._streaks[lane] = self._streaks[lane] + 1 if lane != occupied[-1] else 0
        self._order = None
        return self._queues[lane].pop()

    def in_order(self) -> list[Entry]:
        """The jobs as they would start if nothing else arrived."""
        if self._order is None:
            self._order = self._queues[Lane.SLOW].in_order()
            for lane in (Lane.QUICK, Lane.INSTANT):
                room = max(0, QUICK_IN_A_ROW - self._streaks[lane])
                self._order = _interleaved(self._queues[lane].in_order(), self._order, room)
        return self._order


def _interleaved(quick: list[Entry], slower: list[Entry], room: int) -> list[Entry]:
    """`room` quick jobs come before the first slower one, and QUICK_IN_A_ROW before each of the others."""
    order = []
    for slow in slower:
        order += [*quick[:room], slow]
        quick, room = quick[room:], QUICK_IN_A_ROW
    return order + quick
