"""Every piece of the bot's model work, as a named job with JSON in and JSON out."""

import gc
import logging
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from bot import faults
from bot.context import Context
from bot.services.assist import follow_ups, practice, scope, sessions, use_cases
from bot.services.assist.sessions import Origin
from bot.services.debate import debates
from bot.services.messages import Caller
from bot.services.pool import editing, model_work, reviewing
from bot.services.server import frameset_edits
from bot.worker.dispatcher import Json
from engine.errors import Refusal

log = logging.getLogger(__name__)

WARM_UP = {
    "frames": {"text": "Nuclear power is far too expensive to build."},
    "argue": {"topic": "nuclear-energy", "stance": "pro", "strategy": "logos"},
    "rebut": {"text": "We should not use nuclear power because the waste is dangerous.", "side": "con"},
    "reframe": {"text": "We should not use nuclear power because it costs too much.", "side": "con", "add": ["waste"]},
    "writer": {},
}


def use_case(name: str, context: Context, caller: Caller, request: Json, origin: Json) -> Json:
    parsed, source = use_cases.REQUESTS[name].model_validate(request), Origin.model_validate(origin)
    try:
        session_id, _ = use_cases.run_and_store(context, caller, name, parsed, source)
    except Refusal as refusal:
        if not follow_ups.asks_for_side(name, parsed, refusal):
            raise
        # Keep the request, so that one press of For or Against carries on with it.
        motion = scope.motion_for(context, caller, parsed.topic, request["text"])
        source = source.model_copy(update={"state": source.state | {"motion": motion.text}})
        session_id = sessions.store(
            context, caller, name, parsed.model_copy(update={"topic": motion.name}), None, source
        )
    return {"session": session_id}


def warm(context: Context, caller: Caller, name: str) -> Json:
    """Load what a use case needs by running it once, keeping no session."""
    if name == "writer":
        context.models.writer.load()
        return {}
    import_module(f"bot.services.assist.{name}").run(
        context, caller, use_cases.REQUESTS[name].model_validate(WARM_UP[name])
    )
    return {}


def _added(added: editing.Added) -> Json:
    unit = added.unit
    return {
        "text": unit.text,
        "side": unit.side,
        "role": unit.role,
        "frame": unit.frame,
        **added.placement.model_dump(),
    }


JOBS: dict[str, Callable[..., Json]] = {
    **{name: partial(use_case, name) for name in use_cases.REQUESTS},
    "warm": warm,
    "topic": scope.identify,
    "practice": practice.answer,
    "debate-start": debates.start,
    "debate-add": debates.add,
    "frameset-check": frameset_edits.check,
    "pool-add": lambda context, caller, **unit: _added(editing.add(context, caller, **unit)),
    "pool-approve": lambda context, caller, **which: _added(reviewing.approve(context, caller, **which)),
    "pool-import-step": model_work.perform,
}


def perform(context: Context, name: str, message: Json) -> Json:
    """Run a job: {"caller", "arguments"} in, and {"ok": true, "result"} or {"ok": false, "error"} out."""
    try:
        result = JOBS[name](context, Caller(**message["caller"]), **message["arguments"])
        return {"ok": True, "result": result}
    except Refusal as refusal:
        return {"ok": False, "error": str(refusal)}
    except Exception as error:
        if not _is_out_of_memory(error):
            return {"ok": False, "error": faults.report(error, f"the job {name}")}
    # Outside the handler, since the traceback holds on to the tensors.
    _free_memory()
    log.warning('The job %s ran out of memory; models.profile = "small" needs less', name)
    return {"ok": False, "error": "I ran out of memory on that. Try again, with a shorter text if you can."}


class LocalRunner:
    """Runs jobs in this process. One at a time, since they share the models."""

    slots = 1

    def __init__(self, context: Context) -> None:
        self.context = context

    def run(self, name: str, message: Json) -> Json:
        return perform(self.context, name, message)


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
