"""Audio in envelopes: what is spoken is transcribed, and is answered in speech."""

import base64
import copy
import logging

from flask import Flask

from ovon import outbound
from ovon.assistant.dispatch import Dispatch
from ovon.channels.voice.speech import MAX_BYTES, Speech, SpeechError
from ovon.envelope import Event, Feature, Token, Utterance, UtteranceParameters
from ovon.settings import Settings
from ovon.web.site import Site
from ovon.wire import documents
from ovon.wire.documents import Json

log = logging.getLogger(__name__)

MOST_CLIPS = 4  # in one envelope, since each is paid for
MAX_ATTACHED = 3 * 2**20  # characters of a reply's events, which leaves room for the rest


def add_speech(app: Flask) -> None:
    """Have the application's assistants hear audio in envelopes, and answer it with audio."""
    site = Site.of(app)
    Speech.of(site.settings)
    for host in site.hosts.values():
        host._run = _run_aloud


def transcribe(token: Token, feature: Feature, settings: Settings) -> str:
    kind = feature.mime_type or ""
    source = token.value or token.value_url
    if not isinstance(source, str):
        raise SpeechError("audio is a `value` in base64, or a `valueUrl`")
    try:
        if token.value or source.startswith("data:"):
            audio = base64.b64decode("".join(source.rpartition(",")[2].split()), validate=True)
        else:
            response = outbound.fetch(source, settings, max_bytes=MAX_BYTES)
            audio, kind = response.body, kind or response.content_type.get_content_type()
    except outbound.OutboundError as error:
        raise SpeechError(f"the audio cannot be fetched: {error}") from None
    except ValueError:
        raise SpeechError("the audio is not valid base64") from None
    return Speech.of(settings).transcribe(audio, kind, feature.lang)


def spoken(text: str, settings: Settings, room: int = MAX_ATTACHED) -> Feature:
    data = base64.b64encode(Speech.of(settings).as_mp3(text)).decode()
    if len(data) > room:
        raise SpeechError("the audio came out too large to send")
    return Feature(mime_type="audio/mpeg", encoding="base64", tokens=[Token(value=data)])


def _run_aloud(dispatch: Dispatch) -> list[Json]:
    turn = dispatch.turn
    clips = [_clips(event, dispatch) for event in turn.envelope.events]
    if not any(clips):
        return dispatch.run()
    try:
        if sum(map(len, clips)) > MOST_CLIPS:
            raise SpeechError(f"an envelope may carry {MOST_CLIPS} clips of audio")
        texts = [" ".join(transcribe(*clip, turn.settings) for clip in each) for each in clips]
        if not "".join(texts).strip():
            raise SpeechError("I heard no words in the audio")
    except SpeechError as error:
        # The turn fails as any other does, but with an apology that says what to do.
        dispatch.assistant = copy.copy(dispatch.assistant)
        dispatch.assistant.apology = f"Sorry, {error}."
        raise
    heard = list(map(_with_text, turn.envelope.events, texts))
    turn.envelope = turn.envelope.model_copy(update={"events": heard})
    events = dispatch.run()  # the history is written by now, and so is spared the reply's audio
    for event in events:
        if event["eventType"] == "utterance":
            _voice(event, turn.settings, MAX_ATTACHED - len(documents.dump(events)))
    return events


def _clips(event: Event, dispatch: Dispatch) -> list[tuple[Token, Feature]]:
    """Of an utterance that has no text yet. A floor hears its members' whispers, to pass on."""
    if not isinstance(event, Utterance) or event.text.strip():
        return []
    if event.private and not (
        dispatch.identity.is_recipient(event) or dispatch.assistant._dispatch
    ):
        return []
    feature = _audio(event)
    return [(token, feature) for token in feature.tokens] if feature else []


def _audio(utterance: Utterance) -> Feature | None:
    features = utterance.dialog_event.features.values()
    return next((f for f in features if (f.mime_type or "").lower().startswith("audio/")), None)


def _with_text(event: Event, text: str) -> Event:
    if not (text and isinstance(event, Utterance)):
        return event
    features = {**event.dialog_event.features, "text": Feature.of(text.strip())}
    said = event.dialog_event.model_copy(update={"features": features})
    return event.model_copy(update={"parameters": UtteranceParameters(dialog_event=said)})


def _voice(event: Json, settings: Settings, room: int) -> None:
    utterance = Utterance.model_validate(event)
    if utterance.text.strip() and not _audio(utterance):
        try:
            feature = spoken(utterance.text, settings, room)
        except SpeechError as error:
            log.warning("A reply goes without audio: %s", error)
        else:
            event["parameters"]["dialogEvent"]["features"]["audio"] = feature.canonical()
