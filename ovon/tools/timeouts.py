"""Giving up on a call. Python cannot stop a thread, so a call that is given up on may run on."""

import math
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakSet

T = TypeVar("T")

MOST_STUCK = 32  # threads per name

_stuck: WeakSet[threading.Thread] = WeakSet()
_counting = threading.Lock()


class TimeIsUp(BaseException):
    """A tool's own `except Exception` does not get in its way."""


def in_thread(call: Callable[[], T], seconds: float, name: str) -> T:
    if seconds == math.inf:
        return call()
    with _counting:
        if sum(thread.name == name and thread.is_alive() for thread in _stuck) >= MOST_STUCK:
            raise TimeIsUp
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=[run], name=name, daemon=True)
    thread.start()
    thread.join(seconds)
    if not future.done():
        with _counting:
            _stuck.add(thread)
        raise TimeIsUp
    return future.result()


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
