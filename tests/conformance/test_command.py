import json
import os
import subprocess
import sys

import pytest
from flask import Response

from ovon.conformance import check
from tests.conformance.agent import Agent
from tests.support.commands import run


@pytest.mark.parametrize(
    ("faults", "options", "code", "summary"),
    [
        ([], ["--strict"], 0, "PASS: 48 passed, 0 MUST and 0 SHOULD failed, 0 skipped."),
        (["no CORS"], [], 0, "PASS: 47 passed, 0 MUST and 1 SHOULD failed, 0 skipped."),
        (["no CORS"], ["--strict"], 1, "FAIL: 47 passed, 0 MUST and 1 SHOULD failed, 0 skipped."),
        (["no span"], [], 1, "FAIL: 46 passed, 2 MUST and 0 SHOULD failed, 0 skipped."),
    ],
)
def test_the_exit_code_and_the_summary(faults, options, code, summary, serve):
    printed = run("check", serve(Agent(*faults).app).removeprefix("http://"), *options)
    assert (printed.exit_code, printed.output.splitlines()[-1]) == (code, summary)


def test_a_failure_shows_its_rule_its_exchange_and_its_fix(serve):
    url = serve(Agent("no span", versions=["1.1.1"]).app)
    output = run("check", url).output
    for expected in (
        "ovon is not spoken: an utterance addressed to it got status 400",
        "FAIL  dialog-events in openFloor (MUST): An utterance holds a valid dialog event",
        "Source: Envelope 1.1.1 and 0.9.3, sections 1.10",
        "$.openFloor.events[1].parameters.dialogEvent: 'span' is a required property",
        "Fix:    Give each dialog event",
        f"  > POST {url}",
        '"eventType":"invite"',
        "  < HTTP 200\n  < Content-Type: application/json",
        '"eventType":"acceptInvite"',
    ):
        assert expected in output


def test_a_long_reply_is_shown_with_its_events(serve):
    agent = Agent("answers for others", edit=lambda e: e["conversation"].update(note="x" * 9000))
    (failure,) = check(serve(agent.app)).failures
    assert (len(failure.response) < 1700, '"value":"Hello."' in failure.response) == (True, True)


def test_json(serve):
    url = serve(Agent("no span").app)
    printed = run("check", url, "--json", "--dialect", "ovon")
    report = json.loads(printed.stdout)
    assert (printed.exit_code, report["ok"], report["verdict"]) == (1, False, "fail")
    assert (report["url"], report["spoken"], report["unspoken"]) == (url, {"ovon": "0.9.3"}, {})
    (failure,) = [each for each in report["results"] if each["outcome"] == "fail"]
    assert (failure["id"], failure["dialect"]) == ("dialog-events", "ovon")
    assert all(failure[key] for key in ("level", "rule", "source", "fix", "request", "response"))


def test_a_report_is_true_if_it_is_ok(serve):
    url = serve(Agent("no CORS").app)
    assert (bool(check(url)), bool(check(url, strict=True))) == (True, False)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["parrot.py"],
        ["http://"],
        ["http://[::1"],
        ["URL", "--dialect", "2.0"],
        ["URL", "--api-key", "a\nb"],
        *(["URL", "--timeout", seconds] for seconds in ("0", "-1", "nan", "inf")),
    ],
)
def test_wrong_usage(arguments, serve):
    agent = Agent()
    url = serve(agent.app)
    printed = run("check", *(url if each == "URL" else each for each in arguments))
    assert (printed.exit_code, agent.received) == (2, [])


def test_a_terminal_that_lacks_the_servers_characters(serve):
    command = [sys.executable, "-m", "ovon", "check", serve(Response("こんにちは"))]
    ran = subprocess.run(
        command, env={**os.environ, "PYTHONIOENCODING": "latin-1"}, capture_output=True, timeout=60
    )
    assert (ran.returncode, ran.stderr, b"\\u3053" in ran.stdout) == (1, b"", True)


def test_other_commands_do_not_load_the_checks():
    code = "import sys, ovon.cli; print({'ovon.conformance', 'jsonschema'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
