"""Documents and tools in the reasoning loop."""

import subprocess
import sys

import pytest

from ovon import Memory, tool
from ovon.testing import ScriptedModel, chat_with
from tests.support.models import reasoner, use

SKILLS = {
    "forecast": "Tell the weather for the coming days.",
    "convert_money": "Convert an amount between currencies.",
    "translate": "Put a text into another language.",
    "set_alarm": "Set an alarm clock.",
    "play_music": "Play a song or an album.",
    "find_recipe": "Find a recipe for a dish.",
    "book_flight": "Book a seat on a plane.",
    "send_mail": "Send an email.",
    "share_price": "Look up the price of a company's stock.",
    "order_taxi": "Order a taxi.",
    "define": "Give the meaning of a word.",
    "add_numbers": "Add two numbers.",
}


def skills(**options):
    def act() -> str:
        return "Acted"

    return [tool(act, name=n, description=d, **options.get(n, {})) for n, d in SKILLS.items()]


def test_the_model_is_shown_passages_with_their_sources_and_no_path(worker, handbook, tmp_path):
    assistant = worker()
    assert "Recalled" not in assistant.told("overdue book", None)
    Memory().add(handbook.resolve())
    shown = assistant.told("overdue book", None)
    assert ("handbook/fees.md" in shown, "a quarter a day" in shown) == (True, True)
    assert ("chapel" in shown, str(tmp_path) in shown) == (False, False)


def test_a_follow_up_is_searched_with_the_question_before_it(worker, handbook, llm):
    Memory().add(handbook)
    chat = worker().chat()
    chat.say("I have an overdue book")
    chat.say("How so?")
    assert llm.told().count("a quarter a day") == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [("Will I need an umbrella?", "forecast"), ("Wake me at seven", "set_alarm")],
)
def test_of_many_tools_five_are_offered(real, worker, llm, text, name):
    worker(*skills()).told(text)
    assert (len(llm.offered()), name in llm.offered()) == (5, True)


def test_ten_tools_are_not_many(worker, llm):
    worker(*skills()[:10]).told("Order a taxi")
    assert len(llm.offered()) == 10


def test_always_is_always_offered_and_a_forbidden_tool_never(worker, llm):
    tools = skills(define={"always": True}, order_taxi={"allow": "operator"})
    assistant = worker(*tools, memory=Memory(tools=1))
    assistant.told("Order a taxi, or book a plane")
    assert llm.offered() == ["book_flight", "define"]
    llm.will(use("order_taxi"))
    assistant.told("Order a taxi")
    assert "no tool named" in llm.results()[0]


def test_the_last_answers_tools_stay_and_one_left_out_still_runs(worker, llm):
    chat = worker(*skills(), memory=Memory(tools=1)).chat()
    llm.will(use("define"))
    chat.say("Order a taxi")
    assert (llm.offered(), llm.results()) == (["order_taxi"], ["Acted"])
    chat.say("Now please play a song or an album, whichever you think is the nicest one")
    assert llm.offered() == ["play_music", "define"]


def test_keywords_choose_while_the_service_is_down(worker, llm, embedder):
    embedder.outage = lambda: ("", 400)
    worker(*skills(), memory=Memory(tools=1)).told("Order a taxi")
    assert llm.offered() == ["order_taxi"]


def test_a_users_test_touches_no_database_of_theirs(real, tmp_path):
    model = ScriptedModel("Hello")
    assert chat_with(reasoner(memory=Memory()), model=model).say("Hi").text == "Hello"
    assert list(tmp_path.iterdir()) == []


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_an_assistant_without_memory_imports_none_of_it():
    result = python(
        "import sys, ovon.cli\n"
        "from ovon import ReActAssistant, create_app\n"
        "from ovon.testing import ScriptedModel, chat_with\n"
        "print(chat_with(ReActAssistant(), model=ScriptedModel('Hello')).say('Hi').text)\n"
        "heavy = {'ovon.memory', 'chromadb', 'sentence_transformers', 'torch', 'numpy', 'pypdf'}\n"
        "print(heavy & set(sys.modules))"
    )
    assert result.stdout == "Hello\nset()\n"


def test_a_missing_extra_stops_the_start_and_is_named():
    result = python(
        "import sys; sys.modules['chromadb'] = None\n"
        "from ovon import Assistant, Memory, create_app\n"
        "create_app(type('A', (Assistant,), {'memory': Memory()})())"
    )
    assert result.stderr.strip().endswith("pip install 'ovon[memory]'")
