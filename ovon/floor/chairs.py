"""The three ways to run a floor: with no convener, with its own, and with somebody else's."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ovon.assistant.caller import ANONYMOUS
from ovon.assistant.deadline import within
from ovon.client import ClientError
from ovon.client.link import Link
from ovon.client.transport import NotSent
from ovon.envelope import (
    GetManifests,
    GrantFloor,
    Invite,
    PublishManifests,
    RevokeFloor,
    To,
    Utterance,
)
from ovon.floor.batches import Batch
from ovon.floor.convener import Convener
from ovon.floor.post import Outcome
from ovon.floor.rules import Act, Seat
from ovon.manifest import Manifest
from ovon.wire.addresses import is_http

if TYPE_CHECKING:
    from ovon.floor.sitting import Sitting

log = logging.getLogger(__name__)

_PASSING = {"@outOfDomain", "@timedOut", "@error"}  # reasons that hold for one question only
_RECOMMENDED = 3


class Chair:
    """With no convener: everyone hears, and whoever has the floor may answer."""

    def __init__(self, sitting: "Sitting", convener: Convener) -> None:
        self.sitting, self.convener = sitting, convener
        self.roster, self.room, self.notes = sitting.roster, sitting.room, sitting.roster.notes

    def open(self, acts: list[Act]) -> list[Act]:
        """What goes to the members, for what the people have sent."""
        paused = self.notes.get("paused", []) if self.questions(acts) else []
        asked = [act.to for act in acts if act.kind == "utterance" and not act.private]
        back = [s for s in self.room.members if s.key in paused and not self.roster.is_resting(s)]
        grants = [
            self.grant(s) for s in self.room.members if not s.granted and s in (*back, *asked)
        ]
        for seat in self.room.people:
            seat.granted = True
        self.place_whispers(acts, [seat.key for seat in self.room.members if seat.granted])
        return [*grants, *acts]

    def decide(self, act: Act) -> list[Act]:
        """What is to pass in place of a delegated event."""
        raise NotImplementedError

    def review(self, outcome: Outcome, acts: list[Act]) -> list[Act]:
        """What becomes of a member's reply."""
        return acts

    def notice(self, act: Act) -> None:
        """An event has passed."""
        seat = act.sender if act.kind == "yieldFloor" else act.to
        if seat and act.kind in ("yieldFloor", "revokeFloor", "grantFloor"):
            others = [key for key in self.notes.get("paused", []) if key != seat.key]
            passing = act.kind != "grantFloor" and _PASSING & set(act.event.reason_tokens)
            self.notes["paused"] = [*others, *[seat.key] * bool(passing)][-100:]

    def questions(self, acts: list[Act]) -> list[Act]:
        """What is said to the floor at large."""
        return [act for act in acts if act.kind == "utterance" and not act.named]

    def place_whispers(self, acts: list[Act], keys: list[str]) -> None:
        """A whisper to the floor goes to one member only."""
        questions = self.questions(acts)
        whispers = [act for act in questions if act.private]
        seats = {s.key: s for s in self.room.members if self.may_hear_whispers(s)}
        if whispers and (keys := [key for key in keys if key in seats] or list(seats)):
            chosen = seats[[*self.suited(questions, keys), keys[0]][0]]
            acts[:] = [act.addressed(chosen) if act in whispers else act for act in acts]

    def may_hear_whispers(self, seat: Seat) -> bool:
        """Those meant for the floor. A guest could claim every subject, so it must be speaking."""
        trusted = seat.key in self.roster.own or seat.key == self.notes.get("speaking")
        return trusted and "convener" not in seat.roles

    def suited(self, questions: list[Act], keys: list[str]) -> list[str]:
        aloud = [act for act in questions if not act.private]
        text = "\n".join(a.event.text for a in aloud or questions if isinstance(a.event, Utterance))
        speaking = self.notes.get("speaking")
        speaking = speaking if speaking in keys else None
        last_words = self.notes.get("last_words", "") if speaking else ""
        manifests = {key: self.manifest(key) for key in keys}
        return self.convener._choose(self.sitting.turn, text, manifests, speaking, last_words)

    def manifest(self, key: str) -> Manifest:
        """Under the name that it is seated with, which is unique."""
        manifest, seat = self.roster.manifest(key), self.roster.seat_of(key)
        named = {"conversational_name": seat.name} if seat else {}
        return manifest.model_copy(
            update={"identification": manifest.identification.model_copy(update=named)}
        )

    def grant(self, seat: Seat) -> Act:
        return Act(self.room.host, GrantFloor(to=seat.address), settled=True)


