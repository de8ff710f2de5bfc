"""The rules that take an envelope to an assistant's handlers. No I/O but reading the history."""

import logging
from dataclasses import dataclass, field

from pydantic.alias_generators import to_snake

from ovon.assistant.base import Assistant
from ovon.assistant.draft import Draft
from ovon.assistant.hearing import Hearing
from ovon.assistant.history import encode_entry
from ovon.assistant.marks import CONFIRMATION
from ovon.assistant.steps import Confirmation
from ovon.assistant.turn import EndTurn, Foreseen, Turn
from ovon.envelope import (
    AcceptInvite,
    Bye,
    DeclineInvite,
    Event,
    GetManifests,
    Invite,
    PublishManifests,
    To,
    Uninvite,
    Utterance,
)
from ovon.envelope.events import EVENT_CLASSES
from ovon.wire.addresses import as_name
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
_DELEGATED = ("invite", "uninvite", "grantFloor", "revokeFloor")
_INVITED_KEPT = 32


@dataclass
class Standing:
    """The assistant's place in a conversation. It is stored beside `turn.state`."""

    presence: str = SPEAKING
    inviter: str | None = None
    invited: list[str] = field(default_factory=list)
    alone_with: list[str] | None = None  # the one sender and speaker so far; empty in a group
    notes: Json = field(default_factory=dict)  # the library's own, as `state` is the user's


