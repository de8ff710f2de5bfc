import os

import pytest

from ovon import Settings, create_app
from ovon.channels.voice import add_voice
from ovon.cli.targets import load
from tests.support.data import ROOT
from tests.voice.stand_ins import ACCOUNT, OURS, PUBLIC, TOKEN, Google, Twilio


@pytest.fixture(autouse=True)
def _no_real_accounts(monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(("TWILIO_", "GOOGLE_", "VOICE_", "RECEPTION_")):
            monkeypatch.delenv(name)


@pytest.fixture
def twilio(serve, monkeypatch):
    stand_in = Twilio(serve)
    monkeypatch.setenv("TWILIO_API_URL", stand_in.url)
    monkeypatch.setenv("TWILIO_ACCOUNT_SID", ACCOUNT)
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", TOKEN)
    monkeypatch.setenv("TWILIO_PHONE_NUMBER", OURS)
    monkeypatch.setenv("OVON_PUBLIC_URL", PUBLIC)
    monkeypatch.setenv("VOICE_HOLD_SECONDS", "10")
    yield stand_in
    stand_in.finish()
    assert stand_in.violations == []


@pytest.fixture
def google(serve, monkeypatch):
    """With these addresses and no key file, the clients have anonymous credentials."""
    stand_in = Google(serve)
    monkeypatch.setenv("GOOGLE_SPEECH_URL", stand_in.url)
    monkeypatch.setenv("GOOGLE_TTS_URL", stand_in.url)
    monkeypatch.setenv("VOICE_ENGINE", "google")
    return stand_in


@pytest.fixture(params=["twilio", "google"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def worker(twilio, serve):
    """Starts one more worker behind the public address. They share a database, and no memory."""

    def start(assistant, phrases=None, **settings):
        app = create_app(assistant, Settings(**settings))
        add_voice(app, phrases)
        twilio.workers.append(serve(app))
        return app

    return start


@pytest.fixture
def receptionist(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/receptionist")
    monkeypatch.setenv("RECEPTION_TIMEZONE", "Asia/Tokyo")
    return load(str(ROOT / "examples/receptionist"))
