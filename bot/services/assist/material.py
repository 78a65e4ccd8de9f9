"""What there is to argue from on a motion: the pool's units, and a brief that can be added to."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import BriefRequest, Caller
from bot.services.pool import kept_briefs, pools
from engine import progress
from engine.errors import Refusal
from engine.guards.length import LONGEST_MOTION, LONGEST_SLIDE
from engine.guards.screen import screen_motion
from engine.motions.positions import positions_of
from engine.motions.topics import nearest, neighbour
from engine.names import quoted
from engine.pool.drafting.brief_writer import BriefWriter
from engine.pool.drafting.unknown_terms import require_known
from engine.tasks.state_positions import understood
from engine.text.normalise import tidy
from engine.values import Motion, Pool, Positions

HOW_TO_ADD = "add units with /pool suggest, /pool add or `rostrum pool import FILE`"


@dataclass(frozen=True)
class Material:
    motion: Motion
    stored: Pool | None
    writer: BriefWriter | None = None
    brief_id: str | None = None

    @property
    def pool(self) -> Pool:
        """As it now stands."""
        pool = self.writer.pool if self.writer else self.stored
        assert pool is not None
        return pool


def material_for(context: Context, caller: Caller, request: BriefRequest, calls: int) -> Material:
    """`calls` is the request's budget for drafting."""
    slide = tidy(request.slide)
    for what, text, limit in (("motion", request.topic or "", LONGEST_MOTION), ("slide", slide, LONGEST_SLIDE)):
        if len(text) > limit:
            raise Refusal(f"That {what} has {len(text):,} characters, and I can take {limit:,}. Shorten it.")
    models, motion = context.models, scope.motion_for(context, caller, request.topic, slide or None)
    pool = pools.pool(context, caller.guild_id, motion.topic) if motion.topic else None
    if not (models.has_writer and kept_briefs.may_draft(context, caller, motion)):
        if pool is None:
            raise Refusal(_nothing_on(context, caller, motion))
        return Material(motion, pool)
    if pool is None and (near := neighbour(models, pools.topics(context, caller.guild_id), motion.text)):
        progress.note(f'This was drafted for your motion. The pool has a related one, {near.id}: "{near.motion}".')
    brief = kept_briefs.with_slide(context, caller, motion, slide)
    if brief is None:
        if pool is None or slide:
            screen_motion(models, motion.text, slide)
        positions = positions_of(understood(models, replace(motion, reversed=False)))
        if pool is None and not slide:
            require_known(models, positions.pro)
        brief = kept_briefs.founded(caller, motion, slide, positions)
    kept_briefs.use(context, caller, brief)
    sides = (brief.con, brief.pro) if motion.reversed else (brief.pro, brief.con)
    return Material(
        replace(motion, positions=Positions(*sides)), pool, kept_briefs.writer(context, brief, pool, calls), brief.id
    )


def _nothing_on(context: Context, caller: Caller, motion: Motion) -> str:
    near = nearest(context.models, pools.topics(context, caller.guild_id), motion.text)
    named = ", ".join(f"{topic.id} ({topic.motion})" for topic in near)
    why = "this server's moderators have switched drafting off"
    if not context.models.has_writer:
        why = 'with the "small" profile I have no language model to draft one'
    return (
        f"There is no pool for {quoted(motion.text)}, and {why}. "
        f"The nearest topics are {named}. Choose one of those, or {HOW_TO_ADD}."
    )
