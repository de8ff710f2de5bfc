import json

import pytest
from jsonschema import Draft202012Validator

from ovon import validate
from ovon.envelope.schemas import all_schemas
from tests.support.data import ROOT
from tests.support.envelopes import (
    HERE,
    USER,
    conversant,
    dialog,
    event,
    open_floor,
    ovon,
    ovon_said,
    said,
)

SAID = "$.openFloor.events[0].parameters.dialogEvent"


def test_the_schema_files_match_the_model():
    files = {path.name: json.loads(path.read_text()) for path in ROOT.glob("schemas/*.json")}
    assert files == all_schemas(), "run `make schemas`"
    for schema in files.values():
        Draft202012Validator.check_schema(schema)


def test_a_valid_document_has_no_problems():
    assert validate(json.dumps(open_floor(said("hi"))).encode("utf-16")) == []
    assert validate(ovon(ovon_said("hi"))) == []


@pytest.mark.parametrize(
    ("document", "path", "message"),
    [
        (b"{", "$", "not valid JSON"),
        ({"hello": 1}, "$", "root key"),
        (
            open_floor(event("utterance", dialogEvent=5)),
            SAID,
            "expected object, but found a number",
        ),
        (open_floor(said("hi", "Human")), f"{SAID}.speakerUri", "not a URI with a scheme"),
        (open_floor(said("hi", id=None)), f"{SAID}.id", "found null"),
        (open_floor(said("hi", span={})), f"{SAID}.span", "'startTime' or 'startOffset'"),
        (open_floor(said("", span={"startTime": "noon"})), f"{SAID}.span.startTime", "ISO 8601"),
        (open_floor(said("hi", features={})), f"{SAID}.features", "'text' is a required"),
        (open_floor(version="1.1"), "$.openFloor.schema.version", "not one of 0.9.4"),
        (open_floor(event("whisper")), "$.openFloor.events[0].eventType", "not one of"),
        (
            open_floor(event("acceptInvite"), version="1.0.0"),
            "$.openFloor.events[0].eventType",
            "not one of",
        ),
        (open_floor(event("bye", to={"private": True})), "$.openFloor.events[0].to", "required"),
        (open_floor(event("bye", why=1)), "$.openFloor.events[0].parameters", "'why'"),
        (
            open_floor(event("invite", expectedFloorRoles=["convener"]), version="1.1.0"),
            "$.openFloor.events[0].parameters",
            "'expectedFloorRoles'",
        ),
        (
            open_floor(assignedFloorRoles={"owner": [USER, HERE]}),
            "$.openFloor.conversation.assignedFloorRoles.owner",
            "at most 1",
        ),
        (
            open_floor(event("publishManifests", servicingManifests=[conversant(USER, HERE)])),
            "$.openFloor.events[0].parameters.servicingManifests[0]",
            "'capabilities'",
        ),
        (ovon(event("bye", to={"serviceUrl": HERE})), "$.ovon.events[0].to", "expected string"),
        (ovon(event("requestManifest"), version="0.9.0"), "$.ovon.events[0].eventType", "not one"),
        (ovon(event("publishManifest")), "$.ovon.events[0]", "'parameters'"),
        ({**conversant(USER, HERE), "capabilities": [], "score": 5}, "$.score", "maximum of 1"),
        (dialog("on its own"), "$", "'id'"),
    ],
)
def test_a_problem_has_its_json_path(document, path, message):
    (problem,) = validate(document)
    assert problem.path == path
    assert message in problem.message
    assert str(problem).startswith(f"{path}: ")


def test_every_problem_is_listed_and_none_quotes_a_long_value():
    problems = validate(open_floor(said("hi", "x" * 100_000), event("nod"), sender="me"))
    assert len(problems) == 3
    assert max(len(str(problem)) for problem in problems) < 300


@pytest.mark.parametrize(("faults", "listed"), [(1000, 1000), (1001, 1000)])
def test_1000_problems_are_listed(faults, listed):
    document = open_floor(said("Hi"), floorGranted=[0] * faults)
    assert len(validate(document)) == listed
