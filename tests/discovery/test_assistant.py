import socket

import pytest
from flask import Flask

from ovon import Assistant, Client, Envelope, Manifest, Settings, create_app
from ovon.discovery import Directory, DiscoveryAssistant
from ovon.wire.versions import VERSIONS
from tests.discovery.shops import FLORIST, HARDWARE, POST, SHOPS, manifest, names
from tests.support.data import official_envelope_problems
from tests.support.envelopes import (
    USER,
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
from tests.support.servers import free_port, wait_until

ROSES = "I need a dozen roses"


class Florist(Assistant):
    """Sells flowers."""

    name = "Flora"
    keyphrases = ("rose",)


def florist_app():
    return create_app(Florist(), Settings(database_url="memory://"))


def asking(task, version="1.1.1", scope="external"):
    if version in VERSIONS["ovon"]:
        return ovon(event("findAssistant"), ovon_said(task, name="whisper"), version=version)
    return open_floor(event("getManifests", recommendScope=scope), whispered(task), version=version)


def proposed(reply):
    found = [e for e in Envelope.parse(reply).events if e.event_type == "publishManifests"]
    (published,) = found
    return {m.identification.conversational_name: m for m in published.servicing_manifests}


@pytest.fixture
def post(hosted):
    return hosted(DiscoveryAssistant(*map(Manifest.parse, SHOPS)))


@pytest.mark.parametrize("version", [*VERSIONS["ovon"], *VERSIONS["openFloor"]])
def test_every_version_gets_a_valid_proposal(post, version):
    reply = post(asking(ROSES, version))
    assert list(proposed(reply)) == ["Flora"]
    assert 0.5 <= proposed(reply)["Flora"].score <= 1
    assert texts(reply) == []
    assert proposed(post(asking("yes please", version))) == {}
    assert official_envelope_problems(reply) == []


def test_ovon_has_its_own_event_and_scale(post):
    (proposal,) = events(post(asking(ROSES, "0.9.2")))
    assert proposal["eventType"] == "proposeAssistant"
    (florist,) = proposal["parameters"]["servicingManifests"]
    assert florist["identification"]["serviceEndpoint"] == "https://example.com/Flora"
    assert 50 <= florist["score"] <= 100


@pytest.mark.parametrize(
    ("scope", "name"), [("external", "Flora"), ("all", "Flora"), ("internal", "Discovery")]
)
def test_scopes(post, scope, name):
    request = asking(ROSES, scope=scope)
    events(request)[0]["to"] = {"serviceUrl": "https://example.com/assistant"}
    assert list(proposed(post(request))) == [name]


def test_no_task_gets_an_empty_list(post):
    assert proposed(post(open_floor(event("getManifests", recommendScope="all")))) == {}


def test_a_whispered_task_is_answered_in_private(post):
    assert events(post(asking(ROSES)))[0]["to"] == {"speakerUri": USER, "private": True}


@pytest.mark.parametrize("beside", [[], [event("getManifests", recommendScope="external")]])
def test_words_get_words_and_one_list(post, beside):
    reply = post(open_floor(*beside, said("a bouquet of roses, and a stamp")))
    assert texts(reply) == ["I recommend Flora. You could also try Pat."]
    assert list(proposed(reply)) == ["Flora", "Pat"]
    assert all("to" not in each for each in events(reply))


def test_it_says_when_none_fits(post):
    reply = post(ovon(ovon_said("who won the world cup?")))
    assert texts(reply) == ["I know of no assistant that can help with that."]
    assert proposed(reply) == {}


def test_a_version_without_manifests_gets_the_words(post):
    reply = post(ovon(ovon_said(ROSES), version="0.9.0"))
    assert (types(reply), texts(reply)) == (["utterance"], ["I recommend Flora."])


@pytest.mark.parametrize("version", ["0.9.3", "0.9.4", "1.0.0", "1.1.1"])
def test_odd_and_huge_manifests_do_not_spoil_a_reply(hosted, version):
    bare = {"identification": {"speakerUri": "no scheme", "synopsis": "Roses", "x": None}}
    huge = manifest("Huge", "rose " * 10**5, ["rose" * 10**4] * 100, openFloorRoles={"a": True})
    huge |= {"score": 7, "capabilities": huge["capabilities"] * 5, "junk": "x" * 10**6}
    reply = hosted(DiscoveryAssistant(bare, huge, FLORIST))(asking(ROSES, version))
    assert sorted(proposed(reply)) == ["Flora", "Huge", "no scheme"]
    assert len(str(reply)) < 30_000


def test_directories_stay_live(hosted):
    first, second = Directory(), Directory()
    assistant = DiscoveryAssistant(first, second, POST)
    post = hosted(assistant)
    assert assistant.directory is first
    for directory in (first, second):
        directory.add(FLORIST)
    second.add(HARDWARE)
    reply = post(asking("roses, stamps and a hammer"))
    assert len(events(reply)[0]["parameters"]["servicingManifests"]) == 3
    assert sorted(proposed(reply)) == ["Flora", "Hank", "Pat"]


def test_a_subclass_sets_the_limit(hosted):
    class Terse(DiscoveryAssistant):
        limit = 1

    assert len(proposed(hosted(Terse(*SHOPS))(asking("roses and stamps")))) == 1


@pytest.mark.parametrize(("source", "error"), [(5, TypeError), ("florist.json", ValueError)])
def test_a_bad_source_fails_at_once(source, error):
    with pytest.raises(error, match="URL"):
        DiscoveryAssistant(source)


def test_it_works_over_http_and_learns_from_a_url(serve):
    url = serve(florist_app())
    assistant = DiscoveryAssistant(url)
    client = Client(serve(create_app(assistant, Settings(database_url="memory://"))))
    assert names(assistant.directory.find(ROSES)) == ["Flora"]
    found = proposed(client.send(asking(ROSES, "0.9.3")).to_dict())
    assert found["Flora"].identification.service_url.rstrip("/") == url


@pytest.mark.parametrize("threads", [True, False])
def test_a_source_that_is_down_is_tried_again(hosted, serve, threads, caplog):
    port = free_port()
    sources = (f"http://127.0.0.1:{port}", serve(Flask("no assistant")), POST)
    post = hosted(DiscoveryAssistant(*sources), threads=threads)
    assert "cannot be recommended" in caplog.text
    assert list(proposed(post(asking("roses and stamps")))) == ["Pat"]
    serve(florist_app(), port=port)
    assert list(wait_until(lambda: proposed(post(asking(ROSES))))) == ["Flora"]


def test_without_threads_a_hung_source_does_not_keep_the_next_out(hosted, serve):
    with socket.create_server(("127.0.0.1", 0)) as hung:
        sources = (f"http://127.0.0.1:{hung.getsockname()[1]}", serve(florist_app()))
        post = hosted(DiscoveryAssistant(*sources), threads=False)
    assert list(proposed(post(asking(ROSES)))) == ["Flora"]


def test_a_manifest_with_no_address_gets_the_url_without_its_secrets(hosted, serve):
    app = Flask("nameless")
    listed = [{"identification": {"conversationalName": "Flora", "synopsis": "Roses."}}]
    app.post("/")(lambda: open_floor(event("publishManifests", servicingManifests=listed)))
    url = serve(app)
    post = hosted(DiscoveryAssistant(url.replace("//", "//me:secret@") + "/?key=secret"))
    reply = post(asking(ROSES))
    assert proposed(reply)["Flora"].identification.service_url == url + "/"
    assert "secret" not in str(reply)
