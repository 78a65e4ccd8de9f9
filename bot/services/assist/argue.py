"""Composing a case for one side of a motion."""

from typing import TYPE_CHECKING

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.messages import ArgueRequest, ArgueResult, Caller, CaseUnit
from bot.services.pool import pools
from engine import library
from engine.errors import Refusal
from engine.names import choose, parse_side, parse_strategy, quoted
from engine.values import FrameSet, Motion, Pool, Strategy

if TYPE_CHECKING:
    from engine.compose.case import Case

SHORTEST, USUAL, LONGEST = 3, 5, 9
HOW_TO_ADD = "add units with /pool suggest, /pool add or `rostrum pool import FILE`"


def run(context: Context, caller: Caller, request: ArgueRequest) -> ArgueResult:
    stance, strategy = parse_side(request.stance), parse_strategy(request.strategy)
    length = USUAL if request.length is None else request.length
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(f"A case has {SHORTEST} to {LONGEST} units. Choose a length in that range.")
    with context.models.loading():
        import numpy as np

        from engine.compose import case
        from engine.compose.shortlist import Brief

        case.load()
    motion = scope.motion_for(context, caller, request.topic, None)
    if motion.topic is None:
        raise Refusal(_no_pool(context, caller, motion))
    frameset = scope.frameset_for(context, caller, motion, None)
    asked = list(dict.fromkeys(choose(name, frameset.ids, "frame") for name in request.frame))
    pool, side = pools.pool(context, caller.guild_id, motion.topic), motion.translate(stance)
    frames = unit_frames(context, pool, frameset) if asked or frameset.disabled else [""] * len(pool.units)
    allowed = [
        unit.role == "thesis" or frame not in frameset.disabled for unit, frame in zip(pool.units, frames, strict=True)
    ]
    if not any(
        usable and unit.side == side and unit.role == "point" for unit, usable in zip(pool.units, allowed, strict=True)
    ):
        raise Refusal(
            f"The pool has no {stance} points on {quoted(motion.text)}. Argue the other side, or {HOW_TO_ADD}."
        )
    brief = Brief(side, strategy, length, np.array([frame in asked for frame in frames]), np.array(allowed))
    # A seed must give the same case wherever it is asked, so it ignores what the channel has seen.
    recent = set(sessions.recent_sources(context, caller)) if request.seed is None else set()
    composed = case.compose(pool, brief, request.seed, request.avoid, recent)
    used = {frames[pool.units.index(unit)] for role, unit in composed.parts if role != "con"} if asked else set()
    return ArgueResult(
        topic=motion.name,
        motion=motion.text,
        stance=stance,
        strategy=strategy,
        text=composed.text,
        units=[CaseUnit(text=unit.text, role=role, source=unit.credit) for role, unit in composed.parts],
        notes=_notes(composed, length, strategy, [frame for frame in asked if frame not in used]),
    )


def unit_frames(context: Context, pool: Pool, frameset: FrameSet) -> list[str]:
    """Each unit's frame in this set. Units are stored with a frame of their topic's own set."""
    shipped = library.framesets()[pool.topic.frameset]
    if frameset.name == shipped.name and {frame.id for frame in frameset.frames} <= set(shipped.ids):
        return [unit.frame for unit in pool.units]
    with context.models.loading():
        from engine.frames.tagging import main_frames
    whole = FrameSet(frameset.name, frameset.frames)
    return main_frames(context.models, whole, [unit.text for unit in pool.units], pool.vectors)


def _no_pool(context: Context, caller: Caller, motion: Motion) -> str:
    with context.models.loading():
        from engine.motions.topics import nearest
    near = nearest(context.models, pools.topics(context, caller.guild_id), motion.text)
    return (
        f"There is no pool for {quoted(motion.text)}. The nearest topics are {', '.join(topic.id for topic in near)}. "
        f"Choose one of those, or {HOW_TO_ADD}."
    )


def _notes(composed: "Case", length: int, strategy: Strategy, missing_frames: list[str]) -> list[str]:
    notes = []
    if len(composed.parts) < length:
        notes.append(
            f"The pool is thin, so this case is shorter: {len(composed.parts)} units instead of {length}. "
            f"For a longer one, {HOW_TO_ADD}."
        )
    if all(role != "con" for role, _ in composed.parts):
        notes.append("This case concedes nothing, because no point in the pool answers one of the other side's.")
    if missing_frames:
        notes.append(f"No point in the {' or '.join(missing_frames)} frame could be used for this side.")
    if all(unit.appeal != strategy for role, unit in composed.parts if role == "pro"):
        notes.append(f"The pool has few {strategy} points for this side, so the case uses the nearest it has.")
    return notes
