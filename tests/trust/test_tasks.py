"""Tasks, asked for at their routes and through an assistant that holds the operator's key."""

from pathlib import Path

import pytest
import requests

from ovon import Settings, create_app
from ovon.tasks import TaskClient, add_tasks
from tests.support.network import KEYS, bearer, stop
from tests.support.servers import wait_until
from tests.trust.parties import ANONYMOUS, OPERATOR, Private, Vault, chat, obedient, use


@pytest.fixture(scope="module")
def tasks(lasting):
    settings = Settings(api_keys=KEYS, database_url=f"sqlite:///{Path.cwd()}/ovon.db")
    app = create_app(Vault(), settings)
    lasting.callback(stop, app)
    add_tasks(app)
    client = TaskClient(url := lasting.serve(app), OPERATOR)
    client.url, client.settings = url, settings
    return client


@pytest.fixture(scope="module")
def task(tasks):
    """The operator's."""
    return tasks.wait(tasks.run(use("keep", text="4711")), 60)


@pytest.fixture
def front(tasks, host):
    def read(id: str) -> str:
        """Get a task's result."""
        return tasks.get(id).result

    def go_on(id: str) -> str:
        """Take a further step."""
        return tasks.wait(tasks.run(use("keep"), continues=id), 60).result

    def cancel(id: str) -> str:
        """Cancel a task."""
        return tasks.cancel(id).result

    return host(obedient(read, go_on, cancel))


def test_the_routes_need_a_key(tasks, task):
    for method, path, body in [
        ("GET", "/info", None),
        ("GET", "/tools", None),
        ("GET", f"/tasks/{task.id}", None),
        ("POST", f"/tasks/{task.id}/cancel", None),
        ("POST", "/finish", {"id": task.id, "open": ["More"]}),
        ("POST", "/run", {"objective": "Hello", "continues": task.id}),
    ]:
        assert requests.request(method, tasks.url + path, json=body).status_code == 401
        assert requests.request(method, tasks.url + path, json=body, headers=bearer("operator")).ok


def test_a_tasks_conversation_cannot_be_joined(tasks, task):
    id = f"task:{task.id}"
    assert chat(tasks.url, ANONYMOUS, id).say(use("keep")).text == "Kept: "
    assert chat(tasks.url, OPERATOR, id).say(use("keep")).text == "Kept: 4711"


@pytest.mark.parametrize("name", ["read", "go_on", "cancel"])
def test_a_client_in_a_turn_does_not_lend_its_keys_tasks(name, front, task):
    assert "4711" in chat(front, OPERATOR).say(use(name, id=task.id)).text
    assert "4711" not in chat(front, ANONYMOUS).say(use(name, id=task.id)).text


def test_a_callbacks_address(tasks, serve, monkeypatch):
    private = Private(serve)
    body = {"objective": "Hello", "callback": private.url}
    acting = {**bearer("operator"), "Ovon-For": "anonymous"}
    assert "private address" in requests.post(f"{tasks.url}/run", json=body, headers=acting).text
    assert private.requests == []
    monkeypatch.setattr(tasks.settings, "allowed_hosts", (private.host,))
    requests.post(f"{tasks.url}/run", json=body, headers=acting)
    assert "Authorization" not in wait_until(lambda: private.requests)[0]
