"""Tasks and the hub, at each limit and just past it."""

import pytest

from ovon import ClientError, Settings, create_app
from tests.support.assistants import scripted
from tests.support.network import Network, bearer

pytestmark = pytest.mark.slow

REVIEW = {"assistant": "Polly", "goal": "Help", "outcome": "success"}
MESSAGE = {"from": "Polly", "to": "Polly", "text": "Hi", "wait": False}


@pytest.fixture
def hub(serve, stack):
    """With Polly, who has no rounds, and answers a number with that many characters."""
    network = Network(serve, stack, rate_limit="off")
    polly = scripted(
        on_utterance=lambda turn: "x" * int(turn.text) if turn.text.isdigit() else "ok"
    )
    network.polly = serve(create_app(polly, Settings(database_url="memory://")))
    network.client.register(network.polly)
    network.client.loop("Polly", 0)
    client = network.app.test_client()
    network.post = lambda path, body: client.post(path, json=body, headers=bearer("operator"))
    return network


def test_the_size_of_each_field(hub):
    def text(size):
        return "x" * size

    def address(size):
        return f"{hub.polly}/?".ljust(size, "x")

    task = {"objective": "Hi"}
    done = {"id": hub.tasks.run("Hi").id}
    for path, body, field, make, most in [
        ("/run", task, "objective", text, 32_000),
        ("/run", task, "callback", address, 2000),
        ("/run", task, "speaker", text, 200),
        ("/run", task | {"callback": hub.polly}, "callback_secret", text, 200),
        ("/finish", done, "open", lambda count: ["x"] * count, 100),
        ("/messages", MESSAGE, "text", text, 32_000),
        ("/messages", MESSAGE, "id", text, 200),
        ("/messages", MESSAGE, "conversation", text, 200),
        ("/goals", {"assistant": "Polly"}, "text", text, 32_000),
        ("/experiences", REVIEW, "goal", text, 2000),
        ("/experiences", REVIEW, "reflection", text, 2000),
        ("/experiences", REVIEW, "steps", lambda count: ["x"] * count, 50),
        ("/experiences", REVIEW, "steps", lambda size: [text(size)], 500),
        ("/experiences", {}, "experiences", lambda count: [REVIEW] * count, 100),
        ("/assistants/Polly/loop", {}, "turns", int, 1000),
        ("/assistants/Polly/loop", {}, "seconds", int, 86_400),
        ("/assistants/Polly/loop", {}, "every", int, 366 * 86_400),
        ("/assistants", {}, "url", address, 2000),
    ]:
        taken, refused = (hub.post(path, body | {field: make(n)}) for n in (most, most + 1))
        assert (path, field, taken.status_code < 300, refused.status_code) == (
            path,
            field,
            True,
            400,
        )
        assert f"$.{field}" in refused.json["error"]
        assert str(most) in refused.json["error"]


def test_a_name_has_80_characters(hub):
    assert hub.client.register(hub.polly, name="x" * 80).name == "x" * 80
    with pytest.raises(ClientError, match=r"400: \$\.name"):
        hub.client.register(hub.polly, name="x" * 81)


def test_an_assistant_has_100_goals(hub):
    goal = {"assistant": "Polly", "text": "Tick"}
    assert {hub.post("/goals", goal).status_code for _ in range(100)} == {200}
    refused = hub.post("/goals", goal)
    assert (refused.status_code, "100 goals" in refused.json["error"]) == (429, True)
    assert len(hub.client.goals()) == 100


def test_a_reply_has_32_000_characters_and_says_if_it_was_cut(hub):
    assert hub.client.send("Polly", "32000").reply == "x" * 32_000
    cut = hub.client.send("Polly", "32001").reply
    assert (cut.startswith("x" * 31_000), cut.endswith("x")) == (True, False)


def test_a_page_of_the_longest_messages_can_be_read(hub):
    for _ in range(50):
        assert hub.post("/messages", MESSAGE | {"text": "犬" * 32_000}).status_code == 200
    assert hub.client.messages()


def test_a_swarm_has_16_parts(hub):
    assert hub.swarm("@Polly Hi;" * 16).split("\n\n") == ["Polly: ok"] * 16
    assert "1 to 16 parts" in hub.swarm("@Polly Hi;" * 17)


def test_a_removed_goals_number_is_not_given_out_again(hub):
    hub.client.remove_goal(first := hub.client.add_goal("Polly", "One").id)
    assert hub.client.add_goal("Polly", "Two").id > first