class OwnChair(Chair):
    """One member has the floor at a time, and a question goes from one to the next until taken."""

    def __init__(self, sitting: "Sitting", convener: Convener, discovery: Link | None) -> None:
        super().__init__(sitting, convener)
        self.discovery = discovery
        self.asked: list[Act] = []
        self.candidates: Iterator[str] = iter(())
        self.trying: str | None = None
        self.failed = False
        self.called: set[Seat] = set()  # on to speak in this turn

    def open(self, acts: list[Act]) -> list[Act]:
        for seat in self.room.people:
            seat.granted = True
        questions = self.questions(acts)
        self.asked = [act for act in questions if not act.private]
        invited = [act.event.to for act in acts if act.kind == "invite" and act.event.to]
        addressed = [
            a.to for a in acts if a.kind == "utterance" and not a.private and a.to and a.to.key
        ]
        if invited and questions:  # they are for whoever is being invited
            return [act.addressed(invited[-1]) if act in questions else act for act in acts]
        if not self.asked:
            speaking = self.notes.get("speaking")
            keys = sorted((seat.key for seat in self.room.members), key=lambda key: key != speaking)
            self.place_whispers(acts, keys)
            self.called |= {s for a in acts if (s := self.room.find(*a.named))}
            return [*self.give_floor(*addressed), *acts] if addressed else acts
        self.candidates = self.in_order()
        before, to = self.next_candidate()
        if to is None:
            return [act for act in acts if act not in questions]
        if not self.may_hear_whispers(to):
            acts = [act for act in acts if not (act.private and act in questions)]
        grants = [self.grant(seat) for seat in addressed if not seat.granted]
        return [
            *before,
            *grants,
            *(act.addressed(to) if act in questions else act for act in acts),
        ]

    def decide(self, act: Act) -> list[Act]:
        """People may direct the floor as they like. A member may ask for it, and then invite."""
        if act.kind == "requestFloor":
            return [self.grant(act.sender)]
        inviting = act.kind == "invite" and act.sender.granted and act.to is not act.sender
        directing = not act.sender.key and act.kind != "utterance"
        return [replace(act, settled=True)] if inviting or directing else []

    def review(self, outcome: Outcome, acts: list[Act]) -> list[Act]:
        member = outcome.batch.recipient
        if member.key != self.trying or not outcome.batch.heard:
            return acts
        self.trying = None
        events = [act.event for act in acts]
        answered = any(isinstance(event, Utterance) for event in events)
        refused = any(
            event.event_type == "declineInvite" or "@outOfDomain" in event.reason_tokens
            for event in events
        )
        if any(isinstance(event, Invite) for event in events) or (answered and not refused):
            return acts
        self.failed |= bool(outcome.fault)
        before, to = self.next_candidate()
        again = [act.addressed(to) for act in self.asked] if to else []
        if any(event.event_type == "yieldFloor" for event in events) or outcome.fault:
            before = [act for act in before if member.uri not in act.named]  # no need to revoke
        return [*(act for act in acts if act.kind != "utterance"), *before, *again]

    def notice(self, act: Act) -> None:
        sender = act.sender
        if act.kind == "invite" and act.to and act.to.key:
            self.sitting.later([a for a in self.give_floor(act.to) if a.kind == "revokeFloor"])
        elif isinstance(act.event, Utterance) and sender.key and not (act.to and act.to.key):
            # Neither a look back nor an interjection takes the conversation over.
            if "archivist" not in sender.roles and sender in self.called:
                self.notes["speaking"], self.notes["last_words"] = sender.key, act.event.text[-500:]
        elif act.kind in ("yieldFloor", "bye") and sender.key == self.notes.get("speaking"):
            self.notes["last_words"] = ""

    def next_candidate(self) -> tuple[list[Act], Seat | None]:
        """The events that give it the floor, and its seat."""
        for key in self.candidates:
            if seat := self.roster.seat_of(key):
                self.trying = key
                return self.give_floor(seat), seat
            with suppress(NotSent):
                seat = self.sitting.door.admit(To(service_url=key))
                self.trying = seat.key
                return [Act(self.room.host, Invite(to=seat.address), settled=True)], seat
        if not self.failed:
            self.sitting.tell(f"Nobody here can help with that. {self.sitting.introductions()}")
        return [], None

    def in_order(self) -> Iterator[str]:
        seated = [seat.key for seat in self.room.members]
        left = [
            key
            for key, how in self.roster.away.items()
            if how == "bye" and self.roster.link(key).known
        ]
        yield from (tried := self.suited(self.asked, [*seated, *left]))
        yield from self.recommended()
        if self.failed:
            return  # those who do not even suit are no stand-in for one who does
        speaking = self.notes.get("speaking")
        rest = [s for s in self.room.members if "archivist" not in s.roles and s.key in seated]
        rest = [seat for seat in rest if seat.key not in tried]
        yield from (seat.key for seat in sorted(rest, key=lambda seat: seat.key != speaking))

    def recommended(self) -> list[str]:
        if self.discovery is None:
            return []
        turn = self.sitting.turn
        text = "\n".join(a.event.text for a in self.asked if isinstance(a.event, Utterance))
        try:
            with within(self.sitting.floor.timeout):
                chat = self.discovery.chat(turn, ANONYMOUS, "discovery")
                request = GetManifests.of("external").model_copy(
                    update={"to": chat.client._addressee()}
                )
                events = chat.send(request, *chat._whispers(text)).events
        except ClientError as error:
            log.warning("Discovery failed: %s", error)
            return []
        found = [
            m for e in events if isinstance(e, PublishManifests) for m in e.servicing_manifests
        ]
        found.sort(key=lambda manifest: -(manifest.score or 0))
        urls = [manifest.identification.service_url or "" for manifest in found]
        fresh = (
            url
            for url in urls
            if is_http(url) and not self.room.find(url) and not self.roster.own_key(url)
        )
        return list(dict.fromkeys(fresh))[:_RECOMMENDED]

    def give_floor(self, *seats: Seat) -> list[Act]:
        self.called |= {*seats}
        others = [each for each in self.room.members if each.granted and each not in seats]
        revoked = [RevokeFloor(to=each.address, reason="@override") for each in others]
        grants = [self.grant(seat) for seat in dict.fromkeys(seats) if not seat.granted]
        return [*(Act(self.room.host, event, settled=True) for event in revoked), *grants]


class GuestChair(Chair):
    """Another assistant convenes. It hears each question first, so that it can direct it."""

    def open(self, acts: list[Act]) -> list[Act]:
        result: list[Act] = []
        self.place_whispers(acts, [seat.key for seat in self.room.members if seat.granted])
        for act in acts:
            if act.kind == "utterance" and not act.private and not act.named and act.sender.granted:
                returned = self.consult(act) or []
                resubmitted = any(each.sender is act.sender for each in returned)
                result += returned if resubmitted else [*returned, act]
            else:
                result.append(act)
        return result

    def decide(self, act: Act) -> list[Act]:
        returned = self.consult(act)
        return [act] if returned is None else returned  # by the table's column for no convener

    def consult(self, act: Act) -> list[Act] | None:
        """Send an event in its own envelope, and wait. None if the convener fails."""
        convener = self.room.convener
        if convener is None:
            return None
        returned = self.sitting.ask_now(Batch(convener, [act], act.sender))
        if returned is None and "convener" in convener.roles:
            convener.roles.remove("convener")  # until the next turn
        return returned
