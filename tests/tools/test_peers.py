import time

import pytest

from ovon import Caller, Client, ReActAssistant, Settings, Turn, create_app, tool, validate
from ovon.envelope import Envelope
from ovon.tools import handover
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.envelopes import HERE, events, open_floor, ovon, ovon_said, said, texts, types
from tests.support.models import reasoner, repeat_result, use
from tests.support.servers import free_port

OPERATOR = Caller("key", "operator")


@pytest.fixture
def remote(serve, llm):
    def start(assistant, port=0, api_key=None, **options):
        settings = Settings(database_url="memory://", **llm.settings, **options)
        return Client(serve(create_app(assistant, settings), port=port), api_key=api_key)

    return start


@pytest.fixture(params=["assistant", "client in process", "url"])
def peer(request, remote, llm, monkeypatch):
    for name, value in llm.environment.items():
        monkeypatch.setenv(name, value)
    return {"assistant": lambda each: each, "client in process": Client, "url": remote}[
        request.param
    ]


def test_a_sub_agent_is_described_by_its_manifest(llm, talk, peer):
    llm.will(use("polly", request="Hello"), repeat_result)
    assert talk(reasoner(peer(Parrot()))).say("Ask Polly").text == "You said: Hello"
    (offered,) = llm.requests[0]["tools"]
    assert offered["function"]["description"] == "Ask Polly. Repeats what it hears."


def test_its_steps_stay_out_of_the_parents_context(llm, talk, peer):
    def look_up() -> str:
        """Look it up."""
        return "raw detail"

    llm.will(use("expert", request="What?"), use("look_up"), "Summary.", "Answer.")
    chat = talk(reasoner(peer(reasoner(look_up, name="Expert"))))
    assert chat.say("The user's words").text == "Answer."
    assert ("raw detail" in llm.told(2), "The user's words" in llm.told(2)) == (True, False)
    assert (llm.results(), "raw detail" in llm.told()) == (["Summary."], False)


def test_it_has_one_conversation_with_each_person(llm, talk, peer):
    llm.otherwise = lambda body: (
        repeat_result(body)
        if body["messages"][-1]["role"] == "tool"
        else use("ledger", request="x")
    )
    chat = talk(reasoner(peer(Ledger())))
    others = [chat.client.conversation("other"), chat.client.conversation("talk", speaker="bob")]
    assert [each.say("Note").text for each in (chat, chat, *others, chat)] == list("12113")


def test_a_local_one_shares_the_store_but_is_out_of_https_reach(llm, serve, database):
    seen = []

    def count(turn):
        seen.append(turn.envelope.conversation.id)
        return str(len(turn.history))

    counter = scripted(on_utterance=count, name="Counter")
    settings = Settings(database_url=database, **llm.settings)
    for expected in "02":  # a new application each time, as after a restart
        url = serve(create_app({"/": reasoner(counter), "/counter": counter}, settings))
        llm.will(use("counter", request="x"), repeat_result)
        assert Client(url).conversation("talk").say("Count").text == expected
    assert Client(f"{url}/counter").conversation(seen[0]).say("Count").text == "0"


@pytest.fixture
def clerk():
    @tool(confirm="Refund {order}?")
    def refund(order: int) -> str:
        """Refund an order."""
        made.done.append(order)
        return "Refunded."

    made = reasoner(refund, name="Clerk", done=[])
    return made


def test_its_question_goes_up_to_the_person_through_every_level(llm, talk, peer, clerk):
    llm.will(use("desk", request="Refund"), use("clerk", request="Refund"), use("refund", order=7))
    llm.otherwise = repeat_result
    chat = talk(reasoner(peer(reasoner(peer(clerk), name="Desk"))))
    assert chat.say("Refund 7").text == "Desk asks: Clerk asks: Refund 7? (yes or no)"
    assert clerk.done == []
    assert (chat.say("yes").text, clerk.done) == ("Refunded.", [7])


@pytest.mark.parametrize("words", ["no", "Hm, what?"])
def test_the_parents_model_cannot_answer_it(llm, talk, peer, clerk, words):
    llm.will(use("clerk", request="Refund"), use("refund", order=7))
    llm.will(use("clerk", request="yes"), "Yes to what?", "Nothing happened.")
    chat = talk(reasoner(peer(clerk)))
    chat.say("Refund 7")
    assert (chat.say(words).text, clerk.done) == ("Nothing happened.", [])


@pytest.mark.parametrize(
    ("key", "caller", "seen"),
    [
        ("operator", Caller(), "anonymous"),
        ("operator", Caller("key", "alice"), "via:operator"),
        ("operator", OPERATOR, "key:operator"),
        ("partner", Caller(), "anonymous"),
        ("partner", Caller("key", "alice"), "via:partner"),
    ],
)
def test_delegation_never_raises_rights(llm, talk, remote, key, caller, seen):
    who = scripted(on_utterance=lambda turn: str(turn.caller))
    far = remote(who, api_key="secret", api_keys=f"{key}:secret", require_key=True)
    near = tool(Client(who, caller=OPERATOR), name="near")
    llm.will(use("polly", request="Who?"), use("near", request="Who?"), "ok")
    talk(reasoner(far, near), caller).say("Ask")
    assert llm.results() == [seen, str(caller)]


