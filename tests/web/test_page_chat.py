"""The chat page in Chromium, with a lone assistant."""

import base64
import json
import os
import re
import subprocess
import threading

import pytest
from flask import Flask, request
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from ovon import Settings, create_app, create_blueprint, run_tool, tool
from ovon.envelope import Feature, Token
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.browser import PHONE, PLAIN_HOST
from tests.support.data import ROOT, missing
from tests.support.servers import running

pytest_plugins = ["tests.support.browser"]

GREETING = ("Polly", "Hello, I'm Polly. How can I help?")
GIF = base64.b64encode(b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;")
MARKUP = "</title><img src=x onerror=alert(1)><script>alert(2)</script>&amp; {{ 7*7 }} \"'"
both_dialects = pytest.mark.parametrize("dialect", ["openFloor", "ovon"])


def app_for(assistant, **options):
    return create_app(assistant, Settings(database_url="memory://", **options))


def copied(chat, label):
    """Press a button of the last envelope that was sent."""
    entry = chat.tab("Envelopes").locator(".sent").last
    entry.locator("summary").click()
    entry.get_by_role("button", name=label).click()
    entry.get_by_text("Copied").wait_for()
    chat.box.fill("")
    chat.box.press("ControlOrMeta+v")
    return chat.box.input_value()


def test_it_invites_shows_the_manifest_and_converses_in_both_dialects(serve, visit):
    chat = visit(url := serve(app_for(Parrot())))
    about = chat.tab("About").inner_text()
    assert all(each in about for each in ("Polly", "Repeats what it hears.", "echo", url))
    chat.say("One")
    chat.speak("ovon")
    chat.say("Two")
    assert chat.said() == [
        *(GREETING, ("You", "One"), ("Polly", "You said: One")),
        *(("You", "Two"), ("Polly", "You said: Two")),
    ]
    assert chat.notices.count() == chat.page.get_by_role("combobox").count() == 0
    opening, _, one, two = chat.sent
    assert opening["openFloor"]["events"] == [{"eventType": "invite"}]
    assert one["openFloor"]["schema"]["version"] == "1.1.1"
    assert two["ovon"]["schema"]["version"] == "0.9.3"
    assert two["ovon"]["conversation"] == opening["openFloor"]["conversation"]
    assert chat.steps()[-2:] == ["You: “Two”", "Polly: “You said: Two”"]
    assert chat.page.locator(".lanes bdi").all_text_contents() == ["You", "Polly"]
    assert chat.tab("Envelopes").get_by_role("listitem").count() == 8


@both_dialects
def test_a_new_conversation_forgets_the_old_one(serve, visit, dialect):
    chat = visit(serve(app_for(Ledger())))
    chat.speak(dialect)
    chat.say("old")
    chat.press("New conversation")
    chat.say("new")
    chat.say("list")
    assert [words for _, words in chat.said()[1:]] == ["new", "1", "list", "new"]
    assert "Writes down each message" in chat.tab("About").inner_text()


@both_dialects
def test_a_whisper_is_context_or_a_private_question(serve, visit, dialect):
    chat = visit(serve(app_for(Parrot())))
    chat.speak(dialect)
    chat.say("Aloud", whisper="aside")
    assert chat.said()[-1] == ("Polly", "You said: Aloud [aside]")
    chat.say(whisper="Psst")
    private = ["aside", "Psst", "You said: Psst"][: 3 if dialect == "openFloor" else 2]
    assert chat.page.locator(".private .bubble").all_text_contents() == private


def test_a_handover_is_shown_but_not_what_is_whispered_to_another(serve, visit):
    def hand_over(turn):
        turn.invite("https://example.com/zeus")
        turn.whisper("between us")

    chat = visit(serve(app_for(scripted(on_utterance=hand_over))))
    chat.say("Hi")
    assert chat.notices.all_text_contents() == [
        "Polly invited https://example.com/zeus",
        "No answer was given.",
    ]
    assert "between us" not in chat.page.locator("body").text_content()
    assert chat.page.get_by_role("combobox").count() == 0


def test_it_works_wherever_it_is_mounted(serve, visit):
    settings = Settings(database_url="memory://")
    app = Flask(__name__)
    zoo = {"/": scripted(name="Root"), "/a b/é": scripted(name="Deep")}
    app.register_blueprint(create_blueprint(zoo, settings), url_prefix="/zoo")
    app.register_blueprint(create_blueprint(Parrot(), settings, name="other"))

    def proxy(environ, start_response):
        """Strips its prefix, and tells the application nothing of it."""
        path = environ["PATH_INFO"] or "/"
        return app({**environ, "SCRIPT_NAME": "", "PATH_INFO": path}, start_response)

    url = serve(DispatcherMiddleware(NotFound(), {"/mounted": app, "/proxied": proxy}))
    places = {"/mounted/": "Polly", "/mounted/zoo": "Root", "/mounted/zoo/a b/é/?x=1#y": "Deep"}
    places |= {"/proxied": "Polly", "/proxied/zoo/": "Root", "/proxied/zoo/a b/é": "Deep"}
    for path, name in places.items():
        chat = visit(url + path)
        chat.say(whisper="Hi")  # which has to name the assistant rightly
        assert chat.said()[-1] == (name, "You said: Hi")
        assert {each.response().status for each in chat.requests} <= {200, 304}


def test_it_works_from_an_installed_wheel(visit, stack):
    if not (venv := os.environ.get("UWSGI_VENV")):
        missing("set UWSGI_VENV to an environment that has ovon installed from a wheel")
    target = f"{ROOT}/tests/support/assistants.py:Parrot"
    server = stack.enter_context(running([f"{venv}/bin/ovon", "serve", target, "--port", "0"]))
    chat = visit(server.stdout.readline().decode().split()[-1])
    assert chat.said() == [GREETING]
    assert {each.response().status for each in chat.requests} <= {200, 304}


def test_it_works_on_plain_http(serve, visit):
    chat = visit(serve(app_for(Parrot())).replace("127.0.0.1", PLAIN_HOST))
    assert chat.page.evaluate("[crypto.randomUUID, navigator.clipboard]") == [None, None]
    assert re.fullmatch("[0-9a-f]{32}", chat.sent[0]["openFloor"]["conversation"]["id"])
    assert json.loads(copied(chat, "Copy JSON")) == chat.sent[-1]


def test_text_stays_text_and_no_address_is_loaded(serve, visit):
    def answer(turn):
        kind, token = {
            "linked": ("image/png", Token(value_url=f"{url}/elsewhere")),
            "svg": ("image/svg+xml", Token(value=base64.b64encode(b"<svg/>").decode())),
        }[turn.whispers[0]]
        features = {"image": Feature(mime_type=kind, tokens=[token])}
        turn.say(turn.text, html=f"<img src='{url}/elsewhere'>", features=features)

    hostile = scripted(name=MARKUP, synopsis=MARKUP, keyphrases=[MARKUP], on_utterance=answer)
    chat = visit(url := serve(app_for(hostile)))
    for whisper in ("linked", "svg"):
        chat.say(MARKUP, whisper=whisper)
        assert chat.said()[-1] == (MARKUP, MARKUP)
    assert chat.page.title() == MARKUP
    assert chat.tab("About").get_by_role("listitem").all_text_contents() == [MARKUP]
    assert chat.steps()[-1] == f"{MARKUP}: “{MARKUP}”"
    chat.tab("Envelopes").locator("summary").last.click()
    assert "/elsewhere" in json.dumps(json.loads(chat.page.locator("#envelopes pre").inner_text()))
    assert chat.page.locator("body :is(img:not(h1 img), script, a, iframe)").count() == 0
    assert not [each.url for each in chat.requests if "elsewhere" in each.url]


@pytest.mark.parametrize("padding", [0, 132_000], ids=["short", "longer than an argument"])
def test_a_copied_curl_line_sends_the_same_envelope(serve, visit, tmp_path, padding):
    text = "it's $(touch a) `touch b` '; touch c; ' !! \\n\n%s \"é😀\u202e\x1b\x7f\x9b@"
    text += " words" * (padding // 6)
    app, bodies = app_for({"/it's[1]": Parrot()}), []
    app.before_request(lambda: bodies.append(request.get_data()))
    chat = visit(serve(app) + "/it's[1]")
    chat.say(text)
    line = copied(chat, "Copy as curl")
    assert line.isprintable()
    shell = subprocess.run(["sh"], input=line.encode(), capture_output=True, check=True)
    (answer,) = json.loads(shell.stdout)["openFloor"]["events"]
    assert answer["parameters"]["dialogEvent"]["features"]["text"]["tokens"] == [
        {"value": f"You said: {text}"}
    ]
    assert [json.loads(body) for body in bodies[-2:]] == [chat.sent[-1]] * 2
    assert list(tmp_path.iterdir()) == []


def test_a_required_key_is_asked_for_and_never_shown(serve, visit, monkeypatch):
    url = serve(app_for(Parrot(), api_keys="alice:s3cret", require_key=True))
    chat = visit(url, settle=False)
    dialog = chat.page.get_by_role("dialog", name="API key")
    dialog.wait_for()
    assert "Polly" not in chat.page.content()
    chat.enter_key("wrong")
    assert "not known here" in dialog.inner_text()
    chat.enter_key("s3cret")
    assert (chat.said(), chat.page.title()) == ([GREETING], "Polly")

    line = copied(chat, "Copy as curl")
    assert "s3cret" not in line + chat.page.content()
    monkeypatch.setenv("OVON_CLIENT_KEY", "s3cret")
    assert b"Repeats" in subprocess.run(["sh", "-c", line], capture_output=True).stdout
    chat.page.reload()
    chat.settle()
    assert chat.said() == [GREETING]
    assert chat.page.context.storage_state() == {"cookies": [], "origins": []}


def test_an_optional_key_can_be_given_and_taken_back(serve, visit):
    assistant = scripted(on_invite=lambda turn: f"Hello, {turn.caller.kind}")
    chat = visit(serve(app_for(assistant, api_keys="alice:s3cret")))
    for key, kind in [("s3cret", "key"), ("", "anonymous")]:
        chat.button("API key").click()
        chat.enter_key(key)
        assert chat.said() == [("Polly", f"Hello, {kind}")]


@pytest.mark.parametrize(
    ("refusal", "explanation"),
    [
        (({"error": "rate"}, 429, {"Retry-After": "7"}), "Too many messages.*Wait 7 seconds"),
        (({"error": "the database is down"}, 503), "unavailable.*the database is down"),
        (("<h1>Bad Gateway</h1>", 502), "status 502"),
        (("<h1>Log in</h1>", 200), "not an envelope"),
    ],
)
def test_a_failure_is_explained_and_can_be_sent_again(serve, visit, refusal, explanation):
    app, refusals = app_for(Parrot()), []
    app.before_request(lambda: refusals.pop() if refusals else None)
    chat = visit(serve(app))
    refusals.append(refusal)
    chat.say("Hi")
    assert re.search(explanation, chat.alert.text_content())
    chat.press("Send again")
    assert chat.said() == [GREETING, ("You", "Hi"), ("Polly", "You said: Hi")]
    assert chat.alert.count() == 0
    assert chat.page.evaluate("document.activeElement.id") == "message"


@both_dialects
def test_sending_again_after_a_lost_reply_is_no_second_turn(serve, visit, dialect):
    chat = visit(serve(app_for(Ledger())))
    chat.speak(dialect)
    chat.page.route("**/", lambda route: (route.fetch(), route.abort()), times=1)
    chat.say("once")
    assert "No reply came" in chat.alert.text_content()
    chat.press("Send again")
    chat.say("list")
    assert chat.said()[-1] == ("Ledger", "once")


def test_it_shows_that_it_waits_and_a_late_reply_stays_out_of_a_new_conversation(serve, visit):
    release = threading.Event()
    chat = visit(serve(app_for(scripted(on_utterance=lambda _: release.wait(30) and "Late"))))
    chat.page.clock.install()
    for text in ("First", "Second"):
        chat.box.fill(text)
        chat.box.press("Enter")
    chat.page.get_by_text("Waiting for a reply", exact=True).wait_for()
    assert (chat.box.input_value(), chat.said()[-1]) == ("Second", ("You", "First"))
    chat.page.clock.fast_forward(10_000)
    chat.press("Stop waiting")
    assert "You stopped waiting" in chat.alert.text_content()
    chat.button("Send again").click()
    chat.press("New conversation")
    release.set()
    chat.say(whisper="Anybody?")
    assert [words for _, words in chat.said()[1:]] == ["Anybody?", "Late"]
    assert chat.alert.count() == 0


@both_dialects
def test_yes_and_no_answer_a_confirmation(serve, visit, dialect):
    @tool(confirm=True)
    def pay() -> str:
        """Pay the bill."""
        return "paid"

    def answer(turn):
        return f"Heard {turn.text}" if turn.text in ("yes", "no") else str(run_tool(turn, pay, {}))

    chat = visit(serve(app_for(scripted(on_utterance=answer))))
    chat.speak(dialect)
    for word in ("No", "Yes"):
        chat.say("Pay")
        chat.press(word)
        assert chat.said()[-1] == ("Polly", f"Heard {word.lower()}")
        assert chat.button("Yes").count() == 0


def test_an_image_is_shown_and_a_broken_one_explained(serve, visit):
    def paint(turn):
        turn.say("", features={"image": Feature.of(turn.text, "image/gif")})

    chat = visit(serve(app_for(scripted(on_utterance=paint))))
    chat.say(GIF.decode())
    image = chat.page.get_by_role("img", name="An image from Polly")
    assert image.evaluate("async image => (await image.decode(), image.naturalWidth)") == 1
    chat.say("not base64")
    chat.page.get_by_text("The image cannot be shown.").wait_for()


def test_it_can_be_used_by_keyboard_and_screen_reader(serve, visit):
    chat = visit(serve(app_for(Parrot())))
    keyboard = chat.page.keyboard
    keyboard.type("One")
    keyboard.press("Shift+Enter")
    keyboard.type("two")
    for key in ("Tab", "Enter", *"psst", "Enter"):
        keyboard.press(key)
    chat.settle()
    heard = chat.page.locator("[aria-live=polite] p").last.text_content()
    assert heard == "Polly says: You said: One\ntwo [psst]"
    keyboard.press("Escape")
    assert chat.page.evaluate("document.activeElement.id") == "message"
    chat.page.get_by_role("tab", name="About").press("ArrowLeft")
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    assert '"invite"' in chat.page.get_by_role("tabpanel").locator("pre").inner_text()


def test_a_long_answer_starts_in_view_and_a_reader_is_not_pulled_away(serve, visit):
    release = threading.Event()
    long = scripted(on_utterance=lambda turn: release.wait(30) and "line\n" * 100)
    chat = visit(serve(app_for(long)))
    scroller = chat.page.get_by_role("region", name="Conversation")
    release.set()
    chat.say("One")
    expect_in_view = """() => {
        const top = (selector) => document.querySelector(selector).getBoundingClientRect().top;
        return Math.abs(top('.message:last-child') - top('#scroller')) < 20;
    }"""
    chat.page.wait_for_function(expect_in_view)
    release.clear()
    chat.box.fill("Two")
    chat.box.press("Enter")
    scroller.press("Home")
    chat.page.wait_for_function("() => document.querySelector('#scroller').scrollTop === 0")
    release.set()
    chat.button("New messages").wait_for()
    assert scroller.evaluate("e => e.scrollTop") == 0
    chat.button("New messages").click()
    assert scroller.evaluate("e => e.scrollHeight - e.scrollTop - e.clientHeight") < 2


def test_on_a_phone_nothing_sticks_out_and_the_newest_words_are_in_view(serve, visit):
    chat = visit(serve(app_for(scripted(name="Polly" * 20))), **PHONE)
    for _ in range(4):
        chat.say("x" * 200, whisper="y" * 50)
    in_view = """() => {
        const last = document.querySelector('.message:last-child').getBoundingClientRect();
        return last.bottom <= document.querySelector('#composer').getBoundingClientRect().top;
    }"""
    chat.page.wait_for_function(in_view)
    chat.page.get_by_role("button", name="Show the envelope").last.click()
    assert "You said" in chat.page.get_by_role("tabpanel").locator("pre").inner_text()
    assert not chat.box.is_visible()
    chat.button("Details").click()
    assert chat.box.is_visible()
    wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName)"
    assert chat.page.locator("html, header, #scroller, #envelopes").evaluate_all(wide) == []
