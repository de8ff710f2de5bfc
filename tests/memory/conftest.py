import pytest

from ovon import Caller, Client, Host, Memory, Settings
from tests.support.documents import HANDBOOK, write
from tests.support.models import reasoner
from tests.support.servers import Chroma


@pytest.fixture(autouse=True)
def _needs_memory(embedder):
    """Chroma is always real here. A test that needs meaning asks for `real`."""


@pytest.fixture
def real(minilm, embedder, monkeypatch):
    """The default model, which other processes then find downloaded."""
    for name in embedder.environment:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def handbook():
    return write("handbook", HANDBOOK)


@pytest.fixture
def chroma_server(tmp_path, monkeypatch):
    server = Chroma(tmp_path / "chroma")
    monkeypatch.setenv("OVON_CHROMA_URL", server.url)
    yield server
    server.stop()


@pytest.fixture(params=["embedded", "server"])
def any_chroma(request):
    return request.getfixturevalue("chroma_server") if request.param == "server" else None


class Worker:
    """An assistant with memory, and a host of its own. Its model always answers "Noted"."""

    def __init__(self, llm, *tools, settings=None, **members):
        self.llm = llm
        self.assistant = reasoner(*tools, **{"memory": Memory(), **members})
        self.host = Host(self.assistant, Settings(**llm.settings, **(settings or {})))

    def chat(self, key="alice", speaker="user", id=None):
        caller = Caller("key", key) if key else None
        return Client(self.host, caller=caller).conversation(id, speaker=speaker)

    def told(self, text, *who, **more):
        """What the model is shown when this is said, in a new conversation."""
        assert self.chat(*who, **more).say(text).text == "Noted"
        return self.llm.told()


@pytest.fixture
def worker(llm, stack):
    llm.otherwise = "Noted"

    def start(*tools, **options):
        started = Worker(llm, *tools, **options)
        stack.callback(started.host.store.close)
        return started

    return start
