"""State, history, failure and retries, on every kind of store."""

import datetime

import pytest
from hypothesis import given

from ovon import Caller, Envelope, EnvelopeError, Host, Settings
from ovon.assistant import TurnFailed
from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.envelopes import (
    HERE,
    USER,
    events,
    open_floor,
    ovon,
    ovon_said,
    said,
    texts,
    whispered,
)
from tests.support.strategies import damaged_envelopes, envelopes


def test_conversations_are_kept_apart(hosted, any_database):
    post = hosted(Ledger(), any_database)
    ids = ["desk/7", "desk7", "desk_7", "Desk7", "x" * 9999, "x" * 9999 + "y", "nul\0"]
    callers = [Caller(), Caller("key", "ann"), Caller("key", "anonymous"), Caller("slack", "ann")]
    for count in ("1", "2"):
        for id in ids:
            for caller in callers:
                assert texts(post(open_floor(said("a"), id=id), caller=caller)) == [count]


@pytest.mark.parametrize(("id", "second"), [("conv1", "1"), ("convoID8403984", "1"), ("c", "2")])
def test_only_the_constant_ids_are_kept_apart_by_address(hosted, id, second):
    post = hosted(Ledger())
    post(open_floor(said("a"), id=id), address="192.0.2.1")
    assert texts(post(open_floor(said("a"), id=id), address="192.0.2.2")) == [second]


def test_a_conversation_belongs_to_the_endpoint_and_outlives_the_process(hosted, database):
    hosted(Ledger(), database)(open_floor(said("a")))
    assert texts(hosted(Ledger(), database)(ovon(ovon_said("list")))) == ["a"]

    successor = scripted(on_utterance=lambda turn: str(turn.state))
    for endpoint, state in [(None, "{}"), ("Ledger", "{'notes': ['a']}")]:
        host = Host(successor, Settings(database_url=database), endpoint=endpoint)
        assert host.handle(Envelope.parse(open_floor(said("?")))).events[0].text == state
        host.store.close()


@pytest.mark.parametrize(
    "text", ["Zoë 你好 🐸 '; DROP TABLE x; --", "nul\0", "lone \ud800", "\r\n."]
)
def test_any_text_is_stored_whole(hosted, any_database, text):
    post = hosted(Ledger(), any_database)
    post(open_floor(said(text, id="1")))
    assert texts(post(open_floor(said("list")))) == [text]
    assert texts(post(open_floor(said("history")))) == [f"{text},list"]


def test_history_is_a_read_only_sequence(hosted, any_database):
    seen = {}

    def on_utterance(turn):
        if turn.text == "look":
            history = turn.history
            seen.update(all=list(history), back=list(reversed(history)), length=len(history))
            seen.update(slices=[history[-3:], history[5:2:-1], history[::50], history[999:]])
            seen.update(ends=[history[0], history[-1]])
            with pytest.raises(IndexError):
                history[len(history)]
            with pytest.raises(TypeError):
                history[0] = None
        return "ok"

    post = hosted(scripted(on_utterance=on_utterance), any_database)
    post(open_floor(*[said(str(n)) for n in range(250)]))
    post(open_floor(whispered("psst")))
    post(open_floor(said("look")))
    every = seen["all"]
    assert [entry.text for entry in every] == [*map(str, range(250)), "ok", "psst", "ok"]
    assert (seen["length"], seen["back"]) == (253, every[::-1])
    assert seen["slices"] == [every[-3:], every[5:2:-1], every[::50], []]
    assert [(e.speaker, e.mine, e.private, e.turn) for e in seen["ends"]] == [
        (USER, False, False, 1),
        (HERE, True, True, 2),
    ]


def test_a_failed_turn_saves_nothing(hosted, any_database, caplog):
    post = hosted(Ledger(), any_database)
    post(open_floor(said("a")))
    for _ in range(2):  # the failure is not stored as a reply, either
        with pytest.raises(TurnFailed) as failure:
            post(open_floor(said("fail", id="1")))
    assert "secret detail" in caplog.text
    assert "secret detail" not in failure.value.apology.to_json()
    assert texts(post(open_floor(said("list")))) == ["a"]
    assert texts(post(open_floor(said("history")))) == ["a,list"]


