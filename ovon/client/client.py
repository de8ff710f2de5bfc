"""A handle on one assistant, which learns what dialect the assistant speaks."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import Self

from ovon.assistant import Assistant, Caller, Host
from ovon.assistant.turn import running
from ovon.client.chat import Chat
from ovon.client.transport import ClientError, Http, InProcess
from ovon.envelope import Envelope, Event, GetManifests, PublishManifests, To
from ovon.envelope.model import fitted
from ovon.manifest import Manifest
from ovon.wire.addresses import comparable, is_http
from ovon.wire.documents import Json, Source
from ovon.wire.versions import NEWEST, VERSIONS, dialect_of, target_version

# Some agents ignore a sender that has no service URL. Nobody can own a name under `.invalid`.
_NO_ADDRESS = "https://client.invalid"
_WRONG_DIALECT = (400, 415, 422, 500, 501)
HOP_LIMIT = 508  # Loop Detected


class Known(NamedTuple):
    """What has been learnt of an assistant by asking it."""

    version: str
    manifest: Manifest | None


class Client:
    """Talks to the assistant at a URL, or to an `Assistant` or a `Host` in this process.

    `timeout` is the seconds allowed for each envelope, retries included. `dialect` is a dialect
    or a version to speak, instead of finding out. `api_key` is for a URL, and `caller` for an
    assistant in this process.
    """

    def __init__(
        self,
        target: str | Assistant | Host,
        *,
        api_key: str | None = None,
        timeout: float = 120,
        dialect: str | None = None,
        caller: Caller | None = None,
    ) -> None:
        self._transport: Http | InProcess
        if isinstance(target, str):
            if not is_http(target):
                raise ValueError(f"a URL starts with http:// or https://, unlike {target!r}")
            if caller is not None:
                raise ValueError("over HTTP it is the `api_key` that names the caller")
            if not (isinstance(timeout, (int, float)) and timeout > 0):
                raise ValueError(f"`timeout` is a positive number of seconds, not {timeout!r}")
            self._transport = Http(target, api_key, timeout)
        else:
            host = target if isinstance(target, Host) else Host(target)
            self._transport = InProcess(host, caller or Caller(), owned=host is not target)
        self._wanted = None if dialect is None else target_version(dialect)
        self._peer: Known | None = None

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def version(self) -> str:
        """The version that envelopes are sent in. The first use may ask the assistant."""
        return self._wanted or self._meet().version

    @property
    def dialect(self) -> str:
        return dialect_of(self.version)

    def manifest(self) -> Manifest:
        """Ask the assistant for its manifest."""
        self._peer = self._ask()
        if self._peer.manifest is None:
            raise ClientError("the assistant answers, but publishes no manifest", 200)
        return self._peer.manifest

    def conversation(self, id: str | None = None, *, speaker: str = "user") -> Chat:
        """Start a conversation, or go on with the one that has this `id`."""
        return Chat(self, id or _new_id(), speaker)

    def send(self, envelope: Envelope | Source) -> Envelope:
        """Send any envelope, translated if the assistant needs it. Raises `ClientError`."""
        if not isinstance(envelope, Envelope):
            envelope = Envelope.parse(envelope)
        if envelope.version != self.version:
            envelope = envelope.translate(self.version)
        return self._exchange(envelope)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, envelope: Envelope) -> Envelope:
        return self._transport.exchange(envelope, next_hop())

    def _addressee(self) -> To:
        """Agents compare `to` with their manifest letter by letter, so it is quoted if known."""
        peer = self._peer if self._wanted else self._meet()
        if peer is None or peer.manifest is None:
            return To(service_url=self.url)
        who = peer.manifest.identification
        # The schemes that translation adds would make a bare speaker URI unrecognisable.
        speaker = who.speaker_uri if ":" in (who.speaker_uri or "") else None
        url = who.service_url if is_http(who.service_url) else self.url
        return To(speaker_uri=speaker, service_url=url)

    def _meet(self) -> Known:
        if self._peer is None:
            self._peer = self._ask()
        return self._peer

    def _ask(self) -> Known:
        """Request the manifest in each dialect. This changes nothing, so it is safe to repeat."""
        # The root of the reply decides: some agents use their own, whatever they are sent.
        silent: list[Known] = []
        refusals: list[ClientError] = []
        newest = [NEWEST, VERSIONS["ovon"][-1]]
        # The first two versions have no such request, yet their agents answer it.
        for version in [max(self._wanted, "0.9.2")] if self._wanted else newest:
            try:
                reply = self._request_manifest(version, To(service_url=self.url))
                if not reply.events:  # it may know itself by another URL than the one we use
                    reply = self._request_manifest(version, None)
            except ClientError as error:
                if error.status not in (200, *_WRONG_DIALECT):
                    raise
                refusals.append(error)
                continue
            peer = Known(_version_for(reply), self._own_manifest(reply))
            if peer.manifest is not None:
                return peer
            silent.append(peer)
        if silent:
            return silent[0]
        raise ClientError(
            f"{refusals[0]} (to a request for its manifest; naming a dialect skips that request)",
            refusals[0].status,
        )

    def _request_manifest(self, version: str, to: To | None) -> Envelope:
        request = GetManifests.of("internal").model_copy(update={"to": to})
        return self._exchange(self._compose({"id": _new_id()}, "user", [request], version))

    def _own_manifest(self, reply: Envelope) -> Manifest | None:
        published = [event for event in reply.events if isinstance(event, PublishManifests)]
        manifests = [manifest for event in published for manifest in event.servicing_manifests]
        here = comparable(self.url)
        own = (m for m in manifests if comparable(m.identification.service_url or "") == here)
        return next(own, manifests[0] if manifests else None)

    def _compose(
        self, conversation: Json, speaker: str, events: Sequence[Event], version: str
    ) -> Envelope:
        body = {
            "conversation": conversation,
            "sender": {"speakerUri": speaker, "serviceUrl": _NO_ADDRESS},
            "events": [event.canonical() for event in events],
        }
        return fitted(body, version)


def next_hop() -> int:
    """What is sent during a turn is one hop further out, so a cycle of assistants ends."""
    turn = running.get()
    if turn is None:
        return 0
    if turn.hops >= turn.settings.max_hops:
        message = f"the hop limit is reached: {turn.hops} assistants have passed this on"
        raise ClientError(message, HOP_LIMIT)
    turn.renew()
    return turn.hops + 1


def _version_for(reply: Envelope) -> str:
    # An `ovon` agent's label says little, and the newest version addresses invites plainly.
    return VERSIONS["ovon"][-1] if reply.dialect == "ovon" else reply.version


def _new_id() -> str:
    return f"conv:{secrets.token_hex(16)}"
