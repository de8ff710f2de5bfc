"""Section 2.2 of specification 1.1.1, row by row. Ann sends the event, and Bob should get it."""

import pytest

from tests.support.assistants import scripted
from tests.support.envelopes import USER, body, event, said, types
from tests.support.members import granted, present, spoken, text_of


@pytest.fixture
def trio(puppet):
    return puppet("ann"), puppet("bob"), puppet("chair", openFloorRoles={"convener": True})


PASSED = [
    "utterance",
    "declineInvite",
    "acceptInvite",
    "bye",
    "getManifests",
    "publishManifests",
    "yieldFloor",
]
DELEGATED = ["invite", "uninvite", "grantFloor", "revokeFloor"]


@pytest.mark.parametrize("convened", [True, False])
@pytest.mark.parametrize("kind", PASSED)
def test_what_passes_through_reaches_all(floor, trio, kind, convened):
    ann, bob, chair = trio
    # On anything but an utterance, the private flag counts for nothing.
    ann.on["Go"] = [
        ann.says("Hm")
        if kind == "utterance"
        else event(kind, {"speakerUri": USER, "private": True})
    ]
    floor(ann, bob, convener=chair if convened else None)("Go")
    assert (bob.kinds, ann.kinds) == (["utterance", kind], ["utterance"])
    assert bob.envelopes[-1]["sender"]["speakerUri"] == ann.uri
    assert chair.kinds == ["utterance", kind] * convened


@pytest.mark.parametrize("kind", DELEGATED)
def test_with_no_convener_directives_pass_through(floor, trio, kind):
    ann, bob, cat = trio
    ann.on["Go"] = [event(kind, bob.to)]
    assert types(floor(ann, bob, cat, convener=None)("Go")) == [kind]
    assert bob.kinds == cat.kinds == ["utterance", kind]


@pytest.mark.parametrize("approved", [True, False])
@pytest.mark.parametrize("kind", [*DELEGATED, "requestFloor"])
def test_a_convener_gets_them_each_in_its_own_envelope_and_decides(floor, trio, kind, approved):
    ann, bob, chair = trio
    ann.on["Go"] = [event(kind, bob.to), ann.says("After")]
    chair.on[kind] = lambda asked: [asked] * approved
    floor(ann, bob, convener=chair)("Go")
    delegated = chair.envelopes[2]
    assert ([e["eventType"] for e in delegated["events"]], delegated["sender"]["speakerUri"]) == (
        [kind],
        ann.uri,
    )
    after = ["utterance"] * (not (approved and kind == "uninvite"))
    assert bob.kinds == ["utterance", *[kind] * approved, *after]


def test_with_no_convener_a_request_for_the_floor_is_granted(floor, trio):
    ann, bob, _ = trio
    ann.on = {
        "Go": [event("yieldFloor"), event("requestFloor")],
        "grantFloor": [ann.says("Thanks")],
    }
    reply = floor(ann, bob, convener=None)("Go")
    assert (spoken(reply), "ann" in granted(reply)) == ([("ann", "Thanks")], True)
    assert "requestFloor" not in bob.kinds


def test_with_no_convener_an_utterance_without_the_floor_is_ignored(floor, trio):
    ann, bob, _ = trio
    ann.on["Go"] = [event("yieldFloor"), ann.says("Late")]
    assert (spoken(floor(ann, bob, convener=None)("Go")), bob.heard) == ([], ["Go"])


@pytest.mark.parametrize("approved", [True, False])
def test_a_convener_decides_on_one_but_never_sees_a_private_one(floor, trio, approved):
    ann, bob, chair = trio
    ann.on["Go"] = [
        event("yieldFloor"),
        ann.says("Late"),
        ann.says("Psst", {**bob.to, "private": True}),
    ]
    chair.on["Late"] = lambda asked: [asked] * approved
    assert spoken(floor(ann, bob, convener=chair)("Go")) == [("ann", "Late")] * approved
    assert (chair.heard, bob.heard) == (["Go", "Late"], ["Go", *["Late"] * approved])


def test_what_the_convener_returns_goes_to_the_head_of_the_list(floor, trio):
    ann, bob, chair = trio
    ann.on["Go"] = [ann.says("1"), event("requestFloor"), ann.says("4")]
    bob.on["Go"] = [bob.says("5")]
    chair.on["requestFloor"] = [chair.says("2"), chair.says("3")]
    assert [text for _, text in spoken(floor(ann, bob, convener=chair)("Go"))] == list("12345")


