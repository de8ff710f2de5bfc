"""The tables as they stand after the last migration. Times are seconds since the Unix epoch."""

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0002"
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

selections = Table(
    "ovon_selections",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("assistant", Text, nullable=False),
)

shelves = Table(
    "ovon_shelves",
    metadata,
    Column("name", Text, primary_key=True),
    Column("edition", String(32), nullable=False),  # random: an index is of one edition
    Column("length", Integer, nullable=False),  # the next free position
)


def _shelf() -> Column[str]:
    return Column("shelf", Text, ForeignKey(shelves.c.name), primary_key=True)


documents = Table(
    "ovon_documents",
    metadata,
    _shelf(),
    Column("key", String(32), primary_key=True),  # a digest of the origin
    Column("origin", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("digest", String(32), nullable=False, index=True),
    Column("start", Integer, nullable=False),
    Column("stop", Integer, nullable=False),
    Column("added_at", Double, nullable=False),
)

# A row with no document marks a removal, and its text is the range that went, as in "12 40".
passages = Table(
    "ovon_passages",
    metadata,
    _shelf(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("document", String(32)),
    Column("page", Integer),
    Column("text", Text, nullable=False),
    Column("digest", String(32), index=True),
)

# Of passages, by a digest of their text. A vector is little-endian float32, here and below.
vectors = Table(
    "ovon_vectors",
    metadata,
    Column("digest", String(32), primary_key=True),
    Column("model", String(32), primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)

# The caller, speaker, endpoint and model are digests.
memories = Table(
    "ovon_memories",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("caller", String(32), nullable=False),
    Column("speaker", String(32), nullable=False),
    Column("endpoint", String(32), nullable=False),
    Column("kind", Text, nullable=False),
    Column("conversation", String(32), nullable=False),
    Column("at", Double, nullable=False),
    Column("text", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("model", String(32), nullable=False),
    Column("vector", LargeBinary),
    Index("ix_ovon_memories_person", "caller", "speaker", "endpoint", "kind", "at"),
)
