"""What a model is shown and may do, at each default limit and just past it."""

import pytest

from ovon import Settings, create_app
from ovon.envelope import Feature, Token, Utterance
from ovon.testing import ScriptedModel, call, chat_with
from tests.support.assistants import scripted
from tests.support.models import PNG, error, reasoner


def filler(size: int) -> str:
    """Make a text of that size."""
    return "x" * size


def results(model):
    return [each["content"] for each in model.requests[-1].messages if each["role"] == "tool"]


@pytest.mark.parametrize(("size", "answer"), [(32_000, "ok"), (32_001, "32,000 characters")])
def test_a_question_and_its_whisper_have_32_000_characters(size, answer):
    chat = chat_with(reasoner(), model=ScriptedModel("ok"))
    assert answer in chat.say("x" * (size - 5), whisper="quiet").text


@pytest.mark.parametrize(("size", "note"), [(8000, ""), (8001, "\n[Cut: 1 more characters.]")])
def test_a_result_has_8000_characters(size, note):
    model = ScriptedModel(call("filler", size=size), "ok")
    chat_with(reasoner(filler), model=model).say("Go")
    assert results(model) == ["x" * 8000 + note]


@pytest.mark.parametrize(("steps", "offered"), [(9, ["filler"]), (10, [])])
def test_after_ten_steps_no_tool_is_offered(steps, offered):
    model = ScriptedModel(*[call("filler", size=1)] * steps, "ok")
    assert chat_with(reasoner(filler), model=model).say("Go").text == "ok"
    assert model.requests[-1].tools == offered


@pytest.mark.parametrize("count", [16, 17])
def test_a_step_runs_16_calls(count):
    model = ScriptedModel([call("filler", size=size + 1) for size in range(count)], "ok")
    chat_with(reasoner(filler), model=model).say("Go")
    assert [len(each) for each in results(model) if each[0] == "x"] == list(range(1, 17))


@pytest.mark.parametrize(("size", "shown"), [(24_000, True), (24_001, False)])
def test_the_history_has_24_000_characters(size, shown):
    model = ScriptedModel("ok", "ok", "ok")
    chat = chat_with(reasoner(), model=model)
    for text in ("oldest", "x" * (size - len("oldest" + "ok" * 2)), "Now"):
        chat.say(text)
    told = str(model.requests[-1].messages)
    assert ("oldest" in told, "xxx" in told) == (shown, True)


@pytest.mark.parametrize(("count", "shown"), [(200, True), (201, False)])
def test_the_history_has_200_utterances(count, shown):
    model = ScriptedModel("ok", "ok")
    chat = chat_with(reasoner(), model=model)
    chat.send(*(Utterance.of(text, chat.speaker) for text in ["oldest", *["x"] * (count - 2)]))
    chat.say("Now")
    assert ("oldest" in str(model.requests[-1].messages)) == shown


@pytest.mark.parametrize(("count", "noted"), [(4, False), (5, True)])
def test_four_images_are_shown(count, noted):
    model = ScriptedModel("ok")
    images = Feature(mime_type="image/png", tokens=[Token(value=PNG)] * count)
    chat_with(reasoner(), model=model).say("Look", features={"image": images})
    told = str(model.requests[-1].messages)
    assert (told.count(PNG), "not shown" in told) == (4, noted)


@pytest.mark.parametrize(("seconds", "retried"), [(10, True), (11, False)])
def test_a_model_is_waited_for_if_it_asks_for_ten_seconds(llm, talk, monkeypatch, seconds, retried):
    monkeypatch.setattr("time.sleep", lambda _: None)
    llm.will(error(429, **{"Retry-After": str(seconds)}), "ok")
    assert (talk(reasoner()).say("Hi").text == "ok") == retried


def test_a_log_has_5000_entries():
    assistant = scripted(log_endpoint=True)
    client = create_app(assistant, Settings(database_url="memory://")).test_client()

    def post(count):
        log = [{"type": "thought", "message": "Hm."}] * count
        return client.post("/log", json={"data": {"userReply": "Hi", "agentLog": log}}).json

    assert post(5000)["data"]["agentLog"][-1]["message"] == "You said: Hi"
    assert "at most 5000" in post(5001)["error"]
