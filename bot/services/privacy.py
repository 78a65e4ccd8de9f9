"""Members' control of their data, and its deletion when its time is up."""

from collections.abc import Callable, Collection
from datetime import timedelta

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import erasure
from engine.errors import Refusal
from storage import retention
from storage.retention import Rows
from storage.schema import now


def stored(context: Context, caller: Caller) -> dict[str, Rows]:
    """Everything held about the member, from every server."""
    with context.database.read() as connection:
        member = _member(caller)
        return retention.about_member(connection, member) | erasure.export_member(connection, member)


def erase(context: Context, caller: Caller) -> bool:
    """Whether the text is also gone from the file and its journal. If not, the next sweep sees to that."""
    member = _member(caller)
    with context.database.read() as connection:
        units = erasure.export_member(connection, member)["units"]
        texts = [unit["text"] for unit in units if unit["part"] == "suggested"]
        quoting, searched = retention.quoting(connection, texts), retention.last_session(connection)
    with context.database.write() as connection:
        erased = retention.erase_member(connection, member, quoting + retention.quoting(connection, texts, searched))
        erased += erasure.erase_member(connection, member)
    return not erased or context.database.scrub()


def sweep(context: Context, present: Collection[int], watched: Callable[[int], bool]) -> None:
    """Delete what has expired, and the data of servers that removed the bot long enough ago.

    `present` are the servers that this process is in, and `watched` tells those that its shards would see.
    """
    grace = timedelta(days=context.settings.privacy.removed_server_days)
    with context.database.write() as connection:
        retention.take_roll(connection, present, watched)
        retention.expire(connection, context.cutoff)
        erasure.expire(connection, context.cutoff)
        gone = list(filter(watched, retention.removed_before(connection, now() - grace)))
        for guild_id in gone:
            retention.delete_server(connection, guild_id)
            erasure.delete_server(connection, guild_id)
    context.database.scrub()


def mark_server(context: Context, guild_id: int, removed: bool) -> None:
    with context.database.write() as connection:
        retention.mark_server(connection, guild_id, removed)


def forget_channel(context: Context, channel_id: int) -> None:
    """Nobody can reach a deleted channel's debates any more."""
    with context.database.write() as connection:
        retention.delete_debates(connection, channel_id)


def _member(caller: Caller) -> int:
    if caller.user_id is None:
        raise Refusal("Only a member has data to show or erase. Use /privacy on Discord.")
    return caller.user_id
