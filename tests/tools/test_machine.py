"""The toolkits that touch this machine: files and the shell."""

import os
from pathlib import Path

import pytest

from ovon import Caller
from ovon.tools import Files, Shell
from tests.support.assistants import ran
from tests.support.models import reasoner, repeat_result, use
from tests.support.servers import wait_until

OPERATOR = Caller("key", "operator")


def unasked(tool, **arguments):
    return ran(tool, arguments, OPERATOR, tool_mode="unrestricted")


@pytest.fixture
def files():
    for name in ("root/notes/a.txt", "root/.env", "root/.git/config", "root-b/secret.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("hello" if name.endswith("a.txt") else "secret")
    links = {"out": "../root-b", "leak.txt": "../root-b/secret.txt", "env.txt": ".env"}
    for name, target in {**links, "loose": "../root-b/new.txt", "in.txt": "notes/a.txt"}.items():
        Path("root", name).symlink_to(target)
    return Files("root")


def test_listing_and_reading(files):
    assert ran(files.list_files, {}).text == "in.txt\nnotes/"
    assert ran(files.read_file, {"path": "in.txt"}).text == "hello"


@pytest.mark.parametrize(
    "path",
    [
        "../root-b/secret.txt",
        "notes/../../root-b/secret.txt",
        "{here}/root-b/secret.txt",
        "out/secret.txt",
        "out/new.txt",
        "leak.txt",
        "loose",
        ".env",
        "env.txt",
        ".git/config",
        "a\0b",
    ],
)
def test_nothing_outside_or_hidden_is_read_or_written(files, path):
    path = path.format(here=Path.cwd())
    assert unasked(files.read_file, path=path).status == "error"
    assert unasked(files.write_file, path=path, text="changed").status == "error"
    assert unasked(files.list_files, folder="out").status == "error"
    assert [each.read_text() for each in Path("root-b").iterdir()] == ["secret"]
    assert Path("root/.env").read_text() == Path("root/.git/config").read_text() == "secret"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_long_file_reads_in_pages_however_it_was_saved(files, encoding):
    Path("root/long.txt").write_bytes(("é\r\n" * 3000 + "end").encode(encoding))
    pages = [ran(files.read_file, {"path": "long.txt", "page": n}).text for n in (1, 2, 3)]
    assert pages[:2] == ["é\n" * 3000 + "\n[It goes on: read page 2.]", "end"]
    assert "no page 3" in pages[2]


def test_what_is_no_text_is_named_without_the_roots_path(files):
    Path("root/old.txt").write_bytes("café".encode("cp1252"))
    os.mkfifo("root/pipe")
    told = [ran(files.read_file, {"path": name}).text for name in ("old.txt", "pipe", "notes")]
    told.append(ran(files.list_files, {"folder": "absent"}).text)
    assert [each.partition(": ")[2] for each in told] == [
        "'old.txt' is not text in UTF-8 or UTF-16",
        "there is no file 'pipe'",
        "there is no file 'notes'",
        "'absent': No such file or directory",
    ]


def test_a_write_replaces_the_file_whole_or_not_at_all(files, monkeypatch):
    file = Path("root/notes/a.txt")
    file.chmod(0o600)
    with file.open() as reader:
        assert unasked(files.write_file, path="notes/a.txt", text="new").ok
        assert (reader.read(), file.read_text()) == ("hello", "new")
    assert unasked(files.write_file, path="more/b.txt", text="b").ok

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in unasked(files.write_file, path="notes/a.txt", text="lost").text
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o600)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("mode", ["safe", "unrestricted"])
@pytest.mark.parametrize(
    "call", [use("write_file", path="made", text=""), use("run_command", command="touch made")]
)
def test_only_the_operator_changes_things_and_in_safe_mode_confirms(llm, talk, files, mode, call):
    assistant, made = reasoner(files, Shell("root")), Path("root/made")
    llm.will(call, repeat_result, call, "Done.")
    assert "no tool named" in talk(assistant, Caller("key", "ann"), tool_mode=mode).say("Go").text
    assert llm.offered() == ["list_files", "read_file"]
    chat = talk(assistant, OPERATOR, tool_mode=mode)
    reply = chat.say("Go")
    if mode == "safe":
        assert (reply.text.startswith("Shall I run"), made.exists()) == (True, False)
        reply = chat.say("yes")
    assert (reply.text, made.exists()) == ("Done.", True)


def test_a_command_gives_its_code_and_output_and_inherits_no_secret(monkeypatch):
    monkeypatch.setenv("PAYMENT_TOKEN", "hunter2")
    shell = Shell(".", env={"GIVEN": "yes"})
    result = unasked(shell.run_command, command="cat; echo $GIVEN$PAYMENT_TOKEN; pwd >&2; exit 3")
    assert result.text == f"Exit code 3.\nyes\n{Path.cwd()}"


def test_a_key_that_a_command_finds_is_hidden():
    Path(".env").write_text("OPENAI_API_KEY=sk-hunter2")
    assert unasked(Shell(".").run_command, command="cat .env").text.endswith("KEY=[secret]")


def test_long_output_keeps_its_start_and_end():
    result = unasked(Shell(".", max_output=8).run_command, command="seq 100000")
    assert result.text == "Exit code 0.\n1\n2\n\n[Cut: 588,887 bytes.]\n000"


@pytest.mark.parametrize(
    ("rest", "told"), [("yes", "timed out"), ("sleep 60", "timed out"), ("true", "Exit code 0")]
)
def test_a_command_ends_in_time_with_all_that_it_started(rest, told):
    result = unasked(Shell(".", timeout=1).run_command, command=f"sleep 60 & echo $! >pid; {rest}")
    assert (told in result.text, len(result.text) < 7000) == (True, True)
    status = Path(f"/proc/{int(Path('pid').read_text())}/stat")
    wait_until(lambda: not status.exists() or ") Z" in status.read_text(), 10)


def test_a_command_that_the_question_could_not_show_whole_is_refused():
    result = ran(
        Shell(".").run_command, {"command": "echo " + "\x01" * 340 + "; touch x"}, OPERATOR
    )
    assert "2,000 characters" in result.text
