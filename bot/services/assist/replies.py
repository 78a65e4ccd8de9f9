"""The motion and side of a chat message that replies to another."""

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller, Message
from bot.services.pool import pools
from engine.argument import placing
from engine.argument.replies import points_back, side_of_reply
from engine.values import Side


class Placed(Message):
    """Nothing is set if the reply is about something else."""

    topic: str | None = None
    side: Side | None = None
    quotes_earlier: bool = False  # whether the topic is in the words of the earlier message


def place(context: Context, caller: Caller, reply: str, earlier: str) -> Placed:
    """The job that reads the earlier message, which is not stored."""
    motion = scope.motion_for(context, caller, None, earlier, remembers=False)
    if not placing.continues(context.models, pools.topics(context, caller.guild_id), motion, reply, is_shared=True):
        return Placed()
    pool = pools.pool_for(context, caller, motion)
    side = side_of_reply(context.models, reply, earlier, motion, pool) if points_back(reply) else None
    return Placed(topic=motion.name, side=side, quotes_earlier=motion.topic is None)
