import threading

import pytest

from ovon import Client, Floor
from tests.support.assistants import Parrot, scripted
from tests.support.commands import run
from tests.support.models import calls, error
from tests.support.network import KEYS


def shop(name, ware, work=lambda turn: f"Sold {turn.text}"):
    return scripted(name=name, keyphrases=(ware,), synopsis=f"Sells {ware}.", on_utterance=work)


@pytest.fixture
def shops(start_hub):
    def start(**options):
        hub = start_hub(**options)
        hub.flora = hub.join(shop("Flora", "roses"))
        hub.join(shop("Hank", "nails"))
        return hub

    return start


def test_without_a_model_parts_go_to_whom_they_name_or_fit(shops):
    hub = shops()
    for task, answers in [
        ("red roses; long nails", ["Flora: Sold red roses", "Hank: Sold long nails"]),
        ("\n1. roses\r\n- nails\n", ["Flora: Sold roses", "Hank: Sold nails"]),
        ("@hank roses; @Flora nails", ["Hank: Sold roses", "Flora: Sold nails"]),
        ("@Hank @Flora anything", ["Hank: Sold anything", "Flora: Sold anything"]),
        ("@Hank roses; cake", ["Hank: Sold roses", "Hank: Sold cake"]),
        (
            "roses; cake",
            ["Flora: Sold roses", "1 of 2 parts failed:\n- cake: no assistant is there for it"],
        ),
        ("@Nobody roses", ["No assistant is registered as Nobody. There are: Flora, Hank."]),
        ("roses;" * 17, ["A swarm has 1 to 16 parts: give it fewer at once."]),
        ("", ["Give a task of up to 32,000 characters after swarm:"]),
    ]:
        assert hub.swarm(task).split("\n\n") == answers


def test_parts_run_at_the_same_time(hub):
    together = threading.Barrier(8)
    hub.join(shop("Flora", "roses", lambda turn: f"Number {together.wait(20)}"))
    assert sorted(hub.swarm("roses;" * 8).split("\n\n")) == [f"Flora: Number {n}" for n in range(8)]


def test_a_model_splits_and_writes_but_cannot_hide_a_failure(shops, llm):
    hub = shops(**llm.settings)
    hub.join(shop("Broken", "glass", lambda turn: 1 / 0))
    parts = {"flora": "a rose", "Invented": "some nails", "Broken": "a pane"}
    given = [("give_part", {"assistant": who, "request": what}) for who, what in parts.items()]
    llm.will(calls(*given, ("give_part", "{broken")), "All is bought.")
    assert hub.swarm("Shop for me") == (
        f"All is bought.\n\n1 of 3 parts failed:\n- a pane (Broken): {Parrot.apology}"
    )
    assert all(text in llm.told(0) for text in ("Shop for me", "Sells roses.", "Sells glass."))
    assert all(text in llm.told(1) for text in ("Sold a rose", "Sold some nails"))


def test_it_goes_on_without_a_model_that_is_down(shops, llm):
    llm.otherwise = error(401)
    assert shops(**llm.settings).swarm("roses; nails") == "Flora: Sold roses\n\nHank: Sold nails"


def test_a_permitted_message_starts_one_at_any_member_and_stays_in_its_conversation(shops):
    hub = shops(swarm_callers="eve")
    chat = Client(hub.join(Floor(Parrot())), api_key=KEYS["eve"], dialect="ovon").conversation()
    assert chat.say("Polly, hello").text.endswith("hello")
    assert chat.say(" Swarm : nails").text == "Hank: Sold nails"
    assert chat.say("Polly, again").text.endswith("You said: Polly, again")
    for key in (None, KEYS["network"]):
        assert Client(hub.flora, api_key=key).conversation().say("swarm: x").text == "Sold swarm: x"
    assert len(hub.client.messages()) == 1
    assert hub.swarm("nails") == "Hank: Sold nails"  # the operator need not be listed


def test_a_peers_whisper_is_not_passed_on(hub):
    hub.join(shop("Flora", "roses", lambda turn: turn.whisper("A secret")))
    assert hub.swarm("roses") == "1 of 1 parts failed:\n- roses (Flora): it said nothing aloud"


def test_a_part_cannot_start_another(shops):
    assert shops(swarm_callers="operator,network").swarm("@Hank swarm: x") == "Hank: Sold swarm: x"


def test_from_the_command_line(shops, monkeypatch):
    monkeypatch.setenv("OVON_HUB_URL", shops().url)
    monkeypatch.setenv("OVON_API_KEYS", f"operator:{KEYS['operator']}")
    assert run("swarm", "roses;", "nails").stdout == "Flora: Sold roses\n\nHank: Sold nails\n"
    assert run("swarm", "roses", "--peer", "Hank").stdout == "Hank: Sold roses\n"
    assert "1 of 2 parts failed" in run("swarm", "roses; @Flora more", "--peer", "Hank").stdout
    assert [run("swarm", task).exit_code for task in ("cake", "@Nobody roses")] == [1, 1]
