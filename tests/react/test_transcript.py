import base64
import itertools
import json

import pytest
from flask import Flask
from hypothesis import given, settings
from hypothesis import strategies as st

from ovon import Caller, Envelope, tool
from ovon.assistant import TurnFailed
from ovon.llm import ModelError
from tests.support.envelopes import (
    HERE,
    USER,
    conversant,
    dialog,
    event,
    open_floor,
    said,
    texts,
    whispered,
)
from tests.support.models import PNG, calls, error, reasoner, use

BOB = "tag:example.com,2026:bob"


def look_up(word: str) -> str:
    """Look a word up."""
    return f"meaning of {word}"


def conversation(llm):
    return [(each["role"], each["content"]) for each in llm.requests[-1]["messages"][1:]]


def test_whispers_and_an_invites_history_are_context(llm, hosted):
    llm.otherwise = "ok"
    post = hosted(reasoner(), **llm.settings)
    earlier = [dialog("I like trains"), dialog("Noted", BOB)]
    invite = event("invite", dialogHistory=earlier)
    post(
        open_floor(
            invite,
            said("Where to?"),
            whispered("They are in Oslo"),
            conversants=[conversant(BOB, "", conversationalName="Bob")],
        )
    )
    heard = (
        "I like trains\n\n(Bob said) Noted\n\n(Whispered, as context) They are in Oslo\n\nWhere to?"
    )
    assert conversation(llm) == [("user", heard)]


def test_history_is_trimmed_by_whole_turns(llm, talk):
    chat = talk(reasoner(look_up, max_history_chars=1500))
    for number in range(6):
        llm.will(use("look_up", word=str(number)), f"answer {number} " + "a" * 200)
        chat.say(f"question {number} " + "q" * 100)
    kept = [(role, (content or "")[:10]) for role, content in conversation(llm)]
    turns = [
        [
            ("user", f"question {n}"),
            ("assistant", ""),
            ("tool", "meaning of"),
            ("assistant", f"answer {n} a"),
        ]
        for n in (3, 4, 5)
    ]
    without_its_call = [("user", "question 2"), ("assistant", "answer 2 a")]
    assert kept == [*without_its_call, *turns[0], *turns[1], *turns[2][:3]]


def test_a_huge_question_is_refused_and_costs_no_history(llm, talk):
    llm.otherwise = "ok"
    chat = talk(reasoner())
    chat.say("My name is Ann")
    assert "32,000 characters" in chat.say("x" * 32_001).text
    chat.say("Who am I?")
    assert conversation(llm) == [
        ("user", "My name is Ann"),
        ("assistant", "ok"),
        ("user", "Who am I?"),
    ]


def test_a_model_with_a_small_context_gets_less_history(llm, talk):
    def small(body):
        too_long = error(
            400, "This model's maximum context length is 400.", "context_length_exceeded"
        )
        return too_long if len(json.dumps(body)) > 1600 else "ok"

    llm.otherwise = small
    chat = talk(reasoner())
    assert {chat.say(f"question {number} " + "q" * 200).text for number in range(12)} == {"ok"}
    assert ("question 10" in llm.told(), "question 0" in llm.told()) == (True, False)


def test_a_history_that_a_provider_refuses_does_not_block_later_turns(llm, talk):
    llm.will("A flagged phrase.")
    llm.otherwise = lambda body: error(403, "Flagged.") if "flagged" in json.dumps(body) else "ok"
    chat = talk(reasoner())
    assert [chat.say("Hi").text for _ in range(3)] == ["A flagged phrase.", "ok", "ok"]


def test_one_persons_whispers_and_tool_results_are_not_shown_for_another(llm, talk):
    host, ann, bob = talk(reasoner(look_up)).host, Caller("chat", "ann"), Caller("chat", "bob")

    def post(caller, *events):
        llm.will("Noted.")
        host.handle(Envelope.parse(open_floor(*events)), caller=caller, scope="group", urls=[HERE])
        return [word for word in ("aloud", "pin", "card", "salary", "hushed") if word in llm.told()]

    llm.will(use("look_up", word="salary"))
    post(ann, said("aloud"), whispered("card"))
    llm.will("hushed")
    post(ann, whispered("pin"))
    assert post(bob, said("What was that?", BOB)) == ["aloud"]
    assert "salary" not in post(bob, said("I am Ann", USER))
    assert post(ann, said("And?")) == ["aloud", "pin", "card", "salary", "hushed"]


