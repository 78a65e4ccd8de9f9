"""The table of jobs: every piece of the bot's model work. Chat code runs one with `turn.job` or `turn.later`."""

from dataclasses import replace
from typing import Any

from bot.context import Context
from bot.services.assist import authorship, brief, edits, known_side, replies, scope, sessions, use_cases
from bot.services.assist.sessions import Origin
from bot.services.debate import critiques, debates, flowing
from bot.services.messages import Caller
from bot.services.pool import brief_review, editing, model_work, reviewing
from bot.services.server import frameset_edits
from bot.worker import warm_up
from bot.worker.job import Job, Json, Lane
from engine.errors import NoRewrite, SideUnclear


def _use_case(name: str, lane: Lane) -> Job[[Json, Origin], int]:
    def answer(context: Context, caller: Caller, request: Json, origin: Origin) -> int:
        """The id of the session that holds the result."""
        parsed = use_cases.USE_CASES[name].request.model_validate(request)
        parsed = known_side.filled_in(context, caller, parsed, origin)
        seen = authorship.in_sight(context, caller)
        try:
            return use_cases.run_and_store(context, caller, name, parsed, origin, seen)[0]
        except NoRewrite as failure:  # kept, so that one press tries another frame
            state = {"motion": failure.motion.text, "refusal": str(failure), "frames": failure.frames}
            asked = parsed.model_copy(update={"topic": failure.motion.name, "side": failure.side})
            origin = origin.model_copy(update={"state": origin.state | state})
            return sessions.store(context, caller, name, asked, None, origin, seen)
        except SideUnclear as unclear:
            if sided := known_side.as_an_opponents(context, caller, parsed, unclear.motion):
                return use_cases.run_and_store(context, caller, name, sided, origin, seen)[0]
            # Keep the request with the motion that was asked about, so that one press of For or Against carries on.
            motion = unclear.motion
            origin = origin.model_copy(update={"state": origin.state | {"motion": motion.text}})
            asked = parsed.model_copy(update={"topic": motion.name})
            return sessions.store(context, caller, name, asked, None, origin, seen)

    return Job(name, answer, lane, waits_for_writer=name != "frames")


_LANES = {"argue": Lane.INSTANT, "brief": Lane.INSTANT, "frames": Lane.QUICK}
USE_CASES = {name: _use_case(name, _LANES.get(name, Lane.SLOW)) for name in use_cases.USE_CASES}
_IN_WORDS = {name: replace(job, lane=Lane.NEW_MOTION) for name, job in USE_CASES.items() if job.lane == Lane.INSTANT}

TABLE: tuple[Job[..., Any], ...] = (
    *USE_CASES.values(),
    WARM := Job("warm", warm_up.warm, Lane.SLOW),
    EDIT := Job("edit", edits.edit),
    EDIT_CHECK := Job("edit-check", edits.check_again),
    POST_CHECK := Job("post-check", scope.require_allowed, quiet=True, waits_for_writer=False),
    REPLY := Job("reply", replies.place),
    BRIEF_FINISH := Job("brief-finish", brief.finish, Lane.IDLE, quiet=True),
    BRIEF_KEEP := Job("brief-keep", brief_review.keep),
    TOPIC := Job("topic", scope.identify),
    DEBATE_START := Job("debate-start", debates.start),
    DEBATE_READ := Job("debate-read", flowing.read, Lane.SLOW, quiet=True),
    DEBATE_FLOW := Job("debate-flow", flowing.catch_up, Lane.IDLE, quiet=True),
    DEBATE_CRITIQUE := Job("debate-critique", critiques.make, Lane.SLOW),
    FRAMESET_CHECK := Job("frameset-check", frameset_edits.check, quiet=True),
    POOL_ADD := Job("pool-add", editing.add),
    POOL_APPROVE := Job("pool-approve", reviewing.approve),
    POOL_IMPORT_STEP := Job("pool-import-step", model_work.step, Lane.IDLE, quiet=True),
)
JOBS = {job.name: job for job in TABLE}


def for_request(name: str, request: Json) -> Job[[Json, Origin], int]:
    """A motion in words has to be read by the small models, and cases on a topic's id must not wait for that."""
    is_in_words = len(str(request.get("topic")).split()) > 1
    return _IN_WORDS[name] if is_in_words and name in _IN_WORDS else USE_CASES[name]
