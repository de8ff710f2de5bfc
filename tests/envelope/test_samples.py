"""The official sample files."""

import openfloor
import pytest

from ovon import Envelope, Manifest, validate
from ovon.envelope import Bye, DialogEvent, Event
from tests.support.data import official_envelope_problems, official_problems, samples

VERSIONS = ["0.9.0", "0.9.1", "0.9.2", "0.9.3", "0.9.4", "1.0.0", "1.0.1", "1.1.0", "1.1.1"]


def leaves(value):
    if isinstance(value, (dict, list)):
        children = value.values() if isinstance(value, dict) else value
        return {leaf for child in children for leaf in leaves(child)}
    return {value}


@pytest.mark.parametrize(
    ("kind", "model", "count"),
    [
        ("conversation-envelope", Envelope, 93),
        ("assistant-manifest", Manifest, 6),
        ("dialog-event", DialogEvent, 12),
    ],
)
def test_every_sample_is_written_back_exactly(kind, model, count):
    found = samples(kind)
    assert len(found) == count
    for name, document in found.items():
        assert model.parse(document).to_dict() == document, name


def test_the_model_itself_holds_every_value():
    for name, document in samples("conversation-envelope").items():
        envelope = Envelope.parse(document)
        assert Event not in map(type, envelope.events), name
        envelope.events.append(Bye())  # so that it is written from the model alone
        written = envelope.to_dict()
        assert leaves(document) - leaves(written) <= {"publishManifest"}, name
        assert Envelope.parse(written) == envelope, name


@pytest.mark.parametrize("version", VERSIONS)
def test_every_sample_translates_to_a_valid_envelope(version):
    for name, document in samples("conversation-envelope").items():
        translated = Envelope.parse(document).to_dict(version)
        assert validate(translated) == [], name
        assert official_envelope_problems(translated) == [], name
        if "openFloor" in translated:
            count = len(translated["openFloor"]["events"])
            assert len(openfloor.Payload.from_dict(translated).openFloor.events) == count


def test_manifests_translate_both_ways():
    for name, document in samples("assistant-manifest").items():
        manifest = Manifest.parse(document)
        assert validate(document) == [], name
        assert manifest.identification.speaker_uri.startswith("https://dev.buerokratt.ee/")
        assert manifest.identification.department == "Passport Office"
        assert manifest.capabilities[0].supported_layers.input == ["text"]
        assert official_problems(manifest.to_dict("ovon"), "assistant-manifest", "0.9.0") == []
        assert official_problems(manifest.to_dict("openFloor"), "assistant-manifest", "1.0.1") == []


def test_dialog_events_give_their_text_and_translate():
    for name, document in samples("dialog-event").items():
        event = DialogEvent.parse(document)
        assert validate(document) == [], name
        assert event.text.startswith("what is the weather forecast for tomorrow"), name
        assert official_problems(event.to_dict("ovon"), "dialog-event", "1.0.1") == []
        assert official_problems(event.to_dict("openFloor"), "dialog-event", "1.0.2") == []


def test_of_the_newest_samples_only_one_breaks_its_own_specification():
    problems = {
        name: validate(document)
        for name, document in samples("conversation-envelope").items()
        if name.startswith("1.1.0")
    }
    assert [name for name in problems if problems[name]] == ["1.1.0/example-publishManifests"]
    assert problems["1.1.0/example-publishManifests"][0].path.endswith(".supportedLayers")
