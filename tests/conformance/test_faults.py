"""Each deliberately broken server fails the check for its fault, and no other."""

import re
import socket
from functools import partial

import pytest
from flask import Response

from ovon import validate
from ovon.conformance import check
from ovon.wire.versions import VERSIONS
from tests.conformance.agent import Agent, failed, result
from tests.support.data import ROOT

NEWER = partial(Agent, versions=["1.1.1"])
OLDER = partial(Agent, versions=["0.9.3"])


def adding(event):
    return lambda envelope: envelope["events"].append(event)


def setting(key, value):
    return lambda envelope: envelope.update({key: value})


def on_silence(response):
    return lambda envelope: None if envelope["events"] else response()


def cut_short():
    return Response(iter([b"{"]), headers={"Content-Length": "100"})


def hang_up(environ, start_response):
    environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    return Response()(environ, start_response)


def server(app):
    agent = Agent()
    agent.app = app
    return agent


def by_name():
    agent = Agent()
    agent.host = "agent.test"
    return agent


BROKEN = {
    "reachable": {"hangs up": server(hang_up)},
    "dialect": {
        "a web page": server(Response("<h1>Welcome</h1>")),
        "other JSON": server(Response('{"reply": "Hello"}')),
        "not found": server(Response(status=404)),
        "a redirect": server(Response(status=308, headers={"Location": "/elsewhere"})),
    },
    "https": {"plain HTTP": by_name()},
    "cors": ["no CORS", "CORS on the preflight only", "CORS without headers"],
    "bad-request": ["500 for garbage"],
    "responds": {"a body cut short": Agent(edit=on_silence(cut_short))},
    "all-events": {
        **{
            name: Agent(f"crashes on {name}")
            for name in (
                *("getManifests", "findAssistant", "publishManifests", "proposeAssistant"),
                *("invite", "acceptInvite", "declineInvite", "uninvite", "utterance", "bye"),
                *("requestFloor", "grantFloor", "revokeFloor", "yieldFloor"),
            )
        },
        "204 for silence": Agent("204 for silence"),
        "{} for silence": Agent(edit=on_silence(lambda: Response("{}"))),
        "changes dialect": NEWER(edit=on_silence(lambda: Response('{"ovon": {}}'))),
    },
    "status": ["status 201"],
    "content-type": ["labels replies text/html"],
    "version": {
        "ovon labelled 0.9.4": OLDER(edit=setting("schema", {"version": "0.9.4"})),
        "two parts": NEWER(edit=setting("schema", {"version": "1.1"})),
        "a number": NEWER(edit=setting("schema", {"version": 1.1})),
        "no schema": Agent(edit=lambda envelope: envelope.pop("schema")),
    },
    "envelope": {
        **{
            f"no {key}": Agent(edit=lambda envelope, key=key: envelope.pop(key))
            for key in ("sender", "conversation", "events")
        },
        "events as an object": Agent(edit=setting("events", {})),
        "a null": NEWER(edit=adding({"eventType": "yieldFloor", "to": None})),
        "to as a string": NEWER(edit=adding({"eventType": "yieldFloor", "to": "tag:a"})),
        "an address with no scheme": NEWER(edit=lambda e: e["sender"].update(serviceUrl="agent")),
    },
    "event-types": {
        "acknowledge": Agent(edit=adding({"eventType": "acknowledge"})),
        "singular publishManifest": NEWER("singular publishManifest"),
        "acceptInvite in 1.0.0": NEWER(edit=setting("schema", {"version": "1.0.0"})),
    },
    "dialog-events": ["no span", "no text"],
    "manifest-form": ["capabilities as one object", "manifest without a name"],
    "conversation-id": {"a constant": Agent(edit=lambda e: e["conversation"].update(id="conv1"))},
    "persistent-state": {
        "dropped": Agent(edit=lambda e: e["conversation"].pop("persistentState", None)),
        "replaced": OLDER(edit=lambda e: e["conversation"].update(persistentState={"mine": {}})),
    },
    "fresh-ids": ["one dialog event id"],
    "manifest": ["ignores getManifests"],
    "service-url": {"another port": Agent(url="http://localhost:1/")},
    "sender": {"a stranger": NEWER(edit=setting("sender", {"speakerUri": "tag:other"}))},
    "invite": ["ignores invite", "no acceptInvite"],
    "answer": ["ignores utterance", "sends our words back", "only apologises"],
    "answer-open": ["needs to", "needs sender.serviceUrl"],
    "whisper": ["answers whispers aloud"],
    "not-addressed": ["answers for others"],
    "find-assistant": ["ignores findAssistant"],
    "external-scope": ["recommends itself"],
    "no-chatter": ["speaks on yieldFloor", "speaks on proposeAssistant"],
    "revoke-floor": ["ignores revokeFloor", "speaks on revokeFloor"],
    "grant-floor": ["ignores grantFloor"],
    "uninvite": ["ignores uninvite"],
}
CASES = [
    pytest.param(id, faults[name] if isinstance(faults, dict) else Agent(name), id=f"{id}: {name}")
    for id, faults in BROKEN.items()
    for name in faults
]


