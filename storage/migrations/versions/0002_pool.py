"""The pool: topics, units and members' suggestions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pool_topics",
        sa.Column("owner", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("id", sa.String(100), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("motion", sa.Text, nullable=False),
        sa.Column("revision", sa.String(64), nullable=False),
    )
    op.create_table(
        "pool_units",
        sa.Column("owner", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("topic", sa.String(100), primary_key=True),
        sa.Column("key", sa.String(100), primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("side", sa.String(3), nullable=False),
        sa.Column("role", sa.String(6), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("frame", sa.Text, nullable=False),
        sa.Column("appeal", sa.String(6), nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("link", sa.Text, nullable=False),
        sa.Column("quality", sa.Float, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("author_id", sa.BigInteger),
        sa.Column("added_by", sa.BigInteger),
        sa.Column("added_at", sa.DateTime),
        sa.Column("vector", sa.LargeBinary),
    )
    op.create_index("ix_pool_units_author_id", "pool_units", ["author_id"])
    op.create_index("ix_pool_units_added_by", "pool_units", ["added_by"])
    op.create_table(
        "pool_suggestions",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("author_id", sa.BigInteger, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("side", sa.String(3), nullable=False),
        sa.Column("role", sa.String(6), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("link", sa.Text, nullable=False),
        sa.Column("suggested_at", sa.DateTime, nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("reviewed_by", sa.BigInteger),
        sa.Column("reviewed_at", sa.DateTime),
    )
    op.create_index("ix_pool_suggestions_guild_id", "pool_suggestions", ["guild_id"])
    op.create_index("ix_pool_suggestions_author_id", "pool_suggestions", ["author_id"])


def downgrade() -> None:
    for table in ("pool_suggestions", "pool_units", "pool_topics"):
        op.drop_table(table)
