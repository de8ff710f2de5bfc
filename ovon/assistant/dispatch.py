"""The rules that take an envelope to an assistant's handlers. No I/O but reading the history."""

import logging
from dataclasses import dataclass, field

from pydantic.alias_generators import to_snake

from ovon.assistant.base import Assistant
from ovon.assistant.history import encode_entry
from ovon.assistant.turn import Turn
from ovon.envelope import (
    AcceptInvite,
    Bye,
    Context,
    DeclineInvite,
    DialogEvent,
    Event,
    GetManifests,
    Invite,
    PublishManifests,
    Uninvite,
    Utterance,
    UtteranceParameters,
    YieldFloor,
)
from ovon.envelope.events import EVENT_CLASSES
from ovon.wire.documents import Json

log = logging.getLogger(__name__)

SPEAKING, LISTENING, GONE = "speaking", "listening", "gone"

# (presence, event for us) -> presence. Any other pair changes nothing.
_TRANSITIONS = {
    (SPEAKING, "revokeFloor"): LISTENING,
    (SPEAKING, "uninvite"): GONE,
    (LISTENING, "grantFloor"): SPEAKING,
    (LISTENING, "invite"): SPEAKING,
    (LISTENING, "uninvite"): GONE,
    (GONE, "invite"): SPEAKING,
}
_HANDLERS = {cls: f"on_{to_snake(name)}" for name, cls in EVENT_CLASSES.items()}
_INVITED_KEPT = 32


@dataclass
class Standing:
    """The assistant's place in a conversation. It is stored beside `turn.state`."""

    presence: str = SPEAKING
    inviter: str | None = None
    invited: list[str] = field(default_factory=list)


