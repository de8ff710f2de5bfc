"""Real assistants: ours pass strictly, and another library's gets a fair grade."""

import json

import openfloor
import pytest
from flask import Flask, request

from ovon import Assistant, Settings, create_app
from ovon.conformance import check
from tests.conformance.agent import failed, result
from tests.support.assistants import Parrot, scripted
from tests.support.data import ROOT
from tests.support.servers import ovon_serve

pytestmark = pytest.mark.slow


def assert_flawless(url):
    report = check(url, strict=True)
    assert [each for each in report.results if each.outcome != "pass"] == []
    assert (report.ok, report.spoken) == (True, {"openFloor": "1.1.1", "ovon": "0.9.3"})


@pytest.fixture
def served(serve):
    return lambda assistant: serve(create_app(assistant, Settings(database_url="memory://")))


@pytest.mark.parametrize("assistant", [Assistant, Parrot])
def test_a_plain_assistant(assistant, served):
    assert_flawless(served(assistant()))


@pytest.mark.parametrize("version", ["0.9.0", "0.9.1", "0.9.2", "0.9.4", "1.0.0", "1.0.1", "1.1.0"])
def test_a_plain_assistant_in_an_earlier_version(version, served):
    report = check(served(Parrot()), dialect=version, strict=True)
    assert (report.failures, list(report.spoken.values())) == ([], [version])


def test_an_assistant_whose_handler_fails(served):
    assert failed(check(served(scripted(on_utterance=lambda turn: 1 / 0)))) == {"answer"}


def test_pete(services):
    with ovon_serve(ROOT / "examples/pythonanywhere") as server:
        assert_flawless(server.url)


def test_the_errands_floor(services):
    with ovon_serve(ROOT / "examples/errands") as server:
        assert_flawless(server.url)


def test_the_travel_agent(llm, services):
    environment = {**llm.environment, "OVON_EMBEDDINGS": "openai:unused"}  # it spares a download
    llm.otherwise = "I plan days out."
    with ovon_serve(ROOT / "examples/travel_agent", **environment) as server:
        assert_flawless(server.url)
    assert len(llm.requests) == 7  # as the docs promise


def test_a_bot_built_on_the_openfloor_package(serve):
    app = Flask(__name__)
    url = serve(app)
    who = openfloor.Identification("tag:bot", url, "Example", "Bot", "A bot.")
    bot = openfloor.BotAgent(openfloor.Manifest(who))

    @app.post("/")
    def converse():
        reply = bot.process_envelope(openfloor.Payload.from_dict(request.json).openFloor)
        return json.loads(reply.to_json(as_payload=True))

    report = check(url)
    assert (report.ok, list(report.unspoken)) == (True, ["ovon"]), report.failures
    # Its handlers look at neither `private`, the scope, nor whether it still has the floor.
    assert failed(report) == {"cors", "whisper", "external-scope", "revoke-floor", "uninvite"}
    assert {result(report, id).outcome for id in ("invite", "answer", "not-addressed")} == {"pass"}
