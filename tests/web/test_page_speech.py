"""Speech on the chat page. The browser's own engines are stood in for: they need a service."""

import pytest

from ovon import Settings, create_app
from tests.support.assistants import Parrot
from tests.support.browser import SPEECH

pytest_plugins = ["tests.support.browser"]


@pytest.fixture
def url(serve):
    return serve(create_app(Parrot(), Settings(database_url="memory://")))


def dictate(chat, words):
    chat.button("Speak").click()
    chat.page.evaluate("words => recognition.hear(words, false)", words[:2])
    assert chat.box.input_value().endswith(words[:2])
    chat.page.evaluate("words => { recognition.hear(words, true); recognition.onend() }", words)
    chat.settle()


def test_answers_are_read_aloud_only_while_asked_for(url, visit):
    chat = visit(url, script=SPEECH)
    for text in ("One", "Two", "Three"):
        chat.say(text)
        chat.button("Read aloud").click()
    assert chat.page.evaluate("spoken.map(each => each.text)") == ["You said: Two"]
    assert chat.page.evaluate("window.recognition") is None


def test_dictation_is_sent_unless_it_adds_to_what_was_typed(url, visit):
    chat = visit(url, script=SPEECH)
    dictate(chat, "Hello")
    assert chat.said()[-1] == ("Polly", "You said: Hello")
    sent = len(chat.sent)
    chat.box.fill("Good")
    dictate(chat, "morning")
    assert (chat.box.input_value(), len(chat.sent)) == ("Good morning", sent)


def test_a_dictated_whisper_stays_a_whisper(url, visit):
    chat = visit(url, script=SPEECH)
    chat.button("Whisper").click()
    chat.button("Speak").click()
    chat.page.evaluate("() => { recognition.hear('Psst', true); recognition.onend() }")
    chat.settle()
    assert chat.sent[-1]["openFloor"]["events"][0]["to"]["private"] is True


def test_a_refused_microphone_is_explained(url, visit):
    chat = visit(url, script=SPEECH)
    chat.button("Speak").click()
    chat.page.evaluate("() => { recognition.onerror({error: 'not-allowed'}); recognition.onend() }")
    assert "microphone" in chat.notices.last.text_content()
    assert chat.button("Speak").get_attribute("aria-pressed") == "false"


def test_a_browser_without_speech_has_no_buttons_for_it(url, visit):
    names = ("SpeechRecognition", "webkitSpeechRecognition", "speechSynthesis")
    chat = visit(url, script="".join(f"delete window.{name};" for name in names))
    assert chat.button("Speak").count() == chat.button("Read aloud").count() == 0
    chat.say("Hi")
    assert chat.said()[-1] == ("Polly", "You said: Hi")
