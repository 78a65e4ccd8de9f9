"""Answering a member's point from the other side."""

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.messages import Caller, RebutRequest, RebutResult, Source
from bot.services.pool import pools
from engine import library
from engine.errors import Refusal
from engine.guards import length
from engine.models.registry import Models
from engine.motions.positions import position
from engine.motions.statements import opposite
from engine.names import parse_side, quoted
from engine.rebut.questions import question_for
from engine.text.asides import plain
from engine.values import FrameSet, Motion, Pool, Side, Unit, other_side

GENERAL_NOTE = "The pool has no units on this motion, so this is a general reason and not evidence about it."


def run(context: Context, caller: Caller, request: RebutRequest) -> RebutResult:
    length.checked(request.text)
    given = parse_side(request.side) if request.side else None
    models = context.models
    with models.loading():
        from engine.argument.reader import read
        from engine.compose import case
        from engine.guards.screen import screen

        case.load()
    screen(models, request.text)
    motion = scope.motion_for(context, caller, request.topic, request.text)
    text = plain(request.text)
    pool = pools.pool(context, caller.guild_id, motion.topic) if motion.topic else None
    pool = pool if pool and pool.units else None
    reading = read(models, request.text, motion, pool, given)
    if not given and not reading.argues:
        raise Refusal("I can't find a point to answer in that. Send a claim and a reason for it.")
    side = reading.side
    frame = _frame_of(models, library.framesets()["general"], text)
    question = question_for(text, frame)
    disabled = scope.frameset_for(context, caller, motion, None).disabled
    if pool:
        unit, reply = _from_pool(context, caller, pool, text, motion.translate(side), request, disabled)
    else:
        # A reason from any frame but the point's own would only change the subject.
        reason = None if frame in disabled else _general_reason(models, motion, other_side(side), frame, text)
        if reason is None or reason.text in request.avoid:
            raise Refusal(
                f"I have no good answer to that: the pool has nothing on {quoted(motion.text)}, and no general reason "
                f"fits. Name a topic from /pool topics, add units with /pool suggest, or ask them: {question}"
            )
        unit, reply = reason, reason.text
    return RebutResult(
        topic=motion.name,
        motion=motion.text,
        text=reply,
        side=other_side(side),
        frame=unit.frame,
        question=unit.question or question,
        sources=[Source(text=unit.text, source=unit.credit)],
        notes=[] if pool else [GENERAL_NOTE],
    )


def _frame_of(models: Models, frameset: FrameSet, text: str) -> str:
    """The frame that the text evokes most."""
    with models.loading():
        from engine.frames.tagging import tagger_for
    [tagging] = tagger_for(models, frameset).tag([text])
    return max(tagging.frames, key=tagging.strength)


def _from_pool(
    context: Context, caller: Caller, pool: Pool, text: str, side: Side, request: RebutRequest, disabled: frozenset[str]
) -> tuple[Unit, str]:
    """The answering unit, and its text as it should be posted."""
    with context.models.loading():
        from engine.argument.answered_points import likeness
        from engine.compose.phrasing import wording
        from engine.rebut.answer import Point, best_answer
    frame = _frame_of(context.models, library.framesets()[pool.topic.frameset], text)
    vector = context.models.encoder.embed([text])[0]
    point = Point(text, vector, likeness(context.models, pool.topic.id, text, vector), side, frame)
    avoid = {*request.avoid, *(unit.text for unit in pool.units if unit.frame in disabled)}
    recent = set(sessions.recent_sources(context, caller)) if request.seed is None else set()
    unit = best_answer(pool, point, avoid, recent)
    if unit is None:
        raise Refusal(
            f"The pool on {quoted(pool.topic.motion)} has no {'further ' if request.avoid else ''}good answer to that. "
            "Spell out the reason behind the point, or add an answer with /pool suggest."
        )
    return unit, wording(unit, pool.topic).sentence


def _general_reason(models: Models, motion: Motion, side: Side, frame: str, text: str) -> Unit | None:
    with models.loading():
        from engine.reframe.general import best_reason
    # "Nobody should rule by birth" has no plain denial to hang a reason on.
    return best_reason(models, motion, side, frame, text) if opposite(position(motion, "pro")) else None
