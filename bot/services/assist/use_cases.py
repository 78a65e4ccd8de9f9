"""Running a use case, and keeping it as a session."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.context import Context
from bot.services import messages
from bot.services.assist import argue, authorship, brief, critique, frames, practice, rebut, reframe, sessions
from bot.services.assist.sessions import Origin
from bot.services.messages import Caller, Request, Result
from engine import loading, progress

Asked = TypeVar("Asked", bound=Request)


@dataclass(frozen=True)
class UseCase(Generic[Asked]):
    request: type[Asked]
    run: Callable[[Context, Caller, Asked], Result]


# A line here makes it a job of the bot and a command of `rostrum batch`.
USE_CASES: dict[str, UseCase[Any]] = {
    "reframe": UseCase(messages.ReframeRequest, reframe.run),
    "frames": UseCase(messages.FramesRequest, frames.run),
    "argue": UseCase(messages.ArgueRequest, argue.run),
    "brief": UseCase(messages.BriefRequest, brief.run),
    "rebut": UseCase(messages.RebutRequest, rebut.run),
    "critique": UseCase(messages.CritiqueRequest, critique.run),
    "practice": UseCase(messages.PracticeRequest, practice.run),
}
REQUESTS: dict[str, type[Request]] = {name: use_case.request for name, use_case in USE_CASES.items()}


def run_and_store(
    context: Context,
    caller: Caller,
    name: str,
    request: Request,
    origin: Origin | None = None,
    seen: authorship.InSight | None = None,
) -> tuple[int, Any]:
    """The new session's id, and the result."""
    seen = seen or authorship.in_sight(context, caller)
    started, loading_before = time.perf_counter(), loading.seconds()
    with progress.collected_notes() as notes:
        result = USE_CASES[name].run(context, caller, request)
    seconds = time.perf_counter() - started - (loading.seconds() - loading_before)
    result = result.model_copy(update={"seconds": round(max(seconds, 0.0), 5), "notes": [*result.notes, *notes]})
    return sessions.store(context, caller, name, request, result, origin or Origin(), seen), result