def test_the_conversation_section_is_curated(floor, trio, puppet):
    ann, bob, chair = trio
    guest = puppet("guest")
    send = floor(ann, bob, convener=chair, settings={"allowed_hosts": "127.0.0.1"})
    chair.on = dict.fromkeys(DELEGATED, lambda asked: [asked])

    def after(step):
        ann.on["Go"] = [step]
        reply = send("Go")
        return " ".join(
            name + "*" * (name in granted(reply)) for name in present(reply)[2:] if name != "user"
        )

    assert after(event("invite", {"serviceUrl": guest.url})) == "ann* bob* guest*"
    listed = guest.envelopes[0]["conversation"]
    assert listed["conversants"][-1]["identification"]["serviceUrl"] == guest.url
    assert listed["assignedFloorRoles"] == {"convener": [chair.uri], "owner": [USER]}
    assert after(event("revokeFloor", bob.to)) == "ann* bob guest*"
    assert after(event("yieldFloor")) == "ann bob guest*"
    assert after(event("requestFloor")) == "ann bob guest*"
    assert after(event("grantFloor", bob.to)) == "ann bob* guest*"
    assert after(event("uninvite", bob.to)) == "ann guest*"
    guest.on["Go"] = [event("declineInvite")]
    assert after(event("bye")) == ""


def test_a_third_party_convener_directs_the_question_before_anyone_hears_it(floor, trio):
    ann, bob, chair = trio
    chair.on["Go"] = lambda asked: [event("revokeFloor", ann.to), {**asked, "to": bob.to}]
    for member in (ann, bob):
        member.on["Go"] = [member.says("Me")]
    assert spoken(floor(ann, bob, convener=chair)("Go")) == [("bob", "Me")]
    assert chair.events[0]["parameters"] == {"expectedFloorRoles": ["convener"]}
    assert (ann.kinds, bob.events[-1]["parameters"]["dialogEvent"]["speakerUri"]) == (
        ["revokeFloor", "utterance", "utterance"],
        USER,
    )


def test_a_convener_cannot_put_words_in_the_users_mouth(floor, trio):
    ann, _, chair = trio
    chair.on["Go"] = [said("Yes")]
    assert spoken(floor(ann, convener=chair)("Go")) == [("chair", "Yes")]
    assert [(e["parameters"]["dialogEvent"]["speakerUri"], text_of(e)) for e in ann.events[1:]] == [
        (chair.uri, "Yes"),
        (USER, "Go"),
    ]


def test_a_floor_goes_on_without_a_convener_that_fails(floor, trio):
    ann, bob, chair = trio
    chair.on["requestFloor"] = lambda _: 1 / 0
    ann.on = {
        "Go": [event("yieldFloor"), event("requestFloor")],
        "grantFloor": [ann.says("Thanks")],
    }
    send = floor(ann, bob, convener=chair)
    assert ("ann", "Thanks") in spoken(send("Go"))
    assert body(send("Again"))["conversation"]["assignedFloorRoles"]["convener"] == [chair.uri]


def test_what_a_convener_revoked_comes_back_when_it_fails(floor, trio):
    ann, _, chair = trio
    chair.on = {"Go": [event("revokeFloor", ann.to)], "Again": lambda _: 1 / 0}
    ann.on["Again"] = [ann.says("Here")]
    send = floor(ann, convener=chair)
    assert ("ann" in granted(send("Go")), spoken(send("Again"))[0]) == (False, ("ann", "Here"))


@pytest.mark.parametrize("approves", [True, False])
def test_an_assistant_as_convener_decides_in_its_handlers(floor, trio, approves):
    ann, bob, _ = trio
    refusing = {} if approves else {"on_delegated": lambda _: None}
    chair = scripted(floor_roles=["convener"], on_utterance=lambda _: None, **refusing)
    ann.on["Go"] = [event("yieldFloor"), event("requestFloor"), event("uninvite", bob.to)]
    reply = floor(ann, bob, convener=chair)("Go")
    assert ("ann" in granted(reply), "bob" in present(reply)) == (True, not approves)


def test_a_conveners_apology_is_put_to_nobody(floor, trio):
    ann, *_ = trio
    floor(ann, convener=scripted(floor_roles=["convener"], on_utterance=lambda _: 1 / 0))("Go")
    assert ann.heard == ["Go"]
