"""For users' own tests: a conversation that needs no server and leaves no file."""

from ovon.assistant import Assistant, Caller, Host, TurnFailed
from ovon.client import Chat, Client
from ovon.client.transport import InProcess
from ovon.envelope import Envelope
from ovon.settings import Settings

__all__ = ["chat_with"]


def chat_with(
    assistant: Assistant, *, dialect: str = "openFloor", caller: Caller | None = None
) -> Chat:
    """A fresh conversation in memory. A handler's exception is raised, not apologised for."""
    # Defaults only: a developer's own `.env` should not decide whether a test passes.
    host = Host(assistant, Settings.model_construct(database_url="memory://"))
    client = Client(host, dialect=dialect)
    client._transport = _Unforgiving(host, caller or Caller())
    return client.conversation()


class _Unforgiving(InProcess):
    def failed(self, failure: TurnFailed) -> Envelope:
        raise failure.__cause__ or failure from None
