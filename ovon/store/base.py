"""What every store offers. A store holds JSON text, and knows nothing of envelopes."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ovon.settings import Settings
from ovon.store import texts

# Waiting turns hold a server thread each. This leaves threads for the other conversations.
MAX_WAITING = 64
MAX_WAITING_IN_ALL = 128
BUSY = "this conversation is busy with another turn: try again shortly"


class Unavailable(Exception):
    """A turn cannot run or be saved just now. Nothing of it was kept, so it may be sent again."""


class ConversationKey(NamedTuple):
    """Equal conversation ids stay apart unless both endpoint and scope are equal too."""

    endpoint: str
    scope: str
    conversation_id: str

    def digest(self) -> str:
        return texts.digest(*self)


@dataclass
class Claim:
    """The sole right to take a conversation's next turn, and the conversation as it stands."""

    conversation: str
    token: str = ""
    state: str = "{}"
    standing: str = "{}"
    turn_count: int = 0
    entry_count: int = 0
    step_count: int = 0
    stored_reply: str | None = None
    held: bool = True


class Outcome(NamedTuple):
    """Everything that one turn leaves behind."""

    state: str
    standing: str
    entries: Sequence[str]
    replies: dict[str, str]
    steps: Sequence[str] = ()


class Selected(NamedTuple):
    """An assistant's id, and why a worker could not load it."""

    id: str = ""
    problem: str = ""


@dataclass
class _Queue:
    lock: threading.Lock = field(default_factory=threading.Lock)
    length: int = 0


class Store(ABC):
    """Conversations, each taking one turn at a time. Its methods are for `Host` to call."""

    fleeting = False  # it is thrown away after one turn

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # With a heartbeat, a dead worker's lease runs out before a waiting turn gives up.
        self.lease = settings.claim_lease_seconds or (20 if settings.threads else 55)
        self._queues: dict[str, _Queue] = {}
        self._turns = 0  # running or waiting; each queue has one that is running
        self._guard = threading.Lock()

    @contextmanager
    def claim(self, key: ConversationKey, retry_keys: Sequence[str] = ()) -> Iterator[Claim]:
        """Wait for a conversation's turn. Leaving without a `commit` changes nothing.

        The claim holds the reply that is stored under either of up to two `retry_keys`.
        """
        deadline = time.monotonic() + self._settings.claim_wait_seconds
        digest = key.digest()
        with self._guard:
            queue = self._queues.setdefault(digest, _Queue())
            waiting = self._turns - len(self._queues)
            if queue.length > MAX_WAITING or (queue.length and waiting >= MAX_WAITING_IN_ALL):
                raise Unavailable(BUSY)
            queue.length += 1
            self._turns += 1
        try:
            queued = not queue.lock.acquire(blocking=False)
            if queued and not queue.lock.acquire(timeout=self._settings.claim_wait_seconds):
                raise Unavailable(BUSY)
            try:
                claim = self._acquire(key, digest, retry_keys, deadline, queued)
                try:
                    yield claim
                finally:
                    self._release(claim)
            finally:
                queue.lock.release()
        finally:
            with self._guard:
                queue.length -= 1
                self._turns -= 1
                if not queue.length:
                    del self._queues[digest]

    @abstractmethod
    def commit(self, claim: Claim, outcome: Outcome) -> None:
        """Save a turn whole, or raise `Unavailable` and save none of it."""

    @abstractmethod
    def add_steps(self, claim: Claim, steps: Sequence[str]) -> None:
        """Append to the journal, for good, whatever becomes of the turn."""

    @abstractmethod
    def entries(self, conversation: str, start: int, stop: int) -> list[str]:
        """A slice of the history of the conversation that has this digest."""

    @abstractmethod
    def steps(self, conversation: str, start: int, stop: int) -> list[str]:
        """A slice of its journal."""

    @abstractmethod
    def renew(self, claim: Claim) -> None:
        """Extend the claim's lease, or raise `Unavailable` if it has passed to another."""

    @abstractmethod
    def selections(self) -> dict[str, Selected]:
        """For each endpoint that has one."""

    @abstractmethod
    def select(self, endpoint: str, assistant: str | None) -> None:
        """None takes the selection back."""

    @abstractmethod
    def report(self, endpoint: str, selected: Selected) -> None:
        """Note the problem with a selection, or that it has none, unless it has been changed."""

    @abstractmethod
    def ping(self) -> None:
        """Raise `Unavailable` unless the store can be read."""

    @abstractmethod
    def close(self) -> None:
        """Let go of connections. The store reconnects if it is used again."""

    @abstractmethod
    def _acquire(
        self,
        key: ConversationKey,
        digest: str,
        retry_keys: Sequence[str],
        deadline: float,
        queued: bool,
    ) -> Claim:
        """Claim against other processes. No other thread of this store wants the conversation."""

    @abstractmethod
    def _release(self, claim: Claim) -> None: ...

    def expiry_cutoff(self) -> float:
        """What was last active before this time has expired."""
        days = self._settings.expire_days
        return max(time.time() - days * 86400, 0) if days else 0
