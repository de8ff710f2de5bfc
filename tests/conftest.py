import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from ovon import Envelope, Host, Settings, validate
from tests.support import servers
from tests.support.envelopes import HERE

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "100")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_surroundings(tmp_path, monkeypatch):
    """No test sees the developer's settings or proxy, or writes into the checkout."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("OVON_", "OPENWEATHER")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    """Serves a WSGI application over real HTTP, and returns its URL."""
    return lambda app, **options: stack.enter_context(servers.in_thread(app, **options))


@pytest.fixture(scope="session")
def postgres():
    cluster = servers.Postgres()
    yield cluster
    cluster.destroy()


def _database_url(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/test.db" if request.param == "sqlite" else "memory://"


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def any_database(request, tmp_path):
    return _database_url(request, tmp_path)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    return _database_url(request, tmp_path)


@pytest.fixture
def hosted(stack):
    """Makes an assistant a function from a request to its reply, which must be strictly valid."""

    def host_it(assistant, database_url="memory://", **options):
        host = Host(assistant, Settings(database_url=database_url, **options))
        stack.callback(host.store.close)

        def post(document, **context):
            reply = host.handle(Envelope.parse(document), **{"urls": [HERE], **context}).to_dict()
            assert validate(reply) == []
            return reply

        return post

    return host_it
