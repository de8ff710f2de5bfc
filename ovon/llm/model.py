"""The configured models as one: each is retried a little, and then the next takes over."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from ovon.assistant.deadline import time_left
from ovon.assistant.steps import ModelCall
from ovon.assistant.turn import Foreseen, running
from ovon.llm.completion import Completion
from ovon.llm.messages import user_message
from ovon.llm.providers import choices
from ovon.llm.server import Fault, Server, TimedOut
from ovon.settings import Settings
from ovon.wire.documents import Json

log = logging.getLogger(__name__)

T = TypeVar("T")

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 10  # a server that asks for longer is given up on


class ModelError(Foreseen):
    """No model answered. The message is for the operator: it quotes the providers, but no key.

    `rejected` says that a provider refused this very request, and `too_long` that it was for size.
    `passing` says that one may well answer it later.
    """

    def __init__(self, message: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(message)
        self.rejected = any(fault.rejected for fault in faults)
        self.passing = any(fault.passing for fault in faults)
        self.too_long = any(fault.too_long for fault in faults)


class Model:
    """`names` is "provider:model", or several with commas between; by default `OVON_LLM`."""

    def __init__(self, names: str | None = None, settings: Settings | None = None) -> None:
        self._settings = settings = settings or Settings()
        self._timeout, self._retries = settings.llm_timeout, settings.llm_retries
        listed = choices(names or settings.llm, settings, "model" if names else "OVON_LLM")
        self._servers = [Server(choice, settings) for choice in listed]

    def complete(self, messages: str | Sequence[Json], tools: Sequence[Json] = ()) -> Completion:
        """Answer a prompt, or messages and tools in OpenAI's form. Raises `ModelError`."""
        listed = [user_message(messages)] if isinstance(messages, str) else messages
        # A model that took over earlier in the turn goes on, and spares each step the wait.
        in_use = turn._scratch if (turn := running.get()) else {}
        servers = sorted(self._servers, key=lambda server: str(server.choice) != in_use.get(self))
        started = time.monotonic()
        completion = self._first(servers, lambda each, left: each.complete(listed, tools, left))
        in_use[self] = completion.model
        completion.seconds = time.monotonic() - started
        return completion

    def _first(self, servers: Sequence[Server], ask: Callable[[Server, float], T]) -> T:
        faults: dict[str, Fault] = {}
        off = self._settings.providers_off
        if not (servers := [each for each in servers if each.choice.provider_name not in off]):
            raise ModelError("its providers are switched off, in the dashboard or the settings")
        for server in servers:
            last = server is servers[-1]
            # One that hangs must leave time for the next.
            deadline = time.monotonic() + time_left() / (1 if last else 2)
            for attempt in range(self._retries + 1):
                if (left := min(deadline - time.monotonic(), self._timeout)) <= 0:
                    faults.setdefault(str(server.choice), TimedOut("no time was left to ask"))
                    break
                if turn := running.get():
                    turn.renew()
                try:
                    return ask(server, left)
                except Fault as error:
                    fault = faults[str(server.choice)] = error
                log.warning("%s failed: %s", server.choice, fault)
                pause = max(_FIRST_PAUSE * 2**attempt * random.uniform(0.75, 1), fault.wait)
                hopeless = not fault.passing or (isinstance(fault, TimedOut) and not last)
                too_late = pause > min(_LONGEST_PAUSE, deadline - time.monotonic())
                if hopeless or too_late or attempt == self._retries:
                    break
                time.sleep(pause)
        causes = "; ".join(f"{name}: {fault}" for name, fault in faults.items())
        raise ModelError(causes, list(faults.values()))


# In `ovon.testing`, the model that answers in place of any other.
stand_in: ContextVar[Model | None] = ContextVar("stand_in", default=None)


def model_for(settings: Settings, wanted: Model | str | None = None) -> Model:
    if chosen := stand_in.get():
        return chosen
    return wanted if isinstance(wanted, Model) else settings._shared(Model, wanted)


def usage_of(completion: Completion) -> ModelCall:
    tokens = completion.input_tokens, completion.output_tokens
    return ModelCall(completion.model, *tokens, round(completion.seconds, 3))
