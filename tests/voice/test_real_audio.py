"""A call in real sound: Piper speaks, the line makes it 8 kHz mu-law, and Whisper listens."""

import pytest

from tests.support.data import missing
from tests.voice.stand_ins import wav
from tests.voice.test_receptionist import assert_is_tomorrow_at_four, meetings

pytestmark = pytest.mark.slow

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


class RealSpeech:
    def __init__(self):
        import numpy
        import piper
        import torch
        from huggingface_hub import hf_hub_download
        from scipy.signal import resample_poly
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        self.numpy, self.torch, self.resample = numpy, torch, resample_poly
        files = [hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json")]
        self.voice = piper.PiperVoice.load(*files)
        self.steady = piper.SynthesisConfig(noise_scale=0, noise_w_scale=0)  # the same every run
        self.processor = WhisperProcessor.from_pretrained("openai/whisper-base")
        self.model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")
        # G.711: each byte, inverted, is a sign, three bits of exponent and four of mantissa.
        code = 255 - numpy.arange(256)
        size = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132
        self.levels = numpy.where(code & 128, -size, size) / 32768

    def speak(self, text):
        chunks = [chunk.audio_float_array for chunk in self.voice.synthesize(text, self.steady)]
        sound = self.resample(self.numpy.concatenate(chunks), 8000, self.voice.config.sample_rate)
        return wav(abs(sound[:, None] - self.levels).argmin(axis=1).astype("uint8").tobytes())

    def hear(self, audio):
        sound = self.resample(self.levels[self.numpy.frombuffer(audio[44:], "uint8")], 2, 1)
        features = self.processor(sound, sampling_rate=16000, return_tensors="pt").input_features
        threads = self.torch.get_num_threads()
        self.torch.set_num_threads(1)  # on cores that other tests share, more are slower
        try:
            tokens = self.model.generate(features, language="en", max_new_tokens=40)
        finally:
            self.torch.set_num_threads(threads)
        return self.processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()


@pytest.fixture(scope="session")
def real_speech():
    """Loaded before tests are kept to loopback, as the first use downloads the models."""
    try:
        return RealSpeech()
    except (ImportError, OSError) as error:
        missing(f"real speech needs piper-tts, ovon[memory] and their models: {error}")


def test_a_spoken_call_books_a_meeting(real_speech, twilio, google, worker, receptionist):
    google.engine = real_speech
    twilio.speaker, twilio.listener = real_speech.speak, bytes
    worker(receptionist)
    made = twilio.ring(
        "I would like to book a meeting tomorrow at four p.m.",
        "My name is Mary Smith.",
        "Yes, please.",
    )
    (meeting,) = meetings()
    assert_is_tomorrow_at_four(meeting)
    assert "Smith" in meeting["summary"]
    assert "goodbye" in real_speech.hear(made.heard[-1]).lower().replace("-", "").replace(" ", "")
    assert (made.ended_by, len(google.recognized)) == ("hangup", 3)
