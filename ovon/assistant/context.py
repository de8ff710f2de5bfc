"""The one way in which anything beyond the conversation reaches the reasoning loop."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ovon.assistant.turn import Turn
from ovon.settings import Settings
from ovon.wire.addresses import as_name

log = logging.getLogger(__name__)


class ContextProvider:
    """Override what you need. If any method but `start` raises, the turn goes on without it."""

    _offers: Sequence[Any] = ()  # tools, if it is attached to a host

    def start(self, settings: Settings) -> None:
        """A host is starting. Raise here if it cannot work with these settings."""

    def choose_tools(self, turn: Turn, tools: Mapping[str, str]) -> Collection[str]:
        """The names of those to offer the model, given their descriptions by name."""
        return tools

    def context(self, turn: Turn) -> str | None:
        """What the model should know before it answers `turn.text`."""

    def after(self, turn: Turn, answer: str) -> None:
        """The turn has been saved. The reply waits for this to return."""

    def _learner(self, turn: Turn) -> Callable[..., object] | None:
        """A function that takes a critic's review of this turn, if one is wanted."""


@contextmanager
def forgiving(provider: object) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("%s failed, and the turn goes on without it", type(provider).__name__)


def said_before(turn: Turn) -> str:
    """The speaker's last words before this turn, which a follow-up such as "and then?" needs."""
    speaker = as_name(turn.speaker)
    own = (e for e in islice(reversed(turn.history), 20) if as_name(e.speaker) == speaker)
    return next((entry.text for entry in own if not entry.mine), "")
