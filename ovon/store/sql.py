"""Conversations in SQLite or PostgreSQL, shared safely by any number of processes.

A claim is a lease on the conversation's row. No transaction outlives a method of this class, and
a commit names the lease's token, so a worker that stalled past its lease can change nothing.
"""

import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ovon.settings import Settings
from ovon.store.base import BUSY, Claim, ConversationKey, Outcome, Store, Unavailable
from ovon.store.database import Database
from ovon.store.tables import conversations, history, replies

POLL_SECONDS = 0.02
SWEEP_SECONDS = 60
SWEEP_BATCH = 50
_LOST = "this turn outlasted its claim on the conversation, and was not saved"

_row = conversations.c
_digest = _row.key == sa.bindparam("digest")
_free = _row.held_until < sa.bindparam("now")
_expired = _row.active_at < sa.bindparam("cutoff")

_UPDATE_HELD = conversations.update().where(_digest, _row.holder == sa.bindparam("token"))
_DELETE = conversations.delete().where(_digest)
_LOAD = (
    sa.select(conversations, replies.c.events)
    .outerjoin(
        replies,
        (replies.c.conversation == _row.key)
        & replies.c.retry_key.in_([sa.bindparam("retry_1"), sa.bindparam("retry_2")]),
    )
    .where(_digest)
)
_ADD_ENTRIES = history.insert()
_ADD_REPLIES = replies.insert()
_SWEEP = conversations.delete().where(
    _row.key.in_(sa.select(_row.key).where(_expired, _free).limit(SWEEP_BATCH)), _expired, _free
)


class SqlStore(Store):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._database = Database(settings)
        # With a heartbeat, a dead worker's lease runs out before a waiting turn gives up.
        self._lease = settings.claim_lease_seconds or (20 if settings.threads else 55)
        self._held: dict[str, Claim] = {}
        self._heartbeat: threading.Thread | None = None
        self._next_sweep = 0.0

        insert = (sqlite if self._database.is_sqlite else postgresql).insert(conversations)
        self._take = insert.on_conflict_do_update(
            index_elements=[_row.key],
            set_={"holder": insert.excluded.holder, "held_until": insert.excluded.held_until},
            where=_free,
        )

    def commit(self, claim: Claim, outcome: Outcome) -> None:
        key = claim.conversation
        with self._database.transaction() as connection:
            self._update(
                connection,
                claim,
                state=outcome.state,
                standing=outcome.standing,
                turn_count=claim.turn_count + 1,
                entry_count=claim.entry_count + len(outcome.entries),
                active_at=time.time(),
                holder=None,
                held_until=0,
            )
            if entries := [
                {"conversation": key, "position": position, "entry": entry}
                for position, entry in enumerate(outcome.entries, claim.entry_count)
            ]:
                connection.execute(_ADD_ENTRIES, entries)
            if kept := [
                {"conversation": key, "retry_key": retry_key, "events": events}
                for retry_key, events in outcome.replies.items()
            ]:
                connection.execute(_ADD_REPLIES, kept)
        claim.held = False

    def entries(self, claim: Claim, start: int, stop: int) -> list[str]:
        query = (
            sa.select(history.c.entry)
            .where(history.c.conversation == claim.conversation)
            .where(history.c.position >= start, history.c.position < stop)
            .order_by(history.c.position)
        )
        with self._database.transaction() as connection:
            return list(connection.scalars(query))

    def renew(self, claim: Claim) -> None:
        with self._database.transaction() as connection:
            self._update(connection, claim, held_until=time.time() + self._lease)

    def ping(self) -> None:
        with self._database.transaction() as connection:
            connection.execute(sa.select(_row.key).limit(1)).all()

    def close(self) -> None:
        self._database.engine.dispose()

    def _acquire(
        self,
        key: ConversationKey,
        digest: str,
        retry_keys: Sequence[str],
        deadline: float,
        queued: bool,
    ) -> Claim:
        self._sweep()
        if queued:
            time.sleep(POLL_SECONDS)  # or a queue in this process would shut the others out
        while (claim := self._try_claim(key, digest, retry_keys)) is None:
            if time.monotonic() > deadline:
                raise Unavailable(BUSY)
            time.sleep(POLL_SECONDS)
        with self._guard:
            self._held[claim.token] = claim
            if self._settings.threads and not (self._heartbeat and self._heartbeat.is_alive()):
                self._heartbeat = threading.Thread(
                    target=self._beat, name="ovon-lease", daemon=True
                )
                self._heartbeat.start()
        return claim

    def _try_claim(
        self, key: ConversationKey, digest: str, retry_keys: Sequence[str]
    ) -> Claim | None:
        token = secrets.token_hex(16)
        first, second, *_ = *retry_keys, "", ""
        wanted = {"digest": digest, "retry_1": first, "retry_2": second}
        with self._database.transaction() as connection:
            now = time.time()
            fresh = {
                "key": digest,
                "endpoint": _printable(key.endpoint),
                "scope": _printable(key.scope),
                "label": _printable(key.conversation_id),
                "active_at": now,
                "holder": token,
                "held_until": now + self._lease,
                "now": now,
            }
            connection.execute(self._take, fresh)
            row = connection.execute(_LOAD, wanted).first()
            if row is None or row.holder != token:
                return None
            if row.active_at < self._expiry_cutoff():
                connection.execute(_DELETE, {"digest": digest})
                connection.execute(self._take, fresh)
                return Claim(digest, token)
        return Claim(
            digest, token, row.state, row.standing, row.turn_count, row.entry_count, row.events
        )

    def _release(self, claim: Claim) -> None:
        with self._guard:
            del self._held[claim.token]
        if claim.held:
            # If this fails, the lease runs out by itself.
            with suppress(Unavailable), self._database.transaction() as connection:
                self._update(connection, claim, holder=None, held_until=0)

    def _update(self, connection: sa.Connection, claim: Claim, **values: object) -> None:
        values |= {"digest": claim.conversation, "token": claim.token}
        if not connection.execute(_UPDATE_HELD, values).rowcount:
            raise Unavailable(_LOST)

    def _beat(self) -> None:
        """Renew every lease that this store holds, and end when it holds none."""
        while True:
            time.sleep(self._lease / 4)
            with self._guard:
                claims = list(self._held.values())
                if not claims:
                    self._heartbeat = None
                    return
            for claim in claims:
                with suppress(Unavailable):  # the turn finds out when it commits
                    self.renew(claim)

    def _sweep(self) -> None:
        """Delete a few expired conversations. Turns do this in passing, so no thread has to."""
        cutoff = self._expiry_cutoff()
        if not cutoff or time.monotonic() < self._next_sweep:
            return
        pause = min(SWEEP_SECONDS, self._settings.expire_days * 86400)
        self._next_sweep = time.monotonic() + pause
        with self._database.transaction() as connection:
            deleted = connection.execute(_SWEEP, {"cutoff": cutoff, "now": time.time()}).rowcount
        if deleted == SWEEP_BATCH:
            self._next_sweep = 0


def _printable(text: str) -> str:
    """Text for a column that only people read. PostgreSQL takes no NUL and no lone surrogate."""
    text = text[:200]
    return text if text.isprintable() else ascii(text)
