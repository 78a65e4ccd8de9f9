"""The model worker: it queues named jobs fairly and runs them off the event loop."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from bot.services.fair_queue import FairQueue
from bot.services.messages import Caller
from bot.services.settings import QueueSettings
from engine.errors import Refusal

Json = dict[str, Any]
Notify = Callable[[str], Awaitable[None]]  # tells the member their place in the queue

SLOW_JOBS = frozenset({"reframe", "warm"})
QUICK_IN_A_ROW = 8
FIRST_GUESS = {True: 3.0, False: 0.5}  # seconds, for a slow and a quick job that has not been timed yet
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

    def refuse(self, reason: str, busy: bool = False) -> None:
        if not self.answer.done():
            self.answer.set_result({"ok": False, "error": reason, "busy": busy})


class Worker:
    """Quick jobs have a queue of their own and go first, but a slow one gets a turn after every few of them."""

    def __init__(self, runner: Runner, limits: QueueSettings) -> None:
        self.runner = runner
        self.limits = limits
        self._executor = ThreadPoolExecutor(runner.slots, thread_name_prefix="models")
        self._quick: FairQueue[Job] = FairQueue(limits)
        self._slow: FairQueue[Job] = FairQueue(limits)
        self._quick_streak = 0
        self._running: set[Job] = set()
        self._seconds: dict[str, float] = {}
        self._closing = False

    @property
    def waiting(self) -> int:
        return len(self._quick) + len(self._slow)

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
        return self._slow if job.name in SLOW_JOBS else self._quick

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
        seconds = sum(self._seconds.get(job.name, FIRST_GUESS[job.name in SLOW_JOBS]) for job in jobs)
        return max(1, math.ceil(seconds / self.runner.slots))

    def _in_order(self) -> list[Job]:
        quick, order, room = self._quick.in_order(), [], max(0, QUICK_IN_A_ROW - self._quick_streak)
        for slow in self._slow.in_order():
            order += [*quick[:room], slow]
            quick, room = quick[room:], QUICK_IN_A_ROW
        return order + quick

    def _place(self, job: Job) -> tuple[int, int] | None:
        order = self._in_order()
        if job not in order:
            return None
        place = order.index(job) + 1
        return place, self._time_for([*self._running, *order[:place]])

    def _start_next(self) -> None:
        while self.waiting and len(self._running) < self.runner.slots:
            quick = bool(self._quick) and (not self._slow or self._quick_streak < QUICK_IN_A_ROW)
            self._quick_streak = self._quick_streak + 1 if quick else 0
            job = (self._quick if quick else self._slow).pop()
            self._running.add(job)
            work = asyncio.get_running_loop().run_in_executor(self._executor, self.runner.run, job.name, job.message)
            work.add_done_callback(partial(self._finish, job, time.perf_counter()))

    def _finish(self, job: Job, started: float, work: "asyncio.Future[Json]") -> None:
        self._running.remove(job)
        if work.cancelled():
            job.refuse(RESTARTING)
            return
        # One job that had to load a model must not make every estimate after it huge.
        usual = self._seconds.get(job.name, FIRST_GUESS[job.name in SLOW_JOBS])
        self._seconds[job.name] = 0.8 * usual + 0.2 * min(time.perf_counter() - started, 5 * usual)
        error = work.exception()
        if not job.answer.done():
            if error:
                job.answer.set_exception(error)
            else:
                job.answer.set_result(work.result())
        self._start_next()
