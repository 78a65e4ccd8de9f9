"""The list of topics, with how much each has to argue from. Needs no model."""

from collections import Counter

from bot.context import Context
from bot.services.messages import Caller, Message
from bot.services.pool import pools
from engine import library
from engine.values import SIDES
from storage import units


class TopicSummary(Message):
    id: str
    motion: str
    frameset: str
    pro: int
    con: int
    own: int  # of those, the server's own; in the terminal, the operator's


def run(context: Context, caller: Caller) -> list[TopicSummary]:
    with context.database.read() as connection:
        counts = units.counts(connection, caller.guild_id)
    summaries = []
    for topic in pools.topics(context, caller.guild_id):
        count = counts.get(topic.id, Counter())
        if topic.id in library.topics():
            count.update({side: library.size(topic.id, side) for side in SIDES})
        sizes = {name: count[name] for name in ("pro", "con", "own")}
        summaries.append(TopicSummary(id=topic.id, motion=topic.motion, frameset=topic.frameset, **sizes))
    return summaries
