"""Members' control of their data, and its deletion when its time is up."""

import logging
from collections.abc import Callable, Collection
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection

from bot.config import home
from bot.context import Context
from bot.services.debate import erasure as debate_erasure
from bot.services.messages import Caller
from bot.services.pool import erasure as pool_erasure
from engine.errors import Refusal
from storage import erasures, facts, retention, scrub
from storage.database import Database
from storage.erasures import Erasure
from storage.marks import mark
from storage.retention import Rows
from storage.schema import now

log = logging.getLogger(__name__)


def record_file() -> Path:
    return home() / "erasures.log"


def stored(context: Context, caller: Caller) -> dict[str, Rows]:
    """Everything held about the member, from every server."""
    with context.database.read() as connection:
        member = _member(caller)
        return retention.about_member(connection, member) | pool_erasure.export_member(connection, member)


def erase(context: Context, caller: Caller) -> bool:
    """Whether the text is also gone from the file and its journal. If not, the next sweep sees to that."""
    member = _member(caller)
    with context.database.write() as connection:
        erasure = Erasure(mark(member), now())
        erasures.add(connection, erasure)  # even if nothing is stored now, since a backup may hold something
        _erase(connection, member)
    erasures.append(record_file(), [erasure])
    return _scrubbed(context.database)


def erase_again(database: Database) -> int:
    """Apply the erasures that the record has and the database lacks, as after a restore, and count them."""
    recorded = erasures.read(record_file())
    with database.write() as connection:
        applied = erasures.applied(connection)
        missing = recorded - applied
        known = erasures.members(connection) if missing else {}
        for erasure in missing:
            erasures.add(connection, erasure)
            if erasure.member in known:
                _erase(connection, known[erasure.member])
    erasures.append(record_file(), applied - recorded)
    _scrubbed(database, insist=True)
    return len(missing)


def claim(context: Context, application_id: int) -> None:
    """Another application is in other servers, so its sweep would take all of these for removed."""
    with context.database.write() as connection:
        owner = facts.get(connection, "application")
        if owner is None and not retention.present_servers(connection):
            facts.put(connection, "application", str(application_id))
    if owner not in (None, str(application_id)):
        raise Refusal(
            f"The database {context.database.name} belongs to the Discord application {owner}, and this token is "
            f"application {application_id}'s. Use the right token, or another ROSTRUM_HOME. To move the data to this "
            f"application, invite it to the same servers and run: rostrum database adopt {application_id}"
        )


def sweep(
    context: Context, present: Collection[int], watched: Callable[[int], bool], application_id: int | None = None
) -> None:
    """Delete what has expired, and the data of servers that removed the bot long enough ago.

    `present` are the servers that this process is in, and `watched` tells those that its shards would see.
    """
    grace = timedelta(days=context.settings.privacy.removed_server_days)
    with context.database.write() as connection:
        if application_id is None or _is_ours(connection, present, application_id):
            retention.take_roll(connection, present, watched)
        retention.expire(connection, context.cutoff)
        pool_erasure.expire(connection, context.cutoff)
        for guild_id in filter(watched, retention.removed_before(connection, now() - grace)):
            retention.delete_server(connection, guild_id)
            pool_erasure.delete_server(connection, guild_id)
            facts.put(connection, "unscrubbed", now().isoformat())
    _scrubbed(context.database, insist=True)
    scrub.empty_journal(context.database)


def mark_server(context: Context, guild_id: int, removed: bool) -> None:
    with context.database.write() as connection:
        retention.mark_server(connection, guild_id, removed)


def forget_channel(context: Context, channel_id: int) -> None:
    """Nobody can reach a deleted channel's debates any more."""
    with context.database.write() as connection:
        retention.delete_debates(connection, channel_id)


def _erase(connection: Connection, member: int) -> None:
    debate_erasure.erase_member(connection, member)  # first, since it looks up what the others delete
    retention.erase_member(connection, member)
    pool_erasure.erase_member(connection, member)
    # Even if nothing was stored: text that they withdrew, or that has expired, may have left a stray copy.
    facts.put(connection, "unscrubbed", now().isoformat())


def _scrubbed(database: Database, *, insist: bool = False) -> bool:
    """Scrub the file if that is due."""
    with database.read() as connection:
        due = facts.get(connection, "unscrubbed")
    if due is None:
        return True
    if not scrub.scrub(database, insist=insist):
        return False
    with database.write() as connection:
        facts.drop(connection, "unscrubbed", due)
    return True


def _is_ours(connection: Connection, present: Collection[int], application_id: int) -> bool:
    """A database from before owners were recorded goes to the first application that is in one of its servers."""
    if facts.get(connection, "application") is None:
        if (known := retention.present_servers(connection)) and known.isdisjoint(present):
            log.warning(
                "This bot is in none of the database's servers, so it may hold another bot's token. Their data is "
                "kept. If the token is right, run: rostrum database adopt %d",
                application_id,
            )
            return False
        facts.put(connection, "application", str(application_id))
    return True


def _member(caller: Caller) -> int:
    if caller.user_id is None:
        raise Refusal("Only a member has data to show or erase. Use /privacy on Discord.")
    return caller.user_id
