"""A turn's hold on the store: its claim, and the steps that it writes as it goes."""

import threading
import time

from ovon.assistant.steps import Step, decode_step, encode_step
from ovon.store.base import Claim, Store, Unavailable

_FRESH_SHARE = 0.05  # of a lease. One that was renewed this recently is not renewed again.


class Journal:
    """Steps are written at once and never rolled back, unlike all else that a turn does."""

    def __init__(self, store: Store, claim: Claim) -> None:
        self.store = store
        self.claim = claim
        self.start = claim.step_count
        self.steps: list[Step] = []
        self._renewed = time.monotonic()
        self._open = True
        self._lock = threading.Lock()  # a tool that timed out may still be running

    @property
    def span(self) -> range:
        """Where this turn's steps stand in the conversation's."""
        return range(self.start, self.start + len(self.steps))

    def record(self, *steps: Step) -> None:
        self.note(*steps)
        with self._lock:
            self._check_open()
            if unwritten := self._unwritten():
                self.store.add_steps(self.claim, unwritten)

    def note(self, *steps: Step) -> None:
        """Leave the writing to a `record` or the commit that follows at once, and save a write."""
        with self._lock:
            self._check_open()
            for step in steps:
                step.turn = self.claim.turn_count + 1
            self.steps += steps

    def read(self, span: range) -> list[Step]:
        texts = self.store.steps(self.claim.conversation, span.start, span.stop) if span else []
        return [decode_step(text) for text in texts]

    def renew(self) -> None:
        self._check_open()
        if time.monotonic() - self._renewed > self.store.lease * _FRESH_SHARE:
            self.store.renew(self.claim)
            self._renewed = time.monotonic()

    def close(self) -> list[str]:
        """Returns the steps that are still to be written."""
        with self._lock:
            self._open = False
            return self._unwritten()

    def _unwritten(self) -> list[str]:
        return [encode_step(step) for step in self.steps[self.claim.step_count - self.start :]]

    def _check_open(self) -> None:
        if not self._open:
            raise Unavailable("this turn is over")
