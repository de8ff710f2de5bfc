from contextlib import ExitStack

import pytest

from ovon import Client, Settings, create_app
from tests.support import surroundings
from tests.support.network import KEYS, stop
from tests.support.servers import in_thread
from tests.trust.parties import OPERATOR, Vault


@pytest.fixture
def host(serve, stack):
    def start(assistant, **options):
        app = create_app(assistant, Settings(database_url="memory://", api_keys=KEYS, **options))
        stack.callback(stop, app)
        return serve(app)

    return start


@pytest.fixture
def vault():
    return Vault()


@pytest.fixture(params=["local", "keyed"])
def member(request, vault, host):
    return vault if request.param == "local" else Client(host(vault), api_key=OPERATOR)


@pytest.fixture(scope="module")
def lasting(tmp_path_factory):
    """Clean surroundings for servers that several tests share, as hubs are slow to start."""
    with pytest.MonkeyPatch.context() as patch, Lasting() as stack:
        surroundings.clean(patch, tmp_path_factory.mktemp("lasting"))
        yield stack


class Lasting(ExitStack):
    def serve(self, app, **options):
        return self.enter_context(in_thread(app, **options))
