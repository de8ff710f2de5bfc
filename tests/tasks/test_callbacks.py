import hashlib
import hmac
import json
import time

import pytest
import requests
from flask import Flask, request

from ovon.tasks import TaskClient
from tests.support.assistants import Parrot
from tests.support.network import KEYS, bearer
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow


def signed(secret, body, at):
    digest = hmac.new(secret.encode(), f"{at}.".encode() + body, hashlib.sha256).hexdigest()
    return f"t={at},v1={digest}"


@pytest.fixture
def receiver(serve):
    """It answers with each of `statuses`, and then with 200."""
    app = Flask(__name__)
    app.got, app.statuses = [], []

    @app.post("/listen")
    def listen():
        app.got.append((dict(request.headers), request.data))
        return "", app.statuses.pop(0) if app.statuses else 200, {"Location": "/listen"}

    app.url = f"{serve(app)}/listen"
    return app


def delivered(client, callback):
    body = {"objective": "Hi", "callback": callback}
    id = requests.post(f"{client.url}/run", json=body, headers=bearer("network")).json()["id"]
    wait_until(lambda: client.get(id).callback != "pending")
    return client.get(id)


def test_a_result_is_signed_and_sent_until_it_is_taken(tasks, receiver):
    receiver.statuses = [503]
    task = delivered(tasks(Parrot(), allowed_hosts="127.0.0.1"), receiver.url)
    assert (task.callback, len(receiver.got)) == ("delivered", 2)
    headers, body = receiver.got[-1]
    at = headers["Ovon-Signature"][2:].partition(",")[0]
    assert headers["Ovon-Signature"] == signed(KEYS["network"], body, at)
    assert KEYS["network"] not in str(receiver.got)
    assert json.loads(body).items() >= {"id": task.id, "result": "You said: Hi"}.items()


@pytest.mark.parametrize("status", [403, 307])
def test_a_refusal_or_a_redirect_ends_it_and_the_result_stays(tasks, receiver, status):
    receiver.statuses = [status]
    task = delivered(tasks(Parrot(), allowed_hosts="127.0.0.1"), receiver.url)
    assert (task.callback, task.result, len(receiver.got)) == ("failed", "You said: Hi", 1)


def test_a_client_hears_the_result_at_its_own_listen(tasks, caplog):
    url = tasks({"/me": Parrot(), "/them": Parrot()}, allowed_hosts="127.0.0.1").url
    client = TaskClient(f"{url}/them", KEYS["eve"], listen=f"{url}/me/listen")
    caplog.set_level("INFO", "werkzeug")
    assert client.wait(client.run("Hi"), 10).result == "You said: Hi"
    assert "GET /them/tasks" not in caplog.text


def test_listen_takes_only_what_it_waits_for_and_is_rightly_signed(tasks, serve):
    other, asked = Flask(__name__), []
    other.post("/run")(lambda: asked.append(request.json) or {"id": "7", "status": "queued"})
    listen = f"{tasks(Parrot()).url}/listen"
    client = TaskClient(serve(other), "key", listen=listen)
    task, now = client.run("Hi"), int(time.time())
    url, secret = asked[0]["callback"], asked[0]["callback_secret"]

    def post(result, url=url, secret=secret, at=now):
        body = json.dumps({"id": "7", "status": "done", "result": result}).encode()
        headers = {"Ovon-Signature": signed(secret, body, at)} if secret else {}
        return requests.post(url, data=body, headers=headers).status_code

    assert [post("x", url=listen), post("x", url=f"{listen}?for=0")] == [404, 404]
    assert [post("x", secret=None), post("x", secret="key"), post("x", at=now - 400)] == [403] * 3
    assert [post("first"), post("second")] == [200, 200]
    assert client.wait(task, 10).result == "first"
    assert post("third") == 404