def always_delegating(body):
    return (
        use(body["tools"][0]["function"]["name"], request="You do it") if "tools" in body else "No."
    )


def test_a_local_cycle_ends_at_the_hop_limit(llm, talk):
    ping, pong = reasoner(name="Ping", max_steps=3), reasoner(name="Pong", max_steps=3)
    ping.tools, pong.tools = (pong,), (ping,)
    llm.otherwise = always_delegating
    assert talk(ping).say("Go").text == "No."
    assert len(llm.requests) == 6 * 4  # six levels, not three to the sixth
    assert "hop limit" in llm.told()


def test_a_cycle_across_servers_ends_too(llm, remote):
    ports = free_port(), free_port()
    for name, port, other in [("Ping", *ports), ("Pong", *ports[::-1])]:
        assistant = reasoner(Client(f"http://127.0.0.1:{other}"), name=name, max_steps=2)
        client = remote(assistant, port, max_hops=3)
    llm.otherwise = always_delegating
    assert (client.conversation().say("Go").text, len(llm.requests)) == ("No.", 4 * 3)


def test_so_does_one_of_plain_clients(remote):
    def pass_on(turn: Turn):
        hops.append(turn.hops)
        return client.conversation().say("Again").text

    hops = []
    client = remote(scripted(on_utterance=pass_on))
    assert client.conversation().say("Go").text.startswith("Sorry")
    assert hops == [0, 1, 2, 3, 4, 5]


def test_a_peer_that_is_down_is_left_out_until_it_is_up(llm, talk, remote):
    port = free_port()
    llm.otherwise = "ok"
    chat = talk(reasoner(Client(f"http://127.0.0.1:{port}")))
    assert (chat.say("Hi").text, llm.offered()) == ("ok", [])
    remote(Parrot(), port)
    assert (chat.say("Hi").text, llm.offered()) == ("ok", ["polly"])


@pytest.mark.parametrize(
    ("handler", "told"), [(lambda _: 1 / 0, "Polly failed"), (lambda _: None, "gave no answer")]
)
def test_the_model_is_told_when_it_fails(llm, talk, peer, handler, told):
    llm.will(use("polly", request="Hi"), repeat_result)
    assert told in talk(reasoner(peer(scripted(on_utterance=handler)))).say("Ask").text


def test_a_remote_one_cannot_take_a_local_tools_name(llm, talk, remote):
    def polly() -> str:
        """The local one."""
        return "local"

    llm.will(use("polly"), use("polly_2", request="far"), "ok")
    talk(reasoner(remote(Parrot()), polly)).say("Ask")
    assert llm.results() == ["local", "You said: far"]


def test_a_handover_invites_with_the_history_and_the_other_answers(llm, hosted, remote):
    other = remote(Parrot())
    post = hosted(reasoner(handover(other.url)), **llm.settings)
    llm.otherwise = use("hand_over_to_polly")
    reply = post(open_floor(said("Repeat this")))
    assert types(reply) == ["utterance", "invite", "yieldFloor"]
    assert texts(reply) == ["I'm handing you over to Polly."]
    forwarded = other.send(Envelope.parse(open_floor(events(reply)[1], sender=HERE))).to_dict()
    assert (texts(forwarded), validate(forwarded)) == (["You said: Repeat this"], [])

    older = post(ovon(ovon_said("Repeat this"), id="older"))
    assert types(older) == ["utterance", "invite", "whisper"]
    assert texts(other.send(ovon(*events(older)[1:], id="older")).to_dict()) == texts(forwarded)


def test_assistants_that_all_list_each_other_start_once_each(talk):
    def on_start(self, settings):
        started.append(self.name)
        ReActAssistant.on_start(self, settings)

    started = []
    team = [reasoner(name=name, on_start=on_start) for name in "abcdef"]
    for member in team:
        member.tools = [other for other in team if other is not member]
    talk(team[0])
    assert sorted(started) == list("abcdef")


def test_a_peer_that_timed_out_may_have_acted(llm, talk, remote):
    slow = Client(remote(scripted(on_utterance=lambda _: time.sleep(3))).url, timeout=1)
    llm.will(use("polly", request="Pay"), repeat_result)
    assert "may have acted" in talk(reasoner(slow)).say("Pay").text


def test_a_sub_agent_cannot_hand_the_user_over(llm, talk, remote):
    llm.will(use("desk", request="Go"), use("hand_over_to_polly"), repeat_result, repeat_result)
    desk = reasoner(handover(remote(Parrot()).url), name="Desk")
    assert "answer yourself" in talk(reasoner(desk)).say("Go").text
