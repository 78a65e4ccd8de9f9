"""The tables for sessions, servers and debates. Times are UTC, stored without a zone."""

from datetime import UTC, datetime

from sqlalchemy import JSON, BigInteger, Column, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# SQLite counts only a column declared INTEGER. Buttons carry these ids, so AUTOINCREMENT keeps them from being reused.
RowId = BigInteger().with_variant(Integer(), "sqlite")

sessions = Table(
    "sessions",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("user_id", BigInteger, index=True),
    Column("author_id", BigInteger, index=True),  # the other member whose words the request holds
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, index=True),
    Column("parent_id", BigInteger),  # the step before, which may have expired
    Column("command", Text, nullable=False),
    Column("request", JSON, nullable=False),
    Column("result", JSON(none_as_null=True)),  # none while the member is being asked for their side
    Column("state", JSON, nullable=False),  # what the member did with it since: edits, practice
    Column("posted_at", DateTime),
    Column("created_at", DateTime, nullable=False, index=True),
    sqlite_autoincrement=True,
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("removed_at", DateTime),
)

# Everything that moderators choose, in one shape, so that one log can undo any of it. Server 0 is the operator.
choices = Table(
    "choices",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

changes = Table(
    "changes",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("user_id", BigInteger),
    Column("summary", Text, nullable=False),
    Column("previous", JSON(none_as_null=True)),  # [kind, key, value] triples; none once it cannot be undone
    Column("created_at", DateTime, nullable=False),
    sqlite_autoincrement=True,
)

debates = Table(
    "debates",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("user_id", BigInteger),
    Column("topic", Text, nullable=False),
    Column("motion", Text, nullable=False),
    Column("frameset", Text, nullable=False),
    Column("active_at", DateTime, nullable=False),
    Column("ended_at", DateTime),
    sqlite_autoincrement=True,
)
_open = debates.c.ended_at.is_(None)
Index("one_open_debate", debates.c.channel_id, unique=True, sqlite_where=_open, postgresql_where=_open)

points = Table(
    "points",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("debate_id", BigInteger, ForeignKey("debates.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("side", Text),
    Column("frames", JSON, nullable=False),
    Column("created_at", DateTime, nullable=False),
    sqlite_autoincrement=True,
)

reports = Table(
    "reports",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("created_at", DateTime, nullable=False),
)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
