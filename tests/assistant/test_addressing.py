"""When an assistant speaks, and when it only listens."""

import logging

import pytest

from tests.support.assistants import Ledger, Parrot, scripted
from tests.support.envelopes import (
    ELSEWHERE,
    HERE,
    USER,
    conversant,
    event,
    open_floor,
    ovon,
    ovon_said,
    said,
    texts,
    types,
    whispered,
)

US, THEM = {"serviceUrl": HERE}, {"serviceUrl": ELSEWHERE}
BOT = "tag:example.com,2026:bot"


@pytest.fixture
def post(hosted):
    return hosted(scripted(speaker_uri="tag:example.com,2026:polly"))


@pytest.mark.parametrize(
    ("to", "answered"),
    [
        ({"speakerUri": "tag:example.com,2026:polly"}, True),
        ({"speakerUri": HERE}, True),
        ({"speakerUri": f"agent:{HERE}"}, True),
        ({"serviceUrl": "http://EXAMPLE.com/assistant/"}, True),
        ({"serviceUrl": "https://example.com:443/assistant"}, True),
        ({"serviceUrl": "example.com/assistant"}, True),
        ({"speakerUri": "tag:made-up", "serviceUrl": HERE}, True),
        ({"serviceUrl": "https://example.com/Assistant"}, False),
        ({"serviceUrl": "https://example.com:8443/assistant"}, False),
        ({"serviceUrl": f"{HERE}/two"}, False),
        ({"speakerUri": BOT}, False),
    ],
)
def test_addressing_is_forgiving(post, to, answered):
    assert bool(texts(post(open_floor(said("hi", to=to))))) is answered


@pytest.mark.parametrize(("host", "answered"), [("localhost:81", True), ("localhost.x:81", False)])
def test_localhost_is_the_loopback_address(post, host, answered):
    request = open_floor(said("hi", to={"serviceUrl": f"http://{host}"}))
    assert bool(texts(post(request, urls=["http://127.0.0.1:81/"]))) is answered


def test_the_uri_that_a_floor_lists_for_our_url_is_ours(post):
    request = open_floor(said("hi", to={"speakerUri": BOT}), conversants=[conversant(BOT, HERE)])
    assert texts(post(request)) == ["You said: hi"]


def test_silence_because_of_to_is_logged_without_the_text(post, caplog):
    caplog.set_level(logging.INFO, "ovon")
    assert types(post(open_floor(said("private matter", to=THEM)))) == []
    assert "`to` names" in caplog.text
    assert ELSEWHERE in caplog.text
    assert "private matter" not in caplog.text


def test_in_ovon_one_unknown_address_is_ours(post):
    pasted = "https://youraccount.example.com"
    assert texts(post(ovon(event("invite", pasted), ovon_said("hi", pasted)))) == ["You said: hi"]
    assert texts(post(ovon(ovon_said("hi", pasted), ovon_said("ho", HERE)))) == ["You said: ho"]
    assert types(post(ovon(ovon_said("hi", pasted), conversants=[conversant(BOT, pasted)]))) == []


def test_in_ovon_an_assistant_that_we_invited_is_not_us(hosted):
    post = hosted(scripted(on_utterance=lambda turn: turn.invite(ELSEWHERE)))
    assert types(post(ovon(ovon_said("hi", ELSEWHERE)))) == ["invite"]
    assert types(post(ovon(ovon_said("hi", ELSEWHERE)))) == []


def test_what_is_said_aloud_to_others_is_overheard_and_whispers_are_not(hosted):
    post = hosted(Ledger())
    assert types(post(open_floor(said("aloud", to=THEM), whispered("secret", ELSEWHERE)))) == []
    assert texts(post(open_floor(said("history")))) == ["aloud"]


@pytest.mark.parametrize(
    ("listed", "roles", "answered"),
    [
        (conversant(BOT, ELSEWHERE), {}, False),
        (conversant(f"agent:{ELSEWHERE}", ELSEWHERE), {}, False),
        (conversant(BOT, ELSEWHERE), {"archivist": [BOT]}, False),
        (conversant(BOT, ELSEWHERE), {"owner": [BOT]}, True),
        (conversant(BOT, ELSEWHERE), {"convener": [BOT]}, True),
        (conversant(BOT, ELSEWHERE, role="User"), {}, True),
        (conversant(BOT, "tel:+15550100"), {}, True),
        (conversant(USER, "https://example.org"), {}, True),
    ],
)
def test_assistants_do_not_chatter(post, listed, roles, answered):
    sender = {"speakerUri": BOT, **THEM}
    request = open_floor(
        said("hi", BOT), sender=sender, conversants=[listed], assignedFloorRoles=roles
    )
    assert bool(types(post(request))) is answered


