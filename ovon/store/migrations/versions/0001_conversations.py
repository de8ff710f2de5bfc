"""Conversations, their history and journal, and the replies kept for retries."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def conversation() -> sa.Column[str]:
        parent = sa.ForeignKey("ovon_conversations.key", ondelete="CASCADE")
        return sa.Column("conversation", sa.String(32), parent, primary_key=True)

    op.create_table(
        "ovon_conversations",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("scope", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False, server_default="{}"),
        sa.Column("standing", sa.Text, nullable=False, server_default="{}"),
        sa.Column("turn_count", sa.Integer, nullable=False, server_default="0"),
        sa.Column("entry_count", sa.Integer, nullable=False, server_default="0"),
        sa.Column("active_at", sa.Double, nullable=False, index=True),
        sa.Column("holder", sa.String(32)),
        sa.Column("held_until", sa.Double, nullable=False),
    )
    op.create_table(
        "ovon_history",
        conversation(),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_table(
        "ovon_steps",
        conversation(),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("step", sa.Text, nullable=False),
    )
    op.create_table(
        "ovon_replies",
        conversation(),
        sa.Column("retry_key", sa.String(32), primary_key=True),
        sa.Column("events", sa.Text, nullable=False),
    )
