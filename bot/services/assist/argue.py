"""Composing a case for one side of a motion."""

from dataclasses import replace
from functools import partial

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.assist.material import HOW_TO_ADD, Material, material_for
from bot.services.messages import ArgueRequest, ArgueResult, Caller, CaseUnit
from engine import progress
from engine.compose.case import CaseInput, Composed, NoPoints, compose
from engine.compose.speech import WORDS_A_MINUTE
from engine.compose.vetting import Vetter
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.motions.positions import positions_of
from engine.names import choose, parse_side, parse_strategy, parse_style, quoted
from engine.values import MODEL_DRAFTED, CaseRole, Motion, Review, Unit
from storage import units

MOST_MINUTES = 8
CALLS, CALLS_A_MINUTE = 10, 4  # a request's budget for drafting
TOO_SHORT = 0.8  # of a speech's time
SHORTEST, USUAL, LONGEST = 3, 5, 9
UNREVIEWED = "A language model drafted points of this case, and nobody has reviewed them. Check them before you speak."


def run(context: Context, caller: Caller, request: ArgueRequest) -> ArgueResult:
    stance, strategy, style = parse_side(request.stance), parse_strategy(request.strategy), parse_style(request.style)
    length = USUAL if request.length is None else request.length
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(f"A case has {SHORTEST} to {LONGEST} units. Choose a length in that range.")
    if request.minutes is not None and not 1 <= request.minutes <= MOST_MINUTES:
        raise Refusal(f"A speech lasts 1 to {MOST_MINUTES} minutes. Choose a time in that range.")
    if request.minutes and request.length:
        raise Refusal("Give minutes for a speech or length for a short case, but not both.")
    material = material_for(context, caller, request, CALLS + CALLS_A_MINUTE * (request.minutes or 0))
    motion = material.motion
    frameset = scope.frameset_for(context, caller, motion, None)
    frames = tuple(dict.fromkeys(choose(name, frameset.ids, "frame") for name in request.frame))
    # A seed must give the same case wherever it is asked, so it ignores what the channel has seen.
    recent = set(sessions.recent_sources(context, caller)) if request.seed is None else set()
    side = motion.translate(stance)
    asked = CaseInput(
        side,
        strategy,
        length,
        frameset,
        frames,
        style,
        request.seed,
        request.avoid,
        recent,
        request.minutes,
        request.deepens,
    )
    try:
        composed = _composed(context, caller, material, asked)
    except NoPoints:
        lack = "I could draft no sound" if material.writer else "The pool has no"
        advice = "Explain the motion in a slide" if material.writer else "Argue the other side"
        raise Refusal(f"{lack} {stance} points on {quoted(motion.text)}. {advice}, or {HOW_TO_ADD}.") from None
    return ArgueResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        stance=stance,
        strategy=strategy,
        text=composed.text,
        units=[_listed(block.role, unit) for block in composed.blocks for unit in (block.unit, *block.development)],
        minutes=request.minutes,
        notes=_notes(composed, asked),
        brief=material.brief_id,
    )


def _composed(context: Context, caller: Caller, material: Material, asked: CaseInput) -> Composed:
    models, pool = context.models, material.pool
    with context.database.read() as connection:
        reviews = units.reviews(connection, caller.guild_id, pool.topic.id)
    positions = material.writer.brief.positions if material.writer else positions_of(Motion("", pool.topic))
    developed = {unit.develops for unit in (material.stored.development if material.stored else ())}
    vetter = Vetter(
        models if models.has_writer else None, pool.topic, positions, developed, reviews, partial(_keep_review, context)
    )
    try:
        return compose(models, pool, asked, vetter, material.writer)
    except WriterDown as down:
        try:
            composed = compose(models, material.pool, asked, replace(vetter, models=None), None)
        except NoPoints:
            raise down from None
        progress.note(f"{down} Meanwhile this is from the pool as it stands, unchecked.")
        return composed


def _listed(role: CaseRole, unit: Unit) -> CaseUnit:
    same = {name: getattr(unit, name) for name in ("text", "quote", "key", "part")}
    return CaseUnit(**same, role=role, source=unit.credit, develops=unit.develops or None)


def _keep_review(context: Context, unit: Unit, review: Review) -> None:
    with context.database.write() as connection:
        units.set_review(connection, unit, review)


def _notes(composed: Composed, asked: CaseInput) -> list[str]:
    parts, notes = [(block.role, unit) for block in composed.blocks for unit in (block.unit, *block.development)], []
    if any(unit.source == MODEL_DRAFTED and role != "thesis" for role, unit in parts):
        notes.append(UNREVIEWED)
    minutes = len(composed.text.split()) / WORDS_A_MINUTE
    if asked.minutes and asked.style == "speech" and minutes < TOO_SHORT * asked.minutes:
        notes.append(
            f"There is material for only about {minutes:.1f} of the {asked.minutes} minutes, and I will not pad it. "
            f"For a longer speech, {HOW_TO_ADD}."
        )
    if not asked.minutes and len(parts) < asked.length:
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
