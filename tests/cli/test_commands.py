import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from ovon import Settings, create_app, validate
from tests.support.assistants import Parrot, scripted
from tests.support.commands import run, run_apart
from tests.support.envelopes import (
    HERE,
    conversant,
    event,
    open_floor,
    ovon,
    ovon_said,
    said,
    texts,
    types,
)
from tests.support.servers import free_port, ovon_serve, running, wait_until

ONE = """
from ovon import Assistant
class Base(Assistant): ...
class Ann(Base):
    def on_utterance(self, turn): return "first"
"""


def test_new_makes_an_assistant_that_works_and_passes_its_test():
    assert run("new", "quiz-master").exit_code == 0
    tested = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd="quiz-master", capture_output=True
    )
    assert b"1 passed" in tested.stdout
    assert run_apart("chat", "quiz-master", input="hi\n").stdout.splitlines() == [
        "Quiz Master: Hello, I'm Quiz Master. How can I help?",
        "Quiz Master: You said: hi (message 1)",
    ]


@pytest.mark.parametrize("name", ["3 cats", 'a"b', "none", "assistant", "zoë", "$"])
def test_new_takes_any_folder_name(name):
    run("new", name)
    scope = {"__name__": "made"}
    exec(Path(name, "assistant.py").read_text("utf-8"), scope)
    assert issubclass(list(scope.values())[-1], scope["Assistant"])


def test_new_overwrites_nothing():
    Path("test_assistant.py").write_text("mine")
    assert "exists already" in run("new", ".").stderr
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("target", ["bot/assistant.py", "bot", "bot.assistant:Ann", "bot:Ann"])
def test_a_target_is_a_file_a_folder_or_a_module(target):
    Path("bot").mkdir()
    Path("bot/assistant.py").write_text(ONE)
    assert run_apart("chat", target, input="hi").stdout.endswith("Ann: first\n")


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (ONE, "missing.py", "there is no file missing.py"),
        (ONE, "missing:thing", "no file, folder or module missing"),
        (ONE, "bot.py:Bob", "has nothing named Bob"),
        ("x = 1", "bot.py", "defines no subclass"),
        (ONE, "http://localhost:1", "is a URL"),
        ("x = 1", "bot.py:x", "name an assistant"),
        (ONE + "class Bob(Base): ...", "bot.py", "choose bot.py:Ann or bot.py:Bob"),
        (
            "import absent",
            "bot.py",
            "failed to load: ModuleNotFoundError: No module named 'absent'",
        ),
    ],
)
def test_a_bad_target_says_what_to_do(source, target, message):
    Path("bot.py").write_text(source)
    result = run_apart("serve", target)
    assert result.returncode == 1
    assert message in result.stderr.splitlines()[-1]


def test_serve_prints_a_curl_line_that_works_and_stops_cleanly():
    Path("bot.py").write_text(ONE)
    with ovon_serve("bot.py") as server:
        line = next(line for line in server.stdout if line.strip().startswith(b"curl "))
        assert texts(json.loads(subprocess.check_output(line, shell=True))) == ["first"]
        assert validate(line.split(b"'")[-2]) == []
    assert server.returncode == 0


def test_serve_explains_a_port_in_use_and_a_bad_setting(monkeypatch):
    Path("bot.py").write_text(ONE)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_apart("serve", "bot.py", "--port", str(taken.getsockname()[1]))
    assert "Try another --port" in result.stderr
    monkeypatch.setenv("OVON_API_KEYS", "oops")
    assert run_apart("serve", "bot.py").stderr.startswith("Error: OVON_API_KEYS: write name:secret")


def test_reload_follows_edits_and_outlives_a_syntax_error():
    def answer():
        return texts(requests.post(url, json=open_floor(said("hi"))).json())

    def is_down():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) != 0

    port = free_port()
    url = f"http://127.0.0.1:{port}"
    Path("bot.py").write_text(ONE)
    with running([sys.executable, "-m", "ovon", "serve", "bot.py", "--reload", "--port", port]):
        assert wait_until(answer) == ["first"]
        Path("bot.py").write_text("def (")
        wait_until(is_down)
        Path("bot.py").write_text(ONE.replace("first", "again"))
        assert wait_until(answer) == ["again"]
    assert is_down()


def test_chat_with_a_url(serve):
    url = serve(create_app(Parrot(), Settings(api_keys="a:b", require_key=True)))
    result = run("chat", url, "--api-key", "b", input="hi\n\n/whisper psst\n/bye\nunsent\n")
    assert result.stdout.splitlines()[1:] == [
        "Polly: You said: hi",
        "Polly (whispers): You said: psst",
    ]
    refused = run("chat", url)
    assert (refused.exit_code, "an API key is required" in refused.stderr) == (1, True)


