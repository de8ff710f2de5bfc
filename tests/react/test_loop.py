import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ovon import Caller, ToolError, Turn, tool
from ovon.react import Action, ModelCall, Observation, Plan, Thought
from tests.support.models import KEY, calls, error, reasoner, repeat_result, use

ASKED = ModelCall("openai:test", 100, 10)


def late_fee(days: int) -> float:
    """Work out the fee for an overdue book."""
    return days * 0.25


def test_a_turn_is_typed_steps(llm, talk, any_database):
    both = calls(("late_fee", {"days": 2}), ("late_fee", {"days": 4}), content="Two books.")
    llm.will(both, "1.50 in all.")
    chat = talk(
        reasoner(late_fee, name="Athena", instructions="Be brief."), database_url=any_database
    )
    assert chat.say("Two and four days?").text == "1.50 in all."
    assert chat.host.steps("talk") == [
        ASKED,
        Thought("Two books."),
        Action("late_fee", {"days": 2}),
        Observation("late_fee", "0.5"),
        Action("late_fee", {"days": 4}),
        Observation("late_fee", "1.0"),
        ASKED,
    ]
    system = llm.requests[0]["messages"][0]["content"]
    assert (system.startswith("You are Athena."), system.endswith("Be brief.")) == (True, True)


def test_steps_are_stored_as_they_happen_and_outlast_a_failed_turn(llm, talk, any_database):
    def peek(turn: Turn) -> None:
        """Look at the journal."""
        turn.state["changed"] = True
        seen.extend(chat.host.steps("talk"))

    seen = []
    llm.will(use("peek"), error(401), "Fresh.")
    assistant = reasoner(peek, instructions=lambda _, turn: f"State: {turn.state}")
    chat = talk(assistant, database_url=any_database)
    assert chat.say("Go").failed
    assert seen == [ASKED, Action("peek", {})]
    assert chat.host.steps("talk") == [*seen, Observation("peek", "Done.")]
    assert (chat.say("Again").text, llm.results(), "State: {}" in llm.told()) == (
        "Fresh.",
        [],
        True,
    )


def leaky() -> None:
    """Fail."""
    raise RuntimeError(f"no luck at https://ann:hunter2@example.com/x?key=hunter2 with {KEY}")


def foreseen() -> None:
    """Fail."""
    raise ToolError("the shelf is empty")


def quitter() -> None:
    """Fail."""
    sys.exit(3)


@tool(timeout=0.2)
def hanging() -> None:
    """Hang."""
    time.sleep(5)


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("invented", "{}", "no tool named 'invented'. The tools are: late_fee, leaky"),
        ("functions.late fee!", "{}", "no tool named"),
        ("", "{}", "no tool named"),
        ("late_fee", '{"days": 3', "not valid JSON"),
        ("late_fee", "[3]", "expected a JSON object"),
        ("late_fee", '{"days": NaN}', "NaN"),
        ("late_fee", '{"days":' + "[" * 5000, "nested"),
        ("late_fee", '{"days": "many"}', "days: Input should be a valid integer"),
        ("late_fee", '{"days": 3, "rate": 2}', "rate: Extra inputs"),
        ("late_fee", '{"days": "\\ud800"}', "bad arguments"),
        ("late_fee", "", "days: Field required"),
        ("leaky", "{}", "RuntimeError: no luck at https://example.com/x with [secret]"),
        ("foreseen", "null", "Error in foreseen: the shelf is empty"),
        ("quitter", "{}", "SystemExit"),
        ("hanging", "{}", "timed out after 0.2 s"),
    ],
    ids=range(15),
)
def test_the_model_is_told_what_went_wrong_and_the_turn_goes_on(llm, talk, name, arguments, told):
    llm.will(calls((name, arguments)), use("late_fee", days=4), "One.", "Next.")
    chat = talk(
        reasoner(late_fee, leaky, foreseen, quitter, hanging), database_url="sqlite:///t.db"
    )
    assert [chat.say("Go").text, chat.say("And?").text] == ["One.", "Next."]
    failure, success = llm.results()
    assert (told in failure, "Traceback" in failure, success) == (True, False, "1.0")


