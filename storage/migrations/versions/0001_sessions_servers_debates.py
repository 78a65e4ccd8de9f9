"""Sessions, servers' choices and debates."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

RowId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("author_id", sa.BigInteger, index=True),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, index=True),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("request", sa.JSON, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("posted_at", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("removed_at", sa.DateTime),
    )
    op.create_table(
        "choices",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
    op.create_table(
        "changes",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("previous", sa.JSON),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "debates",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("motion", sa.Text, nullable=False),
        sa.Column("frameset", sa.Text, nullable=False),
        sa.Column("active_at", sa.DateTime, nullable=False),
        sa.Column("ended_at", sa.DateTime),
        sqlite_autoincrement=True,
    )
    is_open = sa.text("ended_at IS NULL")
    op.create_index(
        "one_open_debate", "debates", ["channel_id"], unique=True, sqlite_where=is_open, postgresql_where=is_open
    )
    op.create_table(
        "points",
        sa.Column("id", RowId, primary_key=True),
        sa.Column(
            "debate_id", sa.BigInteger, sa.ForeignKey("debates.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("side", sa.Text),
        sa.Column("frames", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reports",
        sa.Column("message_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
