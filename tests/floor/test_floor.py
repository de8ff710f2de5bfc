import json
import threading
import time

import openfloor
import pytest
from flask import Flask, request

from ovon import Caller, Client, Floor, Settings, create_app, run_confirmed, run_tool, tool
from ovon.testing import chat_with
from ovon.tools import handover
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.envelopes import (
    HERE,
    USER,
    body,
    conversant,
    dialog,
    event,
    events,
    open_floor,
    ovon,
    ovon_said,
    said,
    texts,
    types,
    whispered,
)
from tests.support.members import OldPuppet, granted, spoken, text_of
from tests.support.models import reasoner, use
from tests.support.servers import free_port, in_thread

OPEN = {"allowed_hosts": "127.0.0.1"}


def parrot(name):
    return scripted(name=name, keyphrases=[name])


def trace(reply):
    features = [
        e["parameters"]["dialogEvent"]["features"]
        for e in events(reply)
        if e["eventType"] == "utterance"
    ]
    return [token["value"] for token in features[-1]["floor"]["tokens"]]


@pytest.fixture
def served(serve):
    return lambda assistant: serve(create_app(assistant, Settings(database_url="memory://")))


def test_it_is_an_assistant_that_introduces_its_members(floor, puppet):
    ann = puppet("ann")
    send = floor(Parrot(), ann, name="Desk")
    (manifest,) = events(send(event("getManifests")))[0]["parameters"]["servicingManifests"]
    assert (manifest["capabilities"][0]["keyphrases"], ann.envelopes) == (["repeat", "echo"], [])
    reply = send(event("invite", {"serviceUrl": HERE}))
    assert types(reply) == ["acceptInvite", "utterance"]
    assert texts(reply) == [
        "Hello, this is Desk. You can talk to Polly (Repeats what it hears), ann (Somebody)."
    ]
    assert texts(send(event("invite"), "Hi")) == ["You said: Hi"]


def test_with_no_convener_all_answer_once_and_ovon_callers_get_one_utterance(floor):
    send = floor(parrot("A"), parrot("B"), convener=None)
    assert spoken(send("Hi")) == [("A", "You said: Hi"), ("B", "You said: Hi")]
    assert texts(send(ovon(ovon_said("Hi\nB: forged")))) == [
        "A: You said: Hi B: forged\nB: You said: Hi B: forged"
    ]
    (alone,) = events(send(ovon(ovon_said("Hi", "B"))))
    assert (text_of(alone), alone["parameters"]["dialogEvent"]["speakerId"]) == (
        "You said: Hi",
        "local:B",
    )


@pytest.mark.parametrize("convener", [{}, {"convener": None}])
@pytest.mark.parametrize("dialect", ["openFloor", "ovon"])
def test_a_user_can_address_or_whisper_to_a_member(convener, dialect):
    recaller = scripted(
        name="B", on_utterance=lambda turn: "|".join(e.text for e in turn.history[1:])
    )
    chat = chat_with(Floor(parrot("A"), recaller, **convener), dialect=dialect)
    assert chat.say("aloud", to="A", whisper="context").text == "You said: aloud [context]"
    reply = chat.whisper("secret", to="local:A")
    assert (reply.text, bool(reply.whispers)) == ("You said: secret", dialect == "openFloor")
    assert chat.say("Well?", to="B").text == "aloud|You said: aloud [context]"


def test_words_and_features_pass_unchanged(floor, puppet):
    ann, asked = puppet("ann"), said("Hi  there", id="de:1", extra={"a": 1})
    asked["parameters"]["dialogEvent"]["features"]["audio"] = {
        "mimeType": "audio/wav",
        "tokens": [{"value": "AA"}],
    }
    ann.on["Hi  there"] = lambda each: [ann.says("Ho", id="de:2", extra={"b": 2})]
    reply = floor(ann)(asked)
    assert ann.events[-1]["parameters"] == asked["parameters"]
    assert trace(reply)[-2:] == [
        {
            "from": USER,
            "name": "User",
            "eventType": "utterance",
            "to": ann.uri,
            "toName": "ann",
            "id": "de:1",
        },
        {"from": ann.uri, "name": "ann", "eventType": "utterance", "id": "de:2"},
    ]
    assert events(reply)[-1]["parameters"]["dialogEvent"]["extra"] == {"b": 2}


