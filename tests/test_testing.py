from pathlib import Path

import pytest

from ovon import Caller
from ovon.llm import ModelError
from ovon.react import Action, Thought
from ovon.settings import SettingsError
from ovon.testing import ScriptedModel, call, chat_with
from tests.support.assistants import Ledger, scripted
from tests.support.models import reasoner


def test_each_chat_is_fresh_and_ignores_the_developers_settings():
    Path(".env").write_text("OVON_DATABASE_URL=sqlite:///real.db\nOVON_REQUIRE_KEY=on")
    for _ in range(2):
        chat = chat_with(Ledger())
        assert [chat.say("a").text, chat.say("b").text] == ["1", "2"]
    assert [path.name for path in Path().iterdir()] == [".env"]


def test_a_handlers_exception_reaches_the_test():
    with pytest.raises(RuntimeError, match="secret detail"):
        chat_with(Ledger()).say("fail")


def test_dialect_and_caller_can_be_chosen():
    assistant = scripted(on_utterance=lambda turn: f"{turn.envelope.version} {turn.caller}")
    assert (
        chat_with(assistant, dialect="ovon", caller=Caller("key", "a")).say("?").text
        == "0.9.3 key:a"
    )


def test_a_scripted_model_answers_for_sub_agents_too():
    expert = reasoner(name="Expert", model="openai:never-called")
    model = ScriptedModel(
        ["I ask.", call("expert", request="Why?")],
        "Because.",
        lambda request: request.messages[-1]["content"].upper(),
    )
    chat = chat_with(reasoner(expert), model=model)
    assert chat.say("Hi").text == "BECAUSE."
    assert chat.steps[1:3] == [Thought("I ask."), Action("expert", {"request": "Why?"})]
    assert [request.tools for request in model.requests] == [["expert"], [], ["expert"]]


def test_a_script_can_fail_or_run_out():
    chat = chat_with(reasoner(), model=ScriptedModel(ModelError("down")))
    with pytest.raises(ModelError, match="down"):
        chat.say("One")
    with pytest.raises(AssertionError, match="no reply left for: 'Two'"):
        chat.say("Two")


def test_no_real_model_is_called_by_accident(monkeypatch):
    monkeypatch.setenv("OVON_LLM", "ollama:real")
    with pytest.raises(SettingsError, match="model=ScriptedModel"):
        chat_with(reasoner())


def test_a_tool_that_raises_is_warned_of():
    def share(people: int) -> float:
        """Share a cake."""
        return 1 / people

    chat = chat_with(reasoner(share), model=ScriptedModel(call(share, people=0), "Fine", "Again"))
    with pytest.warns(UserWarning, match="Error in share: ZeroDivisionError") as caught:
        assert [str(chat.say("Go")), str(chat.say("On"))] == ["Fine", "Again"]
    assert len(caught) == 1
