"""The tables as they stand after the last migration. Times are seconds since the Unix epoch."""

from sqlalchemy import Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

REVISION = "0001"
VERSION_TABLE = "ovon_version"

metadata = MetaData()

conversations = Table(
    "ovon_conversations",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("label", Text, nullable=False),  # the start of the conversation id, for people to read
    Column("state", Text, nullable=False, server_default="{}"),
    Column("standing", Text, nullable=False, server_default="{}"),
    Column("turn_count", Integer, nullable=False, server_default="0"),
    Column("entry_count", Integer, nullable=False, server_default="0"),
    Column("active_at", Double, nullable=False, index=True),
    Column("holder", String(32)),
    Column("held_until", Double, nullable=False),
)


def _conversation() -> Column[str]:
    parent = ForeignKey(conversations.c.key, ondelete="CASCADE")
    return Column("conversation", String(32), parent, primary_key=True)


history = Table(
    "ovon_history",
    metadata,
    _conversation(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),
)

steps = Table(
    "ovon_steps",
    metadata,
    _conversation(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("step", Text, nullable=False),
)

replies = Table(
    "ovon_replies",
    metadata,
    _conversation(),
    Column("retry_key", String(32), primary_key=True),
    Column("events", Text, nullable=False),
)
