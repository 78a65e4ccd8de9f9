"""A unit's quotation and citation."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("quote", "citation"):
        op.add_column("pool_units", sa.Column(name, sa.Text, nullable=False, server_default=""))