def test_a_piped_chat_fails_if_a_turn_does(serve):
    url = serve(create_app(scripted(on_utterance=lambda turn: str(1 / int(turn.text)))))
    assert [run("chat", url, input=lines).exit_code for lines in ("1\n", "0\n1\n")] == [0, 1]
    assert run("chat", serve(create_app(scripted(on_invite=lambda turn: 1 / 0)))).exit_code == 1


def test_a_fault_at_the_start_is_told_without_the_librarys_frames():
    code = "from ovon import ReActAssistant\ndef f(d): 'F.'\nclass A(ReActAssistant): tools = (f,)"
    Path("bot.py").write_text(code)
    (line,) = run_apart("chat", "bot.py").stderr.splitlines()
    assert "give `d` a type" in line


def test_chat_shows_envelopes_on_request(serve):
    output = run("chat", serve(create_app(Parrot())), "--verbose", "--dialect", "ovon").stdout
    assert types(json.loads(output.split("Sent:")[1].split("Received:")[0])) == ["invite"]
    assert output.count('"ovon": {') == 4


def test_chat_prints_an_assistants_words_as_text_and_ends_when_it_leaves(serve):
    url = serve(create_app(scripted(on_utterance=lambda t: t.bye() or "\x1b]0;x\x07[red]\ud800")))
    assert run("chat", url, input="hi\nunsent\n").stdout.splitlines()[1:] == [
        r"Polly: \u001b]0;x\u0007[red]\ud800",
        "(Polly sends bye)",
    ]


def test_manifest(serve):
    url = serve(create_app(Parrot()))
    manifest = json.loads(run("manifest", url.removeprefix("http://")).stdout)
    assert (manifest["identification"]["serviceUrl"], validate(manifest)) == (url + "/", [])
    dead = run("manifest", f"http://127.0.0.1:{free_port()}")
    assert (dead.exit_code, "cannot connect" in dead.stderr) == (1, True)


def test_validate_reports_every_file():
    Path("good.json").write_text(json.dumps(ovon(ovon_said("hi"))), "utf-16")
    Path("bad.json").write_text(json.dumps(open_floor(event("utterance", dialogEvent=5))))
    assert (run("validate", "good.json").exit_code, run("validate", "bad.json").exit_code) == (0, 1)
    result = run("validate", "absent.json", "bad.json", "-", "good.json", input="[")
    assert result.exit_code == 1
    absent, bad, piped, good = result.stdout.splitlines()
    assert absent == "absent.json: cannot be read: No such file or directory"
    assert bad.startswith("bad.json: $.openFloor.events[0].parameters.dialogEvent: expected object")
    assert (piped.startswith("-: $: not valid JSON"), good) == (True, "good.json: valid")


def test_convert_prints_the_translation_and_its_losses_apart():
    Path("in.json").write_text(json.dumps(open_floor(said("Zoë \x1b\x9b"), event("grantFloor"))))
    result = run("convert", "in.json", "--to", "ovon")
    converted = json.loads(result.stdout_bytes)
    assert (list(converted), texts(converted), validate(converted)) == (
        ["ovon"],
        ["Zoë \x1b\x9b"],
        [],
    )
    assert result.stderr == "Not carried over: the grantFloor event\n"

    manifest = json.dumps({**conversant("tag:a", HERE), "capabilities": []})
    assert "serviceEndpoint" in run("convert", "-", "--to", "ovon", input=manifest).stdout
    assert "root key" in run("convert", "-", "--to", "ovon", input="{}").stderr
    assert "use one of ovon, openFloor" in run("convert", "in.json", "--to", "xml").stderr


def test_serve_takes_a_dict_of_classes_or_instances():
    Path("zoo.py").write_text(ONE + "zoo = {'/a': Ann, '/b': Base()}")
    with ovon_serve("zoo.py:zoo") as server:
        assert server.url.endswith("/a")
        assert requests.get(server.url[:-1] + "b").json()["identification"]["role"] == "Assistant"


def test_a_dot_env_that_will_not_be_read_is_pointed_out():
    Path("bot").mkdir()
    Path("bot/assistant.py").write_text(ONE)
    Path("bot/.env").touch()
    assert ".env is not read" in run_apart("chat", "bot").stderr


def test_the_clients_key_can_be_a_setting(serve):
    url = serve(create_app(Parrot(), Settings(api_keys="a:b", require_key=True)))
    assert "--api-key" in run("manifest", url).stderr
    Path(".env").write_text("OVON_CLIENT_KEY=b")
    assert run("manifest", url).exit_code == 0


def test_convert_points_out_an_event_that_it_does_not_know():
    result = run("convert", "-", "--to", "ovon", input=json.dumps(open_floor(event("Bye"))))
    assert result.stderr == "Not known, so left as it is: 'Bye'\n"
