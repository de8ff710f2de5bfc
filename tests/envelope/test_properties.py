import json

from hypothesis import given
from hypothesis import strategies as st

from ovon import Envelope, EnvelopeError, validate
from ovon.envelope import Utterance
from tests.support.strategies import damaged_envelopes, envelopes, ovon_envelopes

versions = st.sampled_from(["0.9.0", "0.9.2", "0.9.3", "0.9.4", "1.0.0", "1.1.0", "1.1.1"])


def spoken(envelope):
    return [(e.text, e.private) for e in envelope.events if isinstance(e, Utterance)]


@given(envelopes)
def test_a_valid_envelope_is_written_back_from_the_model_alone(document):
    assert validate(document) == []
    copied = Envelope.parse(json.dumps(document)).model_copy()  # a copy forgets its source
    assert json.loads(copied.to_json()) == document


@given(envelopes, versions)
def test_translation_is_valid_stable_and_keeps_words_and_privacy(document, version):
    envelope = Envelope.parse(document)
    translated = envelope.to_dict(version)
    assert validate(translated) == []
    again = Envelope.parse(translated)
    assert spoken(again) == spoken(envelope)
    assert again.losses(version) == []
    assert again.to_dict(version) == translated


@given(ovon_envelopes)
def test_ovon_loses_nothing_on_a_trip_through_open_floor(document):
    there = Envelope.parse(document).to_json("openFloor")
    assert Envelope.parse(there).to_dict("ovon") == document


@given(damaged_envelopes(), versions)
def test_damage_is_refused_or_survived(document, version):
    source = json.dumps(document)
    assert all(problem.path.startswith("$") for problem in validate(source))
    try:
        envelope = Envelope.parse(source)
    except EnvelopeError:
        return
    assert json.loads(envelope.to_json().encode()) == json.loads(source)
    assert envelope.translate(version).to_json().encode()
