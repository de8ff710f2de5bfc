"""A hub and its members, served over HTTP from this process."""

from flask import Flask

from ovon import Settings, create_app
from ovon.hub import HubClient, create_hub, join_hub
from ovon.tasks import TaskClient
from tests.support.servers import free_port, wait_until

KEYS = {"operator": "secret-of-operator", "network": "secret-of-network", "eve": "secret-of-eve"}


def bearer(name):
    return {"Authorization": f"Bearer {KEYS[name]}"}


def stop(app: Flask):
    """End an application's threads. A process can have only one with tasks at a time."""
    if ticker := app.extensions.pop("ovon.ticker", None):
        ticker.stop()
    if worker := app.extensions.pop("ovon.worker", None):
        worker.close(1)
    app.extensions["ovon"].store.close()


class Network:
    """`options` are settings, for the hub and for each member. `client` has the operator's key."""

    def __init__(self, serve, stack, **options):
        self._serve, self._stack = serve, stack
        self.options = {"api_keys": KEYS, "allowed_hosts": "127.0.0.1", **options}
        self.app = create_hub(Settings(**self.options))
        stack.callback(stop, self.app)
        self.url = serve(self.app)
        self.client = self.client_of("operator")
        self.tasks = TaskClient(self.url, KEYS["operator"])

    def client_of(self, key, name=None):
        return HubClient(self.url, KEYS[key], name=name)

    def join(self, assistant, **options):
        """Serve an assistant that joins by itself. Returns its URL once it has."""
        port = free_port()
        url = f"http://127.0.0.1:{port}/"
        given = {**self.options, "hub_url": self.url, "hub_key": KEYS["network"], **options}
        app = create_app(assistant, Settings(**given))
        self._serve(app, port=port)
        join_hub(app, url)
        self._stack.callback(stop, app)
        wait_until(lambda: url in [peer.url for peer in self.client.assistants()])
        return url

    def swarm(self, task):
        return self.tasks.wait(self.tasks.run(f"swarm: {task}"), 60).result
