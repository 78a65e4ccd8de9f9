"""Composing a case for one side of a motion."""

from dataclasses import replace
from functools import partial

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.assist.material import HOW_TO_ADD, Material, material_for
from bot.services.messages import ArgueRequest, ArgueResult, Caller, CaseUnit
from engine import library, progress
from engine.compose.case import CaseInput, Composed, NoPoints, compose
from engine.compose.vetting import Vetter
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.motions.positions import positions_of
from engine.names import choose, parse_side, parse_strategy, parse_style, quoted
from engine.values import MODEL_DRAFTED, Motion, Review, Unit
from storage import units

SHORTEST, USUAL, LONGEST = 3, 5, 9
UNREVIEWED = "A language model drafted points of this case, and nobody has reviewed them. Check them before you speak."


def run(context: Context, caller: Caller, request: ArgueRequest) -> ArgueResult:
    stance, strategy, style = parse_side(request.stance), parse_strategy(request.strategy), parse_style(request.style)
    length = USUAL if request.length is None else request.length
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(f"A case has {SHORTEST} to {LONGEST} units. Choose a length in that range.")
    material = material_for(context, caller, request)
    motion = material.motion
    frameset = scope.frameset_for(context, caller, motion, None)
    frames = tuple(dict.fromkeys(choose(name, frameset.ids, "frame") for name in request.frame))
    # A seed must give the same case wherever it is asked, so it ignores what the channel has seen.
    recent = set(sessions.recent_sources(context, caller)) if request.seed is None else set()
    side = motion.translate(stance)
    asked = CaseInput(side, strategy, length, frameset, frames, style, request.seed, request.avoid, recent)
    try:
        composed = _composed(context, caller, material, asked)
    except NoPoints:
        lack = "I could draft no sound" if material.drafter else "The pool has no"
        advice = "Explain the motion in a slide" if material.drafter else "Argue the other side"
        raise Refusal(f"{lack} {stance} points on {quoted(motion.text)}. {advice}, or {HOW_TO_ADD}.") from None
    return ArgueResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        stance=stance,
        strategy=strategy,
        text=composed.case.text,
        units=[
            CaseUnit(text=unit.text, role=role, source=unit.credit, quote=unit.quote)
            for role, unit in composed.case.parts
        ],
        notes=_notes(composed, asked),
        brief=material.brief_id,
    )


def _composed(context: Context, caller: Caller, material: Material, asked: CaseInput) -> Composed:
    models, topic = context.models, material.pool.topic
    if topic.id in library.topics() and all(unit.is_by_model for unit in material.pool.units):
        return compose(models, material.pool, asked)
    with context.database.read() as connection:
        reviews = units.reviews(connection, caller.guild_id, topic.id)
    if not models.has_writer:
        return compose(models, material.pool, replace(asked, reviews=reviews))
    positions = material.drafter.brief.positions if material.drafter else positions_of(Motion(topic.motion, topic))
    vetter = Vetter(models, topic, positions, reviews, partial(_keep_review, context))
    try:
        return compose(models, material.pool, asked, material.drafter, vetter)
    except WriterDown as down:
        try:
            composed = compose(models, material.pool, replace(asked, reviews=reviews))
        except NoPoints:
            raise down from None
        progress.note(f"{down} Meanwhile this is from the pool as it stands, unchecked.")
        return composed


def _keep_review(context: Context, unit: Unit, review: Review) -> None:
    with context.database.write() as connection:
        units.set_review(connection, unit, review)


def _notes(composed: Composed, asked: CaseInput) -> list[str]:
    parts, notes = composed.case.parts, []
    if any(unit.source == MODEL_DRAFTED and role != "thesis" for role, unit in parts):
        notes.append(UNREVIEWED)
    if len(parts) < asked.length:
        notes.append(
            f"The pool is thin, so this case is shorter: {len(parts)} units instead of {asked.length}. "
            f"For a longer one, {HOW_TO_ADD}."
        )
    if all(role != "con" for role, _ in parts):
        notes.append("This case concedes nothing, because no point in the pool answers one of the other side's.")
    if composed.missing_frames:
        notes.append(f"No point in the {' or '.join(composed.missing_frames)} frame could be used for this side.")
    if all(unit.appeal != asked.strategy for role, unit in parts if role == "pro"):
        notes.append(f"The pool has few {asked.strategy} points for this side, so the case uses the nearest it has.")
    return notes
