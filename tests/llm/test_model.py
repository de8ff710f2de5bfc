import time

import pytest
from flask import Response

from ovon import Settings, ask_model, create_app
from ovon.llm import Model, ModelError, ToolCall
from ovon.react import ModelCall
from ovon.settings import SettingsError
from tests.support.assistants import scripted
from tests.support.models import KEY, calls, error, reasoner, repeat_result, use
from tests.support.servers import free_port

APOLOGY = "Sorry, something went wrong on my side. Please try again."


def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


def chain(*servers):
    merged = {name: value for server in servers for name, value in server.settings.items()}
    return {**merged, "llm": ", ".join(server.settings["llm"] for server in servers)}


def reply(message, reason="stop", **more):
    return {"choices": [{"message": message, "finish_reason": reason}], **more}, 200


@pytest.mark.parametrize("provider", ["openai", "openrouter", "ollama", "moonshot"])
def test_each_provider_takes_a_conversation_with_tools(model_server, talk, provider):
    server = model_server(provider)
    server.will(use("add", a=1, b=2), repeat_result, use("add", a=3, b=4), repeat_result)
    chat = talk(reasoner(add), **server.settings)
    assert [chat.say("1+2?").text, chat.say("3+4?").text] == ["3", "7"]
    assert server.results() == ["3", "7"]


PASSING = {
    "429": error(429),
    "500": error(500),
    "html": ("<html>Bad gateway</html>", 502),
    "empty": "",
    "blank": {"role": "assistant", "content": " \n", "tool_calls": []},
    "null": {"role": "assistant", "content": None},
    "only thinking": "<think>Hmm.</think>",
    "error in a 200": ({"error": {"code": 502, "message": f"Upstream {KEY}"}}, 200),
    "error in a choice": (
        {"choices": [{"message": {"content": "Hal"}, "error": {"code": 502}}]},
        200,
    ),
    "broken off": reply({"content": "Hal"}, "error"),
    "no choices": ({"choices": []}, 200),
    "not JSON": ("<html>", 200),
    "wrong shape": ({"choices": [{"message": [5]}], "usage": 7}, 200),
}


@pytest.mark.parametrize("fault", list(PASSING.values()), ids=list(PASSING))
def test_a_fault_is_retried_then_failed_over_and_only_then_apologised_for(
    llm, model_server, talk, fault, caplog
):
    spare = model_server("openrouter")
    chat = talk(reasoner(), **chain(llm, spare), llm_retries=1)
    llm.will(fault, "first")
    assert chat.say("Hi").text == "first"
    llm.will(fault, fault, fault, fault, "again")
    spare.will("second", fault, fault)
    assert chat.say("Hi").text == "second"
    failure = chat.say("Hi")
    assert (failure.text, failure.failed) == (APOLOGY, True)
    assert chat.say("Hi").text == "again"
    assert (len(llm.requests), len(spare.requests)) == (7, 3)
    assert KEY not in caplog.text + failure.envelope.to_json()


@pytest.mark.parametrize(
    "fault",
    [
        error(401),
        error(402),
        error(404, "No such model"),
        error(429, code="insufficient_quota"),
        error(429, **{"Retry-After": "120"}),
        ({"error": {"code": 402, "message": "No credit"}}, 200),
    ],
)
def test_what_waiting_cannot_mend_fails_over_at_once(llm, model_server, fault):
    spare = model_server("ollama")
    llm.will(fault)
    spare.will("spare")
    completion = Model(settings=Settings(**chain(llm, spare))).complete("Hi")
    assert (completion.text, completion.model, len(llm.requests)) == ("spare", "ollama:test", 1)


def test_retry_after_is_obeyed(llm):
    llm.will(error(429, **{"Retry-After": "1"}), "ok")
    started = time.monotonic()
    assert Model(settings=Settings(**llm.settings)).complete("Hi").text == "ok"
    assert time.monotonic() - started >= 1


@pytest.mark.parametrize(
    "slow",
    [
        lambda _: time.sleep(3) or "late",
        lambda _: (Response(time.sleep(0.1) or " " for _ in range(300)), 200),
        lambda _: (Response(time.sleep(0.1) or " " for _ in range(300)), 503),
    ],
    ids=["silent", "sending spaces", "trickling an error"],
)
def test_a_slow_model_is_given_up_on(llm, model_server, slow):
    spare = model_server("ollama")
    llm.will(slow)
    spare.will("spare")
    model = Model(settings=Settings(**chain(llm, spare), llm_timeout=1))
    assert (model.complete("Hi").text, len(llm.requests)) == ("spare", 1)


