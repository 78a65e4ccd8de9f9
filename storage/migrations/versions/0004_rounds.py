"""Rounds: formats, teams, clocks, ballots, the flow, and a server's list of motions."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("debates", sa.Column("format", sa.Text, nullable=False, server_default="open"))
    op.add_column("debates", sa.Column("slide", sa.Text, nullable=False, server_default=""))
    op.add_column("points", sa.Column("stage", sa.Text, nullable=False, server_default="read", index=True))
    op.add_column("points", sa.Column("refusal", sa.Text, nullable=False, server_default=""))
    op.add_column("points", sa.Column("side_given", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("points", sa.Column("added_by", sa.BigInteger, index=True))
    for name in ("said", "message_id", "reply_to"):
        op.add_column("points", sa.Column(name, sa.BigInteger))
    op.create_table(
        "claims",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("speech_id", sa.BigInteger, _within("points.id"), nullable=False, index=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("claim", sa.Text, nullable=False),
        sa.Column("quote", sa.Text, nullable=False),
        sa.Column("reasoned", sa.Boolean, nullable=False),
        sa.Column("frames", sa.JSON, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("source", sa.Text, _within("claims.key"), primary_key=True),
        sa.Column("target", sa.Text, _within("claims.key"), primary_key=True, index=True),
        sa.Column("concedes", sa.Boolean, nullable=False),
    )
    op.create_table(
        "debaters",
        sa.Column("debate_id", sa.BigInteger, _within("debates.id"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("side", sa.Text),
        sa.Column("team", sa.Integer),
        sa.Column("seat", sa.Integer),
        sa.Column("spoke", sa.Boolean, nullable=False),
    )
    op.create_table(
        "ballots",
        sa.Column("debate_id", sa.BigInteger, _within("debates.id"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("team", sa.Integer, nullable=False),
    )
    op.create_table(
        "clocks",
        sa.Column("debate_id", sa.BigInteger, _within("debates.id"), primary_key=True),
        sa.Column("slot", sa.Integer, nullable=False),
        sa.Column("ends_at", sa.DateTime),
        sa.Column("seconds_left", sa.Integer),
        sa.Column("warned", sa.Boolean, nullable=False),
    )
    op.create_table(
        "listed_motions",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("slide", sa.Text, nullable=False),
        sa.Column("draws", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )


def _within(owner: str) -> sa.ForeignKey:
    return sa.ForeignKey(owner, ondelete="CASCADE")
