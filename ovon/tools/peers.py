"""Other assistants as tools: one to consult, or one to hand the user over to."""

import copy
import hmac
import logging
import re
import secrets
import time
import unicodedata
from typing import Any
from urllib.parse import urlsplit

from typing_extensions import Unpack

from ovon.assistant import Assistant, Host, Turn
from ovon.assistant.deadline import within
from ovon.assistant.identity import describe
from ovon.assistant.marks import CONFIRMATION, DELEGATION, delegated, read_mark
from ovon.client import Client, ClientError, Reply
from ovon.client.client import HOP_LIMIT
from ovon.client.transport import Http, InProcess
from ovon.envelope import Utterance
from ovon.manifest import Manifest
from ovon.settings import Settings
from ovon.store.memory import MemoryStore
from ovon.tools.base import Options, Tool, ToolError
from ovon.wire.documents import Json

log = logging.getLogger(__name__)

_MANIFEST_SECONDS = 5
_REST_SECONDS = 30  # for a peer that hung, so that it does not slow every turn
_HANDED_OVER = 10  # utterances
_LOOPED = "the hop limit is reached, so no other assistant can be asked: answer with what you have"


class Question(Exception):
    """A sub-agent wants a person's yes. `id` is what that yes must quote."""

    def __init__(self, text: str, id: str) -> None:
        super().__init__(text)
        self.id = id


class _Peer(Tool[..., str]):
    """Named and described by its manifest, which a remote one is asked for when first needed."""

    _prefix, _lead = "", "Ask {}."

    def __init__(self, function: Any, target: Assistant | Client, options: Options) -> None:
        if isinstance(target, Client) and isinstance(target._transport, InProcess):
            target = target._transport.host.assistant
        self._target = target
        self._known = False
        self._rest_until = 0.0
        self._title = target.name if isinstance(target, Assistant) else _host_of(target)
        super().__init__(function, {"timeout": None, **options})
        if isinstance(target, Assistant):
            self._describe(describe(target))

    @property
    def _identity(self) -> str:
        if isinstance(self._target, Client) and "name" not in self._options:
            return self._prefix + self._target.url
        return self.name

    def _spec_for(self, turn: Turn) -> Json | None:
        return super()._spec_for(turn) if self.allows(turn.caller) and self._meet() else None

    def _meet(self) -> bool:
        if self._known or {"name", "description"} <= self._options.keys():
            return True
        assert isinstance(self._target, Client)
        if (asked := time.monotonic()) < self._rest_until:
            return False
        try:
            with within(_MANIFEST_SECONDS):
                self._describe(self._target.manifest())
        except ClientError as error:
            if error.status == 200:  # it is there, and has no manifest
                self._describe(Manifest.parse({"identification": {}}))
            else:
                log.warning("%s is left out of this turn's tools: %s", self._title, error)
                if time.monotonic() - asked >= _MANIFEST_SECONDS:
                    self._rest_until = asked + _REST_SECONDS
        return self._known

    def _describe(self, manifest: Manifest) -> None:
        who = manifest.identification
        self._title = " ".join((who.conversational_name or self._title).split())[:60]
        told = [who.synopsis or "", *(d for c in manifest.capabilities for d in c.descriptions)]
        sentences = dict.fromkeys(f"{each.strip().rstrip('.')}." for each in told if each.strip())
        about = " ".join([self._lead.format(self._title), *sentences])[:1000]
        plain = unicodedata.normalize("NFKD", self._title).encode("ascii", "ignore").decode()
        slug = "_".join(re.findall("[a-z0-9]+", plain.lower()))[:40] or "assistant"
        self.name = self._options.get("name", self._prefix + slug)
        self.description = self._options.get("description", about)
        self._known = True


