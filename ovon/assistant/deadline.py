"""When the running work must be done by. Models, tools and clients that it calls all heed it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def time_left(at_most: float = math.inf) -> float:
    return max(min(_deadline.get() - time.monotonic(), at_most), 0)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Bring the deadline forward. Nothing can put it back."""
    token = _deadline.set(min(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)
