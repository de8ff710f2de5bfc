"""Giving up on a call. Python cannot stop a thread, so a call that is given up on may run on."""

import math
import signal
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar
from weakref import WeakSet

T = TypeVar("T")

MOST_STUCK = 32  # threads per name
_MOST_IDLE = 8

_stuck: WeakSet[threading.Thread] = WeakSet()
_idle: "list[_Worker]" = []
_guard = threading.Lock()


class TimeIsUp(BaseException):
    """A tool's own `except Exception` does not get in its way."""


class TooManyStuck(TimeIsUp):
    """The call was never begun."""


class _Worker(threading.Thread):
    """A thread that is kept for the next call, since starting one costs more than most tools do.

    The standard pool will not do: it has a fixed size, and waits for a hung call at exit.
    """

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.calls: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.results: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self.start()

    def run(self) -> None:
        while call := self.calls.get():
            try:
                self.results.put((call(), None))
            except BaseException as error:
                self.results.put((None, error))
            del call  # and with it the turn


class Job(Generic[T]):
    """A call that has begun in another thread, unless too many of its `name` are stuck."""

    def __init__(self, call: Callable[[], T], name: str) -> None:
        self._worker: _Worker | None = None
        with _guard:
            if sum(thread.name == name and thread.is_alive() for thread in _stuck) >= MOST_STUCK:
                return
            worker = _idle.pop() if _idle else None
        self._worker = worker if worker and worker.is_alive() else _Worker()  # dead after a fork
        self._worker.name = name
        self._worker.calls.put(partial(copy_context().run, call))

    def result(self, seconds: float) -> T:
        """Raises what the call did, or `TimeIsUp`."""
        if (worker := self._worker) is None:
            raise TooManyStuck
        try:
            result: tuple[T, BaseException | None] = worker.results.get(timeout=seconds)
        except Empty:
            worker.calls.put(None)
            with _guard:
                _stuck.add(worker)
            raise TimeIsUp from None
        with _guard:
            if len(_idle) < _MOST_IDLE:
                _idle.append(worker)
            else:
                worker.calls.put(None)
        if result[1]:
            raise result[1]
        return result[0]


def under_alarm(call: Callable[[], T], seconds: float) -> T:
    """For hosts without threads. Only the main thread gets signals, and not on Windows."""
    on_main = threading.current_thread() is threading.main_thread()
    if seconds == math.inf or not (on_main and hasattr(signal, "setitimer")):
        return call()

    def ring(*_: object) -> None:
        raise TimeIsUp

    started = time.monotonic()
    handler = signal.signal(signal.SIGALRM, ring)
    outer, _ = signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.001))
    try:
        return call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
        if outer:
            signal.setitimer(signal.ITIMER_REAL, max(outer - (time.monotonic() - started), 0.001))
