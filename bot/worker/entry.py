"""One request for a job, from its arrival to its answer."""

import asyncio
import threading
from dataclasses import dataclass, field
from typing import Any

from bot.services.messages import Caller
from bot.worker.job import Job, Json
from engine.ticket import Stage, Urgency


@dataclass(eq=False)
class Entry:
    job: Job[..., Any]
    caller: Caller
    arguments: Json
    urgency: Urgency
    key: int | None = None  # by which its member can cancel it
    answer: "asyncio.Future[Json]" = field(default_factory=lambda: asyncio.get_running_loop().create_future())
    changed: "asyncio.Future[None]" = field(default_factory=lambda: asyncio.get_running_loop().create_future())
    stop: threading.Event = field(default_factory=threading.Event)
    started: float = 0.0
    stage: Stage = Stage.STARTED
    status: str = ""
    text: str = ""  # what has been written so far

    @property
    def server(self) -> int | None:
        return self.caller.guild_id or self.caller.user_id

    @property
    def member(self) -> int | None:
        return self.caller.user_id

    def refuse(self, reason: str, busy: bool = False) -> None:
        """If it is running, it ends at its next step, and can store nothing more."""
        self.stop.set()
        if not self.answer.done():
            self.answer.set_result({"ok": False, "error": reason, "busy": busy})
