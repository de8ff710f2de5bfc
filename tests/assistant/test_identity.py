import pytest

from ovon import Assistant, Host, Manifest, Settings, validate
from ovon.manifest import Capability, Identification
from tests.support.assistants import Parrot
from tests.support.envelopes import HERE


def manifest_of(assistant):
    return Host(assistant, Settings(database_url="memory://")).manifest(HERE)


def test_class_attributes_make_the_manifest():
    class Librarian(Assistant):
        """Answers questions
        about the library.

        Notes for programmers stay out of the manifest.
        """

        name = "Athena"
        organization = "City Library"
        keyphrases = "books"
        languages = ("en", "el")

    assert manifest_of(Librarian()).to_dict() == {
        "identification": {
            "speakerUri": HERE,
            "serviceUrl": HERE,
            "organization": "City Library",
            "conversationalName": "Athena",
            "department": "Athena",
            "role": "Assistant",
            "synopsis": "Answers questions about the library.",
        },
        "capabilities": [
            {
                "keyphrases": ["books"],
                "descriptions": ["Answers questions about the library."],
                "languages": ["en", "el"],
                "supportedLayers": {"input": ["text"], "output": ["text"]},
            }
        ],
    }


def test_a_bare_class_has_a_valid_manifest_and_a_subclass_inherits():
    class Bare(Assistant):
        pass

    class Chick(Parrot):
        pass

    bare = manifest_of(Bare())
    assert validate(bare.to_dict()) == []
    assert bare.identification.synopsis == "An assistant named Bare."
    assert manifest_of(Chick()) == manifest_of(Parrot())


def test_a_manifest_gives_full_control():
    class Custom(Assistant):
        manifest = Manifest(
            identification=Identification(
                conversational_name="Zeus", speaker_uri="tag:zeus", service_url="https://z.example"
            ),
            capabilities=[Capability(keyphrases=["thunder"]), Capability(keyphrases=["rain"])],
        )

    manifest = manifest_of(Custom())
    assert (Custom.name, len(manifest.capabilities)) == ("Zeus", 2)
    who = manifest.identification
    assert (who.speaker_uri, who.service_url) == ("tag:zeus", "https://z.example")
    assert Custom.manifest.identification.role is None


def test_mistakes_show_before_the_first_turn():
    class Wrong(Assistant):
        organization = ("a stray comma",)

    with pytest.raises(ValueError, match="organization"):
        manifest_of(Wrong())
    with pytest.raises(TypeError, match=r"write Parrot\(\)"):
        manifest_of(Parrot)
