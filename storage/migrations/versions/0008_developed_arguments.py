"""Units that develop a point."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("develops", "part", "label"):
        op.add_column("pool_units", sa.Column(name, sa.Text, nullable=False, server_default=""))
