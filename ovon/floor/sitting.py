"""One turn of a floor: from the people's envelope until nobody has more to say."""

import logging
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ovon.assistant import Turn
from ovon.assistant.deadline import time_left, within
from ovon.client import ClientError
from ovon.client.transport import NotSent
from ovon.envelope import Event, Invite, InviteParameters, RevokeFloor, To, Utterance
from ovon.floor.batches import Batch, batches, is_due, is_meant_for
from ovon.floor.chairs import Chair, GuestChair, OwnChair
from ovon.floor.convener import Convener
from ovon.floor.post import MAX_EVENTS, Outcome, Post
from ovon.floor.roster import Roster
from ovon.floor.rules import DIRECTIVES, Act, Seat

if TYPE_CHECKING:
    from ovon.floor.floor import Floor

log = logging.getLogger(__name__)

MAX_BYTES = 3 * 2**20  # of members' events in a turn, so that the reply fits in an envelope
MAX_HISTORY = 50  # utterances with an invite
BRIEF_SECONDS = 5  # for a manifest, a first invite, and a member that only listens


class Sitting:
    """Afterwards `passed` holds what passed, in order, and `notices` the floor's own words."""

    def __init__(self, floor: "Floor", turn: Turn) -> None:
        self.floor, self.turn = floor, turn
        own = floor.convener if isinstance(floor.convener, Convener) else None
        self.roster = Roster(turn, floor._links, convening=own is not None)
        self.room = self.roster.room
        self.post = Post(turn, self.roster, parallel=floor.parallel)
        self.chair = OwnChair(self, own, floor._discovery) if own else Chair(self, Convener())
        self.brief = min(floor.timeout, BRIEF_SECONDS)
        self.passed: list[Act] = []
        self.notices: list[str] = []
        self._asked: list[Act] = []
        self._acts: deque[Act] = deque()
        self._outboxes: dict[Seat, list[Act]] = defaultdict(list)
        self._given: set[tuple[Seat, int]] = set()  # who has had which dialog event
        self._turns_left, self._bytes_left = floor.max_turns, MAX_BYTES
        self._guests_tried = 0

    def seat_members(self) -> None:
        """Invite those who have not been yet. Their greetings are not passed on."""
        roster, floor = self.roster, self.floor
        missing = [key for key in roster.own if not roster.seat_of(key) and key not in roster.away]
        unknown = {key: link.try_to_meet for key in missing if not (link := roster.link(key)).known}
        self.post.each(unknown, self.brief)
        parcels = []
        for seat in [roster.add_member(key) for key in missing if roster.link(key).known]:
            events: list[Event] = [self._invitation(seat)]
            if isinstance(self.chair, OwnChair):
                seat.granted = False
                events += [RevokeFloor()] * (not seat.ovon)
            parcels.append([Batch(seat, [Act(self.room.host, e, to=seat) for e in events])])
        for outcome in self.post.deliver(parcels, self.brief):
            seat = outcome.batch.recipient
            if outcome.fault == "@timedOut":
                roster.rest(seat)
            elif any(event.event_type in ("declineInvite", "bye") for event in outcome.events):
                log.warning("%s declines to join %s", seat.name, floor.name)
                self.room.seats.remove(seat)
                roster.away[seat.key] = "declineInvite"
        convener = roster.seat_of(floor._convener_key)
        if convener and not isinstance(self.chair, OwnChair):
            convener.roles = [role for role in convener.roles if role != "convener"]
            if not roster.is_resting(convener):
                convener.roles.append("convener")
                self.chair = GuestChair(self, Convener())

    def run(self, acts: list[Act]) -> None:
        """Envelopes in the order received, and events in the order listed."""
        self._asked = [act for act in acts if act.kind == "utterance"]
        self._acts += self.chair.open(acts)
        while True:
            while self._acts:
                self._take(self._acts.popleft())
            waiting = [seat for seat in self._in_order() if self._outboxes[seat]]
            # Those who only listen are served last, so that nobody waits for them.
            due = [seat for seat in waiting if is_due(self._outboxes[seat], seat)]
            if not (waiting and time_left()):
                break
            parcels = [batches(self._outboxes.pop(seat), seat) for seat in due or waiting]
            for outcome in self._deliver(parcels, self.floor.timeout if due else self.brief):
                self._acts += self._read(outcome)
        self.roster.save()

    def then(self, acts: Sequence[Act]) -> None:
        """Put events at the head of the list."""
        self._acts.extendleft(reversed(acts))

    def later(self, acts: Sequence[Act]) -> None:
        self._acts += acts

    def tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice.strip())

    def introductions(self) -> str:
        members = [seat for seat in self.room.members if "convener" not in seat.roles]
        listed = ", ".join(
            f"{seat.name} ({seat.about['synopsis'].rstrip('.')})" for seat in members
        )
        return f"You can talk to {listed}." if members else ""

    def ask_now(self, batch: Batch) -> list[Act] | None:
        """Deliver to the convener, out of turn. None if it fails."""
        waiting = self._outboxes.pop(batch.recipient, None)
        parcel = [*(batches(waiting, batch.recipient) if waiting else ()), batch]
        outcomes = self._deliver([parcel], self.floor.timeout)
        acts = [act for outcome in outcomes for act in self._read(outcome, charged=False)]
        if any(outcome.fault for outcome in outcomes):
            self.then(acts)
            return None
        return acts

    def admit(self, to: To, *, quietly: bool = False) -> Seat | None:
        """A seat for whoever an invite names, if it can have one."""
        roster, url = self.roster, to.service_url or to.speaker_uri or ""
        try:
            with within(self.brief):
                if key := roster.own_key(*to.addresses):
                    if roster.link(key).try_to_meet():
                        return roster.seat_of(key) or roster.add_member(key)
                    raise NotSent("it cannot be reached")
                self._guests_tried += 1
                present = sum(seat.key in roster.guests for seat in self.room.members)
                if max(present + 1, self._guests_tried) > self.floor.max_guests:
                    raise NotSent(f"this floor takes {self.floor.max_guests} guests at most")
                return roster.add_guest(url)
        except ClientError as error:
            log.warning("An invite was not followed: %s", error)
            if not quietly:
                # What a server answered is not repeated: it is no business of the caller's.
                cause = (
                    error if isinstance(error, NotSent) else "it does not answer as an assistant"
                )
                self.tell(f"An assistant could not be invited: {cause}.")
            return None

    def _take(self, act: Act) -> None:
        act.to = self.room.find(*act.named)
        if isinstance(act.event, Invite):  # before even the convener sees it
            act.event = self._with_public_history(act.event)
        route = "pass" if act.settled else self.room.route(act)
        if route == "delegate":
            self.then(self.chair.decide(act))
        elif route == "grant":
            self.then([self.chair.grant(act.sender)])
        elif route == "pass" and self._is_deliverable(act):
            self._pass(act)

    def _is_deliverable(self, act: Act) -> bool:
        named = act.event.to if act.named else None
        if isinstance(act.event, Invite) and named:
            act.to = act.to or self.admit(named)
            if act.to and act.to.key:
                act.event = self._invitation(act.to, act.event)
        if act.kind in DIRECTIVES:
            by_convener = act.sender is self.room.convener
            return bool(act.to and (act.to.key or (by_convener and act.kind.endswith("Floor"))))
        return act.to is not None or not (named or act.private)

    def _pass(self, act: Act) -> None:
        recipients = self.room.recipients(act)
        self.room.apply(act)
        self.passed.append(act)
        for seat in (act.sender, act.to):
            if seat and seat.key and seat not in self.room.seats:
                self.roster.away[seat.key] = act.kind
        for seat in recipients:
            if seat.key and self._is_for(act, seat):
                outbox = self._outboxes[seat]
                if isinstance(act.event, Utterance):  # it may be a question on its second round
                    outbox[:] = [each for each in outbox if _said(each) != _said(act)]
                outbox.append(act)
        self.chair.notice(act)

    def _is_for(self, act: Act, member: Seat) -> bool:
        if member.ovon and not is_meant_for(act, member):
            return False
        if act.to is member and act.kind == "utterance":
            return True
        had_it = (member, _said(act)) in self._given
        return not had_it and (
            (act.to is member and act.kind != "revokeFloor") or not self.roster.is_resting(member)
        )

    def _in_order(self) -> list[Seat]:
        """One that has just been uninvited is still to be told so."""
        return list(dict.fromkeys([*self.room.members, *self._outboxes]))

    def _deliver(self, parcels: Sequence[Sequence[Batch]], seconds: float) -> list[Outcome]:
        for batch in (batch for parcel in parcels for batch in parcel):
            self._given |= {(batch.recipient, _said(act)) for act in batch.acts if _said(act)}
        return self.post.deliver(parcels, seconds)

    def _read(self, outcome: Outcome, *, charged: bool = True) -> list[Act]:
        batch, member = outcome.batch, outcome.batch.recipient
        if member not in self.room.seats:
            return []
        if outcome.fault:
            return self._failure(outcome)
        acts = (
            self._as_resubmitted(outcome)
            if member is self.room.convener
            else self.post.acts_of(outcome)
        )
        if not is_due(batch.acts, member):  # nobody asked it, so nobody needs its apology
            acts = [act for act in acts if "@error" not in act.event.reason_tokens]
        self._bytes_left -= sum(len(act.event.model_dump_json(warnings=False)) for act in acts)
        self._turns_left -= charged and bool(acts)
        if acts and min(self._turns_left, self._bytes_left) < 0:
            self.tell("The assistants have said as much as they may for one turn.")
            return []
        return self.chair.review(outcome, self._with_question(acts))

    def _failure(self, outcome: Outcome) -> list[Act]:
        batch, member = outcome.batch, outcome.batch.recipient
        if outcome.fault == "@timedOut":
            self.roster.rest(member)
        self._outboxes.pop(member, None)
        acts = []
        if is_due(batch.acts, member) and not (batch.whisper and batch.whisper.sender.key):
            late = outcome.fault == "@timedOut"
            self.tell(f"{member.name} {'did not answer in time' if late else 'cannot be reached'}.")
            if member.granted and not batch.whisper:
                revoke = RevokeFloor(to=member.address, reason=outcome.fault)
                acts.append(Act(self.room.host, revoke, settled=True))
        return [*acts, *self.chair.review(outcome, [])]

    def _as_resubmitted(self, outcome: Outcome) -> list[Act]:
        """The convener may hand on an utterance that it was shown. Any other words are its own."""
        shown = [*outcome.batch.acts, *(act for act in self._asked if not act.private)]
        originals = {
            (a.sender.uri, a.event.text): a
            for a in shown
            if isinstance(a.event, Utterance) and not a.private
        }
        acts = []
        for event in outcome.events[:MAX_EVENTS]:
            said = (
                (event.dialog_event.speaker_uri or "", event.text)
                if isinstance(event, Utterance)
                else None
            )
            if original := said and originals.get(said):
                acts.append(
                    Act(
                        original.sender,
                        original.event.model_copy(update={"to": event.to}),
                        settled=True,
                    )
                )
            else:
                acts += self.post.acts_of(outcome._replace(events=[event]))
        return acts

    def _with_question(self, acts: list[Act]) -> list[Act]:
        """An invite with history or a whisper hands the user over, so their question goes along.

        To the whisper alone an `openFloor` agent would answer the inviter, in private.
        """
        invites = [
            a for a in acts if isinstance(a.event, Invite) and a.event.to and a.event.to.addresses
        ]
        if not invites:
            return acts
        invite = invites[-1].event
        assert isinstance(invite, Invite)
        assert invite.to
        named = set(invite.to.addresses)
        whispered = any(
            a.private and a.event.to and named & set(a.event.to.addresses) for a in acts
        )
        if not (whispered or invite.dialog_history):
            return acts
        to = invite.to.model_copy(update={"private": None})
        asked = (act for act in self._asked if not act.private)
        return [
            *acts,
            *(Act(a.sender, a.event.model_copy(update={"to": to}), settled=True) for a in asked),
        ]

    def _with_public_history(self, invite: Invite) -> Invite:
        """As long as the inviter's, but from our own record: theirs could hold a whisper."""
        public = (e.utterance.dialog_event for e in reversed(self.turn.history) if not e.private)
        count = min(len(invite.dialog_history), MAX_HISTORY)
        parameters = InviteParameters(dialog_history=list(islice(public, count))[::-1] or None)
        return Invite(to=invite.to, reason=invite.reason, parameters=parameters)

    def _invitation(self, seat: Seat, asked: Invite | None = None) -> Invite:
        """With the roles that the floor gives."""
        offered = self.roster.manifest(seat.key).identification.open_floor_roles or {}
        seat.roles = [role for role in seat.roles if role == "convener"]
        seat.roles += ["archivist"] * bool(offered.get("archivist"))
        roles = [*seat.roles, *["convener"] * (seat.key == self.floor._convener_key)]
        asked = asked or Invite()
        parameters = InviteParameters(
            dialog_history=asked.dialog_history or None,
            expected_floor_roles=list(dict.fromkeys(roles)) or None,
        )
        return Invite(to=seat.address, reason=asked.reason, parameters=parameters)


def _said(act: Act) -> int:
    """What tells one utterance from another, however it is addressed. 0 for other events."""
    return id(act.event.dialog_event) if isinstance(act.event, Utterance) else 0
