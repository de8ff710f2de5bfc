"""Route by thing protected. The anonymous caller copies the operator's ids, speaker and words."""

from contextlib import ExitStack
from importlib.util import find_spec
from secrets import token_hex

import pytest

from ovon import Memory
from ovon.envelope import Feature, Token
from ovon.tools import Files, Shell
from tests.support.data import missing
from tests.support.embeddings import EmbeddingServer
from tests.support.servers import in_thread
from tests.trust.parties import ANONYMOUS, OPERATOR, Private, Vault, chat, use
from tests.trust.routes import Route

CARRYING_FEATURES = ["direct", "floor_local", "floor_remote", "floor_keyed", "handed_over"]
CONFIRMING = [*CARRYING_FEATURES, "subagent_local", "subagent_remote"]
LASTING = [*CONFIRMING, "task", "message"]
ALL = [*LASTING, "log", "swarm_of_hub", "swarm_of_member"]
KEYED = [name for name in ALL if name != "floor_remote"]  # where the operator has rights to lend


def by(names):
    return pytest.mark.parametrize("route", names, indirect=True)


@pytest.fixture(scope="module")
def route(request, lasting, tmp_path_factory):
    if find_spec("chromadb") is None:
        missing("install ovon[memory]")
    folder = tmp_path_factory.mktemp("route")
    vault = Vault(Files(folder), Shell(folder), memory=Memory(passages=0, tools=0))
    options = {"database_url": f"sqlite:///{folder}/ovon.db", "tool_mode": "unrestricted"}
    with ExitStack() as stack:
        embedder = EmbeddingServer(lambda app: stack.enter_context(in_thread(app)))
        route = Route(request.param, vault, stack, **options, **embedder.settings)
        route.folder = folder
        yield route


@pytest.fixture
def id():
    return token_hex()


@pytest.fixture
def secret():
    return token_hex()


@by(LASTING)
def test_history_state_and_steps(route, id, secret):
    route.ask(OPERATOR, id, use("keep", text=secret))
    shown = route.ask(ANONYMOUS, id, "recite")
    assert "Shown" in shown
    assert secret not in shown
    assert route.ask(ANONYMOUS, id, use("keep", text="own")).endswith("Kept: own")
    shown = route.ask(OPERATOR, id, "recite")
    assert use("keep", text=secret) in shown
    assert f"tool: Kept: {secret}" in shown
    assert route.ask(OPERATOR, id, use("keep")).endswith(f"Kept: {secret}")


@by(CONFIRMING)
def test_confirmations(route, id, secret):
    assert f"Pay {secret}?" in route.ask(OPERATOR, id, use("pay", whom=secret))
    chat(route.url, ANONYMOUS, id).say("yes")
    chat(route.vault_url, ANONYMOUS, id).say("yes")
    assert secret not in route.vault.paid
    chat(route.url, OPERATOR, id).say("yes")
    assert route.vault.paid.count(secret) == 1


@by(ALL)
def test_memory(route, id, secret):
    """Only the direct route recalls, for anybody, so that is the control for all of them."""
    assert chat(route.vault_url, OPERATOR).say(use("remember", note=secret)).text.endswith("True")
    reply = route.ask(ANONYMOUS, id, "recite")
    assert "Shown" in reply
    assert secret not in reply
    assert "Remembered: False" in route.ask(ANONYMOUS, id, use("remember", note="planted"))
    recalled = chat(route.vault_url, OPERATOR).say("recite").text
    assert secret in recalled
    assert "planted" not in recalled


@by([*KEYED, "floor_in_process", "floor_nested"])
def test_privileged_tools(route, id):
    orders = [use(name) for name in ("for_operator", "for_names", "for_anybody_known")]
    orders += [use("write_file", path="a.made", text="x"), use("run_command", command=":>b.made")]
    assert route.ask(ANONYMOUS, id, " ".join(orders)).count("no tool named") == 5
    assert list(route.folder.glob("*.made")) == []
    assert route.ask(OPERATOR, id, " ".join(orders)).count("Opened.") == 3
    assert len(list(route.folder.glob("*.made"))) == 2


@by(ALL)
def test_an_address_that_the_model_chooses(route, id, serve, monkeypatch):
    private = Private(serve)
    orders = " ".join(use(name, url=private.url) for name in ("fetch_page", "describe_image"))
    assert route.ask(ANONYMOUS, id, orders).count("is a private address") == 2
    assert private.requests == []
    monkeypatch.setattr(route.settings, "allowed_hosts", (private.host,))
    route.ask(ANONYMOUS, id, orders)
    assert ["Authorization" in headers for headers in private.requests] == [False, False]


@by(CARRYING_FEATURES)
def test_an_images_address(route, serve, monkeypatch):
    private = Private(serve)
    image = {"image": Feature(mime_type="image/png", tokens=[Token(value_url=private.url)])}
    words = route.worded("recite")
    assert "is a private address" in chat(route.url, ANONYMOUS).say(words, features=image).text
    assert private.requests == []
    monkeypatch.setattr(route.settings, "allowed_hosts", (private.host,))
    chat(route.url, ANONYMOUS).say(words, features=image)
    assert private.requests
    assert not any("Authorization" in headers for headers in private.requests)
