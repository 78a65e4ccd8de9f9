"""A debate in a channel or thread: its points, and what they add up to."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.assist.follow_ups import FollowUp
from bot.services.messages import Caller
from bot.services.pool import pools
from bot.services.server import framesets
from engine.errors import Refusal
from engine.guards import length
from engine.guards.abuse import is_abusive
from engine.names import parse_side, quoted, slug
from engine.values import FrameSet, Side, other_side
from storage import choices, debates
from storage.debates import Debate, Point

MAX_POINTS = 300
NO_DEBATE = "There is no debate running here. Start one with /debate start."
GONE = "That debate has expired or was erased. Start a new one with /debate start."


@dataclass(frozen=True)
class Record:
    debate: Debate
    points: list[Point]

    def on(self, side: Side | None) -> list[Point]:
        return [point for point in self.points if point.side == side]

    def uses(self, side: Side) -> Counter[str]:
        return Counter(frame for point in self.on(side) for frame in point.frames)

    @property
    def clashes(self) -> list[str]:
        pro, con = self.uses("pro"), self.uses("con")
        return [frame for frame, _ in (pro + con).most_common() if pro[frame] and con[frame]]

    def unanswered(self, side: Side) -> list[str]:
        """The frames that this side raised and the other never took up."""
        return [frame for frame, _ in self.uses(side).most_common() if frame not in self.clashes]


def start(context: Context, caller: Caller, motion: str) -> dict[str, Any]:
    if not slug(motion) or len(motion) > scope.LONGEST_MOTION:
        raise Refusal(f'Give the motion in up to {scope.LONGEST_MOTION} characters, as in "We should ban zoos".')
    if is_abusive(motion):
        raise Refusal("That motion attacks a person or a group. Word it as a policy or an idea.")
    understood = scope.motion_for(context, caller, motion, None)
    frameset = scope.frameset_for(context, caller, understood, None)
    with context.database.write() as connection:
        choices.lock(connection, caller.guild_id or choices.OPERATOR)
        if running := debates.latest(connection, channel_id=caller.channel_id, ended_at=None):
            raise Refusal(f"A debate on {quoted(running.motion)} is running here. Close it with /debate end first.")
        where = caller.model_dump(exclude={"parent_channel_id"})
        debates.start(connection, **where, topic=understood.name, motion=understood.text, frameset=frameset.name)
    return {"motion": understood.text, "frameset": frameset.name}


def add(context: Context, caller: Caller, text: str, author: str, side: str | None) -> dict[str, Any]:
    length.checked(text)
    taken = parse_side(side) if side else None
    debate = current(context, caller).debate
    with context.models.loading():
        from engine.argument.side import side_of
        from engine.frames.tagging import tagger_for
        from engine.guards.screen import screen
    screen(context.models, text)
    motion = scope.motion_for(context, caller, debate.topic, text)
    if taken is None:
        pool = pools.pool(context, caller.guild_id, motion.topic) if motion.topic else None
        verdict = side_of(context.models, text, motion, pool, may_ask=False)
        taken = verdict.side if verdict.sure else None
    frameset = _frameset(context, caller, debate)
    frames = [frame for frame in tagger_for(context.models, frameset).tag([text])[0].evoked if frame in frameset.ids]
    with context.database.write() as connection:
        choices.lock(connection, debate.guild_id)
        made = _record(connection, NO_DEBATE, id=debate.id, ended_at=None).points
        if len(made) >= MAX_POINTS:
            raise Refusal(f"This debate has {MAX_POINTS} points, which is the limit. End it and start another.")
        if any((point.user_id, point.text) == (caller.user_id, text) for point in made):
            raise Refusal("You have already added that to this debate.")
        values = {"user_id": caller.user_id, "author": author, "text": text, "side": taken, "frames": frames}
        return {"point": debates.add_point(connection, debate.id, **values)}


def current(context: Context, caller: Caller) -> Record:
    with context.database.read() as connection:
        return _record(connection, NO_DEBATE, channel_id=caller.channel_id, ended_at=None)


def latest(context: Context, caller: Caller) -> Record:
    """The running debate, or else the last one that ended here."""
    with context.database.read() as connection:
        record = _record(connection, NO_DEBATE, channel_id=caller.channel_id)
    if record.debate.ended_at and record.debate.active_at < sessions.cutoff(context):
        raise Refusal(GONE)
    return record


def end(context: Context, caller: Caller, is_moderator: bool) -> Record:
    with context.database.write() as connection:
        record = _record(connection, NO_DEBATE, channel_id=caller.channel_id, ended_at=None)
        starter = record.debate.user_id
        if starter not in (caller.user_id, None) and not is_moderator:
            raise Refusal("Only the member who started this debate, or a moderator, can end it.")
        debates.end(connection, record.debate.channel_id)
        return _record(connection, NO_DEBATE, id=record.debate.id)


def own_point(context: Context, caller: Caller, point_id: int) -> tuple[Debate, Point]:
    with context.database.read() as connection:
        found = debates.find_points(connection, id=point_id)
        if not found:
            raise Refusal("That point has expired or was removed. Add it again with /debate add.")
        if found[0].user_id != caller.user_id:
            raise Refusal("Only the member who made a point can change it.")
        return _record(connection, GONE, id=found[0].debate_id).debate, found[0]


def correct_side(context: Context, caller: Caller, point_id: int, side: Side) -> tuple[Debate, Point]:
    own_point(context, caller, point_id)
    with context.database.write() as connection:
        debates.set_side(connection, point_id, side)
    return own_point(context, caller, point_id)


def withdraw(context: Context, caller: Caller, point_id: int) -> None:
    own_point(context, caller, point_id)
    with context.database.write() as connection:
        debates.remove_point(connection, point_id)


def recast(context: Context, caller: Caller, debate_id: int) -> FollowUp:
    """The request that puts the member's last point in the frame that their opponents use most."""
    with context.database.read() as connection:
        record = _record(connection, GONE, id=debate_id, guild_id=caller.guild_id)
    last = next((point for point in reversed(record.points) if point.user_id == caller.user_id and point.side), None)
    if last is None or last.side is None:
        raise Refusal("You have no point in this debate yet. Add one with /debate add.")
    frameset = _frameset(context, caller, record.debate)
    theirs = [frame for frame, _ in record.uses(other_side(last.side)).most_common() if frame in frameset.ids]
    if not theirs:
        raise Refusal("The other side has not used a frame yet. Try again once they have made a point.")
    fresh = [frame for frame in theirs if frame not in last.frames]
    if not fresh:
        raise Refusal(f"Your last point already meets them on {' and '.join(theirs)}. Try /reframe for other frames.")
    scope_of_point = {"topic": record.debate.topic, "frameset": frameset.name, "side": last.side}
    return FollowUp("reframe", {"text": last.text, "add": fresh[:1], **scope_of_point})


def _record(connection: Connection, missing: str, **equal: int | None) -> Record:
    debate = debates.latest(connection, **equal)
    if debate is None:
        raise Refusal(missing)
    return Record(debate, debates.find_points(connection, debate_id=debate.id))


def _frameset(context: Context, caller: Caller, debate: Debate) -> FrameSet:
    """The set that the debate began with, so that its points stay comparable, unless that has been deleted."""
    if debate.frameset in framesets.names(context, caller.guild_id):
        return framesets.usable(framesets.find(context, caller.guild_id, debate.frameset))
    motion = scope.spelled(pools.topics(context, caller.guild_id), debate.topic)
    return framesets.usable(framesets.applicable(context, caller, motion)[0])
