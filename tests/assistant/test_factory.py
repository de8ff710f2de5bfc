import pytest

from ovon import Assistant, Client, Host, Settings, register
from ovon.assistant import create, registered, select
from tests.support.commands import run_apart
from tests.support.documents import write
from tests.support.servers import ovon_serve

pytestmark = pytest.mark.slow

APP = """
from ovon import Assistant, register

@register("plain", "The plain one")
class Plain(Assistant):
    def on_utterance(self, turn):
        turn.state["turns"] = turn.state.get("turns", 0) + 1
        return f"{self.name} {turn.state['turns']} {len(turn.history)}"

@register("fancy")
class Fancy(Plain):
    pass

@register("picky")
class Picky(Plain):
    def on_start(self, settings):
        raise RuntimeError("it needs a key")

app = Plain()
"""
PACKAGE = {
    "pirate.py": "from ovon import Assistant\nclass Pirate(Assistant):\n    name = 'Long John'",
    "wreck.py": "import no_such_package",
    "pirates-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: pirates\nVersion: 1",
    "pirates-1.dist-info/entry_points.txt": (
        "[ovon.assistants]\npirate = pirate:Pirate\nwreck = wreck:Wreck\nodd = os:getcwd"
    ),
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder that packages can be installed into, for this process and those that it starts."""
    write(".", {"app.py": APP})
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


def test_a_switch_reaches_every_worker_and_keeps_the_conversation(
    site, database, stack, monkeypatch
):
    monkeypatch.setenv("OVON_DATABASE_URL", database)
    urls = [stack.enter_context(ovon_serve("app.py")).url for _ in range(2)]
    chats = [Client(url).conversation("talk") for url in urls]

    def answers():
        return [chat.say("Hello").text for chat in chats]

    assert answers() == ["Plain 1 0", "Plain 2 2"]
    result = run_apart("assistants", "app.py", "--select", "fancy")
    assert result.stdout == "Endpoint Plain runs fancy\n"
    assert answers() == ["Fancy 3 4", "Fancy 4 6"]
    write(site, PACKAGE)
    assert run_apart("assistants", "--endpoint", "Plain", "--select", "pirate").returncode == 0
    names = {Client(url).manifest().identification.conversational_name for url in urls}
    assert names == {"Long John"}
    run_apart("assistants", "app.py", "--reset")
    assert answers() == ["Plain 5 8", "Plain 6 10"]


def test_the_list_has_those_in_code_and_installed_and_why_any_is_not_running(site):
    write(site, PACKAGE)
    select("Plain", "picky")
    assert run_apart("assistants", "app.py").stdout.splitlines() == [
        "fancy   Fancy",
        "odd     os:getcwd cannot be loaded: TypeError: expected a subclass of Assistant, "
        "not <built-in function getcwd>",
        "picky   Picky",
        "pirate  Long John",
        "plain   The plain one",
        "wreck   wreck:Wreck cannot be loaded: ModuleNotFoundError: "
        "No module named 'no_such_package'",
        "Endpoint Plain runs its default, Plain, instead of picky: RuntimeError: it needs a key",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["app.py", "--select", "fancey"], "the ids are: fancy, picky, plain"),
        (["app.py", "--select", "picky"], "it needs a key"),
        (["app.py", "--select", "fancy", "--endpoint", "Plane"], "--endpoint one of Plain"),
        (["--select", "fancy", "--endpoint", "Plain"], "Name the TARGET"),
    ],
)
def test_the_command_refuses_what_would_not_run(site, arguments, cause):
    result = run_apart("assistants", *arguments)
    assert (bool(result.returncode), cause in result.stderr) == (True, True)
    assert run_apart("assistants", "app.py").stdout.endswith("runs its default, Plain\n")


@pytest.mark.parametrize(
    ("id", "why"), [("gone", "no assistant is registered as 'gone'"), ("wreck", "no_such_package")]
)
def test_a_worker_falls_back_to_its_default_and_says_why(site, stack, caplog, id, why):
    write(site, PACKAGE)
    host, other = Host(Assistant(), Settings()), Host(Assistant(), Settings(), endpoint="Other")
    for each in (host, other):
        stack.callback(each.store.close)
    select("Assistant", "pirate")
    assert "Long John" in Client(host).conversation().invite().text
    assert "Long John" not in Client(other).conversation().invite().text
    select("Assistant", id)
    assert "I'm Assistant" in Client(host).conversation().invite().text
    assert (caplog.text.count("runs its default"), why in caplog.text) == (1, True)
    assert f"instead of {id}. A worker says: " in run_apart("assistants").stdout


def test_registering():
    @register("test.one", "Number one")
    class One(Assistant):
        pass

    assert ("test.one", "Number one", One, None) in registered()
    assert type(create("test.one")) is One
    with pytest.raises(ValueError, match="taken by One"):
        register("test.one")(Assistant)
    with pytest.raises(TypeError, match="some-id"):
        register(One)
    with pytest.raises(TypeError, match="subclass of Assistant"):
        register("test.two")(One())
