"""One interaction, as Discord and the member see it."""

import asyncio
import json
import time
from dataclasses import dataclass, field

from scripts.loopback.contract import Json
from scripts.loopback.payloads import Member


@dataclass(eq=False)
class Exchange:
    number: int
    member: Member
    name: str
    sent: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answered_after: float | None = None
    notices: list[str] = field(default_factory=list)
    last_notice: Json = field(default_factory=dict)
    answers: list[Json] = field(default_factory=list)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    queued: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def acknowledge(self) -> None:
        self.acknowledged_after = time.perf_counter() - self.sent
        self.acknowledged.set()

    def show(self, body: Json) -> None:
        if "in the queue" in (body.get("content") or "") or "r:cancel:" in str(body.get("components")):
            self.notices.append(body["content"])
            self.last_notice = body
            self.queued.set()
            return
        self.answers.append(body)
        self.answered_after = self.answered_after or time.perf_counter() - self.sent
        self.answered.set()

    async def answer(self) -> str:
        """Waits for the first message that is more than a notice of progress, and gives all that was shown."""
        await self.answered.wait()
        return json.dumps(self.answers, ensure_ascii=False)

    @property
    def outcome(self) -> str:
        if not self.answers:
            return "unanswered"
        words = self.answers[0].get("content")
        if not words:
            is_stopgap = any(sign in str(self.answers[0]) for sign in ("model is busy", "model did not answer"))
            return "stopgap" if is_stopgap else "result"
        signs = {"busy, try again": "busy", "too busy": "dropped", "restarting": "restarting", "went wrong": "fault"}
        return next((outcome for sign, outcome in signs.items() if sign in words), "refusal")

    @property
    def buttons(self) -> dict[str, str]:
        """The custom_id of each label on the first answer."""
        rows = self.answers[0].get("components") or []
        return {item["label"]: item["custom_id"] for row in rows for item in row["components"] if "label" in item}