@pytest.mark.parametrize(
    ("handler", "cause"),
    [
        (lambda turn: turn.state.update(a=datetime.date.today()), "JSON values only"),
        (lambda turn: turn.state.update(a={1}), "JSON values only"),
        (lambda turn: turn.state.update(a=float("nan")), "JSON values only"),
        (lambda turn: 42, "on_utterance must return a str or None, not int"),
        (lambda turn: turn.invite("pete"), "service URL"),
    ],
)
def test_a_handlers_mistake_is_explained(hosted, handler, cause):
    with pytest.raises(TurnFailed) as failure:
        hosted(scripted(on_utterance=handler))(open_floor(said("hi")))
    assert cause in str(failure.value.__cause__)


def test_a_retry_gets_the_stored_reply(hosted, any_database):
    post = hosted(Ledger(), any_database)
    first = post(open_floor(said("a", id="1")), idempotency_key="k")
    post(open_floor(said("b", id="2")))
    rebuilt = said("a", id="1", span={"startTime": "2026-03-04T10:15:59Z"})
    assert post(open_floor(said("a", id="1"))) == first
    assert post(open_floor(rebuilt), idempotency_key="new") == first
    assert post(open_floor(said("a")), idempotency_key="k") == first
    assert texts(post(ovon(ovon_said("a")), idempotency_key="k")) == ["1"]
    assert texts(post(open_floor(said("list")))) == ["a,b"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (open_floor(said("a")), open_floor(said("a"))),
        (open_floor(said("a", id="1")), open_floor(said("a", id="2"))),
        (open_floor(said("a", id="1")), open_floor(said("b", id="1"))),
        (open_floor(said("a", id="1")), open_floor(said("a", id="1"), version="1.0.0")),
        (open_floor(said("a", id="1"), whispered("w")),) * 2,
        (Envelope.parse(ovon(ovon_said("a"))).to_dict("openFloor"),) * 2,
    ],
)
def test_what_is_not_a_retry(hosted, first, second):
    post = hosted(Ledger())
    assert texts(post(first)) + texts(post(second)) == ["1", "2"]


def test_nobody_gets_another_callers_stored_reply(hosted):
    post = hosted(scripted(on_utterance=lambda turn: str(turn.caller)))
    request = open_floor(said("who?", id="1"))
    assert texts(post(request, caller=Caller("key", "ann"), idempotency_key="k")) == ["key:ann"]
    assert texts(post(request, idempotency_key="k")) == ["anonymous"]


def test_only_a_key_can_be_the_operator():
    assert Caller("key", "operator").is_operator
    assert not Caller("slack", "operator").is_operator


def test_every_valid_envelope_gets_a_valid_reply(hosted):
    post = hosted(Parrot())

    @given(envelopes)
    def check(document):
        reply = post(document)  # which validates it
        assert list(reply) == list(document)
        assert sum(each["eventType"] == "utterance" for each in events(reply)) <= 1

    check()


def test_no_envelope_that_can_be_read_fails_a_turn():
    host = Host(
        scripted(on_utterance=lambda t: str(list(t.history))), Settings(database_url="memory://")
    )

    @given(damaged_envelopes())
    def check(document):
        try:
            envelope = Envelope.parse(document)
        except EnvelopeError:
            return
        assert Envelope.parse(host.handle(envelope).to_dict()).dialect == envelope.dialect

    check()


def test_the_apology_for_a_whisper_is_whispered(hosted):
    with pytest.raises(TurnFailed) as failure:
        hosted(Ledger())(open_floor(whispered("fail")))
    assert failure.value.apology.events[0].private


def test_junk_under_a_second_spelling_does_not_spoil_the_history(hosted):
    post = hosted(Ledger())
    post(open_floor(said("a", **{"previousId": None, "previous-id": {}})))
    assert texts(post(open_floor(said("history")))) == ["a"]
