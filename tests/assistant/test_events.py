"""The minimal behaviour for each event, and how a reply is put together."""

import pytest

from ovon import Assistant
from ovon.envelope import Feature, RequestFloor
from tests.support.assistants import Parrot, scripted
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
    texts,
    types,
    whispered,
)

US = {"serviceUrl": HERE}
GREETING = "Hello, I'm Polly. How can I help?"
BOT = "tag:example.com,2026:bot"


@pytest.fixture
def post(hosted):
    return hosted(Parrot())


def test_an_utterance_needs_no_invite_and_gets_a_fresh_id(post):
    replies = [post(open_floor(said("hi"))) for _ in range(2)]
    assert texts(replies[0]) == ["You said: hi"]
    assert len({events(reply)[0]["parameters"]["dialogEvent"]["id"] for reply in replies}) == 2


@pytest.mark.parametrize(
    ("request_", "version", "expected"),
    [
        (open_floor(event("invite"), version="1.1"), "1.1.0", ["acceptInvite", "utterance"]),
        (open_floor(event("invite"), version="1.0.0"), "1.0.0", ["utterance"]),
        (open_floor(event("invite"), version="2"), "1.1.1", ["acceptInvite", "utterance"]),
        (open_floor(event("getManifests"), version="0.9.4"), "0.9.4", ["publishManifest"]),
        (open_floor(event("getManifests")), "1.1.1", ["publishManifests"]),
        (ovon(event("invite"), version="0.9.0"), "0.9.0", ["utterance"]),
        (
            ovon(event("requestManifest"), version="0.9.0"),
            "0.9.3",
            ["publishManifest", "utterance"],
        ),
        (ovon(event("findAssistant"), version="0.9.2"), "0.9.2", ["proposeAssistant"]),
    ],
)
def test_the_reply_is_in_the_callers_version_with_only_its_events(
    post, request_, version, expected
):
    reply = post(request_)
    assert (list(reply), body(reply)["schema"]) == (list(request_), {"version": version})
    assert types(reply) == expected


def test_only_the_id_and_persistent_state_are_echoed(post):
    state = {"theirs": {"step": None}}
    reply = post(ovon(ovon_said("hi"), persistentState=state, startTime="noon"))
    assert body(reply)["conversation"] == {"id": "talk", "persistentState": state}

    carrier = {**conversant(USER, ELSEWHERE), "persistentState": state}
    listed = [conversant(BOT, HERE), carrier]
    reply = post(open_floor(version="1.0.0", conversants=listed, floorGranted=[USER]))
    assert body(reply)["conversation"] == {"id": "talk", "conversants": [carrier]}


@pytest.mark.parametrize(
    ("name", "handler"),
    [
        ("acceptInvite", "on_accept_invite"),
        ("declineInvite", "on_decline_invite"),
        ("uninvite", "on_uninvite"),
        ("bye", "on_bye"),
        ("context", "on_context"),
        ("publishManifests", "on_publish_manifests"),
        ("requestFloor", "on_request_floor"),
        ("grantFloor", "on_grant_floor"),
        ("revokeFloor", "on_revoke_floor"),
        ("yieldFloor", "on_yield_floor"),
    ],
)
def test_other_events_are_ignored_unless_their_handler_is_overridden(hosted, post, name, handler):
    request = open_floor({"eventType": name, "reason": "because"})
    assert events(post(request)) == []
    assistant = scripted(**{handler: lambda turn: turn.event.reason})
    assert texts(hosted(assistant)(request)) == ["because"]


def test_an_unknown_event_is_ignored(post):
    assert texts(post(open_floor(event("acknowledge"), said("hi")))) == ["You said: hi"]


def test_the_base_class_answers_that_it_cannot_help(hosted):
    assert texts(hosted(Assistant())(ovon(ovon_said("hi")))) == ["Sorry, I cannot help with that."]


@pytest.mark.parametrize("order", [1, -1])
def test_an_invite_with_a_question_gets_the_answer_and_no_greeting(post, order):
    reply = post(open_floor(*[event("invite", US), said("hi")][::order]))
    assert (types(reply), texts(reply)) == (["acceptInvite", "utterance"], ["You said: hi"])


def test_declining_leaves_the_question_unanswered(hosted):
    def on_invite(turn):
        turn.decline("@outOfDomain")
        return f"Not {turn.text}"

    post = hosted(scripted(on_invite=on_invite))
    reply = post(open_floor(event("invite"), said("that")))
    assert (types(reply), texts(reply)) == (["utterance", "declineInvite"], ["Not that"])
    assert events(reply)[1]["reason"] == "@outOfDomain"
    assert types(post(ovon(event("invite")))) == ["utterance", "bye"]


