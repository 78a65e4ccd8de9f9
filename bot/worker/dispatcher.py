"""The model worker: it queues named jobs fairly and runs them off the event loop."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from bot.config import QueueSettings
from bot.services.messages import Caller
from bot.worker.fair_queue import FairQueue
from engine.errors import Refusal

Json = dict[str, Any]
Notify = Callable[[str], Awaitable[None]]  # tells the member their place in the queue
Observer = Callable[[str, str, float], None]  # hears each job's name, outcome and seconds, waiting included

INSTANT, QUICK, SLOW = range(3)
LANES = {"argue": INSTANT, "reframe": SLOW, "warm": SLOW}  # any other job is quick
QUICK_IN_A_ROW = 8
FIRST_GUESS = {INSTANT: 0.1, QUICK: 0.5, SLOW: 3.0}  # seconds, for a job that has not been timed yet
NOTICE_SECONDS = 5
RESTARTING = "I am restarting, so I did not get to this. Try again in a minute."
OUT_OF_TIME = "I am too busy to finish this before Discord stops waiting, so I dropped it. Try again in a few minutes."


class Busy(Refusal):
    """The queue had no room. The same job may succeed later."""


class Runner(Protocol):
    """Where jobs run. `run` blocks, is called from up to `slots` threads at once, and answers as `tasks.perform`."""

    slots: int

    def run(self, name: str, message: Json) -> Json: ...


@dataclass(eq=False)
class Job:
    name: str
    message: Json
    server: int | None
    member: int | None
    answer: "asyncio.Future[Json]"

    @property
    def lane(self) -> int:
        return LANES.get(self.name, QUICK)

    def refuse(self, reason: str, busy: bool = False) -> None:
        if not self.answer.done():
            self.answer.set_result({"ok": False, "error": reason, "busy": busy})


class Worker:
    """Each lane has a queue of its own. A quicker lane goes first, but gives a slower one a turn every few jobs."""

    def __init__(self, runner: Runner, limits: QueueSettings) -> None:
        self.runner = runner
        self.limits = limits
        self.observers: list[Observer] = []
        self._executor = ThreadPoolExecutor(runner.slots, thread_name_prefix="models")
        self._queues: list[FairQueue[Job]] = [FairQueue(limits) for _ in (INSTANT, QUICK, SLOW)]
        self._streaks = [0, 0, 0]  # each lane's jobs since a slower lane had a turn
        self._running: set[Job] = set()
        self._seconds: dict[str, float] = {}
        self._closing = False

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues))

    async def submit(
        self, name: str, caller: Caller, arguments: Json, patience: float = math.inf, notify: Notify | None = None
    ) -> Json:
        """The job's result. Refuses if the queue is full, or if the job is not done within `patience` seconds."""
        if self._closing:
            raise Refusal(RESTARTING)
        loop = asyncio.get_running_loop()
        message = {"caller": caller.model_dump(), "arguments": arguments}
        job = Job(name, message, caller.guild_id or caller.user_id, caller.user_id, loop.create_future())
        patience = min(patience, self.limits.deadline)
        if patience <= 0:
            raise Refusal(OUT_OF_TIME)
        asked = loop.time()
        timer = loop.call_later(patience, self._drop, job, OUT_OF_TIME)
        try:
            self._admit(job, patience)
            shown = None
            while not job.answer.done():
                if notify and (place := self._place(job)) and place[0] != shown:
                    shown = place[0]
                    await notify("You are number {} in the queue, about {} s to go.".format(*place))
                await asyncio.wait([job.answer], timeout=NOTICE_SECONDS)
        finally:
            timer.cancel()
            self._queue(job).discard(job.server, job.member, job)
        answer = job.answer.result()
        for observe in self.observers:
            observe(name, "ok" if answer["ok"] else "busy" if answer.get("busy") else "refused", loop.time() - asked)
        if not answer["ok"]:
            raise (Busy if answer.get("busy") else Refusal)(answer["error"])
        result: Json = answer["result"]
        return result

    async def forget(self, user_id: int) -> None:
        """Drop a member's waiting jobs and see out the running ones, so that none is stored after an erasure."""
        for job in self._in_order():
            if job.member == user_id:
                self._drop(job, "I dropped this request because you erased your data.")
        if running := [job.answer for job in self._running if job.member == user_id]:
            await asyncio.wait(running)

    async def drain(self) -> None:
        """Take no more jobs, finish what the time allows, and answer the rest."""
        self._closing = True
        if jobs := [*self._running, *self._in_order()]:
            await asyncio.wait([job.answer for job in jobs], timeout=self.limits.drain)
        for job in jobs:
            self._drop(job, RESTARTING)
        self._executor.shutdown(wait=False)

    def _queue(self, job: Job) -> FairQueue[Job]:
        return self._queues[job.lane]

    def _drop(self, job: Job, reason: str) -> None:
        self._queue(job).discard(job.server, job.member, job)
        job.refuse(reason)

    def _admit(self, job: Job, patience: float) -> None:
        if turned_away := self._queue(job).add(job.server, job.member, job):
            turned_away.refuse(self._busy(), busy=True)
        self._start_next()
        if (place := self._place(job)) and place[1] > patience:
            self._drop(job, self._busy())

    def _busy(self) -> str:
        return f"I am busy, try again in about {self._time_for([*self._running, *self._in_order()])} s."

    def _time_for(self, jobs: list[Job]) -> int:
        return max(1, math.ceil(sum(map(self._usual, jobs)) / self.runner.slots))

    def _usual(self, job: Job) -> float:
        return self._seconds.get(job.name, FIRST_GUESS[job.lane])

    def _in_order(self) -> list[Job]:
        order = self._queues[SLOW].in_order()
        for lane in (QUICK, INSTANT):
            order = _interleaved(self._queues[lane].in_order(), order, max(0, QUICK_IN_A_ROW - self._streaks[lane]))
        return order

    def _place(self, job: Job) -> tuple[int, int] | None:
        order = self._in_order()
        if job not in order:
            return None
        place = order.index(job) + 1
        return place, self._time_for([*self._running, *order[:place]])

    def _start_next(self) -> None:
        while self.waiting and len(self._running) < self.runner.slots:
            job = self._queue(self._in_order()[0]).pop()
            self._streaks[: job.lane] = [0] * job.lane
            self._streaks[job.lane] += 1
            self._running.add(job)
            work = asyncio.get_running_loop().run_in_executor(self._executor, self.runner.run, job.name, job.message)
            work.add_done_callback(partial(self._finish, job, time.perf_counter()))

    def _finish(self, job: Job, started: float, work: "asyncio.Future[Json]") -> None:
        self._running.remove(job)
        if work.cancelled():
            job.refuse(RESTARTING)
            return
        # One job that had to load a model must not make every estimate after it huge.
        usual = self._usual(job)
        self._seconds[job.name] = 0.8 * usual + 0.2 * min(time.perf_counter() - started, 5 * usual)
        error = work.exception()
        if not job.answer.done():
            if error:
                job.answer.set_exception(error)
            else:
                job.answer.set_result(work.result())
        self._start_next()


def _interleaved(quick: list[Job], slower: list[Job], room: int) -> list[Job]:
    """`room` quick jobs come before the first slower one, and QUICK_IN_A_ROW before each of the others."""
    order = []
    for slow in slower:
        order += [*quick[:room], slow]
        quick, room = quick[room:], QUICK_IN_A_ROW
    return order + quick
