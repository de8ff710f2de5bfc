import pytest

from ovon import EnvelopeError, Manifest, validate
from ovon.manifest import Capability, Identification

EARLY = {
    "identification": {
        "serviceEndpoint": "https://example.com/pete",
        "organization": "Example",
        "conversationalName": "Pete",
        "serviceName": "Desk",
        "mascot": "frog",
    },
    "capabilities": [{"keyphrases": ["rain"], "descriptions": [], "supportedLayers": ["text"]}],
}


def test_an_early_manifest_reads_under_todays_names():
    manifest = Manifest.parse(EARLY)
    who = manifest.identification
    assert who.speaker_uri == who.service_url == "https://example.com/pete"
    assert who.department == "Desk"
    assert manifest.to_dict() == EARLY


def test_translation_supplies_what_is_required_and_keeps_unknown_keys():
    newest = Manifest.parse(EARLY).to_dict("openFloor")
    assert validate(newest) == []
    assert newest["identification"]["mascot"] == "frog"
    assert newest["capabilities"][0]["supportedLayers"] == {"input": ["text"], "output": ["text"]}


def test_a_manifest_built_in_python_is_valid_in_both_dialects():
    manifest = Manifest(
        identification=Identification(service_url="https://example.com", conversational_name="A"),
        capabilities=[Capability(keyphrases=["a"])],
    )
    assert validate(manifest.to_dict("ovon")) == validate(manifest.to_dict("openFloor")) == []


def test_a_wrong_shape_is_named():
    with pytest.raises(EnvelopeError, match=r"\$\.capabilities: expected an array"):
        Manifest.parse({"identification": {}, "capabilities": 5})
