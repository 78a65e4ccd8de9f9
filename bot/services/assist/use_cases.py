"""Running one of the four use cases, and keeping it as a session."""

import time
from importlib import import_module
from typing import Any

from bot.context import Context
from bot.services import messages
from bot.services.assist import sessions
from bot.services.assist.sessions import Origin
from bot.services.messages import Caller, Request, Result
from engine import progress

REQUESTS: dict[str, type[Request]] = {
    "reframe": messages.ReframeRequest,
    "frames": messages.FramesRequest,
    "argue": messages.ArgueRequest,
    "rebut": messages.RebutRequest,
}


def run_and_store(
    context: Context, caller: Caller, name: str, request: Request, origin: Origin | None = None
) -> tuple[int, Any]:
    """The new session's id, and the result of bot.services.NAME.run."""
    use_case = import_module(f"bot.services.assist.{name}")
    started, loading_before = time.perf_counter(), context.models.loading_seconds
    with progress.collected_notes() as notes:
        result: Result = use_case.run(context, caller, request)
    seconds = time.perf_counter() - started - (context.models.loading_seconds - loading_before)
    result = result.model_copy(update={"seconds": round(max(seconds, 0.0), 5), "notes": [*result.notes, *notes]})
    return sessions.store(context, caller, name, request, result, origin or Origin()), result
