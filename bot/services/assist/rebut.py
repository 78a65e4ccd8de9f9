"""Answering a member's text from the other side."""

import secrets
from collections.abc import Sequence

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.messages import Caller, RebutRequest, RebutResult, Source
from bot.services.pool import pools
from engine.guards import length
from engine.guards.screen import screen
from engine.motions.positions import positions_of
from engine.names import parse_side
from engine.rebut.rebuttal import rebut
from engine.rebut.values import Debate
from engine.tasks.state_positions import understood
from engine.values import Motion


def run(context: Context, caller: Caller, request: RebutRequest) -> RebutResult:
    length.checked(request.text)
    side = parse_side(request.side) if request.side else None
    screen(context.models, request.text)
    motion = scope.motion_for(context, caller, request.topic, request.text)
    motion = understood(context.models, motion) if request.topic else motion
    debate = debate_on(context, caller, motion, request.avoid, request.seed)
    rebuttal = rebut(context.models, debate, request.text, side, request.answered)
    return RebutResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        text=rebuttal.text,
        side=rebuttal.side,
        frame=rebuttal.unit.frame,
        question=rebuttal.question,
        answers=rebuttal.answers,
        origin=rebuttal.origin,
        sources=[Source.of(rebuttal.unit)],
    )


def debate_on(context: Context, caller: Caller, motion: Motion, said: Sequence[str], seed: int | None) -> Debate:
    """A request with a seed must be repeatable, so it ignores what the channel has seen."""
    return Debate(
        motion,
        pools.pool_for(context, caller, motion),
        disabled=scope.frameset_for(context, caller, motion, None).disabled,
        said=said,
        recent=set(sessions.recent_sources(context, caller)) if seed is None else set(),
        seed=secrets.randbits(31) if seed is None else seed,
    )
