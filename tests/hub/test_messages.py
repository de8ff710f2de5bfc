"""Messages between assistants, and the loops that work through goals and waiting messages."""

import time

import pytest

from ovon import Caller, Client, ClientError, Memory, Settings, create_app, run_tool, tool
from ovon.hub import HubClient, join_hub, send_agent_message
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.commands import run
from tests.support.models import reasoner, repeat_result, use
from tests.support.network import KEYS, stop
from tests.support.servers import free_port, running_hub, wait_until

pytestmark = pytest.mark.slow


def relay(to, name="Relay", **arguments):
    def pass_on(turn):
        return run_tool(
            turn, send_agent_message, {"to": to, "message": turn.text, **arguments}
        ).text

    return scripted(name=name, on_utterance=pass_on)


def say(url, text, key=None):
    return Client(url, api_key=KEYS.get(key)).conversation().say(text).text


def test_a_reasoning_member_finds_a_peer_and_messages_it(hub, llm):
    hub.join(Parrot())
    url = hub.join(reasoner(), **llm.settings)
    llm.will(use("find_agents"), use("send_agent_message", to="Polly", message="Hi"), repeat_result)
    assert say(url, "Greet somebody") == "You said: Hi"
    assert llm.results()[0] == '[{"name":"Polly","synopsis":"Repeats what it hears."}]'
    (kept,) = hub.client.messages()
    assert (kept.sender, kept.to, kept.text, kept.reply) == (
        "Reasoner",
        "Polly",
        "Hi",
        "You said: Hi",
    )
    assert hub.client_of("eve").messages() == []


def test_each_conversation_has_one_of_its_own_with_the_peer(hub):
    hub.join(Ledger())
    client = Client(hub.join(relay("Ledger")))
    one, two = client.conversation(), client.conversation()
    assert [chat.say("note").text for chat in (one, one, two)] == ["1", "2", "1"]


def test_a_message_never_raises_rights_and_cannot_confirm(hub):
    def wipe() -> None:
        """Wipe it."""

    hub.join(scripted(name="Who", on_utterance=lambda turn: str(turn.caller)))
    url = hub.join(relay("Who"))
    seen = [say(url, "Who?", key) for key in (None, "eve", "operator")]
    assert seen == ["anonymous", "via:network", "via:network"]
    hub.join(
        scripted(name="Wiper", on_utterance=lambda turn: run_tool(turn, tool(wipe, confirm=True)))
    )
    sent = hub.client_of("network", "Who").send("Wiper", "yes")
    assert (sent.status, sent.reply[:23]) == ("failed", "it needs a person's yes")


def test_a_cycle_ends_and_an_unknown_name_is_explained(hub):
    url = hub.join(relay("Pong", "Ping"))
    assert "no assistant is registered as 'Pong'; there are: Ping" in say(url, "Hi")
    hub.join(relay("Ping", "Pong"))
    assert "hop limit" in say(url, "Hi")
    assert len(hub.client.messages()) == 5


def test_history_is_paged_and_forgotten_with_its_caller(start_hub, database):
    hub = start_hub(database_url=database)
    hub.join(Parrot())
    for number in range(52):
        hub.client_of("network", "Polly").send("Polly", str(number), wait=False)
    assert [m.text for m in hub.client.messages(hub.client.messages()[-1].id)] == ["1", "0"]
    say(hub.join(relay("Polly")), "A secret", "eve")
    assert hub.client.messages()[0].text == "A secret"
    Memory(settings=Settings(database_url=database)).forget_caller(Caller("key", "eve"))
    assert hub.client.messages()[0].text == "51"


def test_a_member_answers_while_the_hub_is_down(serve, stack, llm):
    dead = {"hub_url": f"http://127.0.0.1:{free_port()}", "hub_key": "key", **llm.settings}
    url = serve(app := create_app(reasoner(), Settings(api_keys=KEYS, **dead)))
    join_hub(app, url)
    stack.callback(stop, app)
    llm.will(use("send_agent_message", to="Polly", message="Hi"), repeat_result)
    assert say(url, "Greet Polly") == "Error in send_agent_message: the hub does not answer"
    assert "the hub does not answer" in say(url, "swarm: a; b", "operator")