def test_the_error_names_each_model_and_no_key(llm):
    dead = f"http://127.0.0.1:{free_port()}"
    options = {**llm.settings, "openai_api_key": "sk-wrong-key", "ollama_url": dead}
    with pytest.raises(ModelError, match=r"openai:a: status 401.*ollama:b:1b: the conn") as caught:
        Model("openai:a,ollama:b:1b", Settings(**options, llm_retries=0)).complete("Hi")
    assert "sk-wrong-key" not in str(caught.value)


def test_a_model_that_took_over_keeps_the_turn_and_is_sent_nothing_foreign(model_server, talk):
    kimi, router = model_server("moonshot"), model_server("openrouter")
    details = [{"type": "reasoning.encrypted", "data": "xyz"}]
    kimi.will(calls(("add", {"a": 1, "b": 2}), reasoning_content="Add them."), error(401), "next")
    router.will(calls(("add", {"a": 3, "b": 4}), reasoning_details=details), "done")
    chat = talk(reasoner(add), **chain(kimi, router))
    assert chat.say("Sums").text == "done"
    assert kimi.requests[1]["messages"][2]["reasoning_content"] == "Add them."
    assert router.requests[1]["messages"][4]["reasoning_details"] == details
    assert chat.say("More").text == "next"


@pytest.mark.parametrize(
    "first",
    [
        reply(use("add", a=1, b=2), "stop"),
        reply(use("add", a=1, b=2), None, usage=None),
        reply({"tool_calls": [{"function": {"name": "add", "arguments": {"a": 1, "b": "2"}}}]}),
    ],
)
def test_servers_that_omit_usage_ids_or_the_right_finish_reason_work(llm, talk, first):
    llm.will(first, reply({"content": [{"type": "text", "text": "Three."}]}, "tool_calls"))
    chat = talk(reasoner(add))
    assert (chat.say("1+2?").text, llm.results()) == ("Three.", ["3"])
    assert chat.host.steps("talk")[0] == ModelCall("openai:test", None, None)


def test_a_server_that_repeats_call_ids_works(llm, talk):
    same = use("add", a=1, b=2)
    llm.will({**same, "tool_calls": same["tool_calls"] * 2}, same, "ok")
    assert (talk(reasoner(add)).say("Hi").text, llm.results()) == ("ok", ["3"] * 3)


def test_reasoning_is_switched_off_where_tools_need_it(llm, talk):
    def recent_model(body):
        if body.get("tools") and body.get("reasoning_effort") != "none":
            return error(400, "Function tools with reasoning_effort are not supported.")
        return "ok"

    llm.otherwise = recent_model
    chat = talk(reasoner(add))
    assert [chat.say("Hi").text for _ in range(2)] == ["ok", "ok"]
    assert [each.get("reasoning_effort") for each in llm.requests] == [None, "none", "none"]


@pytest.mark.parametrize(
    ("provider", "name"), [("ollama", "max_tokens"), ("moonshot", "max_completion_tokens")]
)
def test_options_are_sent_under_the_providers_own_names(model_server, monkeypatch, provider, name):
    server = model_server(provider)
    server.will("ok")
    for variable, value in server.environment.items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setenv("OVON_LLM_OPTIONS", '{"max_tokens": 50, "seed": 1}')
    Model().complete("Hi")
    del server.requests[0]["messages"]
    assert server.requests == [{"model": "test", name: 50, "seed": 1}]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "no model is configured: set OVON_LLM to provider:model"),
        ("gpt-4o", "'gpt-4o' is not provider:model"),
        ("llama3:8b", "one of openai, openrouter, ollama, moonshot"),
        ("openai:", "is not provider:model"),
        ("openai:x", "set OPENAI_API_KEY"),
        ("ollama:x, moonshot:y", "set MOONSHOT_API_KEY"),
    ],
)
def test_start_up_says_what_to_set(value, message):
    with pytest.raises(SettingsError, match=message):
        create_app(reasoner(), Settings(llm=value))


