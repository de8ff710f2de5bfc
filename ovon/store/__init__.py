"""Where conversations are kept: SQLite, PostgreSQL, or this process's memory."""

from ovon.settings import Settings
from ovon.store.base import Store, Unavailable
from ovon.store.memory import MemoryStore

__all__ = ["Unavailable"]


def open_store(settings: Settings) -> Store:
    """The store that `settings.database_url` names. It connects, and migrates, on first use."""
    if settings.database_url == "memory://":
        return MemoryStore(settings)
    from ovon.store.sql import SqlStore  # SQLAlchemy is slow to import

    return SqlStore(settings)