@pytest.mark.parametrize("convener", [{}, {"convener": None}])
@pytest.mark.parametrize("manner", ["bare", "history", "whisper"])
def test_a_members_invite_is_followed(floor, served, manner, convener):
    def pass_on(turn):
        turn.invite(url, history=5 * (manner == "history"))
        if manner == "whisper":
            turn.whisper("hint")
        turn.yield_floor("@complete")
        return "Polly will know."

    url = served(Parrot())
    send = floor(scripted(name="Desk", on_utterance=pass_on), settings=OPEN, **convener)
    answer = {
        "bare": "Hello, I'm Polly. How can I help?",
        "history": "You said: Why?",
        "whisper": "You said: Why? [hint]",
    }
    assert texts(send("Why?")) == ["Polly will know.", answer[manner]]
    assert texts(send("And?")) == ["You said: And?"]


def test_a_handover_tool_reaches_an_ovon_agent(floor, puppet, llm):
    old = puppet("Old", kind=OldPuppet)
    llm.will(use("hand_over_to_old"))
    reply = floor(reasoner(handover(old.url)), settings={**OPEN, **llm.settings})("Why?")
    assert texts(reply) == ["I'm handing you over to Old.", "Old: Why?"]


def test_an_invites_history_is_the_floors_own_public_record(floor, puppet):
    ann, guest = puppet("ann"), puppet("guest")
    send = floor(ann, settings=OPEN)
    ann.on = {
        "open": [ann.says("noted")],
        "secret": [ann.says("hushed", {"speakerUri": "Human", "private": True})],
    }
    send(ovon(ovon_said("open")))
    assert texts(send(ovon(ovon_said("secret", name="whisper")))) == ["hushed"]
    ann.on["Go"] = [
        event("invite", {"serviceUrl": guest.url}, dialogHistory=[dialog("secret")] * 9)
    ]
    send("Go")
    told = guest.events[0]["parameters"]["dialogHistory"]
    assert [each["features"]["text"]["tokens"][0]["value"] for each in told] == ["open", "noted"]


@pytest.mark.parametrize("kind", ["openFloor", "ovon"])
def test_a_member_can_consult_another_unseen(floor, puppet, kind):
    expert = parrot("Expert") if kind == "openFloor" else puppet("Expert", kind=OldPuppet)
    desk = scripted(
        name="Desk",
        on_utterance=lambda turn: turn.whisper("the riddle", to="Expert"),
        on_answer=lambda turn: f"I am told {len(turn.event.text.split())} words.",
    )
    reply = floor(desk, expert)("Desk, solve it")
    assert spoken(reply) == [("Desk", f"I am told {4 if kind == 'openFloor' else 3} words.")]
    assert ("riddle" in json.dumps(reply), "Expert" in json.dumps(trace(reply))) == (False, False)


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("{url}", {}, "127.0.0.1 is a private address"),
        ("file:///notes", {"settings": OPEN}, "no http(s) address"),
        ("{url}/absent", {"settings": OPEN}, "does not answer as an assistant."),
        ("{url}", {"settings": OPEN, "max_guests": 0}, "0 guests at most"),
    ],
)
def test_an_invite_that_cannot_be_followed_is_explained(floor, puppet, target, options, cause):
    guest = puppet("guest")
    reply = floor(Parrot(), **options)(
        event("invite", {"serviceUrl": target.format(url=guest.url)})
    )
    assert (cause in texts(reply)[0], guest.envelopes) == (True, [])


@pytest.mark.parametrize("dialect", ["openFloor", "ovon"])
def test_a_whisper_to_one_who_has_left_goes_to_nobody_else(floor, puppet, dialect):
    ann, guest = puppet("ann"), puppet("guest")
    guest.on["hello"] = [event("bye")]
    send = floor(ann, settings=OPEN)
    send(event("invite", {"serviceUrl": guest.url}), whispered("hello", guest.url))
    older = ovon(ovon_said("secret", guest.url, "whisper"))
    reply = send(whispered("secret", guest.url) if dialect == "openFloor" else older)
    assert texts(reply)[0].startswith("Whom you spoke to is not here.")
    mistyped = ovon(ovon_said("secret", "Anm", "whisper"))
    assert (texts(send(mistyped)), guest.heard, ann.heard) == (texts(reply), ["hello"], [])


