import threading

import pytest

from ovon import Caller, Critic, Memory, tool
from ovon.testing import ScriptedModel
from tests.support.models import error, use
from tests.support.servers import wait_until

GOAL, LESSON = "Look up the weather in Porto", "Name the country with the town."
REVIEW = f"Outcome: partial\nReflection: {LESSON}"


def weather(town: str) -> str:
    """Tell the weather."""
    return "Which Porto?"


def run_once(assistant, llm, *who):
    llm.will(use("weather", town="Porto"), "I could not tell.")
    assert assistant.chat(*who).say(GOAL).text == "I could not tell."


@pytest.mark.parametrize(
    "review", [REVIEW, f"**Outcome:** Partial\n\n**Reflection:** {LESSON}", f"partial. {LESSON}"]
)
def test_a_review_informs_the_plan_for_a_like_goal(worker, llm, review):
    critic = ScriptedModel(review)
    run_once(worker(weather, critic=Critic(critic, wait=True)), llm)
    assert all(part in str(critic.requests) for part in (GOAL, "Which Porto?", "could not tell"))
    planner = worker(weather, plan=True)
    planner.told("Look up the weather in Faro")
    assert f'outcome\\":\\"partial\\",\\"reflection\\":\\"{LESSON}' in llm.told(-2)
    assert LESSON not in planner.told("Recite some poetry")


@pytest.mark.parametrize("who", [("bob",), ("alice", "amy"), (None,)])
def test_an_experience_is_one_persons(worker, llm, who):
    assistant = worker(weather, critic=Critic(ScriptedModel(REVIEW), wait=True))
    run_once(assistant, llm)
    assert LESSON not in assistant.told(GOAL, *who)
    assert LESSON in assistant.told(GOAL)


def test_no_model_is_spent_on_chat_or_on_anonymous_callers(worker, llm):
    critic = ScriptedModel()
    assistant = worker(weather, critic=Critic(critic, wait=True))
    assistant.told("Hello")
    run_once(assistant, llm, None)
    assert critic.requests == []


def test_a_confirmed_run_is_reviewed_once_under_its_goal(worker, llm):
    critic = ScriptedModel(REVIEW)
    chat = worker(tool(weather, confirm=True), critic=Critic(critic, wait=True)).chat()
    llm.will(use("weather", town="Porto"))
    chat.say(GOAL)
    chat.say("yes")
    assert [GOAL in str(request) for request in critic.requests] == [True]


def test_the_reply_does_not_wait(worker, llm):
    replied = threading.Event()
    critic = ScriptedModel(lambda request: replied.wait(20) and REVIEW)
    assistant = worker(weather, critic=Critic(critic))
    run_once(assistant, llm)
    replied.set()
    assert wait_until(lambda: LESSON in assistant.told(GOAL), 20)


def test_without_threads_it_reviews_inline_with_the_assistants_model(worker, llm):
    assistant = worker(weather, critic=Critic(), settings={"threads": False})
    llm.will(use("weather", town="Porto"), "Noted", REVIEW)
    assistant.told(GOAL)
    assert LESSON in assistant.told(GOAL)


@pytest.mark.parametrize("fault", [error(401), "I have no opinion."])
def test_its_failure_fails_no_turn(worker, llm, caplog, fault):
    assistant = worker(weather, critic=Critic(wait=True))
    llm.will(use("weather", town="Porto"), "Noted", fault)
    assistant.told(GOAL)
    assert "goes unreviewed" in caplog.text
    assert "What you learnt" not in assistant.told(GOAL)


def test_a_review_of_a_caller_who_was_forgotten_meanwhile_is_dropped(worker, llm):
    def forget_first(request):
        Memory().forget_caller(Caller("key", "alice"))
        return REVIEW

    assistant = worker(weather, critic=Critic(ScriptedModel(forget_first), wait=True))
    run_once(assistant, llm)
    assert "Porto" not in assistant.told("Look up the weather")


@pytest.mark.parametrize(
    ("members", "cause"),
    [({"critic": True}, r"Critic\(\) or None"), ({"critic": Critic(), "memory": None}, "needs")],
)
def test_a_critic_that_cannot_work_stops_the_start(worker, members, cause):
    with pytest.raises(TypeError, match=cause):
        worker(**members)