def test_a_round_takes_messages_and_goals_by_turns_within_its_budget(hub, monkeypatch):
    heard = []
    hub.join(scripted(name="Busy", on_utterance=lambda turn: heard.append(turn.text) or "OK"))
    monkeypatch.setenv("OVON_HUB_URL", hub.url)
    monkeypatch.setenv("OVON_CLIENT_KEY", KEYS["operator"])
    assert run("goals", "loop", "busy", "--every", "0").output == "busy's loop is off\n"
    url = hub.join(relay("Busy", wait=False))
    assert [say(url, text) for text in ("m1", "m2")] == ["The message is waiting for Busy."] * 2
    for text in ("g1", "g2", "g3"):
        run("goals", "add", "busy", text)
    assert (run("goals", "remove", "3").exit_code, heard) == (0, [])
    run("goals", "loop", "busy", "--every", "3600", "--turns", "3")
    wait_until(lambda: hub.client.goals()[1].reply)
    assert heard == ["g1", "m1", "g2"]
    assert run("goals").output.splitlines()[:3] == ["1  Busy: g1", "   OK", "2  Busy: g2"]
    run("goals", "loop", "busy", "--every", "1", "--turns", "1")
    wait_until(lambda: len(heard) > 4)
    assert heard[3:5] == ["m2", "g1"]


def test_a_round_begins_no_turn_after_its_seconds_and_cuts_none_short(hub):
    hub.join(scripted(on_utterance=lambda turn: time.sleep(1.1) or "Done"))
    hub.client.loop("Polly", 0, seconds=1)
    for text in ("first", "second"):
        hub.client_of("network", "Polly").send("Polly", text, wait=False)
    hub.client.loop("Polly", 3600)
    wait_until(lambda: hub.client.messages()[1].status != "waiting")
    time.sleep(1.5)
    assert [message.status for message in hub.client.messages()] == ["waiting", "answered"]


def test_who_takes_a_freed_name_gets_nothing_that_was_left_for_it(hub, serve):
    url = serve(create_app(Parrot(), Settings(database_url="memory://")))
    hub.client.register(url, name="bank")
    hub.client.loop("bank", 0)
    hub.client.add_goal("bank", "A goal")
    hub.client.send("bank", "A secret", wait=False)
    hub.client.register(url, name="other")
    with pytest.raises(ClientError, match="403"):
        hub.client_of("eve").register(f"{url}/?", name="bank")
    assert hub.client.send("bank", "Hello").reply == "bank has no address"
    hub.client.unregister("bank")
    assert (hub.client.goals(), hub.client.messages()[-1].status) == ([], "failed")


def test_a_round_comes_once_per_interval_however_many_hubs_run(database, serve, stack):
    times = []
    ticker = scripted(on_utterance=lambda turn: times.append(time.monotonic()) or "OK")
    settings = {"OVON_DATABASE_URL": database, "OVON_ALLOWED_HOSTS": "127.0.0.1"}
    keys = {"OVON_API_KEYS": f"operator:{KEYS['operator']}"}
    urls = [stack.enter_context(running_hub(**settings, **keys)).url for _ in range(3)]
    client = HubClient(urls[0], KEYS["operator"])
    client.register(serve(create_app(ticker, Settings(database_url="memory://"))))
    client.loop("Polly", 1)
    began = time.monotonic()
    client.add_goal("Polly", "Tick")
    wait_until(lambda: len(times) >= 4)
    assert all(at - began >= number for number, at in enumerate(times[:4]))


def test_a_full_inbox_answers_429(hub, monkeypatch):
    monkeypatch.setattr("ovon.hub.exchange.MAX_WAITING", 1)
    hub.join(Parrot())
    hub.client.loop("Polly", 0)
    client = hub.client_of("network", "Polly")
    client.send("Polly", "one", wait=False)
    with pytest.raises(ClientError, match="429"):
        client.send("Polly", "two", wait=False)