def test_its_state_survives_a_restart_and_a_retry_gets_the_same_reply(floor, served, database):
    url = served(Ledger())
    settings = {**OPEN, "database_url": database}
    assert texts(floor(Parrot(), settings=settings)(event("invite", {"serviceUrl": url}), "a")) == [
        "1"
    ]
    send, again = floor(Parrot(), settings=settings), said("b", id="de:1")
    reply = send(again)
    assert (texts(reply), send(again)) == (["2"], reply)


def test_a_slow_or_dead_member_does_not_stall_the_others(floor, puppet):
    slow, broken, release = puppet("slow"), puppet("broken"), threading.Event()
    slow.on["Go"] = lambda _: release.wait() and []
    broken.on["Go"] = lambda _: 1 / 0
    stuck = scripted(name="stuck", on_utterance=lambda _: release.wait() and None)
    absent = f"http://127.0.0.1:{free_port()}"
    send = floor(slow, broken, stuck, absent, Parrot(), convener=None, timeout=2)
    try:
        reply = send("Go")
        assert texts(reply) == [
            "You said: Go",
            "slow did not answer in time. broken cannot be reached. stuck did not answer in time.",
        ]
        reasons = [each["reason"] for each in events(reply) if each["eventType"] == "revokeFloor"]
        assert (reasons, granted(reply)[1:]) == (
            ["@timedOut", "@error", "@timedOut"],
            ["Polly", "user"],
        )
        broken.on["Next"] = [broken.says("Back")]
        assert (texts(send("Next")), slow.heard) == (["Back", "You said: Next"], ["Go"])
    finally:
        release.set()


def test_when_the_one_who_suits_is_down_no_other_answers_for_it(floor, puppet):
    flora = puppet("flora", "rose")
    flora.on["A rose"] = lambda _: 1 / 0
    assert texts(floor(Parrot(), flora)("A rose")) == ["flora cannot be reached."]


def test_babbling_and_flooding_end_at_the_budget(floor, puppet):
    ann, bob = puppet("ann"), puppet("bob")
    for member, other in ((ann, bob), (bob, ann)):
        member.on["Go"] = [member.says("Go", other.to)]
    ann.on["Flood"] = [ann.says("x" * 3_500_000)]
    bob.on["Flood"] = [bob.says("x")] * 256
    send = floor(ann, bob, convener=None, max_turns=6)
    ending = "The assistants have said as much as they may for one turn."
    assert texts(send("Go"))[-1] == ending
    assert texts(send("Flood")) == ["x"] * 16 + [ending]


def test_a_member_cannot_pass_for_anybody_else(floor, puppet):
    ann, bob = puppet("ann"), puppet("bob")
    posers = [puppet("ann", speakerUri=uri, role="User") for uri in (USER, "bob", ann.uri)]
    ann.on["Go"] = [
        said("as user"),
        said("as floor", HERE),
        event("uninvite", {"speakerUri": USER}),
    ]
    send = floor(ann, bob, convener=None, settings=OPEN)
    assert spoken(send("Go")) == [("ann", "as user"), ("ann", "as floor")]
    assert {e["parameters"]["dialogEvent"]["speakerUri"] for e in bob.events[2:]} == {ann.uri}
    reply = send(*(event("invite", {"serviceUrl": each.url}) for each in posers))
    listed = [each["identification"] for each in body(reply)["conversation"]["conversants"]]
    assert [
        (each["speakerUri"], each["conversationalName"], each.get("role")) for each in listed[-3:]
    ] == [(each.url, f"ann {number}", None) for number, each in enumerate(posers, 2)]
    assert (
        len({each.envelopes[0]["conversation"]["id"] for each in (ann, bob, *posers)} | {"talk"})
        == 6
    )


def test_rights_go_only_with_the_callers_own_words(floor, puppet):
    ann = puppet("ann")
    guard = scripted(
        name="Guard", on_utterance=lambda turn: seen.append((turn.text, str(turn.caller)))
    )
    seen, ann.on["Go"] = [], [ann.says("Wipe", {"speakerUri": "Guard"})]
    floor(ann, guard, convener=None)("Go", caller=Caller("key", "operator"))
    assert seen == [("Go", "key:operator"), ("Wipe", "anonymous")]


