"""Members that do anything at all, on every kind of floor."""

import itertools
import json
import random
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.envelopes import HERE, USER, dialog, event, open_floor, said
from tests.support.members import OldPuppet, text_of

pytestmark = pytest.mark.slow

CONTROL = (
    "invite uninvite grantFloor revokeFloor requestFloor yieldFloor bye acceptInvite declineInvite"
)
MAX_TURNS = 8


@pytest.mark.parametrize("chaired", ["own", "none", "guest"])
def test_no_whisper_reaches_a_third_party_and_every_turn_ends(floor, puppet, chaired):
    chair = puppet("chair", openFloorRoles={"convener": True})
    members, guest = [puppet("ann"), puppet("bob"), puppet("old", kind=OldPuppet)], puppet("guest")
    everyone = [*members, guest, chair]
    convener = {"own": {}, "none": {"convener": None}, "guest": {"convener": chair}}[chaired]
    options = {
        "max_turns": MAX_TURNS,
        "parallel": False,
        "settings": {"allowed_hosts": "127.0.0.1"},
    }
    send, serial, delivered = floor(*members, **convener, **options), itertools.count(), set()

    def anything(chance, sender, heard):
        """A secret is named for its two ends, so wherever it turns up it can be judged."""
        target = chance.choice([*everyone, None])
        to = {"serviceUrl": target.url} if target else {"speakerUri": USER}
        speaker = chance.choice([USER, HERE, chair.uri])
        roll = chance.random()
        if roll < 0.35:
            secret = f"secret-{sender}-{target.name if target else 'user'}-{next(serial)}"
            return said(secret, USER if sender == "user" else speaker, {**to, "private": True})
        if roll < 0.65:
            return said("words", USER if sender == "user" else speaker, chance.choice([to, None]))
        kind = chance.choice(CONTROL.split())
        history = (
            {"dialogHistory": [dialog(text) for text in heard[-5:]]} if kind == "invite" else {}
        )
        return event(kind, to, **history) | {"reason": chance.choice(["@outOfDomain", "@x"])}

    def behave(member, chance):
        def react(each):
            if member is chair and each["eventType"] != "utterance" and chance.random() < 0.5:
                return [each]
            return [
                anything(chance, member.name, member.heard)
                for _ in range(chance.choice([0, 1, 1, 2]))
            ]

        def echo(each):
            """Aloud, as `ovon` agents answer a whisper."""
            kinds = [e["eventType"] for e in member.envelopes[-1]["events"]]
            asked = each["eventType"] == "whisper" and "utterance" not in kinds
            aloud = asked and text_of(each).startswith("secret-user-")
            return [said(text_of(each))] if aloud else [said("words")]

        return echo if isinstance(member, OldPuppet) else react

    @settings(max_examples=settings().max_examples // 4, phases=[Phase.generate])
    @given(st.integers())
    def check(seed):
        chance, name = random.Random(seed), str(next(serial))
        seen = {"user": []}
        for member in everyone:
            member.envelopes.clear()
            member.react, seen[member.name] = behave(member, chance), member.envelopes
        for _ in range(4):
            before = sum(len(member.envelopes) for member in everyone)
            sent = [anything(chance, "user", []) for _ in range(chance.randint(1, 3))]
            seen["user"].append(send(open_floor(*sent, id=name)))
            assert sum(len(member.envelopes) for member in everyone) - before < 40 * MAX_TURNS
        for reader, envelopes in seen.items():
            for ends in re.findall(r"secret-(\w+)-(\w+)", json.dumps(envelopes)):
                assert reader in ends
                delivered.add(ends)

    check()
    assert {("user", "ann"), ("ann", "user"), ("user", "old")} <= delivered
