import gzip
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress

import pytest
from flask import Flask, redirect, request

from ovon import Settings
from ovon.outbound import OutboundError, fetch, is_public


@pytest.fixture
def site(serve):
    def start(**options):
        app = Flask(__name__)
        app.seen = []
        app.before_request(lambda: app.seen.append(dict(request.headers)))
        app.get("/", endpoint="home")(lambda: "hello")
        app.get("/go", endpoint="go")(lambda: redirect(request.args.get("to", "/go")))
        bomb = {"Content-Encoding": "gzip"}
        app.get("/bomb", endpoint="bomb")(lambda: (gzip.compress(b" " * 50_000_000), bomb))
        app.url = serve(app, **options)
        app.port = int(app.url.rpartition(":")[2])
        return app

    return start


@pytest.fixture
def names(monkeypatch):
    """Made-up names resolve as the test says, and no other name is looked up."""
    known, resolve = {}, socket.getaddrinfo

    def look_up(host, *args, **options):
        if host != "127.0.0.1" and not known.get(host):
            raise socket.gaierror
        return resolve(known[host].pop(0) if host in known else host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


def test_which_addresses_are_public():
    private = """0.0.0.0 127.0.0.2 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 224.0.0.1
        255.255.255.255 :: ::1 fe80::1%lo fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1
        64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1"""
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.215.14", "2606:4700::1", "64:ff9b::93.184.215.14"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "example.com@127.0.0.1"])
def test_loopback_is_refused_before_any_request(site, host):
    app = site()
    with pytest.raises(OutboundError, match="private address"):
        fetch(f"http://{host}:{app.port}/", Settings())
    assert app.seen == []


@pytest.mark.parametrize("allowed", ["127.0.0.1", "127.0.0.0/8", "x, 127.0.0.1:{port}"])
def test_an_allowed_host_is_sent_no_credentials(site, allowed, tmp_path, monkeypatch):
    app = site()
    (tmp_path / "netrc").write_text("default login ann password hunter2")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    assert fetch(app.url, Settings(allowed_hosts=allowed.format(port=app.port))).body == b"hello"
    assert "Authorization" not in app.seen[0]


def test_every_redirect_is_checked(site):
    allowed, other = site(), site()
    settings = Settings(allowed_hosts=f"127.0.0.1:{allowed.port}")
    assert fetch(f"{allowed.url}/go?to=/", settings).body == b"hello"
    for target, message in [
        (f"/go?to={other.url}", "private address"),
        ("/go?to=file:///notes.txt", "only http"),
        ("/go", "redirects more than 5 times"),
        ("/absent", "status 404"),
        ("/bomb", "too large"),
    ]:
        with pytest.raises(OutboundError, match=message):
            fetch(allowed.url + target, settings)
    assert other.seen == []


def test_a_name_is_resolved_once_and_tls_still_checks_the_name(site, names, monkeypatch):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=a.test"
    subprocess.run([*command.split(), "-addext", "subjectAltName=DNS:a.test"], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "cert")
    app, settings = site(ssl_context=context), Settings(allowed_hosts="127.0.0.1/32")
    names |= {"a.test": ["127.0.0.1"] * 2, "b.test": ["127.0.0.1"]}
    with pytest.raises(OutboundError, match="private address"):
        fetch(f"https://a.test:{app.port}/", Settings())
    assert fetch(f"https://a.test:{app.port}/", settings).body == b"hello"
    with pytest.raises(OutboundError, match="unreachable"):
        fetch(f"https://b.test:{app.port}/", settings)
    assert [headers["Host"] for headers in app.seen] == [f"a.test:{app.port}"]


def test_behind_a_proxy_what_can_be_checked_is(site, names, monkeypatch):
    proxy = site()
    monkeypatch.setenv("http_proxy", proxy.url)
    names["inside.test"] = ["127.0.0.1"]
    for host in ("127.0.0.1", "inside.test", "intranet", "printer.local"):
        with pytest.raises(OutboundError, match="private address"):
            fetch(f"http://{host}:{proxy.port}/", Settings())
    assert fetch("http://outside.test/", Settings()).body == b"hello"
    assert len(proxy.seen) == 1


def test_headers_that_trickle_in_meet_the_timeout(stack):
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))

    def trickle():
        with listener.accept()[0] as peer, suppress(OSError):
            peer.sendall(b"HTTP/1.1 200 OK\r\nSlow: ")
            for _ in range(100):
                time.sleep(0.1)
                peer.sendall(b"x")
            peer.sendall(b"\r\n\r\n")
            finished.append(True)

    finished = []
    threading.Thread(target=trickle, daemon=True).start()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with pytest.raises(OutboundError, match="timed out"):
        fetch(url, Settings(allowed_hosts="127.0.0.1"), timeout=0.5)
    assert finished == []


@pytest.mark.parametrize("url", ["", "ftp://a.test", "http://", "http://[x", "http://a..test"])
def test_a_malformed_address_is_an_outbound_error(url, names):
    with pytest.raises(OutboundError):
        fetch(url, Settings())
