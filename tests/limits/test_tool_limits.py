"""Tools, forms and toolkits, at each limit and just past it."""

import base64
import threading
import time
from pathlib import Path

import pytest
from flask import Flask
from pydantic import BaseModel

from ovon import Caller, Settings, form, run_confirmed, run_form, run_tool, tool
from ovon.testing import chat_with
from ovon.tools import Files, Shell, describe_image, fetch_page, generate_image, handover
from tests.support.assistants import ran, scripted
from tests.support.envelopes import ELSEWHERE
from tests.support.models import reasoner, repeat_result, use

MIB = 2**20


def echo(text: str) -> str:
    """Say it back."""
    return text


def run(command):
    operator = Caller("key", "operator")
    return ran(Shell(".").run_command, {"command": command}, operator, tool_mode="unrestricted")


def png(size):
    return b"\x89PNG".ljust(size, b"\0")


@pytest.fixture
def site(serve):
    app = Flask(__name__)
    app.get("/page/<int:size>", endpoint="page")(
        lambda size: ("x" * size, {"Content-Type": "text/plain; charset=utf-8"})
    )
    app.get("/image/<int:size>")(png)
    return serve(app)


def test_a_name_has_64_characters():
    assert tool(echo, name="x" * 64).name == "x" * 64
    with pytest.raises((TypeError, ValueError), match="64"):
        tool(echo, name="x" * 65)


def test_run_tool_keeps_100_000_characters():
    most = "x" * 100_000
    assert ran(echo, {"text": most}).text == most
    result = ran(echo, {"text": most + "y"})
    assert (result.text, result.value) == (most + "\n[Cut: 1 more characters.]", most + "y")


@pytest.mark.parametrize(("stuck", "runs"), [(31, True), (32, False)])
def test_32_stuck_calls_shut_a_tool_and_the_refusal_says_so(stack, stuck, runs):
    release = threading.Event()
    stack.callback(release.set)

    @tool(name=f"sticky_{stuck}")
    def sticky(hang: bool) -> str:
        """Hang, if asked to."""
        return str(hang and release.wait())

    def answer(turn):
        for _ in range(stuck):
            run_tool(turn, tool(sticky, timeout=0.005), {"hang": True})
        return run_tool(turn, sticky, {"hang": False}).text

    told = chat_with(scripted(on_utterance=answer)).say("Go").text
    assert (told == "False") == runs
    assert "may still take effect" not in told


def asking(text):
    sure = tool(echo, confirm=True)

    def answer(turn):
        return (run_confirmed(turn, sure) or run_tool(turn, sure, {"text": turn.text})).text

    chat = chat_with(scripted(on_utterance=answer))
    return chat, chat.say(text).text


@pytest.mark.parametrize(("seconds", "runs"), [(3570, True), (3601, False)])
def test_a_yes_counts_for_an_hour(monkeypatch, seconds, runs):
    chat, _ = asking("Done")
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert (chat.say("yes").text == "Done") == runs


@pytest.mark.parametrize(("size", "cut"), [(2000, False), (2001, True)])
def test_a_question_shows_2000_characters_of_an_argument(size, cut):
    chat, question = asking("x" * size)
    assert chat.say("yes").text == "x" * size
    assert ("more characters" in question) == cut


@pytest.mark.parametrize(("size", "runs"), [(2000, True), (2001, False)])
def test_a_command_has_2000_characters(size, runs):
    result = run("touch made #".ljust(size, "x"))
    assert (Path("made").exists(), "2,000 characters" in result.text) == (runs, not runs)


@pytest.mark.parametrize(("size", "cut"), [(6000, False), (6001, True)])
def test_a_commands_output_has_6000_bytes(size, cut):
    result = run(f"printf %0{size}d 1")
    assert ("[Cut: 1 bytes.]" in result.text, result.text[-2:]) == (cut, "01")


@pytest.mark.parametrize(("size", "taken"), [(2000, True), (2001, False)])
def test_a_forms_value_has_2000_characters(size, taken):
    class Letter(BaseModel):
        name: str
        words: str

    @form
    def post(letter: Letter) -> str:
        """Post a letter."""
        return f"{letter.name} {len(letter.words)}"

    chat = chat_with(
        scripted(on_utterance=lambda turn: run_form(turn, post) or run_tool(turn, post).text)
    )
    chat.say("A letter")
    chat.say("Ann")
    assert ("longer than 2,000 characters" not in chat.say("x" * size).text) == taken
    if not taken:
        chat.say("Hello")
    assert chat.say("yes").text == f"Ann {size if taken else 5}"


def test_a_folder_lists_200_names():
    Path("root").mkdir()
    names = [f"{number:03}" for number in range(200)]
    for name in names:
        Path("root", name).touch()
    assert ran(Files("root").list_files, {}).text.splitlines() == names
    Path("root/last").touch()
    assert ran(Files("root").list_files, {}).text.splitlines() == [*names, "... and 1 more"]


@pytest.mark.parametrize(("size", "more"), [(6000, ""), (6001, "\n[It goes on: read page 2.]")])
def test_a_page_of_a_file_has_6000_characters(size, more):
    Path("long.txt").write_text("x" * size)
    assert ran(Files(".").read_file, {"path": "long.txt"}).text == "x" * 6000 + more


@pytest.mark.parametrize(
    ("fetching", "path", "most"),
    [(fetch_page, "page", 2 * MIB), (describe_image, "image", 4 * MIB)],
)
def test_the_size_of_what_is_fetched(site, llm, fetching, path, most):
    llm.otherwise = "A dot."
    options = {"allowed_hosts": "127.0.0.1", **llm.settings}
    assert ran(fetching, {"url": f"{site}/{path}/{most}"}, **options).ok
    assert f"{most:,} bytes" in ran(fetching, {"url": f"{site}/{path}/{most + 1}"}, **options).text


@pytest.mark.parametrize(("more", "sent"), [(0, True), (1, False)])
def test_a_generated_image_has_3_mib_of_base64(model_server, more, sent):
    painter = model_server("openrouter")
    data = base64.b64encode(png(3 * MIB // 4 * 3 + more)).decode()
    image = {"image_url": {"url": f"data:image/png;base64,{data}"}}
    painter.will(use("generate_image", prompt="A dot"), {"images": [image]}, repeat_result)
    settings = Settings(**painter.settings, image_model="openrouter:test")
    reply = chat_with(reasoner(generate_image), settings=settings).say("Paint")
    assert ("image" in reply.events[0].dialog_event.features) == sent
    assert ("too large" in reply.text) != sent


@pytest.mark.parametrize(("earlier", "first"), [(9, "0"), (10, "1")])
def test_a_handover_takes_ten_utterances(earlier, first):
    passing = handover(ELSEWHERE, name="pass_on", description="Pass the user on.")

    def answer(turn):
        return run_tool(turn, passing).text if turn.text == "Go" else None

    chat = chat_with(scripted(on_utterance=answer))
    for number in range(earlier):
        chat.say(str(number))
    (invite,) = (each for each in chat.say("Go").events if each.event_type == "invite")
    assert (len(invite.dialog_history), invite.dialog_history[0].text) == (10, first)