def test_without_threads_a_hanging_tool_is_interrupted(llm, talk):
    @tool(timeout=0.2)
    def stubborn() -> None:
        """Hang."""
        threads.append(threading.current_thread())
        try:  # noqa: SIM105
            time.sleep(30)
        except Exception:
            pass

    threads = []
    llm.will(use("stubborn"), repeat_result)
    assert "timed out" in talk(reasoner(stubborn), threads=False).say("Go").text
    assert threads == [threading.main_thread()]


def test_a_tool_that_timed_out_can_write_nothing_later(llm, talk):
    @tool(timeout=0.1)
    def straggler(turn: Turn) -> None:
        """Be late."""
        release.wait()
        turn.state["late"] = True
        turn.say("Late words.")
        done.set()

    release, done = threading.Event(), threading.Event()
    llm.will(use("straggler"), lambda _: release.set() or (done.wait() and "First."), "Second.")
    chat = talk(reasoner(straggler, instructions=lambda _, turn: f"State: {turn.state}"))
    assert [chat.say("Go").text, chat.say("Again").text] == ["First.", "Second."]
    assert "State: {}" in llm.told()


def test_a_tool_that_the_caller_may_not_use_is_neither_seen_nor_run(llm, talk):
    example = [{"type": "action", "actionType": "late_fee", "message": {"days": 1}}]
    assistant = reasoner(tool(late_fee, allow="operator"), foreseen, examples=[example])
    llm.will(use("late_fee", days=4), repeat_result, use("late_fee", days=4), repeat_result)
    assert talk(assistant).say("Go").text.endswith("The tools are: foreseen")
    assert "late_fee" not in json.dumps(llm.requests[0])
    assert talk(assistant, Caller("key", "operator")).say("Go").text == "1.0"
    assert "You call late_fee" in llm.told()


def test_return_direct_and_parse(llm, talk):
    direct = tool(late_fee, return_direct=True, parse=lambda fee: f"You owe {fee:.2f}.")
    llm.will(use("late_fee", days="x"), use("late_fee", days=2))
    assert talk(reasoner(direct)).say("Go").text == "You owe 0.50."


def test_tool_calls_can_be_reported_and_the_model_does_not_see_the_report(llm, talk):
    llm.will(calls(("late_fee", {"days": 2}), ("foreseen", {})), "Half.", "Welcome.")
    chat = talk(reasoner(late_fee, foreseen, report_tools=True))
    assert chat.say("Go").text == 'Half.\n\n(Tools used: late_fee {"days":2}; foreseen {}, failed)'
    assert (chat.say("Thanks").text, "Tools used" in llm.told()) == ("Welcome.", False)


def test_an_observation_is_cut_to_its_budget(llm, talk):
    def dump() -> str:
        """Say a lot."""
        return "x" * 1_000_000

    llm.will(use("dump"), "ok")
    talk(reasoner(dump, max_observation_chars=50)).say("Go")
    assert llm.results() == ["x" * 50 + "\n[Cut: 999,950 more characters.]"]


@pytest.mark.parametrize(
    ("closing", "answer"),
    [
        ("At least 1.", "At least 1."),
        (use("late_fee", days=8), "Sorry, I could not finish that. This is as far as I got: 1.0"),
        (error(401), "Sorry, I could not finish that. This is as far as I got: 1.0"),
    ],
)
def test_when_the_steps_run_out_it_closes_with_its_best_answer(llm, talk, closing, answer):
    llm.will(use("late_fee", days=2), use("late_fee", days=4), closing, "Next.")
    chat = talk(reasoner(late_fee, max_steps=2))
    assert chat.say("Go").text == answer
    assert (llm.offered(), "Observation: 1.0" in llm.told()) == ([], True)
    assert (chat.say("And?").text, llm.results()) == ("Next.", ["0.5", "1.0"])


