"""Drafted briefs, and the language model's reviews of imported units."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("pool_units", sa.Column("review", sa.JSON))
    op.create_table(
        "briefs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("place", sa.String(32), nullable=False, index=True),
        sa.Column("motion_key", sa.String(16), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("motion", "slide", "pro", "con")),
        sa.Column("used_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "brief_users",
        sa.Column("brief_id", sa.String(32), sa.ForeignKey("briefs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("used_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "brief_drafts",
        sa.Column("brief_id", sa.String(32), sa.ForeignKey("briefs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("attempt", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("unit", sa.JSON),
        sa.Column("vector", sa.LargeBinary),
    )
