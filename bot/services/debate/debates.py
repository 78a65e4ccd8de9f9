"""Starting and ending a debate in a channel or thread."""

from bot.context import Context
from bot.services.assist import scope
from bot.services.debate import record
from bot.services.debate.record import Debate, Record
from bot.services.messages import Caller
from bot.services.pool import pools
from bot.services.server import framesets
from engine import formats
from engine.errors import Refusal
from engine.guards.length import LONGEST_MOTION, LONGEST_SLIDE
from engine.guards.screen import refuse_abuse, screen_motion
from engine.names import quoted, slug
from engine.text.sentences import sentences
from engine.values import FrameSet
from storage import choices, debates


def check(context: Context, caller: Caller, motion: str, slide: str) -> None:
    """What can be refused before any model work."""
    if not slug(motion) or len(motion) > LONGEST_MOTION:
        raise Refusal(f'Give the motion in up to {LONGEST_MOTION} characters, as in "We should ban zoos".')
    if len(slide) > LONGEST_SLIDE:
        raise Refusal(f"That info slide has {len(slide):,} characters and the limit is {LONGEST_SLIDE:,}. Shorten it.")
    refuse_abuse(motion, "motion")
    refuse_abuse(slide, "info slide")
    with context.database.read() as connection:
        _require_room(debates.latest(connection, channel_id=caller.channel_id, ended_at=None))


def start(context: Context, caller: Caller, motion: str, format: str = formats.OPEN, slide: str = "") -> int:
    check(context, caller, motion, slide)
    chosen = formats.find(format)
    understood = scope.motion_for(context, caller, motion, None)
    scope.require_allowed(context, caller, "", [slide, *sentences(slide)])
    if slide or not understood.topic:
        screen_motion(context.models, understood.text, slide)
    frameset = scope.frameset_for(context, caller, understood, None)
    with context.database.write() as connection:
        choices.lock(connection, caller.guild_id or choices.OPERATOR)
        _require_room(debates.latest(connection, channel_id=caller.channel_id, ended_at=None))
        where = caller.model_dump(include={"user_id", "guild_id", "channel_id"})
        about = {"topic": understood.name, "motion": understood.text, "slide": slide.strip()}
        return debates.start(
            connection, **where, **about, frameset=frameset.name, format=chosen.id, shares_feedback=True
        )


def end(context: Context, caller: Caller, is_moderator: bool, debate_id: int | None = None) -> Record:
    with record.changing(context, caller, debate_id) as (connection, found):
        if not found.is_chair(caller, is_moderator):
            raise Refusal("Only the member who started this debate, or a moderator, can end it.")
        debates.end(connection, found.debate.channel_id)
    return record.latest(context, caller, found.debate.id)


def frameset_of(context: Context, caller: Caller, debate: Debate) -> FrameSet:
    """The set that the debate began with, so that its speeches stay comparable, unless that has been deleted."""
    if debate.frameset in framesets.names(context, caller.guild_id):
        return framesets.usable(framesets.find(context, caller.guild_id, debate.frameset))
    motion = scope.spelled(pools.topics(context, caller.guild_id), debate.topic)
    return framesets.usable(framesets.applicable(context, caller, motion)[0])


def _require_room(running: Debate | None) -> None:
    if running:
        raise Refusal(f"A debate on {quoted(running.motion)} is running here. Close it with /debate end first.")