@pytest.mark.parametrize("slow", [use("hanging"), lambda _: time.sleep(5) or "Late."])
def test_so_it_does_when_the_time_runs_out(llm, talk, slow):
    llm.will(use("late_fee", days=2), slow, "Half, I think.")
    assistant = reasoner(late_fee, tool(hanging, timeout=None), max_seconds=2.5)
    assert talk(assistant).say("Go").text == "Half, I think."


def test_a_local_sub_agent_closes_within_its_parents_time(llm, talk):
    expert = reasoner(tool(hanging, timeout=None), name="Expert")
    llm.will(use("expert", request="Go"), use("hanging"), "No luck.", repeat_result)
    assert talk(reasoner(expert, max_seconds=3)).say("Go").text == "No luck."


def test_a_plan_comes_first_and_is_made_again_after_a_failure(llm, talk):
    llm.will("Here:\n1. foreseen\n2. late_fee", use("foreseen"))
    llm.will("1) late_fee for 4 days", use("late_fee", days=4), "One.")
    chat = talk(reasoner(late_fee, foreseen, plan=True))
    assert chat.say("Go").text == "One."
    plans = [step for step in chat.host.steps("talk") if isinstance(step, Plan)]
    assert plans == [Plan(["foreseen", "late_fee"]), Plan(["late_fee for 4 days"])]
    assert ["tools" in each for each in llm.requests] == [False, True, False, True, True]
    assert "Work out the fee" in llm.told(0)
    assert "the shelf is empty" in llm.told(2)
    assert llm.requests[3]["messages"][0]["content"].endswith("\n1. late_fee for 4 days")


def test_planning_is_bounded_and_may_find_nothing_to_do(llm, talk):
    llm.otherwise = lambda body: use("foreseen") if "tools" in body else "none"
    chat = talk(reasoner(foreseen, plan=True, max_steps=5))
    chat.say("Go")
    assert len(llm.requests) == 3 + 5 + 1
    assert not any(isinstance(step, Plan) for step in chat.host.steps("talk"))


EXAMPLE = [
    {"type": "observation", "from": "user", "message": "Café book, 2 days?"},
    {"type": "thought", "message": "A fee."},
    {"type": "action", "actionType": "late_fee", "message": "2"},
    {"type": "observation", "from": "late_fee", "message": 0.5},
    {"type": "action", "actionType": "talk", "message": "Fifty cents."},
]


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16"])
def test_worked_examples_are_logs_or_files_of_them(llm, talk, encoding):
    path = Path("example.json").resolve()
    path.write_text(json.dumps(EXAMPLE, ensure_ascii=False), encoding or "utf-8")
    llm.will("ok")
    talk(reasoner(late_fee, examples=[path if encoding else EXAMPLE])).say("Go")
    assert llm.requests[0]["messages"][0]["content"].endswith(
        "The user says: Café book, 2 days?\nYou think: A fee.\n"
        'You call late_fee with: {"days":"2"}\n'
        "late_fee returns: 0.5\nYou answer: Fifty cents."
    )


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ([{"type": "action", "actionType": "fee", "message": ""}], "no tool 'fee'"),
        (
            [{"type": "action", "actionType": "late_fee", "message": {"d": 1}}],
            "days: Field required",
        ),
        ([{"type": "action", "message": ""}], r"examples\[0\]: \$\[0\].actionType"),
        ("absent.json", "absent.json: No such file"),
    ],
)
def test_a_wrong_example_fails_at_start_up(talk, example, message):
    with pytest.raises(ValueError, match=message):
        talk(reasoner(late_fee, examples=[example]))


def test_turns_wait_for_the_model_side_by_side_and_stay_apart(llm, talk):
    together = threading.Barrier(20, timeout=30)

    def think(body):
        last = body["messages"][-1]
        together.wait()
        return last["content"] if last["role"] == "tool" else use("late_fee", days=last["content"])

    llm.otherwise = think
    client = talk(reasoner(late_fee), database_url="sqlite:///t.db").client
    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(lambda days: client.conversation().say(str(days)).text, range(20))
    assert list(answers) == [str(days * 0.25) for days in range(20)]
