"""The member whose words a session's motion is in."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("motion_author_id", sa.BigInteger))
    op.create_index("ix_sessions_motion_author_id", "sessions", ["motion_author_id"])
