"""A conversation with an assistant, in memory."""

import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ovon.assistant import Assistant, Caller, Host, TurnFailed
from ovon.assistant.steps import Observation, Step
from ovon.client import Chat, Client
from ovon.client.transport import InProcess
from ovon.envelope import Envelope
from ovon.llm import Model
from ovon.llm.model import stand_in
from ovon.settings import Settings, SettingsError
from ovon.store.memory import MemoryStore


class InspectableChat(Chat):
    def __init__(self, client: Client, transport: InProcess) -> None:
        super().__init__(client, f"conv:{secrets.token_hex(16)}", "user")
        self._transport = transport

    @property
    def steps(self) -> list[Step]:
        """The assistant's model calls, thoughts, actions and observations so far."""
        return self._transport.host.steps(self.id, self._transport.caller)


def chat_with(
    assistant: Assistant,
    *,
    model: Model | None = None,
    dialect: str = "openFloor",
    caller: Caller | None = None,
    settings: Settings | None = None,
) -> InspectableChat:
    """A fresh conversation in memory. A handler's exception is raised, not apologised for.

    `model` answers in place of any other, for sub-agents too. Unless `settings` are given, it has
    the defaults: a developer's own `.env` should not decide whether a test passes.
    """
    if not isinstance(model, (Model, type(None))):
        raise TypeError(f"`model` is a ScriptedModel, or a real one as in Model({model!r})")
    chosen = settings or Settings.model_construct(database_url="memory://")
    try:
        with _answering(model):
            host = Host(assistant, chosen, store=MemoryStore(chosen))
    except SettingsError as error:
        if settings:
            raise
        hint = (
            "chat_with reads no settings: give it model=ScriptedModel(...) or settings=Settings()"
        )
        raise SettingsError(f"{hint}. Without, {error}") from None
    client = Client(host, dialect=dialect)
    client._transport = transport = _Unforgiving(host, caller or Caller())
    transport.model = model
    return InspectableChat(client, transport)


class _Unforgiving(InProcess):
    model: Model | None = None

    def exchange(self, envelope: Envelope, hops: int) -> Envelope:
        steps = partial(self.host.steps, envelope.conversation.id, self.caller)
        before = len(steps())
        with _answering(self.model):
            reply = super().exchange(envelope, hops)
        for step in steps()[before:]:  # a script goes on as if nothing had happened
            if isinstance(step, Observation) and step.status == "crashed":
                warnings.warn(f"A tool raised. {step.text}", stacklevel=1)
        return reply

    def failed(self, failure: TurnFailed) -> Envelope:
        raise failure.__cause__ or failure from None


@contextmanager
def _answering(model: Model | None) -> Iterator[None]:
    token = stand_in.set(model)
    try:
        yield
    finally:
        stand_in.reset(token)
