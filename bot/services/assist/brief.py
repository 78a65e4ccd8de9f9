"""Both positions on a motion and each side's points, drafting what the pool lacks."""

from bot.context import Context
from bot.services.assist.material import material_for
from bot.services.messages import BriefRequest, BriefResult, BriefUnit, Caller
from bot.services.pool import kept_briefs, pools
from engine import progress
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.motions.positions import positions_of
from engine.names import quoted
from engine.values import MODEL_DRAFTED, Motion, Unit

CALLS = 10
UNREVIEWED = "A language model drafted the points marked so, and nobody has reviewed them."


def run(context: Context, caller: Caller, request: BriefRequest) -> BriefResult:
    material = material_for(context, caller, request, CALLS)
    try:
        if material.writer:
            material.writer.finish(["logos"])
    except WriterDown as down:
        if not _points(material.pool.units):
            raise
        progress.note(f"{down} Meanwhile this is the brief as it stands.")
    motion, units = material.motion, (*material.pool.units, *material.pool.development)
    if not _points(units):
        raise Refusal(f"I could draft no sound points on {quoted(motion.text)}. Explain the motion in a slide.")
    positions = positions_of(motion)
    return BriefResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions,
        text=f"For: {positions.pro}.\nAgainst: {positions.con}.",
        units=[_listed(unit, motion) for unit in units],
        notes=[UNREVIEWED] if any(unit.source == MODEL_DRAFTED for unit in units) else [],
        brief=material.brief_id,
    )


def finish(context: Context, caller: Caller, brief_id: str) -> None:
    """The idle job that drafts what the first case did not need."""
    if stored := kept_briefs.by_id(context, caller, brief_id):
        known = (topic for topic in pools.topics(context, caller.guild_id) if topic.motion == stored.motion)
        motion = Motion(stored.motion, next(known, None))
        if kept_briefs.may_draft(context, caller, motion):
            pool = pools.pool(context, caller.guild_id, motion.topic) if motion.topic else None
            kept_briefs.writer(context, stored, pool, 2 * CALLS).finish()


def _points(units: tuple[Unit, ...]) -> list[Unit]:
    return [unit for unit in units if unit.role == "point"]


def _listed(unit: Unit, motion: Motion) -> BriefUnit:
    same = {name: getattr(unit, name) for name in BriefUnit.model_fields}
    return BriefUnit.model_validate(
        same | {"side": motion.translate(unit.side), "source": unit.credit, "develops": unit.develops or None}
    )
