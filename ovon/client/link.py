"""Another assistant, as one that is taking a turn reaches it: a sub-agent, or a floor's member."""

import copy
import hmac
import logging
import secrets
import time

from typing_extensions import Self

from ovon.assistant import Assistant, Caller, Host, Turn
from ovon.assistant.deadline import within
from ovon.assistant.identity import describe, local_url, located
from ovon.client.chat import Chat
from ovon.client.client import Client, Known
from ovon.client.transport import ClientError, Http, InProcess
from ovon.manifest import Identification, Manifest
from ovon.settings import Settings
from ovon.store.memory import MemoryStore
from ovon.wire import documents
from ovon.wire.versions import NEWEST, dialect_of

log = logging.getLogger(__name__)

_MANIFEST_SECONDS = 5
_MAX_CARRIED = 256 * 1024  # characters
_REST_SECONDS = 30  # for a peer that hung, so that it does not slow every turn


class Link:
    """`known` is its manifest. A remote one is asked for that when it is first needed."""

    def __init__(self, target: Assistant | Client | str, endpoint: str | None = None) -> None:
        if isinstance(target, Client) and isinstance(target._transport, InProcess):
            target = target._transport.host.assistant
        self.assistant: Assistant | None = None
        self.known: Manifest | None = None
        self._host: Host | None = None
        self._rest_until = 0.0
        if isinstance(target, (str, Client)):
            self._client = Client(target) if isinstance(target, str) else target
            self.address = self._client.url
        elif isinstance(target, Assistant):
            self.assistant, self._endpoint = target, endpoint or target.endpoint_id or target.name
            self.address = local_url(self._endpoint)
            self.known = located(describe(target), self.address)
        else:
            hint = f": write {target.__name__}()" if isinstance(target, type) else ""
            raise TypeError(f"expected an assistant, a URL or a Client, not {target!r}{hint}")

    @classmethod
    def to_stranger(cls, url: str, settings: Settings) -> Self:
        """For an address that came from outside."""
        client = Client(url)
        assert isinstance(client._transport, Http)
        client._transport.guard = settings
        return cls(client)

    @property
    def version(self) -> str:
        return NEWEST if self.assistant else self._client.version

    @property
    def dialect(self) -> str:
        return dialect_of(self.version)

    def start(self, settings: Settings) -> None:
        if self.assistant:
            store = MemoryStore(settings)  # each turn brings its own
            self._host = Host(self.assistant, settings, endpoint=self._endpoint, store=store)

    def meet(self) -> Manifest:
        """Raises `ClientError`. One that answers but has no manifest gets an empty one."""
        if self.known is None:
            client = self._client
            with within(_MANIFEST_SECONDS):
                try:
                    manifest = client._meet().manifest
                except ClientError as error:
                    if not (client._wanted and error.status in (200, 400, 422, 500, 501)):
                        raise
                    manifest = None
            self.known = manifest or Manifest(identification=Identification(service_url=client.url))
        return self.known

    def try_to_meet(self) -> bool:
        if self.known is None and (asked := time.monotonic()) >= self._rest_until:
            try:
                self.meet()
            except ClientError as error:
                log.warning("An assistant is left out of this turn: %s", error)
                if error.timed_out:
                    self._rest_until = asked + _REST_SECONDS
        return self.known is not None

    def knowing(self, version: str, manifest: Manifest) -> Self:
        """A copy that goes by what was learnt in an earlier turn."""
        twin = copy.copy(self)
        twin._client, twin.known = copy.copy(self._client), manifest
        twin._client._peer = Known(version, manifest)
        return twin

    def chat(self, turn: Turn, caller: Caller, purpose: str) -> Chat:
        """The one conversation that `turn`'s has with it for a purpose, with `caller`'s rights."""
        derived = derived_id(turn, purpose)
        if self.assistant:
            client, speaker = self._local_client(turn, caller), turn.speaker
        else:
            # It knows all our users by one key, so it must not be told the names that they claim.
            client, speaker = copy.copy(self._client), f"urn:ovon:for:{derived[32:]}"
            assert isinstance(client._transport, Http)
            client._transport = client._transport.acting_for(caller)
        chat = client.conversation(f"conv:{derived[:32]}", speaker=speaker)
        chat._carried = dict(turn._notes.get(chat.id, {}))
        return chat

    def keep(self, turn: Turn, chat: Chat) -> None:
        """Save the state that an agent has left in the envelope."""
        if len(documents.dump(chat._carried)) > _MAX_CARRIED:
            log.warning("An agent's persistentState is not kept: the limit is %d", _MAX_CARRIED)
        elif chat._carried:
            turn._notes[chat.id] = chat._carried

    @staticmethod
    def forget(turn: Turn, purpose: str) -> None:
        turn._notes.pop(f"conv:{derived_id(turn, purpose)[:32]}", None)

    def _local_client(self, turn: Turn, caller: Caller) -> Client:
        if self._host is None:
            self.start(turn.settings)
        host = copy.copy(self._host)
        assert host
        host.settings, host.store = turn.settings, turn._journal.store
        host._attached = turn._attached
        client = Client(host, dialect="openFloor")
        client._transport = InProcess(host, caller, owned=False, scope=f"via:{turn._scope}")
        return client


def derived_id(turn: Turn, purpose: str) -> str:
    """With a salt, not even the turn's own caller can work out a conversation's id and join in."""
    salt = turn._notes.setdefault("salt", secrets.token_hex(16))
    return hmac.new(salt.encode(), purpose.encode(errors="replace"), "sha256").hexdigest()
