import pytest

from ovon import Settings, create_app
from ovon.tasks import TaskClient, add_tasks
from tests.support.network import KEYS, stop


@pytest.fixture
def tasks(serve, stack):
    """Serves an assistant with tasks. Returns a client with the key `network`, and a `url`."""

    def start(assistant, **options):
        app = create_app(assistant, Settings(**{"api_keys": KEYS, **options}))
        stack.callback(stop, app)
        add_tasks(app)
        client = TaskClient(url := serve(app), KEYS["network"])
        client.url = url
        return client

    return start
