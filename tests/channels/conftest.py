import pytest

from ovon import Settings, create_app
from ovon.channels import add_channel
from tests.support.network import stop
from tests.support.servers import wait_until


@pytest.fixture
def platform(request, serve, stack, monkeypatch):
    """The stand-in that a test is parametrized with, and that the environment points at."""
    made = request.param(serve, stack)
    for name, value in made.environment.items():
        monkeypatch.setenv(name, value)

    def hear(count):
        wait_until(lambda: len(made.sent) >= count, 40)
        return made.texts

    made.hear = hear
    yield made
    assert made.violations == []


@pytest.fixture
def bot(platform, serve, stack):
    """Has an assistant answer on the platform, in place of any that did before."""
    running = []
    stack.callback(lambda: [stop(app) for app in running])

    def start(assistant, *, inline=True, **options):
        if running:
            stop(running.pop())
            wait_until(lambda: getattr(platform, "socket", None) is None)
        running.append(app := create_app(assistant, Settings(**options)))
        add_channel(app, platform.name, inline=inline)
        platform.target = serve(app)
        return app

    return start
