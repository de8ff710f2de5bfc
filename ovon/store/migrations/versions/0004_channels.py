"""What channels keep."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "ovon_slips",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("origin", sa.String(32), nullable=False, index=True),
        sa.Column("value", sa.Text, nullable=False, server_default=""),
        sa.Column("until", sa.Double, nullable=False, server_default="0", index=True),
    )
