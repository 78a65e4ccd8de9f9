"""Restating a member's argument in other frames."""

import secrets

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.messages import Caller, Offer, ReframeRequest, ReframeResult, Rewrite, Source
from bot.services.pool import pools
from bot.services.server import framesets
from engine import library
from engine.argument.parts import is_short, outline
from engine.argument.placing import continues
from engine.config import with_boldness
from engine.errors import Refusal
from engine.guards import length
from engine.guards.abuse import is_abusive
from engine.guards.screen import screen
from engine.motions.positions import denial, positions_of
from engine.names import choose, parse_side, slug
from engine.reframe.reframer import Options, Rewritten, reframe
from engine.tasks.state_positions import understood
from engine.text.markup import plain
from engine.text.normalise import tidy
from engine.values import Motion

METHODS = ("auto", "paper")
LONGEST_AUDIENCE = 100


def run(context: Context, caller: Caller, request: ReframeRequest) -> ReframeResult:
    length.checked(request.text)
    options = Options(
        side=parse_side(request.side) if request.side else None,
        add=tuple(request.add),
        remove=tuple(request.remove),
        audience=_audience(request.audience),
        by_paper=choose(request.method, METHODS, "method") == "paper",
        prefers_writer=bool(context.settings.endpoint.url),
        settings=with_boldness(context.settings.paper, scope.boldness_for(context, caller)),
        seed=secrets.randbits(32) if request.seed is None else request.seed,
        avoid=tuple(request.avoid),
        recent_units=tuple(sessions.recent_sources(context, caller)),
    )
    named = framesets.find(context, caller.guild_id, request.frameset) if request.frameset else None
    screen(context.models, request.text)
    motion = scope.motion_for(context, caller, request.topic, request.text)
    if not (request.topic or named or motion.topic):
        motion = _hinted_motion(context, caller, request, motion)
    if motion.claimed:
        motion = _own_motion(context, request.text, motion, options)
    if request.topic and not options.by_paper:
        motion = understood(context.models, motion)
    frameset = named or scope.frameset_for(context, caller, motion, None)
    found = reframe(context.models, request.text, motion, frameset, pools.pool_for(context, caller, motion), options)
    best, *others = found.rewrites
    return ReframeResult(
        **dict(_rewrite(best)),
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        side=found.side,
        frameset=frameset.name,
        frames_before=found.frames_before,
        alternatives=[other.draft.text for other in others],
        offers=[Offer(**dict(_rewrite(one)), frame=one.chosen_frame) for one in found.rewrites if one.chosen_frame],
        audience=options.audience,
        audience_frames=found.audience_frames,
        notes=found.notes,
    )


def _audience(typed: str | None) -> str:
    audience = tidy(typed or "")
    if len(audience) > LONGEST_AUDIENCE:
        raise Refusal(f"That audience has {len(audience):,} characters. Name it in up to {LONGEST_AUDIENCE}.")
    if audience and not any(map(str.isalpha, plain(audience))):
        raise Refusal('Name the audience in words, such as "parents" or "the city council".')
    if audience and is_abusive(audience):
        raise Refusal("That name for the audience attacks them. Call them what they would call themselves.")
    return audience


def _own_motion(context: Context, text: str, claim: Motion, options: Options) -> Motion:
    """The text's claim is the motion. If the member says that they are against the motion, it is the denial."""
    if not options.by_paper and is_short(text) and not outline(context.models.classifiers, text).said("claim"):
        raise Refusal(
            "That does not read as an argument for anything. Give the motion as the topic, or state your claim."
        )
    return Motion(denial(claim.text)) if options.side == "con" else claim


def _hinted_motion(context: Context, caller: Caller, request: ReframeRequest, motion: Motion) -> Motion:
    """Naming frames that only one trained topic has is as good as naming it, if the text could be about it."""
    names = {slug(name) for name in (*request.add, *request.remove)}
    if names <= set(scope.frameset_for(context, caller, motion, None).ids):
        return motion
    owners = [library.topics()[one] for one in library.TRAINED_TOPICS if names <= set(library.framesets()[one].ids)]
    known = pools.topics(context, caller.guild_id)
    if len(owners) == 1 and continues(context.models, known, Motion(owners[0].motion, owners[0]), request.text, True):
        return scope.motion_for(context, caller, owners[0].id, request.text)
    return motion


def _rewrite(rewritten: Rewritten) -> Rewrite:
    draft = rewritten.draft
    return Rewrite(
        text=draft.text,
        changes=list(draft.changes),
        removed=list(draft.removed),
        why=rewritten.why,
        frames_after=rewritten.frames_after,
        method=draft.method,
        origin=draft.origin,
        checks=[str(check) for check in draft.checks],
        rejected=[str(check) for check in draft.rejected],
        sources=[Source.of(unit) for unit in draft.source_units],
    )
