"""The telephone, through Twilio, and speech, through Google."""

from ovon.settings import SettingsError

try:
    from ovon.channels.voice.envelopes import add_speech
    from ovon.channels.voice.phrases import Phrases
    from ovon.channels.voice.tools import (
        call_report,
        cold_call,
        do_not_call,
        place_call,
        synthesize_speech,
        transcribe_audio,
    )
    from ovon.channels.voice.webhook import add_voice
except ImportError as error:
    if (error.name or "").partition(".")[0] not in ("google", "twilio"):
        raise
    raise SettingsError("voice needs more packages: pip install 'ovon[voice]'") from None

__all__ = [
    "Phrases",
    "add_speech",
    "add_voice",
    "call_report",
    "cold_call",
    "do_not_call",
    "place_call",
    "synthesize_speech",
    "transcribe_audio",
]
