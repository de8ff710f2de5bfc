"""The client against our own assistants, and against the habits of real ones."""

import json

import openfloor
import pytest
from flask import Flask, request

from ovon import Client, ClientError, Envelope, Settings, create_app, validate
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.envelopes import (
    ELSEWHERE,
    body,
    event,
    events,
    open_floor,
    ovon,
    ovon_said,
    said,
    texts,
    types,
)


@pytest.fixture(params=["http", "in process"])
def connect(request, serve):
    over_http = request.param == "http"
    return lambda it, **options: Client(serve(create_app(it)) if over_http else it, **options)


@pytest.mark.parametrize("dialect", [None, "ovon", "0.9.0", "1.0.0"])
def test_a_whole_conversation(connect, dialect):
    with connect(Parrot(), dialect=dialect) as client:
        chat = client.conversation()
        replies = [chat.invite(), chat.say("hi", whisper="w"), chat.whisper("psst"), chat.bye()]
    assert [reply.text for reply in replies] == [
        "Hello, I'm Polly. How can I help?",
        "You said: hi [w]",
        "You said: psst",
        "",
    ]
    assert [validate(reply.request.to_dict()) for reply in replies] == [[]] * 4


@pytest.mark.parametrize("dialect", [None, "ovon", "0.9.0"])
def test_the_manifest(connect, dialect):
    client = connect(Parrot(), dialect=dialect)
    who = client.manifest().identification
    assert (who.conversational_name, who.service_url.rstrip("/")) == ("Polly", client.url)


def test_conversations_are_separate_and_can_be_resumed(connect):
    client = connect(Ledger())
    chat = client.conversation()
    chat.say("a")
    assert client.conversation().say("b").text == "1"
    assert client.conversation(chat.id).say("list").text == "a"


def test_an_apology_is_told_from_an_answer(connect):
    chat = connect(Ledger()).conversation()
    assert (chat.say("a").failed, chat.say("fail").failed) == (False, True)


@pytest.mark.parametrize("dialect", ["ovon", "openFloor"])
def test_a_whisper_to_somebody_else_is_not_for_us(connect, dialect):
    def on_utterance(turn):
        turn.whisper("to you")
        turn.whisper("to them", ELSEWHERE)
        return "aloud"

    reply = connect(scripted(on_utterance=on_utterance), dialect=dialect).conversation().say("hi")
    assert (reply.text, reply.whispers) == ("aloud", ["to you"])


def test_api_keys(serve, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login someone password else")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    url = serve(create_app(Parrot(), Settings(api_keys="ann:right", require_key=True)))
    assert Client(url, api_key="right").conversation().say("hi").text == "You said: hi"
    with pytest.raises(ClientError, match="401: this API key is not known") as caught:
        Client(url, api_key="hunter2").manifest()
    assert (caught.value.status, "hunter2" in str(caught.value)) == (401, False)


@pytest.fixture
def agent(serve):
    """Serves a function of the request's JSON, and labels whatever it returns as HTML."""

    def start(answer):
        app = Flask(__name__)

        @app.post("/")
        def view():
            reply = answer(request.get_json())
            return reply if isinstance(reply, tuple) else json.dumps(reply)

        return serve(app)

    return start


EARLY_MANIFEST = {
    "identification": {"serviceEndpoint": ELSEWHERE, "conversationalName": "Old"},
    "capabilities": {"keyphrases": ["books"], "supportedLayers": ["text"]},
}


@pytest.mark.parametrize(
    "to_the_other_dialect",
    [("Bad Request", 400), ("<h1>KeyError</h1>", 500), {"error": "no"}, ovon(ovon_said("Pardon?"))],
)
def test_an_ovon_only_agent_hears_each_utterance_once(agent, to_the_other_dialect):
    heard = []

    def answer(document):
        if "ovon" not in document:
            return to_the_other_dialect
        if types(document) == ["requestManifest"]:
            return ovon(event("publishManifest", manifest=EARLY_MANIFEST), version="0.9.4")
        heard.extend(texts(document))
        return ovon(event("whisper", concepts=[]), ovon_said("Noted"), version="0.9.4")

    client = Client(agent(answer))
    assert client.conversation().say("hi").text == "Noted"
    assert client.send(Envelope.parse(open_floor(said("ho")))).dialect == "ovon"
    assert (client.dialect, heard) == ("ovon", ["hi", "ho"])
    assert client.manifest().capabilities[0].keyphrases == ["books"]


def test_an_open_floor_agent_with_every_bad_habit(agent):
    def answer(document):
        (asked,) = events(document)
        if "serviceUrl" not in asked.get("to", {}) or "serviceUrl" not in body(document)["sender"]:
            return open_floor()
        who = {"speakerUri": "zeus", "serviceUrl": url}
        manifest = {"identification": who, "capabilities": {"keyphrases": ["thunder"]}}
        if asked["eventType"] == "getManifests":
            answers = [event("publishManifest", servicingManifests=[manifest])]
        else:
            answers = [event("acknowledge"), said("Boom", "zeus")]
        return open_floor(*answers, version="1.0.0", sender="zeus")

    url = agent(answer)
    client = Client(url)
    assert client.manifest().identification.speaker_uri == "zeus"
    assert (client.conversation().say("hi").text, client.version) == ("Boom", "1.0.0")


def test_the_openfloor_packages_own_agent(agent):
    who = openfloor.Identification("tag:bot", "https://bot.example", "Example", "Bot", "A bot.")
    bot = openfloor.BotAgent(openfloor.Manifest(who))

    def answer(document):
        reply = bot.process_envelope(openfloor.Payload.from_dict(document).openFloor)
        return json.loads(reply.to_json(as_payload=True))

    chat = Client(agent(answer)).conversation()
    assert chat.invite().text == "Hello! How can I help you today?"
    assert "simple bot" in chat.say("hi").text


def test_an_agent_with_no_manifest_can_still_be_talked_to(agent):
    client = Client(agent(lambda document: ovon(ovon_said("Hi"))))
    assert (client.conversation().say("hi").text, client.dialect) == ("Hi", "ovon")
    with pytest.raises(ClientError, match="publishes no manifest"):
        client.manifest()


def test_an_agent_that_fails_on_requests_for_its_manifest_needs_its_dialect_named(agent):
    def answer(document):
        return ovon(ovon_said("Hi")) if "ovon" in document and texts(document) else ("Oops", 500)

    url = agent(answer)
    with pytest.raises(ClientError, match="naming a dialect"):
        Client(url).conversation().say("hi")
    assert Client(url, dialect="ovon").conversation().say("hi").text == "Hi"


def test_persistent_state_is_carried_back(agent):
    def answer(document):
        count = body(document)["conversation"].get("persistentState", {}).get("count", 0) + 1
        return ovon(ovon_said(str(count)), persistentState={"count": count})

    chat = Client(agent(answer)).conversation()
    assert [chat.say("hi").text for _ in range(3)] == ["1", "2", "3"]
