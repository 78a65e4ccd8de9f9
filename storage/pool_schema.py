"""The tables of the pool. An `owner` is a server's id, OPERATOR or LIBRARY."""

from sqlalchemy import JSON, BigInteger, Column, DateTime, Float, Index, Integer, LargeBinary, String, Table, Text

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
