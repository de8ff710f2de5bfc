"""One conversation with an assistant, from the user's side."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ovon.assistant.marks import delegated
from ovon.assistant.turn import running
from ovon.envelope import Bye, Envelope, Event, Feature, Invite, To, Utterance
from ovon.wire.addresses import comparable
from ovon.wire.documents import Json

if TYPE_CHECKING:
    from ovon.client.client import Client


@dataclass(frozen=True)
class Reply:
    """An assistant's reply, with the `request` that it answers."""

    envelope: Envelope
    request: Envelope

    @property
    def events(self) -> list[Event]:
        return self.envelope.events

    @property
    def text(self) -> str:
        """What the assistant said aloud or, failing that, whispered to us. "" is silence."""
        aloud = [u.text for u in self._utterances() if not u.private and u.text]
        return "\n".join(aloud or self.whispers)

    @property
    def whispers(self) -> list[str]:
        """What the assistant whispered to us."""
        sender = self.request.sender
        us = {comparable(a) for a in (sender.speaker_uri, sender.service_url) if a}
        us |= {
            comparable(event.dialog_event.speaker_uri or "")
            for event in self.request.events
            if isinstance(event, Utterance)
        }
        return [
            u.text
            for u in self._utterances()
            if u.private and u.to
            if not u.to.addresses or us & set(map(comparable, u.to.addresses))
        ]

    @property
    def failed(self) -> bool:
        """Whether the assistant reports an error, so that `text` is only an apology."""
        return any("@error" in event.reason_tokens for event in self.events)

    def __str__(self) -> str:
        return self.text

    def _utterances(self) -> list[Utterance]:
        return [event for event in self.events if isinstance(event, Utterance)]


class Chat:
    """Made by `Client.conversation`. Each method sends one envelope, or raises `ClientError`."""

    def __init__(self, client: "Client", id: str, speaker: str) -> None:
        self.client = client
        self.id = id
        self.speaker = speaker
        self._carried: Json = {}

    def say(
        self,
        text: str,
        *,
        whisper: str | None = None,
        to: str | None = None,
        features: Mapping[str, Feature] | None = None,
    ) -> Reply:
        """Say something, perhaps with a `whisper` as its context. `to` is a member of a floor."""
        return self.send(self._utterance(text, to, features), *self._whispers(whisper, to))

    def whisper(self, text: str, *, to: str | None = None) -> Reply:
        """Ask something privately."""
        return self.send(*self._whispers(text, to))

    def invite(self, *, whisper: str | None = None) -> Reply:
        """Invite the assistant. With a `whisper`, it answers that instead of greeting."""
        return self.send(Invite(to=self.client._addressee()), *self._whispers(whisper))

    def bye(self) -> Reply:
        return self.send(Bye())

    def send(self, *events: Event) -> Reply:
        """Send any events, just as they are addressed."""
        client = self.client
        conversation = {"id": self.id, **self._carried}
        request = client._compose(conversation, self.speaker, events, client.version)
        return Reply(self._exchange(request), request)

    def _exchange(self, request: Envelope) -> Envelope:
        reply = self.client.send(request)
        # An agent may keep its state in the envelope, and count on getting it back.
        returned = reply.conversation
        if returned.persistent_state is not None:
            self._carried["persistentState"] = returned.persistent_state
        if carriers := [c for c in returned.conversants or () if c.persistent_state is not None]:
            self._carried["conversants"] = [conversant.canonical() for conversant in carriers]
        return reply

    def _utterance(
        self, text: str, to: str | None, features: Mapping[str, Feature] | None = None
    ) -> Utterance:
        # Words put together during a turn are an assistant's, and must not pass for a person's.
        features = {**(delegated() if running.get() else {}), **(features or {})}
        addressee = To.of(to) if to else self.client._addressee()
        return Utterance.of(text, self.speaker, to=addressee, features=features)

    def _whispers(self, text: str | None, to: str | None = None) -> list[Utterance]:
        whispers = [] if text is None else [self._utterance(text, to)]
        for whisper in whispers:
            assert whisper.to
            whisper.to.private = True
        return whispers
