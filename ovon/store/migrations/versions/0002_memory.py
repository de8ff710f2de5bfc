"""Documents, what is remembered of people, and which assistant each endpoint runs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    def shelf() -> sa.Column[str]:
        return sa.Column("shelf", sa.Text, sa.ForeignKey("ovon_shelves.name"), primary_key=True)

    op.create_table(
        "ovon_selections",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("assistant", sa.Text, nullable=False),
        sa.Column("problem", sa.Text, nullable=False, server_default=""),
    )
    op.create_table(
        "ovon_shelves",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("edition", sa.String(32), nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
    )
    op.create_table(
        "ovon_documents",
        shelf(),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.String(32), nullable=False, index=True),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("stop", sa.Integer, nullable=False),
        sa.Column("added_at", sa.Double, nullable=False),
    )
    op.create_table(
        "ovon_passages",
        shelf(),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("document", sa.String(32)),
        sa.Column("page", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("digest", sa.String(32), index=True),
    )
    op.create_table(
        "ovon_vectors",
        sa.Column("digest", sa.String(32), primary_key=True),
        sa.Column("model", sa.String(32), primary_key=True),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "ovon_memories",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("caller", sa.String(32), nullable=False),
        sa.Column("speaker", sa.String(32), nullable=False),
        sa.Column("endpoint", sa.String(32), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("conversation", sa.String(32), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("model", sa.String(32), nullable=False),
        sa.Column("vector", sa.LargeBinary),
    )
    op.create_index(
        "ix_ovon_memories_person", "ovon_memories", ["caller", "speaker", "endpoint", "kind", "at"]
    )