def test_any_assistant_can_ask_the_model_and_its_tokens_are_recorded(llm, talk):
    llm.will("Bonjour")
    translator = scripted(
        on_utterance=lambda turn: ask_model(turn, turn.text, instructions="Translate.").text
    )
    chat = talk(translator)
    assert chat.say("Hello").text == "Bonjour"
    assert [message["content"] for message in llm.requests[0]["messages"]] == [
        "Translate.",
        "Hello",
    ]
    assert chat.host.steps("talk") == [ModelCall("openai:test", 100, 10)]


NO_TOOLS = [
    error(400, "registry.ollama.ai/library/test:latest does not support tools"),
    error(404, "No endpoints found that support tool use."),
    error(500, "tools param requires --jinja flag"),
]


@pytest.mark.parametrize("refusal", NO_TOOLS)
def test_a_model_without_tools_falls_back_to_text(llm, talk, refusal):
    acting = 'Thought: I add.\nAction: add\nAction Input: {"a": 1, "b": 2}'
    llm.will(refusal, acting, "Thought: Done.\nFinal Answer: Three.", "Hello.")
    chat = talk(reasoner(add))
    assert [chat.say("1+2?").text, chat.say("Hi").text] == ["Three.", "Hello."]
    system, *rest = llm.requests[2]["messages"]
    assert "- add: Add two numbers." in system["content"]
    assert [each["content"] for each in rest] == [
        "1+2?",
        'Thought: I add.\nAction: add\nAction Input: {"a":1,"b":2}',
        "Observation: 3",
    ]
    assert ["tools" in each for each in llm.requests] == [True, False, False, False]


FIND = {"name": "find", "description": "Find.", "parameters": {"type": "object", "required": ["q"]}}


@pytest.mark.parametrize(
    ("written", "text", "arguments"),
    [
        ('Action: find\r\nAction Input: {"q": "x"}', "", [{"q": "x"}]),
        (
            '**Thought:** So.\n**Action:** `find`\n**Action Input:**\n```json\n{"q": "x"}\n```',
            "So.",
            [{"q": "x"}],
        ),
        ('Let me see.\naction: find({"q": "x"})', "Let me see.", [{"q": "x"}]),
        ("Action: find\nAction Input: red shoes", "", [{"q": "red shoes"}]),
        ('Action: find\nAction Input: {"q": ', "", ['{"q":']),
        (
            "Action: find\nAction Input: a\nAction: find\nAction Input: b",
            "",
            [{"q": "a"}, {"q": "b"}],
        ),
        ("Action: find\nAction Input: a\nObservation: made up\nFinal Answer: no", "", [{"q": "a"}]),
        (
            "Thought: No need.\nAction: None\nFinal Answer: Steps:\nAction: run",
            "Steps:\nAction: run",
            [],
        ),
        ("Thought: Easy.\nAction: Final Answer\nAction Input: Paris", "Paris", []),
        ("Thought: They are rude.\nAnswer: Hello", "Hello", []),
        ("Action: None\n\nIt is Paris.", "It is Paris.", []),
        ("Notes:\nObservation: a\nAction: leave", "Notes:\nObservation: a\nAction: leave", []),
        ("Action: find(q=2)", "", ["(q=2)"]),
        ('<tool_call>{"name": "find", "arguments": {"q": "x"}}</tool_call>', "", [{"q": "x"}]),
        ("Hmm, so.</think>Paris", "Paris", []),
        ("Just an answer.", "Just an answer.", []),
    ],
    ids=range(16),
)
def test_the_text_form_is_read_as_models_write_it(llm, written, text, arguments):
    llm.will(written)
    model = Model(settings=Settings(**llm.settings, llm_tools="text"))
    completion = model.complete("Hi", [{"type": "function", "function": FIND}])
    assert (completion.text, completion.calls) == (text, [ToolCall("find", a) for a in arguments])


def test_one_models_refusal_costs_the_other_no_history(llm, model_server, talk):
    spare = model_server("ollama")
    llm.otherwise = error(403)
    spare.will("Hello, Ann.", error(503), "Ann.")
    chat = talk(reasoner(), **chain(llm, spare), llm_retries=0)
    assert [chat.say(words).failed for words in ("I am Ann", "Who?", "Who?")] == [
        False,
        True,
        False,
    ]
    assert "I am Ann" in spare.told()