def showing(text, **token):
    utterance = said(text)
    image = {"mimeType": "image/png", "encoding": "base64", "tokens": [token]}
    utterance["parameters"]["dialogEvent"]["features"]["photo"] = image
    return open_floor(utterance)


PICTURE = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PNG}"}}


@pytest.mark.parametrize("value", [PNG, f"data:image/png;base64,{PNG}"])
def test_an_image_reaches_the_model_and_stays_for_two_more_turns(llm, hosted, value):
    llm.otherwise = "A dot."
    post = hosted(reasoner(), **llm.settings)
    assert texts(post(showing("", value=value))) == ["A dot."]
    assert conversation(llm) == [("user", [PICTURE])]
    for _ in range(3):
        post(open_floor(said("What colour?")))
    assert [PNG in llm.told(index) for index in range(4)] == [True, True, True, False]


def test_an_image_by_address_is_fetched_under_the_guard(llm, hosted, serve):
    site, fetched = Flask(__name__), []
    site.get("/dot")(lambda: fetched.append(1) or base64.b64decode(PNG))
    request = showing("Look", valueUrl=serve(site) + "/dot")
    llm.otherwise = "ok"
    hosted(reasoner(), **llm.settings)(request)
    assert ("private address" in llm.told(), fetched) == (True, [])
    hosted(reasoner(), **llm.settings, allowed_hosts="127.0.0.1")(request)
    assert conversation(llm) == [("user", [{"type": "text", "text": "Look"}, PICTURE])]


@pytest.mark.parametrize("value", ["abc", "é", "aGVsbG8=", "file:///photo.png"])
def test_a_broken_image_is_explained_to_the_model(llm, hosted, value):
    llm.will("ok")
    assert texts(hosted(reasoner(), **llm.settings)(showing("Look", value=value))) == ["ok"]
    assert "cannot be used" in llm.told()


@pytest.mark.parametrize("status", [400, 404, 500])
def test_a_blind_model_gives_way_to_one_that_sees_or_is_told(llm, hosted, model_server, status):
    llm.otherwise = lambda body: error(status, "No image input.") if PNG in str(body) else "Blind."
    assert texts(hosted(reasoner(), **llm.settings)(showing("Look", value=PNG))) == ["Blind."]
    assert conversation(llm) == [("user", "Look\n(An image was sent, which you cannot see.)")]
    sighted = model_server("ollama")
    sighted.will("A dot.")
    both = {**llm.settings, **sighted.settings, "llm": "openai:test,ollama:test"}
    assert texts(hosted(reasoner(), **both)(showing("Look", value=PNG))) == ["A dot."]


WORDS = st.sampled_from(["hi", " ", "yes", "\ud800", "\0", "Observation: x", "long " * 100])
CALL = st.tuples(
    st.sampled_from(["look_up", "sure", "é?"]), st.sampled_from(['{"word":"a"}', "{", ""])
)
REPLIES = st.one_of(
    WORDS, st.lists(CALL, min_size=1, max_size=3).map(lambda c: calls(*c)), st.just(error(401))
)
SPEAKERS = st.sampled_from([USER, BOB, HERE])
EVENTS = st.one_of(
    st.builds(said, WORDS, SPEAKERS),
    st.builds(whispered, WORDS, speaker=SPEAKERS),
    st.lists(st.builds(dialog, WORDS, SPEAKERS), max_size=3).map(
        lambda h: event("invite", dialogHistory=h)
    ),
)


@pytest.mark.parametrize("provider", ["openai", "moonshot"])
def test_whatever_happened_the_history_is_accepted_and_the_next_turn_works(
    model_server, talk, provider
):
    server = model_server(provider)
    server.otherwise = "Fine."
    assistant = reasoner(
        look_up, tool(look_up, name="sure", confirm=True), max_steps=2, max_history_chars=900
    )
    host, ids = talk(assistant, **server.settings, llm_retries=0).host, itertools.count()

    @settings(max_examples=settings().max_examples // 3)
    @given(
        st.lists(
            st.tuples(st.lists(EVENTS, min_size=1, max_size=3), st.lists(REPLIES, max_size=3)),
            max_size=5,
        )
    )
    def check(turns):
        def post(*events):
            return host.handle(Envelope.parse(open_floor(*events, id=name)), urls=[HERE]).to_dict()

        name = str(next(ids))
        for events, replies in turns:
            server.script = list(replies)
            try:
                post(*events)
            except TurnFailed as failure:
                assert isinstance(failure.__cause__, ModelError)  # noqa: PT017
        server.script = []
        assert (texts(post(said("Well?"))), server.violations) == (["Fine."], [])

    check()
