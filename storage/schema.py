"""The tables for sessions, servers and debates. Times are UTC, stored without a zone."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    true,
)

metadata = MetaData()

# SQLite counts only a column declared INTEGER. Buttons carry these ids, so AUTOINCREMENT keeps them from being reused.
RowId = BigInteger().with_variant(Integer(), "sqlite")

sessions = Table(
    "sessions",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("user_id", BigInteger, index=True),
    Column("author_id", BigInteger, index=True),  # the other member whose words the request holds
    Column("motion_author_id", BigInteger, index=True),  # the other member whose claim is its motion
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

# The other members whose words a session holds, so that the erasure of any of them takes it too.
session_authors = Table(
    "session_authors",
    metadata,
    Column("session_id", BigInteger, ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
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
    Column("format", Text, nullable=False, server_default="open"),
    Column("slide", Text, nullable=False, server_default=""),
    Column("shares_feedback", Boolean, nullable=False, server_default=false()),  # with the chair, as members were told
    sqlite_autoincrement=True,
)
_open = debates.c.ended_at.is_(None)
Index("one_open_debate", debates.c.channel_id, unique=True, sqlite_where=_open, postgresql_where=_open)

# A row is a speech: one message of a debate. The points that it makes are in `claims`.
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
    Column("stage", Text, nullable=False, server_default="read", index=True),
    Column("refusal", Text, nullable=False, server_default=""),
    Column("side_given", Boolean, nullable=False, server_default=true()),
    Column("added_by", BigInteger, index=True),  # the other member who put it on the record
    Column("said", BigInteger),  # the id of its message or interaction, since Discord's ids sort by time
    Column("message_id", BigInteger),
    Column("reply_to", BigInteger),  # a message's id
    Column("critique", JSON(none_as_null=True)),  # what its speaker's feedback says of it, once that was asked for
    sqlite_autoincrement=True,
)

claims = Table(
    "claims",
    metadata,
    Column("key", Text, primary_key=True),
    Column("speech_id", BigInteger, ForeignKey("points.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("place", Integer, nullable=False),
    Column("claim", Text, nullable=False),
    Column("quote", Text, nullable=False),
    Column("is_rough", Boolean, nullable=False, server_default=true()),
    Column("frames", JSON, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("source", Text, ForeignKey("claims.key", ondelete="CASCADE"), primary_key=True),
    Column("target", Text, ForeignKey("claims.key", ondelete="CASCADE"), primary_key=True, index=True),
    Column("concedes", Boolean, nullable=False),
)

debaters = Table(
    "debaters",
    metadata,
    Column("debate_id", BigInteger, ForeignKey("debates.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("side", Text),
    Column("team", Integer),  # with `seat`, set only while the member has joined
    Column("seat", Integer),
    Column("spoke", Boolean, nullable=False),
)

ballots = Table(
    "ballots",
    metadata,
    Column("debate_id", BigInteger, ForeignKey("debates.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("team", Integer, nullable=False),
    Column("runners_up", JSON, nullable=False, server_default="[]"),  # the other teams in order, if they were ranked
)

clocks = Table(
    "clocks",
    metadata,
    Column("debate_id", BigInteger, ForeignKey("debates.id", ondelete="CASCADE"), primary_key=True),
    Column("slot", Integer, nullable=False),
    Column("ends_at", DateTime),  # none while it is stopped
    Column("seconds_left", Integer),  # set while it is paused
    Column("warned", Boolean, nullable=False),
    Column("opened", Boolean, nullable=False, server_default=true()),  # whether points of information have been called
    Column("seat", Integer),  # of the speaker, where the team chose them
)

listed_motions = Table(
    "listed_motions",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("slide", Text, nullable=False),
    Column("draws", Integer, nullable=False),
    sqlite_autoincrement=True,
)

reports = Table(
    "reports",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

# In the next three, a member is a mark and not an id.
erasures = Table(
    "erasures",
    metadata,
    Column("member", Text, primary_key=True),
    Column("erased_at", DateTime, primary_key=True),
)

# Those who spoke in a running debate and then erased their data. They still cannot vote in it.
recusals = Table(
    "recusals",
    metadata,
    Column("debate_id", BigInteger, ForeignKey("debates.id", ondelete="CASCADE"), primary_key=True),
    Column("member", Text, primary_key=True),
)

waits = Table("waits", metadata, Column("key", Text, primary_key=True), Column("began_at", DateTime, nullable=False))

# About the database itself.
facts = Table("facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