class Dispatch:
    """Runs one turn. Afterwards `standing` and `entries` are what there is to store."""

    def __init__(self, assistant: Assistant, turn: Turn, standing: Standing, number: int) -> None:
        self.assistant = assistant
        self.turn = turn
        self.standing = standing
        self.number = number
        self.identity = turn._identity
        self.ovon = turn.envelope.dialect == "ovon"
        self.entries: list[str] = []

    def run(self) -> list[Json]:
        """The reply's events, in canonical form."""
        turn, envelope = self.turn, self.turn.envelope
        if self.ovon:
            self.identity.adopt_pasted_address(self.standing.invited)
        ours = [event for event in envelope.events if self.is_for_us(event)]
        was_gone = self.standing.presence == GONE
        self.follow_presence(ours)

        if self.standing.presence != GONE:
            pending = self.take_over_history(ours)
            self.hear(ours, pending)
            self.call_handlers(ours)
        elif not was_gone:
            self.call(next(event for event in ours if isinstance(event, Uninvite)))

        whispered = bool(turn.utterances) and turn.utterances[0].private
        reply = turn._reply(private=whispered and not self.ovon)
        if not reply:
            self.explain_silence(ours, was_gone)
        return [self.record(event) for event in reply]

    def is_for_us(self, event: Event) -> bool:
        return not (event.to and event.to.addresses) or self.identity.is_addressee(event)

    def follow_presence(self, ours: list[Event]) -> None:
        standing = self.standing
        for event in ours:
            key = (standing.presence, event.event_type)
            standing.presence = _TRANSITIONS.get(key, standing.presence)
            if isinstance(event, Invite):
                standing.inviter = self.turn.speaker
        self.turn.inviter = standing.inviter

    def take_over_history(self, ours: list[Event]) -> Utterance | None:
        """Add what an invite tells of the past. Returns its last words, if they await an answer."""
        told = [
            e
            for event in ours
            if isinstance(event, (Invite, Context))
            for e in event.dialog_history
        ]
        if not told:
            return None
        history = self.turn.history
        recent = history[-2 * len(told) - 50 :]
        known = {_fingerprint(entry.utterance.dialog_event) for entry in recent}
        news = [
            Utterance(parameters=UtteranceParameters(dialog_event=event))
            for event in told
            if _fingerprint(event) not in known
        ]
        pending = None
        if news and news[-1].dialog_event is told[-1] and self.awaits_answer(news[-1], ours):
            pending = news.pop()
        for utterance in news:
            mine = self.identity.is_mine(utterance.dialog_event.speaker_uri or "")
            self.entries.append(encode_entry(utterance.canonical(), mine, self.number))
        history._handed_over += self.entries
        return pending

    def awaits_answer(self, last: Utterance, ours: list[Event]) -> bool:
        """Whether this is a handover: somebody asked, and the inviter only announces us."""
        invite = next((i for i, event in enumerate(ours) if isinstance(event, Invite)), None)
        speaker, inviter = last.dialog_event.speaker_uri, self.turn.speaker
        if invite is None or not speaker or speaker == inviter or self.identity.is_mine(speaker):
            return False
        return self.assistant.should_answer(self.turn, last) and all(
            place < invite and not event.to and event.dialog_event.speaker_uri in (None, inviter)
            for place, event in enumerate(ours)
            if isinstance(event, Utterance) and not event.private
        )

    def hear(self, ours: list[Event], pending: Utterance | None) -> None:
        """Put utterances in the history, and work out which of them are the question."""
        turn = self.turn
        aloud: list[Utterance] = []
        whispered: list[Utterance] = []
        for_us = set(map(id, ours))
        if pending:
            self.entries.append(encode_entry(pending.canonical(), False, self.number))
        for event in turn.envelope.events:
            if not isinstance(event, Utterance) or not _has_content(event):
                continue
            if event.private and id(event) not in for_us:
                continue
            if not event.dialog_event.speaker_uri:
                said = event.dialog_event.model_copy(update={"speaker_uri": turn.speaker})
                utterance = event.model_copy(
                    update={"parameters": UtteranceParameters(dialog_event=said)}
                )
            elif self.is_our_echo(event):
                continue
            else:
                utterance = event
            self.entries.append(encode_entry(utterance.canonical(), False, self.number))
            if event.private:
                whispered.append(utterance)
            elif id(event) in for_us and self.is_question(utterance):
                aloud.append(utterance)

        if pending:
            aloud = [pending]
        turn.utterances = aloud or whispered
        turn.whispers = [whisper.text for whisper in whispered] if aloud else []
        turn.text = "\n".join(filter(None, (utterance.text for utterance in turn.utterances)))
        if turn.utterances:
            turn.speaker = turn.utterances[-1].dialog_event.speaker_uri or turn.speaker

    def is_our_echo(self, utterance: Utterance) -> bool:
        """Some floors send an assistant's words to everybody, itself included."""
        return not utterance.to and utterance.dialog_event.speaker_uri == self.identity.speaker_uri

    def is_question(self, utterance: Utterance) -> bool:
        if utterance.to and utterance.to.addresses:
            return True
        has_floor = self.standing.presence == SPEAKING
        return has_floor and self.assistant.should_answer(self.turn, utterance)

    def call_handlers(self, ours: list[Event]) -> None:
        turn = self.turn
        invite = next((event for event in ours if isinstance(event, Invite)), None)
        requests = {e.recommend_scope: e for e in ours if isinstance(e, GetManifests)}
        # A whisper beside a request for manifests describes a task, and asks for no answer.
        answering = bool(turn.utterances) and not (requests and turn.utterances[0].private)
        once = {id(event) for event in (invite, *requests.values())}

        for event in ours:
            if isinstance(event, (Invite, GetManifests)) and id(event) not in once:
                continue
            if isinstance(event, Invite):
                answering = self.join(event, answering)
            elif not isinstance(event, (Utterance, Bye)):
                self.call(event)
        if answering:
            question = turn.utterances[-1]
            self.call(question, "on_whisper" if question.private else "on_utterance")
        for event in ours:
            if isinstance(event, Bye):
                self.call(event)

        published = any(isinstance(event, PublishManifests) for event in turn._sent)
        if self.ovon and published and "internal" in requests and not turn._said:
            who = turn.manifest.identification  # the sandbox shows utterances only
            turn.say(f"I'm {who.conversational_name}. {who.synopsis}")

    def join(self, invite: Invite, answering: bool) -> bool:
        """Accept or decline. Returns whether the question is still to be answered."""
        turn = self.turn
        offered = turn.manifest.identification.open_floor_roles or {}
        if not all(offered.get(role) for role in invite.expected_floor_roles):
            turn.decline("@roleRejected")
            return False
        before = len(turn._said)
        self.call(invite)
        if any(isinstance(event, DeclineInvite) for event in turn._sent):
            return False
        if not any(isinstance(event, AcceptInvite) for event in turn._sent):
            turn.send(AcceptInvite())
        if answering:
            del turn._said[before:]
        return answering

    def call(self, event: Event, handler: str | None = None) -> None:
        handler = handler or _HANDLERS.get(type(event))
        if handler is not None:
            self.turn.event = event
            words = getattr(self.assistant, handler)(self.turn)
            if words is not None:
                self.turn.say(words)

    def record(self, event: Event) -> Json:
        """Note what an event of ours changes."""
        canonical, standing = event.canonical(), self.standing
        if isinstance(event, Utterance):
            canonical["parameters"]["dialogEvent"].setdefault(
                "speakerUri", self.identity.speaker_uri
            )
            self.entries.append(encode_entry(canonical, True, self.number))
        elif isinstance(event, Invite) and event.to:
            standing.invited = [*standing.invited, *event.to.addresses][-_INVITED_KEPT:]
        elif isinstance(event, (Bye, DeclineInvite, YieldFloor)):
            # One to one there is no floor to hand back the word, so the assistant keeps it.
            crowded = len(self.turn.envelope.conversation.conversants or ()) > 2
            if crowded and standing.presence == SPEAKING:
                standing.presence = LISTENING
        return canonical

    def explain_silence(self, ours: list[Event], was_gone: bool) -> None:
        name, events = self.assistant.name, self.turn.envelope.events
        if len(ours) < len(events):
            other = next(event.to for event in events if event.to and not self.is_for_us(event))
            log.info(
                "%s stays silent: `to` names %.200r, and this is %.200r",
                *(name, other.addresses, self.identity.service_url),
            )
        elif was_gone and self.standing.presence == GONE:
            log.info("%s stays silent: it was uninvited from this conversation", name)


def _has_content(utterance: Utterance) -> bool:
    """The sandbox sends an empty utterance beside a whisper. Audio alone is content, though."""
    features = utterance.dialog_event.features
    return bool(utterance.text.strip()) or any(
        feature.tokens for name, feature in features.items() if name != "text"
    )


def _fingerprint(event: DialogEvent) -> tuple[str | None, ...]:
    return event.id, event.span.start_time if event.span else None, event.text
