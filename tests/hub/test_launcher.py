"""`ovon init`, `ovon.toml` and `ovon up`."""

import os
import pty
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from ovon import Client, Settings, create_app
from ovon.hub import HubClient
from ovon.tasks import TaskClient
from tests.support.assistants import Parrot
from tests.support.commands import run, run_apart
from tests.support.data import ROOT
from tests.support.documents import write
from tests.support.servers import free_port, wait_until

pytestmark = pytest.mark.slow

SHOP = """
import os, time
from pathlib import Path
from ovon import Assistant

class Shop(Assistant):
    def on_utterance(self, turn):
        if turn.text == "pid":
            return f"{os.getpid()} {os.environ.get('GREETING')}"
        with Path("runs").open("a") as runs:
            runs.write(turn.text + "\\n")
        while turn.text == "slow" and Path("hold").exists():
            time.sleep(0.01)
        return f"Did {turn.text}"
"""


@contextmanager
def up(*names, **environment):
    """The launcher, once these are alive. It gets the hub's `url` and a `client`."""
    command, log = [sys.executable, "-m", "ovon", "up"], Path("up.log")
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | environment) as it,
    ):
        try:
            wait_until(
                lambda: all(f"{name} is at" in log.read_text() for name in names) or it.poll()
            )
            assert it.poll() is None, log.read_text()
            it.url = log.read_text().split("The dashboard is at ")[1].split("/dashboard")[0]
            it.key = Settings().api_keys["operator"].get_secret_value()
            it.client = HubClient(it.url, it.key)
            yield it
        finally:
            it.terminate()


def children(process):
    return list(
        map(int, Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split())
    )


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@pytest.fixture
def ports():
    """Of a hub and a shop, in a network that is ready to start."""
    hub, shop = free_port(), free_port()
    entry = f'[assistants.shop]\ntarget = "shop.py"\nport = {shop}\nenv.GREETING = "hi"\n'
    write(".", {"shop.py": SHOP, "runs": "", "ovon.toml": f"[hub]\nport = {hub}\n{entry}"})
    assert run("init").exit_code == 0
    return hub, shop


def test_it_starts_logs_restarts_and_stops(ports, serve):
    elsewhere = serve(create_app(Parrot(), Settings(database_url="memory://")))
    with Path("ovon.toml").open("a") as file:
        file.write(f'[assistants.remote]\nurl = "{elsewhere}"\n')
    shop = f"http://127.0.0.1:{ports[1]}"
    with up("shop", "remote") as launcher:
        pid, greeting = Client(shop).conversation().say("pid").text.split()
        assert (greeting, "Serving Shop" in Path(".ovon/logs/shop.log").read_text()) == ("hi", True)
        os.kill(int(pid), signal.SIGKILL)
        wait_until(lambda: "shop was killed by signal 9" in Path("up.log").read_text())
        wait_until(lambda: requests.get(f"{shop}/health").ok)
        assert run("swarm", "@shop a; @remote b").stdout == "shop: Did a\n\nremote: You said: b\n"
        launcher.send_signal(signal.SIGINT)
        assert launcher.wait(30) == 0
    assert (Path("up.log").read_text().endswith("Stopped.\n"), *map(is_free, ports)) == (True,) * 3
    assert "Traceback" not in "".join(log.read_text() for log in Path(".ovon/logs").iterdir())


@pytest.mark.parametrize("whom", ["the hub", "all"])
def test_a_swarm_that_is_killed_midway_finishes_without_repeating_finished_parts(ports, whom):
    Path("hold").touch()
    quickly = {"OVON_CLAIM_LEASE_SECONDS": "2"}
    with up("shop", **quickly) as launcher:
        tasks = TaskClient(launcher.url, launcher.key)
        task = tasks.run("swarm: @shop one; two; slow")
        wait_until(lambda: sum(m.status == "answered" for m in launcher.client.messages()) == 2)
        wait_until(lambda: "slow" in Path("runs").read_text())
        started = children(launcher)
        for pid in [launcher.pid, *started] if whom == "all" else started[:1]:
            os.kill(pid, signal.SIGKILL)
        Path("hold").unlink()
        if whom == "the hub":
            tasks.wait(task, 90)
    wait_until(lambda: all(map(is_free, ports)))
    with up("shop", **quickly):
        assert tasks.wait(task, 90).result == "shop: Did one\n\nshop: Did two\n\nshop: Did slow"
    again = ["slow"] * (whom == "all")  # its own process was killed in it
    assert sorted(Path("runs").read_text().split()) == ["one", "slow", *again, "two"]


def test_nothing_outlives_a_launcher_that_is_killed(ports):
    with up("shop") as launcher:
        launcher.kill()
        assert wait_until(lambda: all(map(is_free, ports)))


