"""Coaching a member on their own argument."""

from contextlib import suppress

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller, CritiqueRequest, CritiqueResult, Source
from bot.services.pool import pools
from engine.argument.reader import read
from engine.critique.critique import critique
from engine.critique.values import ROUGH, SOUND, Critique
from engine.errors import SideUnclear
from engine.guards import length
from engine.guards.screen import screen
from engine.motions.positions import positions_of
from engine.names import parse_side
from engine.tasks.state_positions import understood
from engine.text.normalise import tidy

NO_SIDE = "I could not tell which side this is on. Give the side, and the advice will keep to it."


def run(context: Context, caller: Caller, request: CritiqueRequest) -> CritiqueResult:
    length.checked(request.text, length.LONGEST_SPEECH)
    side = parse_side(request.side) if request.side else None
    screen(context.models, request.text)
    motion = understood(context.models, scope.motion_for(context, caller, request.topic, request.text))
    pool, positions = pools.pool_for(context, caller, motion), positions_of(motion)
    with suppress(SideUnclear):
        side = side or read(context.models, request.text, motion, pool).side
    made = critique(context.models, request.text, motion, positions, side, pool)
    return CritiqueResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions,
        text=in_words(made),
        side=side,
        findings=list(made.findings),
        unmet=made.unmet,
        sources=[Source(text=made.unmet.text, source=made.unmet.source)] if made.unmet else [],
        notes=[ROUGH] * made.is_rough + [NO_SIDE] * (side is None),
    )


def in_words(made: Critique) -> str:
    """Plain text that holds a member's words, so whoever shows it escapes it."""
    blocks = [[f'"{tidy(finding.quote)}"', *finding.lines()] for finding in made.findings] or [[SOUND]]
    if made.unmet:
        blocks.append(["A strong point of theirs that you have not met:", *made.unmet.lines()])
    return "\n\n".join(map("\n".join, blocks))
