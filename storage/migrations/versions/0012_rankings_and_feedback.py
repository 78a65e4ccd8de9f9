"""Rough points, critiques of speeches, ranked ballots, and more than one signal of time."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    # Nobody in an earlier round was told that the chair can read their feedback.
    op.add_column("debates", sa.Column("shares_feedback", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("points", sa.Column("critique", sa.JSON(none_as_null=True)))
    # Earlier points were found without the language model.
    op.add_column("claims", sa.Column("is_rough", sa.Boolean, nullable=False, server_default=sa.true()))
    op.drop_column("claims", "reasoned")
    op.add_column("ballots", sa.Column("runners_up", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("clocks", sa.Column("opened", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("clocks", sa.Column("seat", sa.Integer))