def test_expected_roles_are_accepted_only_if_the_manifest_offers_them(hosted, post):
    invite = open_floor(event("invite", US, expectedFloorRoles=["archivist"]), said("hi"))
    assert events(post(invite)) == [{"eventType": "declineInvite", "reason": "@roleRejected"}]
    assert types(hosted(scripted(floor_roles=("archivist",)))(invite))[0] == "acceptInvite"


def test_a_whisper_beside_an_utterance_is_context(post):
    (answer,) = events(reply := post(open_floor(whispered("Lisbon"), said("Weather?"))))
    assert texts(reply) == ["You said: Weather? [Lisbon]"]
    assert "to" not in answer


def test_a_whisper_alone_is_the_question_and_only_open_floor_answers_privately(post):
    reply = post(open_floor(whispered("psst"), said(" ")))
    assert texts(reply) == ["You said: psst"]
    assert events(reply)[0]["to"] == {"speakerUri": USER, "private": True}
    assert texts(post(ovon(ovon_said("psst", name="whisper")))) == ["You said: psst"]


def test_whispers_can_have_a_handler_of_their_own(hosted):
    post = hosted(scripted(on_whisper=lambda turn: "Shh"))
    assert texts(post(open_floor(whispered("psst")))) == ["Shh"]
    assert texts(post(open_floor(said("hi")))) == ["You said: hi"]


def test_empty_text_is_no_question_but_audio_is(hosted):
    post = hosted(scripted(on_utterance=lambda t: ",".join(t.utterances[0].dialog_event.features)))
    assert events(post(open_floor(said("")))) == []
    audio = {"audio": {"mimeType": "audio/wav", "tokens": [{"value": "UklGRg=="}]}}
    assert texts(post(open_floor(said("", features=audio)))) == ["audio"]


def test_a_whisper_beside_a_request_for_manifests_is_the_query(post):
    def score(task):
        reply = post(ovon(event("findAssistant"), ovon_said(task, name="whisper")))
        assert types(reply) == ["proposeAssistant"]
        return events(reply)[0]["parameters"]["servicingManifests"][0]["score"]

    assert (score("Please REPEAT this"), score("Book a flight")) == (100, 50)


def test_a_task_put_to_everybody_is_taken_up_only_if_it_fits(post):
    assert types(post(open_floor(event("getManifests"), whispered("echo")))) == ["publishManifests"]
    assert types(post(open_floor(event("getManifests"), whispered("fly")))) == []
    assert types(post(open_floor(event("getManifests", US), whispered("fly")))) == [
        "publishManifests"
    ]
    assert types(post(open_floor(event("getManifests", US, recommendScope="external")))) == []


def test_repeating_an_event_does_not_multiply_the_reply(post):
    reply = post(open_floor(*[event("getManifests"), event("invite")] * 100))
    assert types(reply) == ["acceptInvite", "publishManifests", "utterance"]


def test_all_that_is_said_is_one_utterance_with_one_token(hosted):
    def on_utterance(turn):
        turn.say("One.", ssml="<speak>One.</speak>", html="<p>One.</p>")
        turn.say("Two.", ssml="<speak>Two.</speak>", features={"mood": Feature.of("calm")})
        return "Three."

    (answer,) = events(
        hosted(scripted(on_utterance=on_utterance))(open_floor(said("a"), said("b")))
    )
    features = answer["parameters"]["dialogEvent"]["features"]
    assert features["text"]["tokens"] == [{"value": "One. Two. Three."}]
    assert len(features["ssml"]["tokens"]) == 2
    assert features["ssml"]["mimeType"] == "application/ssml+xml"
    assert (features["html"]["mimeType"], features["mood"]["tokens"]) == (
        "text/html",
        [{"value": "calm"}],
    )


def hand_over(turn):
    turn.bye()
    turn.yield_floor()
    turn.invite(ELSEWHERE, history=3, roles=["archivist"])
    turn.whisper("Over to you")
    turn.send(RequestFloor())
    return "One moment"