class Dispatch:
    """Runs one turn. Afterwards `standing` and `entries` are what there is to store."""

    def __init__(self, assistant: Assistant, turn: Turn, standing: Standing, number: int) -> None:
        self.assistant = assistant
        self.turn = turn
        self.standing = standing
        self.number = number
        self.identity = turn._identity
        self.draft = turn._draft
        self.ovon = turn.envelope.dialect == "ovon"
        self.entries: list[str] = []
        self.answers: list[Utterance] = []
        self.section: Json = {}  # of the conversation, which only a floor curates
        turn._notes = standing.notes

    def run(self) -> list[Json]:
        """The reply's events, in canonical form."""
        envelope = self.turn.envelope
        if self.ovon:
            self.identity.adopt_pasted_address(self.standing.invited)
        ours = list(filter(self.identity.is_recipient, envelope.events))
        was_gone = self.standing.presence == GONE
        self.follow_presence(ours)

        if self.standing.presence != GONE:
            self.listen(ours)
            self.call_handlers(ours)
        elif not was_gone:
            self.call(next(event for event in ours if isinstance(event, Uninvite)))

        reply = self.addressed(self.draft)
        if not reply:
            self.explain_silence(ours, was_gone)
        for event in reply:
            self.record(event)
        return reply

    def abandon(self) -> None:
        """`run` failed. A question that the speaker has replied to must not stay open."""
        turn = self.turn
        pending = self.standing.notes.get(CONFIRMATION, {}).get(turn._asker)
        closing = [Confirmation("other", pending["id"])] if pending and turn.utterances else []
        turn._journal.record(*closing)

    def apology(self) -> list[Json]:
        """What to reply instead, if `run` fails."""
        draft = Draft()
        draft.said.append((self.assistant.apology, {}))
        return [{**event, "reason": "@error"} for event in self.addressed(draft)]

    def addressed(self, draft: Draft) -> list[Json]:
        """A whisper is answered in private, except in `ovon`, whose clients show no whispers."""
        turn, speaker = self.turn, self.identity.speaker_uri
        if self.ovon or not (turn.utterances and turn.utterances[-1].private):
            return draft.events(speaker, None, None)
        return draft.events(speaker, turn._to_speaker(), turn.utterances[-1].dialog_event.id)

    def follow_presence(self, ours: list[Event]) -> None:
        standing = self.standing
        for event in ours:
            key = (standing.presence, event.event_type)
            standing.presence = _TRANSITIONS.get(key, standing.presence)
            if isinstance(event, Invite):
                standing.inviter = self.turn.speaker
        self.turn.inviter = standing.inviter

    def listen(self, ours: list[Event]) -> None:
        hearing = Hearing(self.assistant, self.turn, self.identity)
        hearing.hear(ours, has_floor=self.standing.presence == SPEAKING)
        past, present, self.answers = hearing.past, hearing.present, hearing.answers
        self.note_company([*past, *present], ours)
        for utterance in past:
            mine = self.identity.is_mine(utterance.dialog_event.speaker_uri or "")
            self.entries.append(encode_entry(utterance.canonical(), mine, self.number))
        if past:
            self.turn.history = self.turn.history._followed_by(self.entries)
        self.entries += [encode_entry(each.canonical(), False, self.number) for each in present]

    def note_company(self, utterances: list[Utterance], ours: list[Event]) -> None:
        """Once a second party has sent, spoken, or been listed or addressed, it is a group."""
        standing, turn, envelope = self.standing, self.turn, self.turn.envelope
        sender = as_name(envelope.sender.speaker_uri or envelope.sender.service_url or "")
        # A floor may have taken the earlier turns, and kept no list.
        known = [sender] if self.number == 1 else standing.alone_with or []
        others = known[1:]
        here = [each.dialog_event.speaker_uri for each in utterances]
        for conversant in envelope.conversation.conversants or ():
            here.append(conversant.identification.speaker_uri)
        for uri in here if known else ():
            if (name := as_name(uri or "")) not in others[:2] and not self.identity.is_mine(name):
                others.append(name)
        alone = known[:1] == [sender] and len(others) < 2 and len(ours) == len(envelope.events)
        standing.alone_with = [sender, *others] if alone and not standing.invited else []
        turn._alone = standing.alone_with[-1:] == [as_name(turn.speaker)]

    def call_handlers(self, ours: list[Event]) -> None:
        turn = self.turn
        if len(ours) == 1 and turn.utterances == ours:  # as in nearly every turn
            self.answer()
            return
        invite = next((event for event in ours if isinstance(event, Invite)), None)
        requests = {e.recommend_scope: e for e in ours if isinstance(e, GetManifests)}
        # A whisper beside a request for manifests describes a task, and asks for no answer.
        answering = bool(turn.utterances) and not (requests and turn.utterances[-1].private)
        once = {id(event) for event in (invite, *requests.values())}

        for event in ours:
            if isinstance(event, (Invite, GetManifests)) and id(event) not in once:
                continue
            if isinstance(event, Invite):
                answering = self.join(event, answering)
            elif not isinstance(event, (Utterance, Bye)):
                self.call(event)
        if answering:
            self.answer()
        events = turn.envelope.events  # a delegated one comes alone, and is addressed to another
        if not ours and len(events) == 1 and events[0].event_type in _DELEGATED and turn._convenes:
            self.call(events[0], "on_delegated")
        for answer in self.answers:
            self.call(answer, "on_answer")
        for event in ours:
            if isinstance(event, Bye):
                self.call(event)

        published = "internal" in requests and self.draft.has(PublishManifests)
        if self.ovon and published and not self.draft.said:
            who = turn.manifest.identification  # the sandbox shows utterances only
            turn.say(f"I'm {who.conversational_name}. {who.synopsis}")

    def answer(self) -> None:
        question = self.turn.utterances[-1]
        self.call(question, "on_whisper" if question.private else "on_utterance")

    def join(self, invite: Invite, answering: bool) -> bool:
        """Accept or decline. Returns whether the question is still to be answered."""
        turn = self.turn
        offered = turn.manifest.identification.open_floor_roles or {}
        if not all(offered.get(role) for role in invite.expected_floor_roles):
            turn.decline("@roleRejected")
            return False
        before = len(self.draft.said)
        self.call(invite)
        if self.draft.has(DeclineInvite):
            return False
        if not self.draft.has(AcceptInvite):
            turn.send(AcceptInvite())
        if answering and not self.draft.carries(CONFIRMATION):
            del self.draft.said[before:]
        return answering

    def call(self, event: Event, handler: str | None = None) -> None:
        handler = handler or _HANDLERS.get(type(event))
        if handler is not None:
            self.turn.event = event
            try:
                words = getattr(self.assistant, handler)(self.turn)
            except EndTurn:
                return
            if not isinstance(words, (str, type(None))):
                where, kind = f"{type(self.assistant).__name__}.{handler}", type(words).__name__
                raise Foreseen(f"{where} must return a str or None, not {kind}")
            if words is not None:
                self.turn.say(words)

    def record(self, event: Json) -> None:
        """Note what an event of ours changes."""
        name, standing = event["eventType"], self.standing
        if name == "utterance":
            event["parameters"]["dialogEvent"].setdefault("speakerUri", self.identity.speaker_uri)
            steps = self.turn._journal.span
            asker = self.turn._asker if steps else ""
            self.entries.append(encode_entry(event, True, self.number, steps, asker))
        elif name == "invite" and "to" in event:
            invited = To.model_validate(event["to"]).addresses
            standing.invited = [*standing.invited, *invited][-_INVITED_KEPT:]
        elif name in ("bye", "declineInvite", "yieldFloor"):
            # One to one there is no floor to hand back the word, so the assistant keeps it.
            listed = self.turn.envelope.conversation.conversants or ()
            others = sum(
                not self.identity.is_mine(c.identification.speaker_uri or "") for c in listed
            )
            if others > 1 and standing.presence == SPEAKING:
                standing.presence = LISTENING

    def explain_silence(self, ours: list[Event], was_gone: bool) -> None:
        name, events = self.assistant.name, self.turn.envelope.events
        if len(ours) < len(events):
            others = [e.to for e in events if e.to and not self.identity.is_recipient(e)]
            message = "%s stays silent: `to` names %.200r, and this is %.200r"
            log.info(message, name, others[0].addresses, self.identity.service_url)
        elif was_gone and self.standing.presence == GONE:
            log.info("%s stays silent: it was uninvited from this conversation", name)
        elif unknown := [event.event_type for event in ours if type(event) is Event]:
            log.info("%s stays silent: it knows no event %.60r", name, unknown[0])
        elif not self.entries and any(isinstance(e, Utterance) and not e.text for e in ours):
            log.info("%s stays silent: the utterance has no features.text.tokens[].value", name)
