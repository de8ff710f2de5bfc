"""What is fetched or graded from another server, at each limit and just past it."""

import json

import pytest
from flask import Flask, redirect

from ovon import Client, ClientError, Host, Settings
from ovon.conformance import check
from ovon.envelope import To, Utterance
from ovon.outbound import OutboundError, fetch
from tests.support.assistants import scripted
from tests.support.envelopes import open_floor, said

MIB = 2**20


@pytest.fixture
def site(serve):
    app, answer = Flask(__name__), json.dumps(open_floor(said("ok", "urn:agent")))

    @app.route("/size/<int:size>", methods=["GET", "POST"])
    def sized(size):
        return answer.ljust(size)

    @app.route("/redirects/<int:left>", methods=["GET", "POST"])
    def redirecting(left):
        return redirect(f"/redirects/{left - 1}", 307) if left else answer

    @app.post("/values/<int:count>")
    def padded(count):
        return {"openFloor": {"events": [], "padding": [0] * (count - 4)}}

    return serve(app)


@pytest.mark.parametrize(
    ("path", "most", "cause"), [("size", 4 * MIB, "4,194,304 bytes"), ("redirects", 5, "5 times")]
)
def test_fetch(site, path, most, cause):
    settings = Settings(allowed_hosts="127.0.0.1")
    assert fetch(f"{site}/{path}/{most}", settings).status == 200
    with pytest.raises(OutboundError, match=cause):
        fetch(f"{site}/{path}/{most + 1}", settings)


@pytest.mark.parametrize(
    ("path", "most", "cause"), [("size", 4 * MIB, "4 MiB"), ("redirects", 2, "it has moved")]
)
def test_the_client(site, path, most, cause):
    def ask(number):
        return Client(f"{site}/{path}/{number}", dialect="openFloor").conversation().say("Hi")

    assert ask(most).text == "ok"
    with pytest.raises(ClientError, match=cause):
        ask(most + 1)


def test_a_reply_of_too_many_events_is_an_apology_or_a_client_error():
    def answer(turn):
        for _ in range(int(turn.text)):
            turn.send(Utterance.of("x", to=To.of("urn:other")))

    host = Host(scripted(on_utterance=answer), Settings(database_url="memory://"))
    chat = Client(host).conversation()
    assert len(chat.say("256").events) == 256
    try:
        refused = chat.say("257").failed
    except ClientError as error:
        refused = "256" in str(error)
    assert refused


@pytest.mark.parametrize(("count", "graded"), [(20_000, True), (20_001, False)])
def test_a_graded_response_has_20_000_values(site, count, graded):
    report = check(f"{site}/values/{count}", dialect="openFloor")
    assert ("20,000 values" not in str(report.unspoken)) == graded


def test_grading_waits_an_hour_at_most(site):
    assert check(f"{site}/absent", timeout=3600).verdict == "fail"
    with pytest.raises(ValueError, match="at most 3600"):
        check(f"{site}/absent", timeout=3601)
