"""Third-party data, which is not ours to commit. `OVON_TEST_DATA` names its folder."""

import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ["OVON_TEST_DATA"]).resolve() if os.environ.get("OVON_TEST_DATA") else None
IN_CI = bool(os.environ.get("CI"))


def missing(reason):
    (pytest.fail if IN_CI else pytest.skip)(reason)


def data(relative):
    if DATA is None or not (DATA / relative).exists():
        missing(f"set OVON_TEST_DATA to a folder that holds {relative}")
    return DATA / relative


def samples(kind):
    """The official samples of one kind, by version and name."""
    paths = sorted(data(f"openfloor/{kind}").glob("*/sample-json/*.json"))
    return {f"{path.parts[-3]}/{path.stem}": json.loads(path.read_bytes()) for path in paths}


def official_problems(document, kind, version):
    (path,) = data(f"openfloor/{kind}/{version}").glob("*-schema.json")
    validator = Draft202012Validator(json.loads(path.read_bytes()))
    return [error.message for error in validator.iter_errors(document)]


def official_envelope_problems(document):
    """The official schemas never look inside a dialog event or a manifest, so this does."""
    ((root, body),) = document.items()
    version = body["schema"]["version"].replace("1.1.1", "1.1.0")  # 1.1.1 has no schema of its own
    problems = official_problems(document, "conversation-envelope", version)
    dialog, manifest = ("1.0.1", "0.9.0") if root == "ovon" else ("1.0.2", "1.0.1")
    for event in body["events"]:
        parameters = event.get("parameters", {})
        if "dialogEvent" in parameters and (
            root == "openFloor" or "id" in parameters["dialogEvent"]
        ):
            problems += official_problems(parameters["dialogEvent"], "dialog-event", dialog)
        whole = parameters.get("servicingManifests", []) if root == "openFloor" else []
        for each in [*whole, *filter(None, [parameters.get("manifest")])]:
            problems += official_problems(each, "assistant-manifest", manifest)
    return problems