@pytest.fixture
def named(monkeypatch):
    """Makes agent.test a name of this machine, which the grader takes for one on a network."""
    resolve = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *rest: resolve("127.0.0.1" if host == "agent.test" else host, *rest),
    )
    return lambda url: url.replace("127.0.0.1", "agent.test")


@pytest.mark.parametrize(("id", "agent"), CASES)
def test_a_fault_fails_its_own_check_and_no_other(id, agent, serve, named):
    url = serve(agent.app)
    report = check(named(url) if hasattr(agent, "host") else url, timeout=5)
    assert failed(report) == {id}, report.failures
    failure = report.failures[0]
    assert report.ok == (failure.level == "SHOULD")
    assert failure.request.startswith(("POST http", "OPTIONS http"))
    assert id in ("reachable", "responds") or failure.response.startswith("HTTP ")
    assert all([failure.detail, failure.fix, failure.rule, failure.source])


def test_every_check_has_a_broken_server_and_a_row_in_the_docs(serve):
    results = check(serve(Agent().app)).results
    assert {each.outcome for each in results} == {"pass"}
    assert {each.id for each in results} == {id for id, faults in BROKEN.items() if faults}
    page = (ROOT / "docs/conformance.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (MUST|SHOULD)", page, re.M)
    assert dict(rows) == {each.id: each.level for each in reversed(results)}


@pytest.mark.parametrize("version", [each for known in VERSIONS.values() for each in known])
def test_an_agent_is_graded_and_spoken_to_in_its_own_version(version, serve):
    agent = Agent(*["crashes on getManifests"] * (version < "0.9.2"), versions=[version])
    report = check(serve(agent.app), strict=True)
    assert report.ok, report.failures
    assert (list(report.spoken.values()), len(report.unspoken)) == ([version], 1)
    assert [problem for sent in agent.received for problem in validate(sent)] == []
    assert agent.received[-1][agent.root]["schema"]["version"] == version


@pytest.mark.parametrize(
    ("habit", "why"),
    [
        ("400 for the other dialect", "status 400"),
        ("500 for the other dialect", "status 500"),
        ("replies in its own dialect", "an envelope in `openFloor`"),
    ],
)
def test_a_dialect_that_is_not_spoken_is_no_failure_unless_it_was_asked_for(habit, why, serve):
    url = serve(NEWER(habit).app)
    report = check(url, strict=True)
    assert (report.ok, report.unspoken["ovon"].endswith(why)) == (True, True)
    assert failed(check(url, dialect="ovon")) == {"dialect"}


def test_what_1_1_1_laid_down_is_only_advice_to_earlier_versions(serve, named):
    report = check(named(serve(Agent("status 201", versions=["1.1.0"]).app)))
    assert (failed(report), report.ok) == ({"https", "status"}, True)


def test_what_cannot_be_judged_is_skipped(serve):
    report = check(serve(Agent("ignores utterance", "ignores getManifests").app))
    assert {each.id for each in report.results if each.outcome == "skip"} == {
        *("manifest-form", "service-url", "sender", "answer-open", "whisper", "not-addressed"),
        *("revoke-floor", "grant-floor", "uninvite"),
    }


def test_an_agent_that_declines_need_not_answer(serve):
    report = check(serve(NEWER("declines", "ignores utterance").app), strict=True)
    assert (report.ok, result(report, "answer").detail) == (True, "it declined the invite")


def test_on_loopback_a_manifest_may_give_its_public_address(serve):
    agent = Agent(url="https://agent.test/public")
    assert {each.outcome for each in check(serve(agent.app)).results} == {"pass"}
    assert failed(check(serve(Agent(url="http://agent.test/public").app))) == {"service-url"}


def test_only_a_report_of_concepts_is_excused_its_dialog_event(serve):
    concepts = {"concepts": [{"concept": "greeting", "matchedWords": ["hello"]}]}
    for parameters, failures in [(concepts, set()), ({"text": "Hello"}, {"envelope"})]:
        agent = OLDER(edit=adding({"eventType": "whisper", "parameters": parameters}))
        assert failed(check(serve(agent.app))) == failures


def test_it_sends_few_requests_in_fresh_conversations(serve):
    agent = Agent()
    url = serve(agent.app)
    assert check(url).requests == 25
    events = [e for sent in agent.received for body in sent.values() for e in body["events"]]
    assert sum(event["eventType"] in ("utterance", "whisper") for event in events) == 10
    check(url)
    assert len({b["conversation"]["id"] for sent in agent.received for b in sent.values()}) == 4
