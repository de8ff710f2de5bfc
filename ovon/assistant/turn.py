"""One envelope's worth of work: what the assistant heard, and the verbs it answers with."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from itertools import islice
from typing import Any

from ovon.assistant.caller import Caller, asker
from ovon.assistant.draft import Draft
from ovon.assistant.history import History
from ovon.assistant.identity import Identity
from ovon.assistant.journal import Journal
from ovon.assistant.marks import DELEGATION, read_mark
from ovon.assistant.steps import Step
from ovon.envelope import (
    Bye,
    Conversant,
    DeclineInvite,
    DialogEvent,
    Envelope,
    Event,
    Feature,
    Invite,
    InviteParameters,
    To,
    Utterance,
    YieldFloor,
)
from ovon.manifest import Manifest
from ovon.settings import Settings
from ovon.wire.addresses import comparable, is_http
from ovon.wire.documents import Json

# The turn whose handler is running. What a `Client` sends meanwhile is that assistant's doing.
running: "ContextVar[Turn | None]" = ContextVar("running", default=None)


class Foreseen(Exception):
    """It fails the turn, but is no bug: the log needs its message, and no traceback."""


class EndTurn(BaseException):
    """Leaves a handler early, as a success. `except Exception` does not get in its way."""


class Turn:
    """What a handler is given. Nothing that it does is kept or sent unless the turn succeeds."""

    envelope: Envelope
    """The whole envelope, events for others included."""
    event: Event
    """The event that the running handler was called for."""
    text: str
    """The question: what was said to the assistant or, failing that, whispered to it."""
    utterances: list[Utterance]
    """The events that `text` comes from, with their audio, HTML and other features."""
    whispers: list[str]
    """What was whispered beside `text`, as context for it."""
    speaker: str
    """Who claims to be speaking. Anybody can claim anything: rights belong to `caller`."""
    caller: Caller
    """Whom the transport authenticated."""
    state: dict[str, Any]
    """The assistant's notes on this conversation. They are saved as JSON."""
    history: History
    """What was said before this turn."""
    inviter: str | None
    """Who last invited the assistant to this conversation."""
    settings: Settings
    """The settings of the host that runs the turn."""
    hops: int
    """How many assistants stand between this one and whoever began the exchange."""

    def __init__(
        self,
        envelope: Envelope,
        caller: Caller,
        identity: Identity,
        state: dict[str, Any],
        history: History,
        journal: Journal,
        settings: Settings,
        scope: str,
        hops: int,
    ) -> None:
        self.envelope = envelope
        self.caller = caller
        self.state = state
        self.history = history
        self.settings = settings
        self.hops = hops
        self.text = ""
        self.utterances = []
        self.whispers = []
        self.speaker = envelope.sender.speaker_uri or envelope.sender.service_url or "unknown"
        self.inviter = None
        self._identity = identity
        self._journal = journal
        self._scope = scope
        self._notes: Json = {}
        self._scratch: dict[object, Any] = {}  # the library's own, for this turn only
        self._arrived = 0.0  # before any wait for the conversation
        self._endpoint = ""
        self._attached: Sequence[Any] = ()  # the host's context providers
        self._is_own = False  # whether the conversation is the caller's, and no other can join it
        self._alone = False  # whether only one other has ever been in it
        self._draft = Draft()

    @property
    def manifest(self) -> Manifest:
        """The assistant's own manifest, with the address that this caller reaches it at."""
        return self._identity.manifest

    @property
    def steps(self) -> list[Step]:
        """The model calls, thoughts, actions and observations of this turn so far."""
        return list(self._journal.steps)

    def conversant(self, address: str) -> Conversant | None:
        """The conversant that the envelope lists under a speaker URI or a service URL."""
        if not self.envelope.conversation.conversants:
            return None
        return self._identity.conversants.get(comparable(address))

    def say(
        self,
        text: str,
        *,
        ssml: str | None = None,
        html: str | None = None,
        features: Mapping[str, Feature] | None = None,
    ) -> None:
        """Answer. All that a turn says is sent as one utterance, as clients show only one."""
        if not isinstance(text, str):
            raise TypeError(f"an assistant says a str, not {type(text).__name__}")
        layers = {name: Feature.model_validate(each) for name, each in (features or {}).items()}
        if not all(layer.tokens for layer in layers.values()):
            raise ValueError("a feature needs tokens: make it with Feature.of(value, mime_type)")
        if ssml is not None:
            layers["ssml"] = Feature.of(ssml, "application/ssml+xml")
        if html is not None:
            layers["html"] = Feature.of(html, "text/html")
        if text or layers:
            self._draft.said.append((text, layers))

    def whisper(self, text: str, to: str | None = None) -> None:
        """Say something privately: by default to whom this turn invited, else to the speaker."""
        invited = [event.to for event in self._draft.sent if isinstance(event, Invite) and event.to]
        if to is None and invited:
            addressee = invited[-1].model_copy(update={"private": True})
        else:
            addressee = To.of(to, private=True) if to else self._to_speaker()
        self.send(Utterance.of(text, self._identity.speaker_uri, to=addressee))

    def invite(self, url: str, *, history: int = 0, roles: Sequence[str] = ()) -> None:
        """Ask the floor to bring in the assistant at `url`, showing it some public `history`."""
        if not is_http(url):
            raise ValueError(f"an invite needs an http(s) service URL, not {url!r}")
        parameters = InviteParameters(
            dialog_history=self._last_public(history) or None,
            expected_floor_roles=list(roles) or None,
        )
        self.send(Invite(to=To(service_url=url), parameters=parameters))

    def decline(self, reason: str = "@refused") -> None:
        """Turn the invite down. A question that came with it is then not answered."""
        self.send(DeclineInvite(reason=reason))

    def yield_floor(self, reason: str = "@complete") -> None:
        """Give up the floor: "@complete", or "@outOfDomain" if somebody else should answer."""
        self.send(YieldFloor(reason=reason))

    def bye(self) -> None:
        """Leave the conversation."""
        self.send(Bye())

    def send(self, event: Event) -> None:
        """Add any event to the reply. It is left out if the caller's version lacks it."""
        self._draft.sent.append(event)

    def renew(self) -> None:
        """Extend the claim on the conversation. Without threads, a long handler has to."""
        self._journal.renew()

    @property
    def _asker(self) -> str:
        return asker(self.caller, self.speaker)

    @property
    def _is_personal(self) -> bool:
        """Whether a known caller's speaker is talking to the assistant directly, and alone."""
        known = self.caller.kind not in ("anonymous", "via") and self._is_own
        relayed = self.hops or read_mark(DELEGATION, self.utterances) is not None
        return known and self._alone and not (relayed or self._journal.store.fleeting)

    @property
    def _convenes(self) -> bool:
        roles = self.envelope.conversation.assigned_floor_roles or {}
        offered = self._identity._described.identification.open_floor_roles or {}
        return bool(offered.get("convener")) and any(
            map(self._identity.is_mine, roles.get("convener", ()))
        )

    def _is_assistant(self, speaker: str, *trusted_roles: str) -> bool:
        """Whether a speaker is listed with a service URL, and has no role that a person takes."""
        sender = self.envelope.sender
        conversant = self.conversant(speaker)
        if conversant is None and speaker == sender.speaker_uri and sender.service_url:
            conversant = self.conversant(sender.service_url)
        if conversant is None:
            return False
        who = conversant.identification
        if not is_http(who.service_url) or (who.role or "").casefold() == "user":
            return False
        roles = self.envelope.conversation.assigned_floor_roles or {}
        holders = [each for role in ("owner", *trusted_roles) for each in roles.get(role, ())[:1]]
        names = {comparable(speaker), comparable(who.speaker_uri or speaker)}
        return not any(comparable(each) in names for each in (*holders, self.inviter) if each)

    def _to_speaker(self) -> To:
        sender = self.envelope.sender
        url = sender.service_url if self.speaker == sender.speaker_uri else None
        return To(speaker_uri=self.speaker, service_url=url, private=True)

    def _last_public(self, count: int) -> list[DialogEvent]:
        now = [u.dialog_event for u in reversed(self.utterances) if not u.private][:count]
        before = (e.utterance.dialog_event for e in reversed(self.history) if not e.private)
        return [*now, *islice(before, count - len(now))][::-1]
