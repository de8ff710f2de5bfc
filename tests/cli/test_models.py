from pathlib import Path

import pytest

from tests.support.commands import run, run_apart
from tests.support.models import error, repeat_result, use

pytestmark = pytest.mark.slow

CLERK = '''
from ovon import ReActAssistant, tool

class Clerk(ReActAssistant):
    @tool(allow="operator")
    def count(self) -> int:
        """Count the till."""
        return 42
'''


@pytest.fixture
def configured(llm, monkeypatch):
    for name, value in llm.environment.items():
        monkeypatch.setenv(name, value)
    return llm


@pytest.mark.parametrize(
    ("replies", "code", "verdict"),
    [
        ([use("get_weather", city="Lisbon")], 0, "calls tools natively"),
        (
            [
                error(400, "test does not support tools"),
                "Action: get_weather\nAction Input: Lisbon",
            ],
            0,
            "through the text fallback",
        ),
        (["It is sunny."], 1, "set OVON_LLM_TOOLS=text"),
        ([error(404, "No such \x1b[2Jmodel")], 1, r"status 404: No such \u001b[2Jmodel"),
    ],
)
def test_it_lists_the_models_and_checks_the_configured_one(configured, replies, code, verdict):
    configured.will("Hello", *replies)
    result = run("models")
    assert result.output.startswith("openai:other\nopenai:test  (configured)\n")
    assert (result.exit_code, verdict in result.output) == (code, True)


def test_a_provider_is_listed_before_any_model_is_chosen(configured, monkeypatch):
    monkeypatch.delenv("OVON_LLM")
    assert run("models", "openai").output == "openai:other\nopenai:test\n"
    assert "set OVON_LLM to" in run("models").output
    assert "set MOONSHOT_API_KEY" in run("models", "moonshot").output
    monkeypatch.setenv("OPENAI_API_KEY", "sk-wrong-key")
    refused = run("models", "openai")
    assert (refused.exit_code, "401" in refused.output, "sk-wrong" in refused.output) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("command", ["serve", "chat"])
def test_with_no_model_start_up_says_what_to_set(command):
    Path("clerk.py").write_text(CLERK)
    result = run_apart(command, "clerk.py")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: no model is configured: set OVON_LLM")


def test_chat_shows_the_steps_as_a_chosen_caller(configured):
    Path("clerk.py").write_text(CLERK)
    configured.will(use("count"), repeat_result)
    shown = run_apart("chat", "clerk.py", "--steps", "--caller", "operator", input="Count\n").stdout
    assert "  Observation(tool='count', text='42', status='ok')\n" in shown
    assert shown.endswith("Clerk: 42\n")


@pytest.mark.parametrize("listed", ["Clerk()", "clerk", "tool(Clerk(), name='c')", "Client(clerk)"])
def test_a_file_with_sub_agents_means_the_assistant_that_has_them(configured, listed):
    made = "clerk = Clerk()\n" * ("clerk" in listed)
    boss = f"from ovon import Client\nclass Boss(ReActAssistant):\n    tools = [{listed}]\n"
    Path("team.py").write_text(CLERK + made + boss)
    assert '"conversationalName": "Boss"' in run_apart("manifest", "team.py").stdout