class SubAgent(_Peer):
    """It has a conversation of its own with each person, and only its answer comes back."""

    def __init__(self, target: Assistant | Client, options: Options) -> None:
        def assistant(request: str) -> str:
            """Ask another assistant.

            Args:
                request: What you want, in full. It cannot see your conversation with the user.
            """
            raise TypeError("a sub-agent needs a turn: use run_tool")

        super().__init__(assistant, target, options)
        self._host: Host | None = None
        self._starting = False

    def _start(self, settings: Settings) -> None:
        if isinstance(self._target, Assistant) and not self._starting:  # they may form a cycle
            self._starting = True
            try:
                self._host = Host(self._target, settings, store=MemoryStore(settings))
            finally:
                self._starting = False

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> str:
        if turn._met_hop_limit:  # or each level of a cycle would try again, exponentially
            raise ToolError(_LOOPED)
        try:
            reply = self._converse(turn, values["request"], relayed)
        except ClientError as error:
            if error.status == HOP_LIMIT:
                _note_hop_limit(turn)
                raise ToolError(_LOOPED) from None
            log.warning("%s failed: %s", self._title, error)
            raise ToolError(f"{self._title} cannot be reached") from None
        if (read_mark(DELEGATION, reply.events) or {}).get("hopLimit"):
            _note_hop_limit(turn)
        if reply.failed or not reply.text:
            raise ToolError(f"{self._title} {'failed' if reply.failed else 'gave no answer'}")
        if asking := read_mark(CONFIRMATION, reply.events):
            raise Question(f"{self._title} asks: {reply.text}", str(asking.get("id")))
        for event in reply.events:
            if isinstance(event, Utterance) and (image := event.dialog_event.features.get("image")):
                turn.say("", features={"image": image} if image.tokens else {})
        return reply.text

    def _converse(self, turn: Turn, request: str, relayed: str | None) -> Reply:
        # With a salt, not even the parent's caller can work out the id and join in.
        salt = turn._notes.setdefault("salt", secrets.token_hex(16))
        seed = f"{self._identity} {turn._asker}".encode(errors="replace")
        derived = hmac.new(salt.encode(), seed, "sha256").hexdigest()
        # A remote one knows all our users by one key, so it must not be told their claimed names.
        speaker = f"urn:ovon:for:{derived[32:]}" if self._is_remote else turn.speaker
        client = self._client_for(turn)
        chat = client.conversation(f"conv:{derived[:32]}", speaker=speaker)
        chat._carried = turn._notes.get(chat.id, {})
        if relayed is None:
            reply = chat.say(request)
        else:
            features = delegated(confirms=relayed)
            reply = chat.send(
                Utterance.of("yes", speaker, to=client._addressee(), features=features)
            )
        if chat._carried:
            turn._notes[chat.id] = chat._carried
        return reply

    @property
    def _is_remote(self) -> bool:
        return isinstance(self._target, Client)

    def _client_for(self, turn: Turn) -> Client:
        if isinstance(self._target, Client):
            self._target._addressee()  # so that what it learns of its peer is kept
            client, transport = copy.copy(self._target), self._target._transport
            assert isinstance(transport, Http)
            client._transport = transport.acting_for(turn.caller)
            return client
        host = copy.copy(self._host) or Host(self._target, turn.settings, store=turn._journal.store)
        host.settings, host.store = turn.settings, turn._journal.store
        client = Client(host, dialect="openFloor")
        client._transport = InProcess(host, turn.caller, owned=False, scope=f"via:{turn._scope}")
        return client


class _Handover(_Peer):
    _prefix, _lead = "hand_over_to_", "Hand the user over to {}, who then answers instead of you."

    def __init__(self, url: str, options: Options) -> None:
        def hand_over() -> str:
            """Hand the user over to another assistant."""
            raise TypeError("a handover needs a turn: use run_tool")

        super().__init__(hand_over, Client(url), {"return_direct": True, **options})
        self._url = url

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> str:
        turn.invite(self._url, history=_HANDED_OVER)
        # An `ovon` invite has no history, and a whispered question is in nobody's.
        if turn.envelope.dialect == "ovon" or any(each.private for each in turn.utterances):
            turn.whisper(turn.text)
        turn.yield_floor("@outOfDomain")
        return f"I'm handing you over to {self._title if self._known else 'another assistant'}."


def handover(url: str, **options: Unpack[Options]) -> Tool[..., str]:
    """A tool that invites the assistant at `url` to take the conversation over."""
    return _Handover(url, options)


def _host_of(client: Client) -> str:
    return urlsplit(client.url).hostname or ""


def _note_hop_limit(turn: Turn) -> None:
    if turn.hops and not turn._met_hop_limit:
        turn.say("", features=delegated(hopLimit=True))
    turn._met_hop_limit = True
