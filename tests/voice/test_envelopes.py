import base64

import pytest
from flask import Flask

from ovon import Assistant, Client, Floor, Settings, create_app, validate
from ovon.channels.voice import add_speech, synthesize_speech, transcribe_audio
from ovon.channels.voice.speech import Speech, _format
from ovon.envelope import Feature, Token, Utterance
from ovon.settings import SettingsError
from tests.support.models import reasoner, repeat_result, use
from tests.voice.stand_ins import wav


class Parrot(Assistant):
    def on_utterance(self, turn):
        assert not any("audio" in e.utterance.dialog_event.features for e in turn.history if e.mine)
        return f"{turn.text}. " * (2000 if turn.text == "Ramble" else 1)


def inline(audio, kind="audio/wav", clips=1, **more):
    tokens = [Token(value=base64.b64encode(audio).decode())] * clips
    return {"clip": Feature(mime_type=kind, encoding="base64", tokens=tokens, **more)}


def linked(url):
    return {"clip": Feature(mime_type="audio/wav", tokens=[Token(value_url=url)])}


def audio_of(reply):
    (said,) = (event for event in reply.events if isinstance(event, Utterance))
    feature = said.dialog_event.features.get("audio")
    return feature and (feature.mime_type, base64.b64decode(feature.tokens[0].value).decode())


@pytest.fixture
def speak_to(google, serve):
    def start(assistant=None, dialect=None, **settings):
        app = create_app(assistant or Parrot(), Settings(database_url="memory://", **settings))
        add_speech(app)
        return Client(serve(app), dialect=dialect).conversation()

    return start


@pytest.fixture
def clip_url(serve):
    app = Flask(__name__)
    app.get("/clip.wav")(lambda: wav(b"From afar"))
    return f"{serve(app)}/clip.wav"


@pytest.mark.parametrize("dialect", ["ovon", "openFloor"])
def test_speech_is_answered_with_speech_and_text_with_text(speak_to, google, dialect):
    chat = speak_to(dialect=dialect)
    reply = chat.say("", features=inline(wav(b"Hello"), lang="en-GB"))
    assert (reply.text, audio_of(reply)) == ("Hello. ", ("audio/mpeg", "[Hello.]"))
    assert validate(reply.envelope.to_dict()) == []
    reply = chat.say("Typed", features=inline(wav(b"Hello")))
    assert (reply.text, audio_of(reply)) == ("Typed. ", None)
    assert [config["languageCode"] for config in google.recognized] == ["en-GB"]


def test_a_floor_hears_audio(speak_to):
    reply = speak_to(Floor(Parrot())).say("", features=inline(wav(b"Parrot, hello")))
    assert audio_of(reply) == ("audio/mpeg", "[Parrot, hello.]")


def test_a_retry_is_not_paid_for_again(speak_to, google):
    chat = speak_to()
    said = Utterance.of("", chat.speaker, features=inline(b"Hello", "audio/basic"))
    assert audio_of(chat.send(said)) == audio_of(chat.send(said)) == ("audio/mpeg", "[Hello.]")
    assert (len(google.recognized), len(google.synthesized)) == (1, 1)


def test_a_value_url_goes_through_the_guard(speak_to, clip_url):
    assert "private address" in speak_to().say("", features=linked(clip_url)).text
    chat = speak_to(allowed_hosts="127.0.0.1")
    assert chat.say("", features=linked(clip_url)).text == "From afar. "
    assert "status 404" in chat.say("", features=linked(f"{clip_url}x")).text


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        (inline(wav(b"\0" * 100)), "no words"),
        (inline(wav(b"a" * 8000 * 61)), "up to a minute"),
        (inline(b"ID3 and so on", "audio/mpeg"), "format is unknown"),
        (inline(wav(b"Hello"), clips=5), "4 clips"),
        ({"clip": Feature.of("not base64!", "audio/wav")}, "not valid base64"),
        ({"clip": Feature.of(7, "audio/wav")}, "in base64"),
    ],
)
def test_unusable_audio_is_explained(speak_to, features, cause):
    chat = speak_to()
    reply = chat.say("", features=features)
    assert reply.failed
    assert cause in reply.text
    assert chat.say("", features=inline(wav(b"Both", channels=2))).text == "Both. "


def test_a_passing_failure_is_retried_and_a_lasting_one_reported(speak_to, google):
    chat = speak_to()
    google.failures = 1
    assert chat.say("", features=inline(wav(b"Hello"))).text == "Hello. "
    google.failures = 1000
    assert "not available" in chat.say("", features=inline(wav(b"Hello"))).text


def test_a_reply_too_long_to_speak_goes_as_text(speak_to, google):
    reply = speak_to().say("", features=inline(wav(b"Ramble")))
    assert (len(reply.text), audio_of(reply), google.synthesized) == (16_000, None, [])


@pytest.mark.parametrize(
    ("audio", "encoding"),
    [
        (b"OggS" + bytes(24) + b"OpusHead\x01\x02", "OGG_OPUS"),
        (b"\x1aE\xdf\xa3" + bytes(99) + b"OpusHead\x01\x02", "WEBM_OPUS"),
        (b"fLaC" + bytes(14) + b"\x0a\xc4\x42\xf0", None),
    ],
)
def test_the_header_gives_the_format_and_the_channels(audio, encoding):
    found = _format(audio, "audio/wav")
    assert (found.get("encoding"), found["audio_channel_count"]) == (encoding, 2)


def test_the_tools(google, talk, llm, clip_url):
    chat = talk(reasoner(synthesize_speech, transcribe_audio), allowed_hosts="127.0.0.1")
    llm.will(use("transcribe_audio", url=clip_url), repeat_result)
    assert chat.say("What is said?").text == "From afar"
    llm.will(use("synthesize_speech", text="<speak>" + "Grüße. " * 300), "Here it is.")
    _, audio = audio_of(chat.say("Say it"))
    assert (audio.count("Grüße."), audio.count("["), "speak" in audio) == (300, 2, False)
    llm.will(use("synthesize_speech", text=" "), repeat_result)
    assert "there is no text" in chat.say("Say nothing").text


def test_without_a_key_file_google_is_not_looked_for():
    with pytest.raises(SettingsError, match="GOOGLE_APPLICATION_CREDENTIALS is not set"):
        Speech(Settings())
