"""Which assistant an endpoint runs. The choice is in the database, where all workers see it."""

import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from contextvars import ContextVar
from typing import NamedTuple

from ovon.assistant.base import Assistant
from ovon.assistant.checks import check
from ovon.assistant.context import ContextProvider
from ovon.assistant.factory import create, explained
from ovon.assistant.identity import describe
from ovon.manifest import Manifest
from ovon.settings import Settings
from ovon.store import open_store
from ovon.store.base import Selected, Store

log = logging.getLogger(__name__)

FRESH_SECONDS = 1  # how long a worker goes by what it last read
RETRY_SECONDS = 60  # before it tries again to load what failed

_starting: ContextVar[set[int] | None] = ContextVar("starting", default=None)


class Started(NamedTuple):
    assistant: Assistant
    described: Manifest
    providers: list[ContextProvider]


def start(assistant: Assistant, settings: Settings) -> Started:
    """Assistants start their sub-agents, which may list each other. Each starts once."""
    ready = Started(assistant, describe(assistant), assistant._providers())
    started = _starting.get() or set()
    if id(assistant) not in started:
        started.add(id(assistant))
        token = _starting.set(started)
        try:
            assistant.on_start(settings)
            for provider in ready.providers:
                provider.start(settings)
        finally:
            _starting.reset(token)
    return ready


def endpoint_ids(by_path: Mapping[str, Assistant]) -> dict[str, str]:
    """For the assistants of one application, where namesakes must not share conversations."""
    for each in by_path.values():
        check(each)
    ids = {path: each.endpoint_id or each.name for path, each in by_path.items()}
    counts = Counter(ids.values())
    return {path: name + path * (counts[name] > 1) for path, name in ids.items()}


def select(endpoint: str, id: str | None, settings: Settings | None = None) -> None:
    """Have an endpoint run the assistant with this id or, with None, its default again.

    It returns once no worker would begin a turn with the old one, which takes a second.
    """
    with closing(open_store(settings or Settings())) as store:
        store.select(endpoint, id)
    time.sleep(FRESH_SECONDS)


class Selection:
    """One worker's view. `running` is the assistant that it last found."""

    def __init__(self, default: Assistant, settings: Settings, store: Store) -> None:
        self.running = self._default = start(default, settings)
        self._settings, self._store = settings, store
        self._tried = Selected()
        self._fresh_until = 0.0
        self._retry_at = math.inf
        self._lock = threading.Lock()

    def current(self, endpoint: str) -> Started:
        """Raises `Unavailable` if the database cannot say."""
        if (now := time.monotonic()) >= self._fresh_until:
            wanted = self._store.selections().get(endpoint, Selected())
            with self._lock:
                if now + FRESH_SECONDS > self._fresh_until:  # or another thread has read it since
                    if wanted.id != self._tried.id or now >= self._retry_at:
                        self._switch(endpoint, wanted.id)
                        self._store.report(endpoint, self._tried)
                    elif self._tried.problem and not wanted.problem:  # it was selected once more
                        self._store.report(endpoint, self._tried)
                    self._fresh_until = now + FRESH_SECONDS
        return self.running

    def _switch(self, endpoint: str, wanted: str) -> None:
        self._tried, self._retry_at = Selected(wanted), math.inf
        try:
            self.running = start(create(wanted), self._settings) if wanted else self._default
        except (Exception, SystemExit) as error:
            self.running, self._retry_at = self._default, time.monotonic() + RETRY_SECONDS
            why = self._settings.redact(explained(error))
            self._tried = Selected(wanted, why)
            log.error("Endpoint %s runs its default instead of %r: %s", endpoint, wanted, why)
        else:
            log.info("Endpoint %s now runs %s", endpoint, self.running.assistant.name)
