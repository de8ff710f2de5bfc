"""The floor's side towards its caller: which events go in, and what is told of the exchange."""

from typing import TYPE_CHECKING, Any, cast

from ovon.assistant.deadline import within
from ovon.assistant.dispatch import Dispatch
from ovon.envelope import (
    AcceptInvite,
    Bye,
    DeclineInvite,
    Event,
    Feature,
    GetManifests,
    Invite,
    To,
    Token,
    Utterance,
)
from ovon.envelope.dialog import said_now
from ovon.floor.replies import TRACE, in_name_of
from ovon.floor.rules import DIRECTIVES, TABLE, Act, Seat
from ovon.floor.sitting import Sitting
from ovon.wire.addresses import as_uri, comparable, is_http
from ovon.wire.documents import Json

if TYPE_CHECKING:
    from ovon.floor.floor import Floor

MAX_TOLD = 200  # events in a reply


class FloorDispatch(Dispatch):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.names: dict[str, str] = {}
        self.trace: list[Json] = []

    def run(self) -> list[Json]:
        """The history keeps each utterance as it was said, whatever the caller is sent."""
        events = super().run()
        spoken = [event for event in events if event["eventType"] == "utterance"]
        if self.ovon and spoken and self.names:
            others = [event for event in events if event["eventType"] != "utterance"]
            spoken = [self.as_one(spoken)]
            events = [*others, *spoken]
        if spoken and self.trace:
            told = Feature(
                mime_type="application/json", tokens=[Token(value=v) for v in self.trace]
            )
            spoken[-1]["parameters"]["dialogEvent"]["features"][TRACE] = told.canonical()
        return events

    def call_handlers(self, ours: list[Event]) -> None:
        turn, floor = self.turn, cast("Floor", self.assistant)
        sitting = Sitting(floor, turn)
        own = [event for event in ours if not sitting.roster.is_members(event)]
        invite = next((event for event in own if isinstance(event, Invite)), None)
        if any(isinstance(event, GetManifests) for event in own):
            super().call_handlers(own)
            if turn.utterances and turn.utterances[-1].private:
                return  # a whisper beside the request only describes the task
            if not (invite or turn.utterances):
                return
        if invite and not self.draft.has(AcceptInvite):
            self.join(invite, bool(turn.utterances))
        events = [event for event in turn.envelope.events if event.event_type in TABLE]
        if self.draft.has(DeclineInvite) or not events:
            return

        with within(floor.max_seconds):
            sitting.seat_members()
            hosted = self.is_hosted(sitting)
            acts = [act for event in events if (act := self.act(sitting, event, hosted))]
            people = [act.sender for act in acts]
            if invite and not acts and not self.draft.said:
                people.append(sitting.roster.person(turn.speaker))
                sitting.tell(f"Hello, this is {floor.name}. {sitting.introductions()}")
            sitting.run(acts)
        self.note_absences(sitting, acts)
        self.report(sitting, people, hosted)

    def note_absences(self, sitting: Sitting, acts: list[Act]) -> None:
        roster = sitting.roster
        # In `ovon` an unknown address is taken for our own, which a former guest's must not be.
        invited = (act.to for act in sitting.passed if act.kind == "invite" and act.to)
        addresses = [each for seat in invited for each in (seat.uri, seat.url, seat.name)]
        self.standing.invited = list(dict.fromkeys([*self.standing.invited, *addresses]))[-100:]
        former = set(map(comparable, self.standing.invited))
        for act in acts:
            was_here = former & set(map(comparable, act.named)) or roster.own_key(*act.named)
            if (
                act.kind == "utterance"
                and (was_here or (act.private and act.named))
                and not (act.to or sitting.notices)
            ):
                sitting.tell(f"Whom you spoke to is not here. {sitting.introductions()}")

    def is_hosted(self, sitting: Sitting) -> bool:
        """Whether this floor is a member of another, whose invites are not for it to follow."""
        listed = self.turn.envelope.conversation.conversants or ()
        uris = [conversant.identification.speaker_uri or "" for conversant in listed]
        strangers = (
            uri for uri in uris if not (sitting.room.find(uri) or self.identity.is_mine(uri))
        )
        return bool(self.turn.hops) or any(map(self.turn._is_assistant, strangers))

    def act(self, sitting: Sitting, event: Event, hosted: bool) -> Act | None:
        """The event as a person's, if it is for the members."""
        turn, room, for_member = self.turn, sitting.room, sitting.roster.is_members(event)
        speaker = turn.envelope.sender.speaker_uri or turn.envelope.sender.service_url or "unknown"
        for_floor = not for_member and self.identity.is_recipient(event)
        if isinstance(event, Utterance):
            said, named = event.dialog_event, event.to.addresses if event.to else []
            if event.private and named and not (room.find(*named) or any(map(is_http, named))):
                for_floor = False  # in `ovon` too, a mistyped name must not mean whoever fits
            heard = any(each.dialog_event.features is said.features for each in turn.utterances)
            context = event.private and bool(turn.utterances) and event.text in turn.whispers
            for_invitee = not (for_floor or hosted) and event.to is not None
            if not (for_member or for_invitee or (for_floor and (heard or context))):
                return None
            sender = sitting.roster.person(said.speaker_uri or speaker)
            event = in_name_of(sender, event)
        elif for_member or (not hosted and self.goes_in(event, for_floor)):
            sender = sitting.roster.person(speaker)
        else:
            return None
        if for_floor:
            private = isinstance(event, Utterance) and event.private
            event = event.model_copy(update={"to": To(private=True) if private else None})
        return Act(sender, event, to=room.find(*event.to.addresses) if event.to else None)

    def goes_in(self, event: Event, for_floor: bool) -> bool:
        if for_floor:
            return isinstance(event, Bye) or event.event_type in ("requestFloor", "yieldFloor")
        return isinstance(event, Invite)

    def report(self, sitting: Sitting, people: list[Seat], hosted: bool) -> None:
        turn, room = self.turn, sitting.room
        visible = [
            act for act in sitting.passed if not act.private or {act.sender, act.to} & {*people}
        ]
        if len(visible) > MAX_TOLD:  # the caller's own are the first to go
            visible = [act for act in visible if act.sender not in people or act.kind in DIRECTIVES]
        if len(visible) > MAX_TOLD:
            sitting.tell(f"Only the first {MAX_TOLD} events of this turn are shown.")
        for act in visible[:MAX_TOLD]:
            self.names[act.sender.uri] = act.sender.name
            self.trace.append(_traced(act))
            # Any other event says something of its sender, which would read as the floor.
            is_told = act.kind in ("utterance", "publishManifests") or (
                act.kind in DIRECTIVES and not hosted and not self.ovon
            )
            if is_told and (act.sender not in people or act.kind in DIRECTIVES):
                to = act.to and act.to.address.model_copy(update={"private": act.private or None})
                told = act.event.model_copy(update={"to": to})
                if isinstance(told, Invite):
                    told.parameters = None
                turn.send(told)
        if sitting.notices:
            self.names[room.host.uri] = room.host.name
            notice = Utterance.of(" ".join(sitting.notices), room.host.uri)
            self.trace.append(_traced(Act(room.host, notice)))
            turn.send(notice)
        if not hosted and not self.ovon:
            self.section = room.section()

    def as_one(self, spoken: list[Json]) -> Json:
        """`ovon` clients show one utterance, and no whisper."""
        parts = [Utterance.model_validate(event) for event in spoken]
        speakers = [as_uri(part.dialog_event.speaker_uri or "") for part in parts]
        features = {
            n: f for e in spoken for n, f in e["parameters"]["dialogEvent"]["features"].items()
        }
        if len(parts) == 1:
            return {key: value for key, value in spoken[0].items() if key != "to"}
        # On one line each, so that nobody can write a line in another's name.
        lines = [
            f"{self.names.get(uri, self.assistant.name)}: {' '.join(part.text.split())}"
            for uri, part in zip(speakers, parts, strict=True)
        ]
        kept = {
            name: each for name, each in features.items() if name not in ("text", "ssml", "html")
        }
        said = said_now("\n".join(lines), self.identity.speaker_uri, kept)
        return {"eventType": "utterance", "parameters": {"dialogEvent": said}}


def _traced(act: Act) -> Json:
    told = {
        "from": act.sender.uri,
        "name": act.sender.name,
        "eventType": act.kind,
        "to": act.to and act.to.uri,
        "toName": act.to and act.to.name,
        "reason": act.event.reason,
        "id": act.event.dialog_event.id if isinstance(act.event, Utterance) else None,
        "private": act.private,
    }
    return {key: value for key, value in told.items() if value}
