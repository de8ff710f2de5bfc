"""Each row of the translation table in docs/envelopes.md."""

import pytest

from ovon import Envelope, validate
from tests.support.envelopes import (
    ELSEWHERE,
    HERE,
    USER,
    body,
    conversant,
    dialog,
    event,
    events,
    open_floor,
    ovon,
    ovon_said,
    said,
    types,
    whispered,
)

MANIFEST = {
    **conversant("tag:bot", HERE, department="Desk"),
    "capabilities": [
        {
            "keyphrases": ["a"],
            "descriptions": ["b"],
            "supportedLayers": {"input": ["text"], "output": ["text", "ssml"]},
        }
    ],
}


def translate(document, target, losing=()):
    envelope = Envelope.parse(document)
    translated = envelope.to_dict(target)
    assert validate(translated) == []
    assert envelope.losses(target) == list(losing)
    return translated


def test_a_whisper_is_a_private_utterance():
    (private,) = events(translate(ovon(ovon_said("psst", HERE, "whisper")), "openFloor"))
    assert private["eventType"] == "utterance"
    assert private["to"] == {"serviceUrl": HERE, "private": True}
    (whisper,) = events(translate(open_floor(whispered("psst")), "ovon"))
    assert (whisper["eventType"], whisper["to"], whisper["private"]) == ("whisper", HERE, True)


def test_a_whisper_to_nobody_stays_private_and_comes_back_to_nobody():
    there = translate(ovon(ovon_said("psst", name="whisper")), "openFloor")
    assert events(there)[0]["to"] == {"speakerUri": "urn:ovon:recipient", "private": True}
    assert "to" not in events(translate(there, "ovon"))[0]


def test_names_become_uris_and_names_again():
    document = ovon(ovon_said("hi"), sender="Zoë K")
    there = translate(document, "openFloor")
    assert body(there)["sender"] == {"speakerUri": "urn:ovon:speaker:Zo%C3%AB%20K"}
    assert events(there)[0]["parameters"]["dialogEvent"]["id"]
    assert translate(there, "ovon") == document


def test_what_a_client_left_out_is_supplied():
    bare = {"features": {"words": {"mimeType": "text/plain", "tokens": [{"value": "hi"}]}}}
    (utterance,) = events(
        translate(ovon(event("utterance", dialogEvent=bare), sender=HERE), "1.1.0")
    )
    completed = utterance["parameters"]["dialogEvent"]
    assert (completed["speakerUri"], completed["span"]) == (HERE, {"startOffset": "PT0S"})
    assert completed["features"]["text"]["tokens"] == [{"value": "hi"}]


def test_ovon_has_one_address_where_open_floor_has_two():
    both = {"speakerUri": USER, "serviceUrl": HERE}
    document = open_floor(event("bye", to=both), sender=both)
    there = translate(document, "ovon", losing=["sender.speakerUri", "to.speakerUri"])
    assert (body(there)["sender"], events(there)[0]["to"]) == ({"from": HERE}, HERE)


def test_early_invites_carry_the_address_as_a_parameter():
    document = open_floor(event("invite", {"serviceUrl": HERE}))
    assert events(translate(document, "0.9.1")) == [
        {"eventType": "invite", "parameters": {"to": {"url": HERE}}}
    ]
    assert events(translate(document, "0.9.2")) == [{"eventType": "invite", "to": HERE}]


@pytest.mark.parametrize(
    ("scope", "name", "losing"),
    [
        ("internal", "requestManifest", []),
        ("all", "findAssistant", []),
        ("external", "findAssistant", ['recommendScope "external"']),
    ],
)
def test_requests_for_manifests(scope, name, losing):
    document = open_floor(event("getManifests", recommendScope=scope))
    assert events(translate(document, "ovon", losing)) == [{"eventType": name}]


def test_one_manifest_is_published_and_scored_ones_are_proposed():
    losing = ["which supportedLayers are input and which output", "speakerUri"]
    one = open_floor(event("publishManifests", servicingManifests=[MANIFEST]))
    manifest = events(translate(one, "ovon", losing))[0]["parameters"]["manifest"]
    assert manifest["identification"]["serviceEndpoint"] == HERE
    assert manifest["identification"]["serviceName"] == "Desk"
    assert manifest["capabilities"][0]["supportedLayers"] == ["text", "ssml"]

    scored = open_floor(
        event("publishManifests", servicingManifests=[{**MANIFEST, "score": 0.136}])
    )
    there = translate(scored, "ovon", losing)
    assert types(there) == ["proposeAssistant"]
    assert events(there)[0]["parameters"]["servicingManifests"][0]["score"] == 14
    back = events(translate(there, "openFloor"))[0]["parameters"]
    assert back["servicingManifests"][0]["score"] == 0.14


