"""A floor, at each default limit and just past it."""

import pytest

from ovon import Floor
from tests.support.assistants import scripted
from tests.support.envelopes import dialog, event, open_floor, said, texts
from tests.support.members import Puppet, present

ENOUGH = "The assistants have said as much as they may for one turn."


def saying(text, name="Polly"):
    return scripted(name=name, on_utterance=lambda turn: text)


def invite(url, **parameters):
    return event("invite", {"serviceUrl": url}, **parameters)


@pytest.mark.parametrize(("count", "notices"), [(20, []), (21, [ENOUGH])])
def test_20_replies_are_heard(hosted, count, notices):
    members = [saying("ok", f"Member{number}") for number in range(count)]
    post = hosted(Floor(*members, convener=None, parallel=False))
    assert texts(post(open_floor(said("Hi")))) == ["ok"] * 20 + notices


@pytest.mark.parametrize(("more", "heard"), [(-1000, True), (0, False)])
def test_members_may_say_3_mib(hosted, more, heard):
    words = "x" * (3 * 2**20 + more)
    (told,) = texts(hosted(Floor(saying(words)))(open_floor(said("Hi"))))
    assert (told == words, ENOUGH in told) == (heard, not heard)


@pytest.mark.parametrize("count", [16, 17])
def test_16_events_of_a_reply_are_read(hosted, serve, count):
    member = Puppet(serve, "Ann")
    member.on["Hi"] = [member.says(str(number)) for number in range(count)]
    reply = hosted(Floor(member.url, convener=None))(open_floor(said("Hi")))
    assert texts(reply)[:17] == list(map(str, range(16)))


@pytest.mark.parametrize("count", [199, 200])
def test_the_callers_own_events_do_not_crowd_out_the_answer(hosted, count):
    post = hosted(Floor(saying("ok"), convener=None))
    assert texts(post(open_floor(*(said(str(number)) for number in range(count))))) == ["ok"]


def test_eight_guests_are_let_in(hosted, serve):
    guests = [Puppet(serve, f"Guest{number}") for number in range(9)]
    post = hosted(Floor(saying(None)), allowed_hosts="127.0.0.1")
    full = post(open_floor(*(invite(guest.url) for guest in guests[:8])))
    assert present(full)[-8:] == [guest.name for guest in guests[:8]]
    refused = post(open_floor(invite(guests[8].url)))
    assert ("8 guests at most" in texts(refused)[-1], present(refused)) == (True, present(full))


@pytest.mark.parametrize(("size", "admitted"), [(500, True), (501, False)])
def test_a_guests_address_has_500_characters(hosted, serve, size, admitted):
    guest = Puppet(serve, "Guest")
    post = hosted(Floor(saying(None)), allowed_hosts="127.0.0.1")
    reply = post(open_floor(invite(f"{guest.url}/?".ljust(size, "x"))))
    assert ("Guest" in present(reply)) == admitted
    assert admitted or "500 characters" in texts(reply)[-1]


@pytest.mark.parametrize(("count", "first"), [(50, "0"), (51, "1")])
def test_an_invite_carries_50_utterances(hosted, serve, count, first):
    guest = Puppet(serve, "Guest")
    post = hosted(Floor(saying(None), convener=None), allowed_hosts="127.0.0.1")
    post(open_floor(*(said(str(number)) for number in range(count))))
    post(open_floor(invite(guest.url, dialogHistory=[dialog("?")] * count)))
    told = guest.events[0]["parameters"]["dialogHistory"]
    assert (len(told), told[0]["features"]["text"]["tokens"][0]["value"]) == (50, first)


@pytest.mark.parametrize(("size", "told"), [(2**19 - 1000, 2), (2**19, 1)])
def test_an_invites_history_has_1_mib(hosted, serve, size, told):
    guest = Puppet(serve, "Guest")
    post = hosted(Floor(saying(None), convener=None), allowed_hosts="127.0.0.1")
    for letter in "abc":
        post(open_floor(said(letter * size)))
    post(open_floor(invite(guest.url, dialogHistory=[dialog("x")] * 3)))
    (invited,) = [each for each in guest.events if each["eventType"] == "invite"]
    assert len(invited["parameters"]["dialogHistory"]) == told
