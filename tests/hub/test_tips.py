import pytest
import requests

from ovon import Client, ClientError, Critic
from ovon.testing import ScriptedModel
from tests.support.assistants import Parrot
from tests.support.models import reasoner, use
from tests.support.network import KEYS, bearer
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow

LESSON = "Give the weather tool a country as well as a town."
RUN = {
    "goal": "Is the weather in porto good for my asthma?",
    "steps": ['weather {"town":"porto"}, failed'],
    "outcome": "failure",
}


def weather(town: str) -> str:
    """Tell the weather."""
    return "Which one?"


@pytest.fixture
def learning(start_hub):
    def start(**options):
        hub = start_hub(**{"tips": "automatic", **options})
        hub.join(Parrot())
        hub.polly = hub.client_of("network", "Polly")
        return hub

    return start


def test_a_critics_review_becomes_a_tip_in_another_assistants_plan(learning, llm):
    hub, review = learning(), f"Outcome: failure\nReflection: {LESSON}"
    learner = reasoner(weather, critic=Critic(ScriptedModel(review, "success. Anonymous.")))
    url = hub.join(learner, **llm.settings)
    other = Client(hub.join(reasoner(weather, name="Other", plan=True), **llm.settings))
    llm.otherwise = "Noted"
    for key in (None, KEYS["eve"]):
        llm.will(use("weather", town="porto"))
        Client(url, api_key=key).conversation().say(RUN["goal"])
    wait_until(lambda: other.conversation().say("Any rain?") and LESSON in llm.told(-2))
    assert (hub.client.tips(), "asthma" in llm.told(-2)) == ([LESSON], False)


def test_a_tip_holds_nothing_of_the_user(learning, database):
    hub = learning(database_url=database)
    private = [
        "Mention asthma when asked.",
        "Porto needs a country.",
        "Next time ask Maria first.",
        "Write to ann@example.com instead.",
        "Call 555 0100.",
        'The password was "swordfish".',
        "The user is pregnant.",
        "She lives alone.",
        "See example.com for more.",
    ]
    hub.polly.submit(*({**RUN, "reflection": each} for each in private))
    hub.polly.submit({**RUN, "reflection": f"{private[0]} {LESSON} {private[2]}"})
    assert wait_until(hub.client.tips) == [LESSON]


def test_singly_or_in_batches_and_what_recurs_comes_first(learning):
    hub = learning()
    single = {**RUN, "assistant": "Polly", "reflection": LESSON}
    for _ in range(2):
        assert requests.post(f"{hub.url}/experiences", json=single, headers=bearer("network")).ok
    hub.polly.submit({**RUN, "reflection": "Ask first."})
    wait_until(lambda: hub.client.tips() == [LESSON, "Ask first."])
    for batch, cause in [([RUN] * 101, "at most 100"), ([RUN, {"goal": "a"}], r"\[1\]\.outcome")]:
        with pytest.raises(ClientError, match=cause):
            hub.polly.submit(*batch)


def test_a_model_sums_up_without_seeing_goals_and_is_checked_too(learning, llm):
    hub = learning(**llm.settings)
    llm.will(f"Here are some:\n- {LESSON}\n- Remember porto.")
    hub.polly.submit(*({**RUN, "reflection": text} for text in ("It was vague.", "No country.")))
    assert wait_until(hub.client.tips) == [LESSON]
    assert ("No country." in llm.told(), "porto" in llm.told()) == (True, False)