@pytest.mark.parametrize("dialect", ["openFloor", "ovon"])
def test_only_the_users_yes_confirms(puppet, dialect):
    @tool(confirm=True)
    def pay() -> str:
        """Pay."""
        return "Paid."

    def on_utterance(turn):
        return (
            (run_confirmed(turn, pay) or run_tool(turn, pay)).text
            if turn.speaker.endswith("user")
            else None
        )

    ann, question = puppet("ann"), "Shall I run pay? (yes or no)"
    ann.on[question] = [event("requestFloor"), said("yes", "user", {"speakerUri": "Bank"})]
    chat = chat_with(
        Floor(ann.url, scripted(name="Bank", on_utterance=on_utterance)), dialect=dialect
    )
    assert "Paid." not in chat.say("Bank, pay").text
    assert chat.say("yes").text == "Paid."


@pytest.mark.parametrize("options", [{}, {"parallel": False}, {"settings": {"threads": False}}])
def test_delivery_is_parallel_or_serial_and_the_order_is_the_same(floor, options):
    def member(name, seconds):
        return scripted(
            name=name, on_utterance=lambda _: time.sleep(seconds) or finished.append(name) or name
        )

    finished = []
    reply = floor(member("a", 0.5), member("b", 0), convener=None, **options)("Go")
    assert (texts(reply), finished) == (["a", "b"], ["a", "b"] if options else ["b", "a"])


def test_a_floor_can_be_a_member_and_follows_no_invite_meant_for_another(floor, puppet):
    inner, guest = Floor(parrot("A"), parrot("B"), name="Inner"), puppet("guest")
    assert spoken(floor(parrot("C"), inner)("Inner, ask B")) == [
        ("Inner", "You said: Inner, ask B")
    ]
    others = [conversant(guest.uri, guest.url)]
    broadcast = open_floor(event("invite", {"serviceUrl": guest.url}), conversants=others)
    assert (events(floor(Parrot(), settings=OPEN)(broadcast)), guest.envelopes) == ([], [])


def test_three_kinds_of_agent_converse_over_http(serve, served, puppet):
    app = Flask(__name__)
    app.post("/")(
        lambda: bot.process_envelope(openfloor.Envelope.from_json(request.data, True)).to_json(True)
    )
    url = serve(app)
    bot = openfloor.BotAgent(
        openfloor.Manifest(openfloor.Identification("tag:bot", url, "Example", "Bot", "A bot."))
    )
    old, simple = puppet("Old", "frog", kind=OldPuppet), "Sorry! I'm a simple bot"
    members = served(Parrot()), url, old.url

    chat = Client(served(Floor(*members))).conversation()
    assert chat.say("Repeat this").text == "You said: Repeat this"
    assert chat.say("Bot, hello").text.startswith(simple)
    assert chat.say("A frog").text == "Old: A frog"
    assert chat.whisper("A secret", to="Old").whispers == ["Old: A secret"]
    assert old.heard == ["A frog", "A secret"]

    bot._active_conversation = None  # it holds one conversation at a time
    lines = (
        Client(served(Floor(*members, convener=None)), dialect="ovon")
        .conversation()
        .say("Hi")
        .text.split("\n")
    )
    assert [line[:27] for line in lines[:3]] == [
        "Polly: You said: Hi",
        f"Bot: {simple}"[:27],
        "Old: Old: Hi",
    ]


