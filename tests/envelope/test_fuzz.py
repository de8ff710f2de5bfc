"""Real clients' requests, damaged at random. Each is refused cleanly, or else does no harm."""

import json
import re
import socket
from contextlib import suppress
from copy import deepcopy
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ovon import Assistant, Envelope, EnvelopeError, Floor, Manifest, Settings, create_app, validate
from ovon.discovery import DiscoveryAssistant
from ovon.envelope import Utterance
from tests.support.data import ROOT
from tests.support.envelopes import ELSEWHERE, conversant, event, open_floor, said

FLORIST = {
    **conversant("tag:example.com,2026:flora", ELSEWHERE),
    "capabilities": [{"keyphrases": ["rose"], "descriptions": [], "supportedLayers": ["text"]}],
}
RECORDED = [json.loads(path.read_bytes()) for path in sorted(ROOT.glob("tests/wire/*.json"))]
REQUESTS = [each for each in RECORDED if "ovon" in each or "openFloor" in each]
TARGETS = ["ovon", "0.9.0", "0.9.1", "0.9.2", "0.9.4", "1.0.0", "1.0.1", "1.1.0", "openFloor"]

VALUES = [
    *(None, True, 0, -1, 1.1, 1e308, 10**400, float("nan"), [], {}, [None], [{}], {"": None}),
    *("", " ", "a\0b", "\ud83d", "\U0001f600", "%s {0}", "1.1", "0.9.10", "2024-02-30T25:61"),
    *("http://", "http://[", "http://a.invalid:x/", "agent:", "urn:ovon:recipient", "Echo"),
    *("whisper", "invite", "uninvite", "context", "findAssistant", "publishManifest"),
]
KEYS = ["to", "reason", "parameters", "persistentState", "dialogHistory", "$dialect", "\ud83d"]
BYTES = [b"", b"\0", b"\xff", b"\xef\xbb\xbf", b"\\", b"\\u0000", b'"', b",", b"[" * 70, b"e999"]


def places(value):
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(document, random):
    holder, key = random.choice(list(places(document)) or [([None], 0)])
    odd = deepcopy(random.choice(VALUES))
    match random.choice(["replace", "replace", "drop", "wrap", "add", "respell"]):
        case "replace":
            holder[key] = odd
        case "drop":
            del holder[key]
        case "wrap":
            holder[key] = [holder[key]]
        case _ if isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        case "add":
            holder[random.choice(KEYS)] = odd
        case "respell":
            other = re.sub("(?=[A-Z])", "-", key).lower()
            holder[other] = holder.pop(key) if random.choice([True, False]) else odd


@st.composite
def mutants(draw, samples):
    random = draw(st.randoms(use_true_random=True))  # from a seed that Hypothesis draws
    document = deepcopy(random.choice(samples))
    for _ in range(random.choice([1, 1, 2, 3])):
        mutate(document, random)
    source = json.dumps(document).encode()
    if random.random() < 0.15:
        at = random.randrange(len(source))
        source = source[:at] + random.choice(BYTES) + source[at + random.randrange(3) :]
    return source


def spoken(envelope):
    return [(e.text, e.private) for e in envelope.events if isinstance(e, Utterance)]


class Echo(Assistant):
    def on_utterance(self, turn):
        return f"{turn.text} ({len(list(turn.history))} before)"


@pytest.fixture
def offline(monkeypatch):
    """A floor follows invites, to whatever address they now hold."""

    def refuse(*args, **options):
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@given(mutants(REQUESTS), st.sampled_from(TARGETS))
def test_an_envelope_is_refused_or_can_be_written_and_read_again(source, target):
    problems = validate(source)
    try:
        envelope = Envelope.parse(source)
    except EnvelopeError:
        return
    assert json.loads(envelope.to_json().encode()) == json.loads(source)
    assert spoken(Envelope.parse(envelope.model_copy().to_json())) == spoken(envelope)
    translated = envelope.to_json(target).encode()
    assert spoken(Envelope.parse(translated)) == spoken(envelope)
    assert problems or validate(translated) == []


@given(mutants([FLORIST]), st.sampled_from(TARGETS))
def test_a_manifest_is_refused_or_can_be_written_and_read_again(source, target):
    validate(source)
    try:
        manifest = Manifest.parse(source)
    except EnvelopeError:
        return
    assert json.loads(manifest.to_json().encode()) == json.loads(source)
    assert Manifest.parse(manifest.to_json(target).encode())


def test_a_manifest_keeps_its_score_on_a_trip_through_ovon():
    there = Manifest.parse({**FLORIST, "score": 0.87}).to_json("ovon")
    assert Manifest.parse(there).to_dict("openFloor")["score"] == 0.87


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize(
    "make",
    [Echo, lambda: Floor(Echo()), lambda: DiscoveryAssistant(FLORIST)],
    ids=["assistant", "floor", "discovery"],
)
def test_a_request_is_refused_or_answered_and_the_conversation_goes_on(make, tmp_path):
    options = Settings(database_url=f"sqlite:///{tmp_path}/test.db", rate_limit="off")
    client, numbers = create_app(make(), options).test_client(), count()

    def checked(response):
        assert response.status_code == 200
        assert validate(response.data) == []
        assert b"@error" not in response.data
        return Envelope.parse(response.data)

    @settings(max_examples=settings().max_examples // 4 + 1)
    @given(mutants(REQUESTS))
    def post(source):
        with suppress(EnvelopeError):  # a conversation of its own, or it could pass for a retry
            old = json.dumps(Envelope.parse(source).conversation.id).encode()
            source = source.replace(b'"id": ' + old, b'"id": "%d"' % next(numbers), 1)
        response = client.post("/", data=source)
        if response.status_code == 400:
            assert response.json["error"]
            return
        after = open_floor(event("invite"), said("A rose"), id=checked(response).conversation.id)
        assert spoken(checked(client.post("/", data=json.dumps(after))))

    post()


@pytest.mark.parametrize(
    "events", [[said("Hi", speaker="\u4e2d" * 2000)], [said("Hi")] * 256], ids=["name", "events"]
)
def test_what_a_floor_takes_its_members_can_take(hosted, events):
    reply = Envelope.parse(hosted(Floor(Echo()))(open_floor(*events)))
    assert spoken(reply)[0][0].startswith("Hi")
