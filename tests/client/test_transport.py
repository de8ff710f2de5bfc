"""Timeouts, retries and redirects."""

import gzip
import http.server
import itertools
import json
import socket
import threading
import time

import pytest
from flask import Flask, Response, redirect, request

from ovon import Client, ClientError
from tests.support.envelopes import open_floor, said
from tests.support.servers import free_port, in_thread

ANSWER = json.dumps(open_floor(said("ok")))


class Script:
    """Gives each request the next response; a function is called for it."""

    def __init__(self, *responses):
        self.requests = []
        self.app = Flask(__name__)
        remaining = itertools.chain(responses, itertools.repeat(ANSWER))

        @self.app.post("/", defaults={"path": ""})
        @self.app.post("/<path>")
        def view(path):
            self.requests.append((path, request.headers["Idempotency-Key"], request.data))
            response = next(remaining)
            return response() if callable(response) else response


def say(url, **options):
    return Client(url, dialect="openFloor", **options).conversation().say("hi").text


def hang_up():
    request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    return ""


def test_what_the_server_did_not_take_is_sent_again_unchanged(serve):
    script = Script(("", 503), ("", 429, {"Retry-After": "0"}))
    assert say(serve(script.app)) == "ok"
    assert script.requests == [script.requests[0]] * 3


def test_retries_end(serve):
    script = Script(*[({"error": "busy"}, 503)] * 9)
    with pytest.raises(ClientError, match="503: busy"):
        say(serve(script.app))
    assert len(script.requests) == 3


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (("", 500), "status 500"),
        (("", 502), "status 502"),
        (("", 504), "status 504"),
        (("", 429, {"Retry-After": "3600"}), "status 429"),
        (hang_up, "connection to .* failed"),
        (lambda: time.sleep(2) or ANSWER, "timed out: no reply within 1 s"),
        (lambda: Response(time.sleep(0.2) or " " for _ in range(50)), "timed out"),
        ("<html>", "did not reply with an envelope: not valid JSON"),
        (lambda: Response(itertools.repeat(" " * 65536)), "4 MiB"),
        ((gzip.compress(b" " * 50_000_000), {"Content-Encoding": "gzip"}), "4 MiB"),
        (lambda: redirect("http://localhost:1/", 307), "moved to http://localhost:1/"),
    ],
    ids=range(11),
)
def test_what_may_have_been_acted_on_is_never_sent_again(serve, response, message):
    script = Script(response)
    with pytest.raises(ClientError, match=message):
        say(serve(script.app), timeout=1)
    assert len(script.requests) == 1


def test_a_request_for_the_manifest_is_safe_to_repeat(serve):
    assert Client(serve(Script(hang_up).app)).dialect == "openFloor"


def test_a_server_that_is_still_starting_is_tried_again(stack):
    port = free_port()
    starter = threading.Timer(0.05, stack.enter_context, [in_thread(Script().app, port=port)])
    starter.start()
    assert say(f"http://127.0.0.1:{port}") == "ok"
    starter.join()


def test_a_dead_server_is_named_without_secrets():
    port = free_port()
    with pytest.raises(ClientError, match=f"cannot connect to http://127.0.0.1:{port}/x") as caught:
        say(f"http://ann:hunter2@127.0.0.1:{port}/x?key=hunter2")
    assert (caught.value.status, "hunter2" in str(caught.value)) == (None, False)


def test_a_refusal_that_quotes_our_key_is_repeated_without_it(serve):
    url = serve(Script(lambda: ({"error": f"{request.authorization.token}?"}, 401)).app)
    with pytest.raises(ClientError, match=r"status 401: \[secret\]\?$"):
        say(url, api_key="hunter2")


@pytest.mark.parametrize("status", [301, 308])
def test_a_redirect_within_the_site_is_followed_as_a_post(serve, status):
    script = Script(lambda: redirect("/moved", status))
    assert say(serve(script.app)) == "ok"
    assert script.requests[1] == ("moved", *script.requests[0][1:])


@pytest.mark.parametrize("url", ["example.com", "http://", "http://[oops", "http://x:port"])
def test_a_malformed_url_is_refused_at_once(url):
    with pytest.raises(ValueError, match="URL"):
        Client(url)


def test_no_turn_is_sent_on_a_connection_that_the_server_may_be_closing(stack):
    class ClosesUnannounced(http.server.BaseHTTPRequestHandler):
        """As uWSGI does. Waiting for the next bytes makes the client lose the race every time."""

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(f"HTTP/1.1 200 OK\r\nContent-Length: {len(ANSWER)}\r\n\r\n".encode())
            self.wfile.write(ANSWER.encode())
            self.rfile.read(1)

    server = stack.enter_context(
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), ClosesUnannounced)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    stack.callback(server.shutdown)
    chat = Client(f"http://127.0.0.1:{server.server_port}", dialect="openFloor").conversation()
    assert [chat.say("hi").text for _ in range(2)] == ["ok", "ok"]


def test_what_a_proxy_took_is_not_sent_again(serve, monkeypatch):
    proxy = Script(hang_up)
    monkeypatch.setenv("http_proxy", serve(proxy.app))
    with pytest.raises(ClientError):
        say(f"http://127.0.0.1:{free_port()}/")
    assert len(proxy.requests) == 1