def test_the_verbs_in_open_floor(hosted):
    post = hosted(scripted(on_utterance=lambda t: hand_over(t) if t.text == "go" else "Yes"))
    post(open_floor(said("old")))
    post(open_floor(said("first")))
    post(open_floor(whispered("secret")))
    reply = post(open_floor(said("go")))
    assert types(reply) == ["utterance", "invite", "utterance", "requestFloor", "yieldFloor", "bye"]
    _, invite, whisper, _, yielded, _ = events(reply)
    assert invite["parameters"]["expectedFloorRoles"] == ["archivist"]
    shown = invite["parameters"]["dialogHistory"]
    assert [e["features"]["text"]["tokens"][0]["value"] for e in shown] == ["first", "Yes", "go"]
    assert whisper["to"] == {"serviceUrl": ELSEWHERE, "private": True}
    assert yielded["reason"] == "@complete"


def test_the_verbs_in_ovon(hosted):
    reply = hosted(scripted(on_utterance=hand_over))(ovon(ovon_said("go")))
    assert types(reply) == ["utterance", "invite", "whisper", "bye"]
    assert [each.get("to") for each in events(reply)] == [None, ELSEWHERE, ELSEWHERE, None]


def recall(turn):
    return f"{turn.text} after {[entry.text for entry in turn.history]}"


@pytest.mark.parametrize("version", ["1.0.0", "1.1.1"])
def test_history_that_is_handed_over_is_there_at_once_and_only_once(hosted, version):
    post = hosted(scripted(on_utterance=recall, on_invite=lambda turn: None))
    told = {"dialogHistory": [dialog("a"), dialog("b", BOT)]}
    invite = [event("invite"), event("context", **told)]
    if version == "1.1.1":
        invite = [event("invite", **told)]
    assert texts(post(open_floor(*invite, version=version))) == []
    assert texts(post(open_floor(*invite, said("c"), version=version))) == ["c after ['a', 'b']"]
    assert texts(post(open_floor(*invite, said("c"), id="new"))) == ["c after ['a', 'b']"]


def test_a_handover_answers_the_users_last_words_and_not_the_announcement(hosted):
    post = hosted(scripted(on_utterance=recall))
    invite = event("invite", US, dialogHistory=[dialog("Hi"), dialog("Yes?", BOT), dialog("Rain?")])
    reply = post(open_floor(said("Passing you on", BOT), invite, sender=BOT))
    assert texts(reply) == ["Rain? after ['Hi', 'Yes?']"]
    assert texts(post(open_floor(invite, sender=BOT))) == [GREETING]
    told = post(open_floor(invite, whispered("Snow?", speaker=BOT), sender=BOT, id="new"))
    assert texts(told) == ["Snow? after ['Hi', 'Yes?', 'Rain?']"]


def test_history_told_in_private_is_not_passed_on(hosted):
    post = hosted(scripted(on_utterance=lambda turn: turn.invite(ELSEWHERE, history=9)))
    post(open_floor(event("context", {**US, "private": True}, dialogHistory=[dialog("PIN")])))
    (shown,) = events(post(open_floor(said("go"))))[0]["parameters"]["dialogHistory"]
    assert shown["features"]["text"]["tokens"] == [{"value": "go"}]


def test_handed_over_history_tells_speakers_apart_and_skips_empty_entries(hosted):
    post = hosted(scripted(on_utterance=recall))
    post(open_floor(event("context", dialogHistory=[dialog("yes"), {}])))
    post(open_floor(event("context", dialogHistory=[dialog("yes", BOT)])))
    assert texts(post(open_floor(said("so")))) == ["so after ['yes', 'yes']"]


def test_one_speakers_whisper_does_not_reach_anothers_answer(post):
    reply = post(open_floor(whispered("secret", speaker=BOT), whispered("psst")))
    assert texts(reply) == ["You said: psst"]


def test_a_whisper_is_the_question_beside_an_utterance_with_no_text(post):
    picture = {"image": {"mimeType": "image/png", "tokens": [{"valueUrl": ELSEWHERE}]}}
    assert texts(post(open_floor(said("", features=picture), whispered("What is it?")))) == [
        "You said: What is it?"
    ]


def test_two_assistants_do_not_whisper_for_ever(hosted):
    listed = [conversant(HERE, HERE), conversant(ELSEWHERE, ELSEWHERE)]
    asker = hosted(scripted(on_utterance=lambda turn: turn.whisper("Any idea?", ELSEWHERE)))
    question = events(asker(open_floor(said("hi"))))
    relayed = open_floor(*question, sender=HERE, conversants=listed)
    answer = events(hosted(Parrot())(relayed, urls=[ELSEWHERE]))
    assert len(answer) == 1
    assert events(asker(open_floor(*answer, sender=ELSEWHERE, conversants=listed))) == []
