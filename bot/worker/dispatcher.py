"""The queue: it starts jobs fairly, each on a thread of its own, and tells members how theirs are doing.

Each lane has its own queue and slots, so a quick job never waits for a slow one. A job holds its slot until it ends or
first asks for the language model. So work that needs no language model never waits for work that does, although nobody
knows beforehand which kind a job is.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from bot import faults
from bot.config import QueueSettings
from bot.services.messages import Caller
from bot.worker.entry import Entry
from bot.worker.fair_queue import FairQueue
from bot.worker.job import Job, Json, Lane, Link, Runner
from bot.worker.threads import DaemonThreads
from bot.worker.writing_line import WritingLine
from engine.errors import Refusal
from engine.ticket import Stage, Urgency

Notify = Callable[[str], Awaitable[None]]  # tells the member their place in the queue, or their job's progress
Observer = Callable[[str, str, float], None]  # hears each job's name, outcome and seconds, waiting included

# Seconds, for a job that has not been timed yet.
FIRST_GUESS = {Lane.INSTANT: 0.1, Lane.QUICK: 0.2, Lane.NEW_MOTION: 0.3, Lane.SLOW: 1.0}
NOTICE_SECONDS, LEAST_BETWEEN_NOTICES = 3, 1
MOST_IDLE_STARTED, MOST_IN_BACKGROUND = 16, 200
LAST_COMMIT_SECONDS = 2
LONGEST_GIVING_WAY = 10  # seconds between slow jobs, however many quick ones wait
RESTARTING = "I am restarting, so I did not get to this. Try again in a minute."
OUT_OF_TIME = "I am too busy to finish this before Discord stops waiting, so I dropped it. Try again in a few minutes."
CANCELLED = "Cancelled."


class Busy(Refusal):
    """The queue had no room. The same job may succeed later."""


class Worker:
    def __init__(self, runner: Runner, limits: QueueSettings) -> None:
        self.runner = runner
        self.limits = limits
        self.observers: list[Observer] = []
        self._threads = DaemonThreads()
        self._lanes = {lane: FairQueue[Entry](limits) for lane in FIRST_GUESS}
        self._idle: list[Entry] = []
        self._running: dict[Entry, asyncio.Future[Json]] = {}
        self._writing = WritingLine(limits, runner.slots)
        self._seconds: dict[tuple[str, Lane], float] = {}
        self._closing = self._paused = False
        self._slow_started = -math.inf

    @property
    def waiting(self) -> int:
        """Members' jobs that have not started, or that the language model has not come to."""
        running = [entry for entry in list(self._running) if entry.urgency == Urgency.MEMBER]
        return sum(map(len, self._lanes.values())) + sum(entry.stage == Stage.WAITING_FOR_WRITER for entry in running)

    @property
    def is_working(self) -> bool:
        """Whether waiting for work that was left for later can still come to anything."""
        return bool(self._running) and not self._closing

    async def submit(
        self,
        job: Job[..., Any],
        caller: Caller,
        arguments: Json,
        patience: float = math.inf,
        notify: Notify | None = None,
        key: int | None = None,
    ) -> Any:
        """The job's result. Refuses if the queue is full, or if a job that is not idle takes over `patience` s."""
        if self._closing:
            raise Refusal(RESTARTING)
        idle = job.lane == Lane.IDLE
        entry = Entry(job, caller, arguments, Urgency.AWAITED if idle else Urgency.MEMBER, key)
        patience = min(patience, self.limits.deadline)
        if patience <= 0 and not idle:
            raise Refusal(OUT_OF_TIME)
        timer = None if idle else asyncio.get_running_loop().call_later(patience, self._drop, entry, OUT_OF_TIME)
        try:
            self._admit(entry, patience)
            await self._keep_informed(entry, notify)
        finally:
            if timer:
                timer.cancel()
            if not entry.answer.done():
                self._drop(entry, CANCELLED)
        answer = entry.answer.result()
        if not answer["ok"]:
            raise (Busy if answer.get("busy") else Refusal)(answer["error"])
        return job.unpack(answer["result"])

    def later(self, job: Job[..., Any], caller: Caller, arguments: Json) -> None:
        """Run it when members need nothing, unless the same is waiting already. A restart forgets it."""
        asked = (job.name, caller.guild_id or caller.user_id, arguments)
        is_repeat = any((entry.job.name, entry.server, entry.arguments) == asked for entry in self._idle)
        if not (self._closing or is_repeat or len(self._idle) >= MOST_IN_BACKGROUND):
            self._admit(Entry(job, caller, arguments, Urgency.BACKGROUND), math.inf)

    def pause(self, paused: bool) -> None:
        """Start no job and send no notice meanwhile."""
        self._paused = paused
        self._start_next()

    async def rest(self) -> None:
        """Wait until no job is left, those in the background included."""
        while self._running:
            await asyncio.wait(self._running.values())

    def cancel(self, user_id: int, key: int) -> bool:
        found = [entry for entry in self._unanswered() if (entry.member, entry.key) == (user_id, key)]
        for entry in found:
            self._drop(entry, CANCELLED)
        return bool(found)

    async def forget(self, user_id: int) -> None:
        """Stop a member's jobs, so that none is stored after an erasure."""
        for entry in self._unanswered():
            if entry.member == user_id:
                self._drop(entry, "I dropped this request because you erased your data.")
        if running := [work for entry, work in self._running.items() if entry.member == user_id]:
            await asyncio.wait(running, timeout=LAST_COMMIT_SECONDS)  # for a commit that had begun, or a remote worker

    async def drain(self) -> None:
        """Take no more jobs, finish the members' jobs that the time allows, and answer the rest."""
        self._closing = True
        for entry in self._unanswered():
            if entry.urgency != Urgency.MEMBER or entry.member is None:
                self._drop(entry, RESTARTING)
        if entries := self._unanswered():
            await asyncio.wait([entry.answer for entry in entries], timeout=self.limits.drain)
        for entry in entries:
            self._drop(entry, RESTARTING)

    def _unanswered(self) -> list[Entry]:
        return [entry for entry in chain(*self._lanes.values(), self._idle, self._running) if not entry.answer.done()]

    def _drop(self, entry: Entry, reason: str, busy: bool = False) -> None:
        if entry.urgency == Urgency.MEMBER:
            self._lanes[entry.job.lane].discard(entry.server, entry.member, entry)
        elif entry in self._idle:
            self._idle.remove(entry)
        entry.refuse(reason, busy)

    def _admit(self, entry: Entry, patience: float) -> None:
        entry.answer.add_done_callback(partial(self._observe, entry.job.name, time.perf_counter()))
        if entry.urgency != Urgency.MEMBER:
            self._idle.append(entry)
            self._start_next()
            return
        lane, queue = entry.job.lane, self._lanes[entry.job.lane]
        if turned_away := queue.add(entry.server, entry.member, entry):
            turned_away.refuse(self._busy(lane), busy=True)
        self._start_next()
        if self._time_for(lane, queue) > patience and (place := self._place(entry)) and place[1] > patience:
            self._drop(entry, self._busy(lane), busy=True)

    def _observe(self, name: str, asked: float, done: "asyncio.Future[Json]") -> None:
        answer = done.result()
        outcome = "ok" if answer["ok"] else "busy" if answer.get("busy") else "refused"
        for observe in self.observers:
            observe(name, outcome, time.perf_counter() - asked)

    async def _keep_informed(self, entry: Entry, notify: Notify | None) -> None:
        """Each notice is a request to Discord, so they are spaced out."""
        shown: object = None
        shown_at = -math.inf
        while not entry.answer.done():
            entry.changed = asyncio.get_running_loop().create_future()
            if notify and not self._paused and time.perf_counter() - shown_at >= LEAST_BETWEEN_NOTICES:
                place = self._writing.place(entry) if entry in self._running else self._place(entry)
                status = "You are number {} in the queue, about {} s to go.".format(*place) if place else entry.status
                status = status or ("Writing." if entry.stage == Stage.WRITING else "Working on it." if shown else "")
                if entry.text:
                    place, status = None, f"{entry.text} …"
                if status and (news := place[0] if place else status) != shown:
                    shown, shown_at = news, time.perf_counter()
                    await notify(status)
            either: list[asyncio.Future[Any]] = [entry.answer, entry.changed]
            await asyncio.wait(either, timeout=NOTICE_SECONDS, return_when=asyncio.FIRST_COMPLETED)

    def _busy(self, lane: Lane) -> str:
        return f"I am busy, try again in about {self._time_for(lane, self._lanes[lane])} s."

    def _in_slots(self, lane: Lane | None = None) -> list[Entry]:
        """Those of a lane of members' jobs, or else all."""
        started = [entry for entry in self._running if entry.stage == Stage.STARTED]
        return [one for one in started if lane is None or (one.urgency, one.job.lane) == (Urgency.MEMBER, lane)]

    def _time_for(self, lane: Lane, waiting: Iterable[Entry]) -> int:
        return max(1, math.ceil(sum(map(self._usual, [*self._in_slots(lane), *waiting])) / self.runner.slots))

    def _usual(self, entry: Entry) -> float:
        return self._seconds.get((entry.job.name, entry.job.lane)) or FIRST_GUESS[entry.job.lane]

    def _place(self, entry: Entry) -> tuple[int, int] | None:
        order = self._lanes[entry.job.lane].in_order() if entry.urgency == Urgency.MEMBER else []
        if entry not in order:
            return None
        place = order.index(entry) + 1
        return place, self._time_for(entry.job.lane, order[:place])

    def _start_next(self) -> None:
        if self._paused:
            return
        for lane, queue in self._lanes.items():
            while queue and len(self._in_slots(lane)) < self.runner.slots and not self._gives_way(lane):
                self._start(queue.pop())
        while self._idle and len(self._in_slots()) < self.runner.slots:
            entry = min(self._idle, key=lambda entry: entry.urgency)
            if sum(other.urgency == entry.urgency for other in self._running) >= MOST_IDLE_STARTED:
                break
            self._idle.remove(entry)
            self._start(entry)

    def _gives_way(self, lane: Lane) -> bool:
        """The lanes share the cores and the small models, so a slow job would hold up a backlog of quick ones."""
        is_overdue = time.perf_counter() - self._slow_started > LONGEST_GIVING_WAY
        return lane == Lane.SLOW and not is_overdue and any(self._lanes[one] for one in (Lane.INSTANT, Lane.QUICK))

    def _start(self, entry: Entry) -> None:
        loop = asyncio.get_running_loop()

        def tell(news: Json) -> None:
            with suppress(RuntimeError):  # the bot has stopped
                loop.call_soon_threadsafe(self._hear, entry, news)

        message = {
            "caller": entry.caller.model_dump(),
            "arguments": entry.arguments,
            "urgency": entry.urgency,
            "busy_for": self._writing.busy_for(entry) if entry.urgency == Urgency.MEMBER else 0,
        }
        entry.started = time.perf_counter()
        if entry.job.lane == Lane.SLOW:
            self._slow_started = entry.started
        run = partial(self.runner.run, entry.job.name, message, Link(tell, entry.stop))
        if entry.urgency == Urgency.BACKGROUND:  # no interaction waits for it, so the loop has no call on it either
            work = asyncio.wrap_future(self._threads.submit(run))
        else:
            work = loop.run_in_executor(self._threads, run)
        self._running[entry] = work
        work.add_done_callback(partial(self._finish, entry))

    def _hear(self, entry: Entry, news: Json) -> None:
        entry.status, entry.text = news.get("status", entry.status), news.get("text", entry.text)
        if not entry.changed.done():
            entry.changed.set_result(None)
        if "stage" in news and entry in self._running:
            if entry.stage == Stage.STARTED and entry.urgency == Urgency.MEMBER:
                self._time(entry)
                self._writing.join(entry)
            entry.stage = max(entry.stage, Stage(news["stage"]))
            self._start_next()

    def _time(self, entry: Entry) -> None:
        """One job that had to load a model must not make every estimate after it huge."""
        usual = self._usual(entry)
        taken = min(time.perf_counter() - entry.started, 5 * usual)
        self._seconds[entry.job.name, entry.job.lane] = 0.8 * usual + 0.2 * taken

    def _finish(self, entry: Entry, work: "asyncio.Future[Json]") -> None:
        del self._running[entry]
        if work.cancelled():
            entry.refuse(RESTARTING)
            return
        error = work.exception()
        job = f"the job {entry.job.name}"
        answer: Json = {"ok": False, "error": faults.report(error, job)} if error else work.result()
        if entry.stage == Stage.STARTED and entry.urgency == Urgency.MEMBER:
            self._time(entry)
        self._writing.leave(entry, answer.get("writer_seconds", 0.0), answer.get("is_typical", False))
        if not entry.answer.done():
            entry.answer.set_result(answer)
        self._start_next()
