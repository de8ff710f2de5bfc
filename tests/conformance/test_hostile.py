"""Servers that are dead, slow, endless, guarded or out to deceive."""

import gzip
import itertools
import json
import socket
import threading
import time
from contextlib import suppress

import pytest
from flask import Response, request

from ovon import Settings, create_app
from ovon.conformance import check
from tests.conformance.agent import Agent, failed, result
from tests.support.assistants import Parrot
from tests.support.commands import run

KEY = "sk-0123456789/abcdefghij+klmnopqrstuvwxyz"
OK = b"HTTP/1.1 200 OK\r\n"


@pytest.fixture
def raw(stack):
    """A server that writes the given chunks to whoever connects."""

    def start(chunks):
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.callback(listener.shutdown, socket.SHUT_RDWR)

        def accept():
            with suppress(OSError):
                while True:
                    connection, _ = listener.accept()
                    with connection, suppress(OSError):
                        connection.recv(65536)
                        for chunk in chunks():
                            connection.sendall(chunk)
                        connection.shutdown(socket.SHUT_WR)
                        while connection.recv(65536):
                            pass

        threading.Thread(target=accept, daemon=True).start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    return start


def trickle(first):
    yield first
    while True:
        time.sleep(0.02)
        yield b" "


def test_a_dead_server(stack):
    bound = stack.enter_context(socket.socket())
    bound.bind(("127.0.0.1", 0))  # ours, and not listening
    try:
        raise KeyError("the caller's own")
    except KeyError:
        report = check(f"http://127.0.0.1:{bound.getsockname()[1]}")
    assert "refused" in result(report, "reachable").detail
    assert [each.outcome for each in report.results] == ["fail", *["skip"] * 4]


@pytest.mark.parametrize(
    ("chunks", "timeout", "why"),
    [
        (lambda: trickle(b""), 0.2, "timed out after 0.2 s"),
        (lambda: trickle(OK + b"X-Long:"), 0.2, "timed out"),
        (lambda: trickle(OK + b"\r\n"), 0.2, "timed out"),
        (lambda: itertools.repeat(b"HTTP/1.1 100 Continue\r\n\r\n"), 0.2, "timed out"),
        (lambda: itertools.chain([OK + b"\r\n"], itertools.repeat(b"[" * 65536)), 30, "4 MiB"),
        (lambda: [OK + b"Content-Encoding: gzip\r\n\r\n", gzip.compress(bytes(2**24))], 30, "MiB"),
        (lambda: [OK + b"Content-Encoding: gzip\r\n\r\nplain"], 30, "decompress"),
        (lambda: [OK + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n"], 30, "zz"),
        (lambda: [b"SSH-2.0-Test\r\n"], 30, "BadStatusLine"),
    ],
)
def test_a_response_that_never_becomes_whole(chunks, timeout, why, raw):
    report = check(raw(chunks), timeout=timeout)
    assert (failed(report), report.requests) == ({"reachable"}, 2)
    assert why in report.failures[0].detail


def test_a_server_that_stalls_later_is_waited_for_once_in_a_dialect(serve):
    agent = Agent(edit=lambda e: None if e["events"] else Response(trickle(b"{")))
    report = check(serve(agent.app), timeout=2, dialect="openFloor")
    assert (failed(report), report.requests) == ({"responds"}, 6)
    assert result(report, "uninvite").outcome == "skip"


@pytest.mark.parametrize(
    "body",
    [
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"ovon": 5}',
        b'{"ovon": {}, "openFloor": {}}',
        b'{"ovon": {}}',
        b'{"ovon": {"schema": [], "conversation": 1, "sender": null, "events": [1, null, []]}}',
        b'{"ovon": {"events": [{"eventType": {}}, {"eventType": "whisper", "parameters": 1}]}}',
        b'{"ovon": {"conversation": {"id": "\\ud800"}, "sender": {}, "events": []}}',
        json.dumps({"openFloor": {"conversation": {"floorGranted": [0] * 10**6}}}).encode(),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_nonsense_fails_with_a_short_report(body, serve):
    printed = run("check", serve(Response(body)))
    assert (printed.exit_code, len(printed.output) < 20_000) == (1, True)


def test_the_servers_text_cannot_steer_or_fake_the_report(serve):
    text = "\x1b[2J\x9b\rPASS\nPASS: 48 passed\u2028PASS\ud800"
    for app in (
        Response(text.encode(errors="replace"), headers={"Content-Type": "\x1b[2J"}),
        Agent(edit=lambda envelope: envelope["conversation"].update(id=text)).app,
    ):
        url = serve(app)
        for options in ([], ["--json"]):
            output = run("check", url, *options).output
            assert ("[2J" in output, set(output) & set("\x1b\x9b\r")) == (True, set())
            assert not any(line.startswith("PASS") for line in output.split("\n"))


@pytest.mark.parametrize(
    "echo",
    [
        lambda envelope: Response(request.headers["Authorization"]),
        lambda envelope: Response("x" * 730 + request.headers["Authorization"] + "x" * 2000),
        lambda envelope: ("", 302, {"Location": f"/{KEY}?{request.query_string.decode()}"}),
        lambda envelope: envelope.update(schema={"version": request.headers["Authorization"]}),
    ],
)
def test_no_secret_is_shown_even_if_the_server_echoes_it(echo, serve):
    url = serve(Agent(edit=echo).app)
    for address, options in [
        (f"{url}/?code=hush", ["--api-key", KEY]),
        (url.replace("//", "//me:open-sesame@"), ["--json", "--api-key", KEY]),
    ]:
        output = run("check", address, *options).output
        assert "[hidden]" in output
        pieces = [KEY[at : at + 8] for at in range(len(KEY) - 7)]
        assert not any(piece in output for piece in [*pieces, "hush", "sesame", "bWU6b3Blbi"])


def test_a_server_that_wants_a_key(serve, monkeypatch):
    settings = Settings(database_url="memory://", api_keys=f"ci:{KEY}", require_key=True)
    url = serve(create_app(Parrot(), settings))
    report = check(url)
    assert (report.verdict, report.ok, report.failures) == ("incomplete", False, [])
    assert "wants an API key (status 401). Pass one with --api-key" in run("check", url).output
    monkeypatch.setenv("OVON_CLIENT_KEY", KEY)
    assert run("check", url, "--strict").exit_code == 0
    refused = run("check", url, "--api-key", "wrong")
    assert (refused.exit_code, "does not accept this API key" in refused.output) == (1, True)


def test_with_a_key_the_preflight_must_allow_it(serve):
    assert "authorization" in result(check(serve(Agent().app), api_key=KEY), "cors").detail


def limited(agent, refused, wait):
    numbers = itertools.count()
    agent.app.before_request(
        lambda: ("Slow down", 429, {"Retry-After": wait}) if refused(next(numbers)) else None
    )
    return agent.app


@pytest.mark.parametrize("wait", ["0", "Thu, 01 Jan 2015 00:00:00 GMT"])
def test_a_429_is_waited_out(wait, serve):
    report = check(serve(limited(Agent(), lambda number: number % 2, wait)))
    assert {each.outcome for each in report.results} == {"pass"}


@pytest.mark.parametrize("allowed", [0, 3, 22])
@pytest.mark.parametrize("wait", ["0", "9" * 400])
def test_a_429_that_lasts_fails_nothing_and_proves_nothing(allowed, wait, serve):
    report = check(serve(limited(Agent(), lambda number: number >= allowed, wait)), strict=True)
    assert (report.verdict, report.failures) == ("incomplete", [])
    assert ("429" in report.stopped, report.requests <= allowed + 3) == (True, True)