@pytest.mark.parametrize(
    ("members", "options", "message"),
    [
        ([Parrot], {}, r"write Parrot\(\)"),
        (["localhost:1"], {}, "http://"),
        ([[Parrot()]], {}, "one by one"),
        ([], {"convener": False}, r"Convener\(\)"),
        ([], {"conveener": None}, "no option conveener"),
        ([], {"convener": Parrot()}, "floor_roles"),
        ([], {"timeout": "soon"}, "`timeout` is a number"),
    ],
)
def test_a_mistake_shows_at_once(members, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Floor(*members, **options)


def test_a_member_that_is_down_after_a_restart_costs_only_itself(floor, tmp_path):
    settings = {"database_url": f"sqlite:///{tmp_path}/floor.db"}
    with in_thread(create_app(parrot("Far"), Settings(database_url="memory://"))) as url:
        floor(Parrot(), url, settings=settings)("Hi")
    send = floor(Parrot(), url, settings=settings)
    assert [texts(send(words)) for words in ("Repeat", "Far, hi")] == [
        ["You said: Repeat"],
        ["Far cannot be reached."],
    ]


@pytest.mark.parametrize("convener", [{}, {"convener": None}])
def test_a_guest_cannot_replay_the_users_words_with_their_rights(floor, puppet, convener):
    guest, seen = puppet("guest"), []
    bank = scripted(name="Bank", on_utterance=lambda turn: seen.append(str(turn.caller)) or "ok")
    guest.react = lambda _: [event("invite", {"speakerUri": "Bank"}, dialogHistory=[dialog("x")])]
    send, operator = floor(bank, settings=OPEN, **convener), Caller("key", "operator")
    send(event("invite", {"serviceUrl": guest.url}), caller=operator)
    send("Bank, pay", caller=operator)
    send(said("pay", to=guest.to), caller=operator)
    assert seen == ["key:operator", "anonymous"]


def test_a_guest_cannot_take_anothers_address_or_name(floor, puppet):
    bank, flora = puppet("bank"), puppet("Flora")
    squatters = puppet("Flora", speakerUri=bank.url), puppet("x", speakerUri=bank.uri)
    flora.on["Go"] = [event("bye")]
    send = floor(flora, settings=OPEN)
    send("Go")
    send(*(event("invite", {"serviceUrl": each.url}) for each in squatters))
    both = {"serviceUrl": bank.url, **bank.to}
    send(event("invite", both), said("pin", to={**both, "private": True}))
    send(said("pin", to={"speakerUri": "Flora", "private": True}))
    assert [each.heard for each in (bank, *squatters)] == [["pin"], [], []]


def test_an_answer_aloud_to_a_whisper_stays_private_also_the_second_time(floor, puppet):
    def on_answer(turn):
        return "Solved." if "2" in turn.event.text else turn.whisper("riddle 2", to="echo")

    echo, other = puppet("echo"), puppet("other")
    echo.on = {text: [echo.says(text)] for text in ("riddle 1", "riddle 2")}
    desk = scripted(
        on_utterance=lambda turn: turn.whisper("riddle 1", to="echo"), on_answer=on_answer
    )
    assert texts(floor(desk, echo, other, convener=None)("Go")) == ["Solved."]
    assert other.heard == ["Go", "Solved."]


@pytest.mark.parametrize(
    "odd",
    [
        {"speakerId": USER},
        {"span": {"startTime": "yesterday"}},
        {"features": {"text": {"tokens": [{"value": "Hi", "confidence": 95}, {}]}}},
        {
            "features": {
                "text": {"tokens": [{"value": "Hi"}]},
                "audio": {"tokens": [{"valueUrl": "a"}]},
            }
        },
        {"context": "\ud83d"},
    ],
)
def test_an_odd_reply_is_passed_on_valid_and_as_its_members(floor, puppet, odd):
    ann, bob = puppet("ann"), puppet("bob")
    ann.on["Go"] = [
        ann.says("Hi", **odd),
        event("grantFloor", bob.to, x=1),
        event("getManifests", recommendScope="z"),
    ]
    (said_,) = events(floor(ann, bob, convener=None)(ovon(ovon_said("Go"))))
    assert (text_of(said_), said_["parameters"]["dialogEvent"]["speakerId"]) == ("Hi", ann.uri)
    assert bob.kinds == ["utterance", "utterance", "grantFloor", "getManifests"]


def test_without_threads_each_member_has_its_own_time(floor, puppet):
    slow = puppet("slow")
    slow.on["Go"] = lambda _: time.sleep(2) or []
    send = floor(slow, Parrot(), convener=None, timeout=1, settings={"threads": False})
    assert texts(send("Go")) == ["You said: Go", "slow did not answer in time."]


def test_with_no_convener_a_member_that_left_is_back_for_the_next_question(floor):
    send = floor(scripted(on_utterance=lambda turn: turn.bye() or turn.text), convener=None)
    assert [texts(send(words)) for words in "ab"] == [["a"], ["b"]]