def test_an_assistant_is_heard_and_is_answered_when_it_names_us_or_invited_us(hosted):
    post = hosted(Ledger())

    def from_bot(*events):
        return texts(
            post(open_floor(*events, sender=BOT, conversants=[conversant(BOT, ELSEWHERE)]))
        )

    assert from_bot(said("remark", BOT)) == []
    assert from_bot(said("history", BOT, to=US)) == ["remark"]
    from_bot(event("invite", US))
    assert from_bot(said("note", BOT)) == ["1"]


def test_the_speaker_counts_and_not_the_floor_that_forwards(post):
    listed = [conversant("tag:floor", ELSEWHERE)]
    request = open_floor(said("hi"), sender={"speakerUri": "tag:floor", **THEM}, conversants=listed)
    assert texts(post(request)) == ["You said: hi"]


def test_one_method_decides_whom_to_answer(hosted):
    post = hosted(scripted(should_answer=lambda turn, utterance: "Polly" in utterance.text))
    listed = [conversant(BOT, ELSEWHERE)]
    assert types(post(open_floor(said("Polly?", BOT), conversants=listed))) == ["utterance"]
    assert types(post(open_floor(said("Anybody?")))) == []


def test_our_own_words_sent_back_are_not_answered(post):
    assert types(post(open_floor(said("hi", "tag:example.com,2026:polly")))) == []


def test_after_uninvite_only_an_invite_is_heard(hosted):
    post = hosted(Ledger())
    post(open_floor(said("before")))
    assert types(post(open_floor(said("too late"), event("uninvite", US)))) == []
    assert types(post(open_floor(said("gone", to=US), event("getManifests")))) == []
    assert types(post(open_floor(event("grantFloor", US), said("gone")))) == []
    assert texts(post(open_floor(said("hi"), id="another"))) == ["1"]
    assert texts(post(open_floor(said("history"), event("invite", US)))) == ["before"]


def test_without_the_floor_only_what_is_addressed_is_answered(hosted):
    post = hosted(Parrot())
    post(open_floor(event("revokeFloor", THEM)))
    assert types(post(open_floor(said("hi")))) == ["utterance"]
    post(open_floor(event("revokeFloor", US)))
    assert types(post(open_floor(said("hi")))) == []
    assert types(post(open_floor(said("hi", to=US)))) == ["utterance"]
    assert types(post(open_floor(said("hi")))) == []
    assert types(post(open_floor(event("grantFloor", US), said("hi")))) == ["utterance"]


@pytest.mark.parametrize(("others", "later"), [(1, ["yieldFloor"]), (2, [])])
def test_yielding_silences_an_assistant_only_in_a_crowd(hosted, others, later):
    post = hosted(scripted(on_utterance=lambda turn: turn.yield_floor()))
    listed = [conversant(HERE, HERE), *[conversant(f"tag:{n}", "tel:1") for n in range(others)]]
    assert types(post(open_floor(said("hi"), conversants=listed))) == ["yieldFloor"]
    assert types(post(open_floor(said("hi"), conversants=listed))) == later


def test_a_host_and_port_with_no_scheme_is_a_url(post):
    request = open_floor(said("hi", to={"serviceUrl": "LOCALHOST:8767/"}))
    assert texts(post(request, urls=["http://localhost:8767/"])) == ["You said: hi"]


@pytest.mark.parametrize(
    ("slip", "logged"),
    [
        (event("Utterance"), "knows no event 'Utterance'"),
        (said("", features={"text": {"token": [{"value": "hi"}]}}), "no features.text.tokens"),
    ],
)
def test_silence_after_a_slip_of_the_hand_is_logged(post, caplog, slip, logged):
    caplog.set_level(logging.INFO, "ovon")
    assert types(post(open_floor(slip))) == []
    assert logged in caplog.text