def test_only_0_9_4_has_the_singular_name():
    document = open_floor(event("publishManifest", servicingManifests=[MANIFEST]))
    assert types(translate(document, "0.9.4")) == ["publishManifest"]
    assert types(translate(document, "1.0.0")) == ["publishManifests"]


@pytest.mark.parametrize(
    ("name", "last_without"),
    [
        ("acceptInvite", "1.0.0"),
        ("uninvite", "0.9.3"),
        ("requestFloor", "0.9.3"),
        ("grantFloor", "0.9.3"),
        ("revokeFloor", "0.9.3"),
        ("yieldFloor", "0.9.3"),
        ("getManifests", "0.9.1"),
    ],
)
def test_an_event_that_a_version_lacks_is_left_out(name, last_without):
    document = open_floor(event(name), said("hi"))
    assert types(translate(document, last_without, [f"the {name} event"])) == ["utterance"]


def test_declining_is_leaving_in_ovon():
    assert types(translate(open_floor(event("declineInvite")), "ovon")) == ["bye"]


def test_history_moves_between_the_invite_and_a_context_event():
    earlier = [dialog("before", id="1")]
    document = open_floor(event("invite", {"serviceUrl": HERE}, dialogHistory=earlier))
    there = translate(document, "1.0.0")
    assert events(there) == [
        event("invite", {"serviceUrl": HERE}),
        event("context", {"serviceUrl": HERE}, dialogHistory=earlier),
    ]
    assert translate(there, "1.1.1") == document
    assert events(translate(document, "ovon", ["dialogHistory"])) == [event("invite", HERE)]


def test_history_is_never_moved_to_somebody_elses_invite():
    context = event("context", {"serviceUrl": HERE}, dialogHistory=[dialog("for us")])
    invite = event("invite", {"serviceUrl": ELSEWHERE})
    document = open_floor(invite, context, version="1.0.0")
    assert events(translate(document, "1.1.0", ["the context event"])) == [invite]


def test_roles_and_conversants():
    document = open_floor(
        event("invite", {"serviceUrl": HERE}, expectedFloorRoles=["archivist"]),
        conversants=[{**conversant(USER, HERE), "persistentState": {"step": None}}],
        assignedFloorRoles={"owner": [USER]},
        floorGranted=[USER],
    )
    translate(document, "1.1.0", ["expectedFloorRoles"])
    translate(document, "1.0.0", ["assignedFloorRoles", "floorGranted", "expectedFloorRoles"])
    lost = ["conversants", "assignedFloorRoles", "floorGranted", "expectedFloorRoles"]
    assert body(translate(document, "ovon", lost))["conversation"] == {
        "id": "talk",
        "persistentState": {USER: {"step": None}},
    }


def test_beaconforges_concept_whisper_is_a_feature_in_open_floor():
    concepts = [{"concept": "politeness", "matchedWords": ["please"]}]
    document = ovon(event("whisper", concepts=concepts), ovon_said("Gladly"))
    there = translate(document, "openFloor")
    (utterance,) = events(there)
    feature = utterance["parameters"]["dialogEvent"]["features"]["concepts"]
    assert [token["value"] for token in feature["tokens"]] == concepts
    assert Envelope.parse(there).to_dict("ovon") == document


def test_unknown_events_and_keys_pass_through():
    there = Envelope.parse(ovon(event("acknowledge", level=1), mood="calm")).to_dict("openFloor")
    assert events(there) == [event("acknowledge", level=1)]
    assert body(there)["conversation"]["mood"] == "calm"


def test_an_unknown_target_lists_the_choices():
    with pytest.raises(ValueError, match=r"ovon, openFloor, 0\.9\.0"):
        Envelope.parse(ovon()).to_dict("xml")


def test_private_context_is_never_moved_to_a_public_invite():
    invite = event("invite", {"serviceUrl": HERE})
    context = event("context", {"serviceUrl": HERE, "private": True}, dialogHistory=[dialog("PIN")])
    document = open_floor(invite, context, version="1.0.0")
    assert events(translate(document, "1.1.0", ["the context event"])) == [invite]
