"""The tables of the pool. An `owner` is a server's id, OPERATOR or LIBRARY."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from storage.schema import metadata

OPERATOR = 0
LIBRARY = -1

pool_topics = Table(
    "pool_topics",
    metadata,
    Column("owner", BigInteger, primary_key=True, autoincrement=False),
    Column("id", String(100), primary_key=True),
    Column("name", Text, nullable=False),  # as it was first typed
    Column("motion", Text, nullable=False),
    Column("revision", String(64), nullable=False),  # changes whenever the owner's units on this topic do
)

pool_units = Table(
    "pool_units",
    metadata,
    Column("owner", BigInteger, primary_key=True, autoincrement=False),
    Column("topic", String(100), primary_key=True),
    Column("key", String(100), primary_key=True),
    Column("position", Integer, nullable=False),
    Column("side", String(3), nullable=False),
    Column("role", String(6), nullable=False),
    Column("text", Text, nullable=False),
    Column("frame", Text, nullable=False),
    Column("appeal", String(6), nullable=False),
    Column("source", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("quality", Float, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("question", Text, nullable=False),
    Column("author_id", BigInteger),  # the member who suggested it
    Column("added_by", BigInteger),
    Column("added_at", DateTime),
    Column("vector", LargeBinary),  # empty for a library topic until it is first needed
    Column("quote", Text, nullable=False, server_default=""),
    Column("citation", Text, nullable=False, server_default=""),
    Column("review", JSON(none_as_null=True)),  # the language model's, once a case has needed the unit
    Column("develops", Text, nullable=False, server_default=""),
    Column("part", Text, nullable=False, server_default=""),
    Column("label", Text, nullable=False, server_default=""),
    Index("ix_pool_units_author_id", "author_id"),
    Index("ix_pool_units_added_by", "added_by"),
)

pool_suggestions = Table(
    "pool_suggestions",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("author_id", BigInteger, nullable=False),
    Column("topic", Text, nullable=False),  # as the member typed it, and `side` is relative to that
    Column("side", String(3), nullable=False),
    Column("role", String(6), nullable=False),
    Column("text", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("suggested_at", DateTime, nullable=False),
    Column("status", String(8), nullable=False),
    Column("reviewed_by", BigInteger),
    Column("reviewed_at", DateTime),
    Index("ix_pool_suggestions_guild_id", "guild_id"),
    Index("ix_pool_suggestions_author_id", "author_id"),
)

pool_imports = Table(
    "pool_imports",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("filename", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("side", Text, nullable=False),
    Column("state", String(8), nullable=False),
    Column("content", Text, nullable=False),  # the draft as JSON under review, else what to tell the moderator
    Column("data", LargeBinary),  # the file, until it has been read
    Column("created_at", DateTime, nullable=False),
    Index("ix_pool_imports_guild_id", "guild_id"),
)

briefs = Table(
    "briefs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("place", String(32), nullable=False, index=True),  # the server, a member's direct messages, or the terminal
    Column("motion_key", String(16), nullable=False),
    Column("motion", Text, nullable=False),
    Column("slide", Text, nullable=False),
    Column("pro", Text, nullable=False),
    Column("con", Text, nullable=False),
    Column("used_at", DateTime, nullable=False),
)


def _brief_id() -> Column[str]:
    return Column("brief_id", String(32), ForeignKey("briefs.id", ondelete="CASCADE"), primary_key=True)


# A brief lasts as long as it has a row here. The terminal is user 0.
brief_users = Table(
    "brief_users",
    metadata,
    _brief_id(),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("used_at", DateTime, nullable=False, index=True),
)

brief_drafts = Table(
    "brief_drafts",
    metadata,
    _brief_id(),
    Column("attempt", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("unit", JSON(none_as_null=True)),  # none if the draft failed its checks, or a moderator has dealt with it
    Column("vector", LargeBinary),
)
