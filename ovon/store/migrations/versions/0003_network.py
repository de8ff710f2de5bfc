"""Tasks, and the hub's assistants, messages, goals, tips and settings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _table(
    name: str, *special: sa.Column[Any], texts: str = "", integers: str = "", times: str = ""
) -> None:
    plain = [(texts, sa.Text, ""), (integers, sa.Integer, "0"), (times, sa.Double, "0")]
    columns: list[sa.Column[Any]] = [
        sa.Column(column, kind, nullable=False, server_default=default)
        for names, kind, default in plain
        for column in names.split()
    ]
    op.create_table(f"ovon_{name}", *special, *columns, sqlite_autoincrement=True)


def _number() -> sa.Column[int]:
    return sa.Column("number", sa.Integer, primary_key=True)


def _unique(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), nullable=False, unique=True)


def _origin() -> sa.Column[str]:
    return sa.Column("origin", sa.String(32), nullable=False, index=True)


def upgrade() -> None:
    _table(
        "tasks",
        _number(),
        _unique("id"),
        _origin(),
        texts="endpoint scope conversation_id caller speaker objective "
        "status result route delivery",
        integers="hops attempts asks closed",
        times="created_at started_at ended_at",
    )
    _table("workers", sa.Column("id", sa.String(32), primary_key=True), times="seen_at")
    _table(
        "awaited",
        sa.Column("token", sa.String(32), primary_key=True),
        texts="secret result",
        times="at",
    )
    _table(
        "peers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False, unique=True),
        texts="owner key version manifest problem",
        integers="loop_every loop_turns loop_seconds",
        times="seen_at check_at loop_at busy_until",
    )
    _table(
        "messages",
        _number(),
        _unique("id"),
        _origin(),
        texts="owner sender recipient conversation_id caller text status reply",
        integers="hops",
        times="at ended_at",
    )
    _table("goals", _number(), texts="assistant conversation_id text reply", times="worked_at")
    _table(
        "experiences",
        _number(),
        _origin(),
        texts="assistant goal steps outcome reflection",
        times="at distilled_at",
    )
    _table(
        "tips", _number(), _unique("digest"), texts="text status", integers="support", times="at"
    )
    _table("activity", _number(), texts="text", times="at")
    _table("overrides", sa.Column("name", sa.Text, primary_key=True), texts="value")
    _table(
        "endpoints",
        sa.Column("id", sa.Text, primary_key=True),
        texts="default_name choices",
    )
    for table, *columns in [
        ("tasks", "status", "endpoint"),
        ("tasks", "delivery"),
        ("tasks", "ended_at"),
        ("messages", "status", "recipient"),
        ("messages", "at"),
        ("experiences", "distilled_at"),
        ("experiences", "at"),
        ("tips", "status"),
        ("activity", "at"),
    ]:
        op.create_index(f"ix_ovon_{table}_{columns[0]}", f"ovon_{table}", columns)
