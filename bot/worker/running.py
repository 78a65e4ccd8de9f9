"""Running a job in this process, whatever goes wrong in it."""

import gc
import logging
import sys
import time
from collections.abc import Callable
from typing import Any

from bot import faults
from bot.context import Context
from bot.services.messages import Caller
from bot.worker import allocators
from bot.worker.job import Json, Link
from bot.worker.jobs import JOBS
from engine import progress
from engine.errors import Refusal
from engine.ticket import Stopped, Ticket, Urgency, held

LONG_JOB = 1.0  # seconds. After a shorter one, giving back memory would be a fair part of its time.

log = logging.getLogger(__name__)


class LocalRunner:
    slots = 1  # PyTorch uses every core for one job

    def __init__(self, context: Context) -> None:
        self.context = context

    def run(self, name: str, message: Json, link: Link) -> Json:
        return perform(self.context, name, message, link.tell, link.stop.is_set)


def perform(
    context: Context, name: str, message: Json, tell: Callable[[Json], None], is_stopped: Callable[[], bool]
) -> Json:
    """{"caller", "arguments", "urgency", "busy_for"} in, and {"ok": true, "result"} or {"ok": false, "error"} out."""
    ticket = Ticket(
        Urgency(message.get("urgency", Urgency.MEMBER)),
        message.get("busy_for", 0),
        is_stopped,
        on_stage=lambda stage: tell({"stage": stage}),
    )
    with (
        held(ticket),
        progress.reported_to(lambda status: tell({"status": status})),
        progress.shown_to(lambda text: tell({"text": text})),
    ):
        outcome = _outcome(context, name, message)
    if time.perf_counter() - ticket.issued >= LONG_JOB:
        allocators.give_back_freed()
    return outcome | {"writer_seconds": ticket.writer_seconds, "is_typical": ticket.has_drafted and not ticket.is_long}


def _outcome(context: Context, name: str, message: Json) -> Json:
    try:
        return {"ok": True, "result": JOBS[name].perform(context, Caller(**message["caller"]), message["arguments"])}
    except Refusal as refusal:
        return {"ok": False, "error": str(refusal)}
    except Stopped:
        return {"ok": False, "error": "That was stopped before it was done. Try again."}
    except Exception as error:
        if not _is_out_of_memory(error):
            return {"ok": False, "error": faults.report(error, f"the job {name}")}
    # Outside the handler, since the traceback holds on to the tensors.
    _free_memory()
    log.warning('The job %s ran out of memory; models.profile = "small" needs less', name)
    return {"ok": False, "error": "I ran out of memory on that. Try again, with a shorter text if you can."}


def _is_out_of_memory(error: Exception) -> bool:
    # CUDA and MPS each raise their own RuntimeError, and both use these words.
    return isinstance(error, MemoryError) or (isinstance(error, RuntimeError) and "out of memory" in str(error))


def _free_memory() -> None:
    gc.collect()
    torch: Any = sys.modules.get("torch")
    if torch and torch.cuda.is_available():
        torch.cuda.empty_cache()
    elif torch and torch.backends.mps.is_available():
        torch.mps.empty_cache()
