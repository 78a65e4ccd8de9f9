"""Verdicts on imported units are made anew, since the earlier ones failed points for a side that the model disliked."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("UPDATE pool_units SET review = NULL")
