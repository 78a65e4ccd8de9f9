"""Members' jobs that have turned out to need the language model: how long they will take, and whether more fit."""

import math
import time
from statistics import fmean

from bot.config import QueueSettings
from bot.worker.entry import Entry
from engine.ticket import Stage

FIRST_GUESS = 35.0  # seconds of the language model's time for one job, as on two cores
NEW_TIMING = 0.3  # the weight of the latest job in the average


class WritingLine:
    """The language model itself orders them, as slots.py describes. This only keeps count."""

    def __init__(self, limits: QueueSettings, writers: int) -> None:
        self._limits, self._writers = limits, writers
        self._entries: list[Entry] = []
        self._seconds: dict[str, float] = {}
        self._worked, self._since = 0.0, time.perf_counter()  # the model's time that has gone into the jobs in line
        self._full = False

    def join(self, entry: Entry) -> None:
        self._catch_up()
        self._entries.append(entry)

    def leave(self, entry: Entry, writer_seconds: float, is_typical: bool) -> None:
        """Only typical jobs are timed. A mere question goes ahead of the line, and a long job lets others past."""
        if entry not in self._entries:
            return
        self._catch_up()
        self._entries.remove(entry)
        self._worked = max(0.0, self._worked - writer_seconds) if self._entries else 0.0
        if is_typical and not entry.stop.is_set():
            usual = self._usual(entry)
            self._seconds[entry.job.name] = usual + NEW_TIMING * (writer_seconds - usual)

    def place(self, entry: Entry) -> tuple[int, int] | None:
        """Its number among those that the model has not begun, and the seconds until it is done."""
        if entry.stage != Stage.WAITING_FOR_WRITER or entry not in self._entries[1:]:
            return None
        through = self._entries[: self._entries.index(entry) + 1]
        return sum(other.stage == Stage.WAITING_FOR_WRITER for other in through), math.ceil(self._time_for(through))

    def busy_for(self, entry: Entry) -> int:
        """0 if the job may use the language model, or else the seconds after which to try again."""
        backlog, limit = self._time_for(self._entries), self._limits.writer_wait
        # A full line stays closed until it has halved, so that "try again" is not a race for a single place.
        self._full = backlog > (limit / 2 if self._full else limit) or len(self._entries) >= self._limits.size
        if self._entries and not entry.job.waits_for_writer:
            return math.ceil(backlog)
        own = [place for place, other in enumerate(self._entries, 1) if other.member == entry.member]
        is_servers_first = all(other.server != entry.server for other in self._entries)
        if self._full and not (is_servers_first and backlog < 2 * limit and len(self._entries) < self._limits.size):
            return math.ceil(max(backlog - limit / 2, backlog * 2 / 3))
        if len(own) >= self._limits.per_member:
            return math.ceil(self._time_for(self._entries[: own[len(own) // 2]]))
        return 0

    def _time_for(self, entries: list[Entry]) -> float:
        self._catch_up()
        whole = sum(map(self._usual, entries))
        return max(whole - self._worked, whole / 4) / self._writers  # jobs that overrun still have something left

    def _usual(self, entry: Entry) -> float:
        return self._seconds.get(entry.job.name) or fmean(self._seconds.values() or [FIRST_GUESS])

    def _catch_up(self) -> None:
        now = time.perf_counter()
        self._worked += (now - self._since) * min(len(self._entries), self._writers)
        self._since = now