def test_one_that_cannot_start_is_reported_and_the_hub_runs(ports):
    write(".", {"shop.py": "import no_such_package"})
    with up("The dashboard") as launcher:
        wait_until(lambda: "No module named 'no_such_package'" in Path("up.log").read_text())
        assert launcher.client.assistants() == []


def test_the_example_runs_with_no_model():
    shutil.copytree(ROOT / "examples/network", ".", dirs_exist_ok=True)
    toml = Path("ovon.toml").read_text().replace("8770", str(free_port()))
    first, *rest = toml.split("target = ")
    Path("ovon.toml").write_text(
        first + "".join(f"port = {free_port()}\ntarget = {r}" for r in rest)
    )
    run("init")
    with up("clock", "sums", "editor", "planner", OVON_TIPS="automatic") as launcher:
        task = "what time is it in Tokyo?; calculate 12 times 7; count the words: a b c"
        clock, *others = run_apart("swarm", task).stdout.strip().split("\n\n")
        assert (clock[-9:], others) == ("in Tokyo.", ["sums: 12 times 7 is 84.", "editor: 3"])
        planned = run("swarm", "@planner tidy, then title:  the  quick fox").stdout
        assert planned == "planner: tidy > title: The Quick Fox\n"
        assert wait_until(launcher.client.tips) == ["Tidy a text before any other edit."]


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("[hub]\nprot = 1", "hub.prot: no such key: did you mean port?"),
        ("[assistant.a]", "assistant: no such key: did you mean assistants?"),
        (
            '[assistants.a]\nfile = "a.py"',
            "assistants.a.file: no such key: the keys here are target",
        ),
        ('[hub]\nport = "80"', "hub.port: write a whole number, without quotes"),
        ("[hub]\nport = 70000", "hub.port: Input should be less than or equal to 65535"),
        ("[[assistants]]", "assistants: write it as a table, under the line [assistants.NAME]"),
        ('[assistants]\na = "a.py"', "assistants.a: write it as a table"),
        ("[assistants.a]", 'assistants.a: give it either target = "file.py" or url'),
        ('[assistants.a]\nurl = "example.com"', "assistants.a.url: give the whole address"),
        ('[assistants.a]\ntarget = "a.py"', "assistants.a.target: there is no file a.py"),
        ('[assistants.a]\ntarget = "a.py"\nport = 8770', "assistants.a.port: hub has it"),
        ('[assistants."../a"]\ntarget = "a.py"', "name it with letters"),
        ("[assistants.a]\ntarget = “a.py”", "line 2 col 9. Text goes in straight quotes"),
        ('[assistants.a]\ntarget = "bots\\bob.py"', "a Windows path goes in 'single' quotes"),
        ("[hub]\n[hub]", '"hub" already exists'),
    ],
)
def test_a_bad_file_names_the_key_and_the_fix(toml, cause):
    run("init")
    write(".", {"ovon.toml": ("\ufeff" + toml.replace("\n", "\r\n")).encode()})
    result = run("up")
    assert (result.exit_code, result.output[:17]) == (1, "Error: ovon.toml:")
    assert cause in result.output


def test_a_port_that_is_taken_is_named(ports):
    with socket.create_server(("127.0.0.1", ports[1])):
        assert "assistants.shop: cannot listen" in run("up").output


def test_init_by_flags_keeps_what_is_there():
    old = "# mine\r\nOVON_API_KEYS=ann:her-secret"
    write(".", {"a/shop.py": SHOP, "b/shop.py": SHOP, ".env": old.encode("utf-16")})
    given = ("a/shop.py", "b/shop.py", "https://example.com/pete")
    run("init", *(f"--assistant={each}" for each in given), "--llm", "ollama:x", "--port", "9000")
    settings, env = Settings(), Path(".env").read_text()
    assert (list(settings.api_keys), settings.llm) == (["ann", "operator", "network"], "ollama:x")
    assert (settings.hub_key, env[:7]) == (settings.api_keys["network"], "# mine\n")
    assert Path("ovon.toml").read_text().split("\n\n") == [
        "[hub]\nport = 9000",
        '[assistants.shop]\ntarget = "a/shop.py"',
        '[assistants.shop-2]\ntarget = "b/shop.py"',
        '[assistants.pete]\nurl = "https://example.com/pete"\n',
    ]
    assert (run("init").exit_code, Path(".env").read_text()) == (0, env)
    assert "exists already" in run("init", "--port", "9001").output


def test_init_on_a_terminal_asks_and_asks_again():
    write(".", {"shop.py": SHOP})
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "ovon", "init"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, text=True) as wizard:
        os.write(ours, b"shpo.py\nshop.py\n\ngpt\nollama:small\n")
        assert "there is no file shpo.py" in wizard.communicate(timeout=60)[0]
    for end in (ours, theirs):
        os.close(end)
    assert (Settings().llm, Path(".env").stat().st_mode & 0o777) == ("ollama:small", 0o600)
    assert 'target = "shop.py"' in Path("ovon.toml").read_text()
