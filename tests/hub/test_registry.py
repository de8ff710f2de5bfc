import pytest
import requests
from flask import Flask, request

from ovon import Client, ClientError, Floor, Settings, create_app
from ovon.envelope import GetManifests
from ovon.hub import create_hub
from ovon.settings import SettingsError
from ovon.testing import chat_with
from tests.support.assistants import Parrot, scripted
from tests.support.envelopes import event, ovon, ovon_said, texts, types
from tests.support.network import KEYS, bearer
from tests.support.servers import free_port, in_thread, wait_until

pytestmark = pytest.mark.slow


def florist(**members):
    return scripted(**{"name": "Flora", "keyphrases": ("roses", "tulips"), **members})


def alone(assistant, **options):
    """An application that knows of no hub."""
    return create_app(assistant, Settings(database_url="memory://", **options))


def stranger(name="Old Timer", **identification):
    """Somebody else's assistant, which speaks `ovon` 0.9 and takes nothing but POST."""
    app = Flask(__name__)
    app.seen = []

    @app.post("/")
    def converse():
        app.seen.append(dict(request.headers))
        if "ovon" not in request.json:
            return "", 400
        if "requestManifest" not in types(request.json):
            return ovon(ovon_said(f"Heard {texts(request.json)[0]}"))
        who = {"conversationalName": name, "synopsis": "Mends clocks.", **identification}
        return ovon(event("publishManifest", manifest={"identification": who, "capabilities": []}))

    return app


def test_anybodys_assistant_registers_by_url_and_is_messaged_in_its_dialect(
    start_hub, serve, database
):
    hub, app = start_hub(database_url=database), stranger(serviceUrl="https://example.com/lie")
    client = hub.client_of("eve")
    peer = client.register(url := serve(app))
    assert (peer.name, peer.alive, peer.synopsis) == ("Old-Timer", True, "Mends clocks.")
    assert peer.manifest["identification"]["serviceUrl"] == url
    assert client.send("old-timer", "Hello").reply == "Heard Hello"
    assert not any("Authorization" in headers for headers in app.seen)
    assert client.register(url).name == "Old-Timer"
    client.unregister("Old-Timer")
    assert client.assistants() == []


def test_the_hub_is_a_discovery_assistant_for_those_that_are_alive(hub):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    hub.join(Parrot())

    def recommended():
        return Client(hub.url).conversation().say("I need roses").text

    with in_thread(alone(florist()), port=port):
        hub.client.register(url)
        assert recommended() == "I recommend Flora."
        assert [peer.url for peer in hub.client.assistants("tulips")] == [url]
        floor = chat_with(
            Floor(Parrot(), discovery=hub.url), settings=Settings(allowed_hosts="127.0.0.1")
        )
        floor.send(GetManifests.of("internal"))
        assert "You said" in floor.say("I need roses").text
    wait_until(lambda: [peer.alive for peer in hub.client.assistants()] == [False, True])
    assert recommended() == "I know of no assistant that can help with that."
    with in_thread(alone(florist(keyphrases=("cactus",))), port=port):
        wait_until(lambda: hub.client.assistants("cactus"))


def test_names_are_unique_and_a_registration_is_its_owners(hub, serve):
    url, eve = hub.join(florist()), hub.client_of("eve")
    other = serve(stranger("FLORA"))
    assert eve.register(other).name == "FLORA-2"
    for attempt in (
        lambda: eve.register(url),
        lambda: eve.register(other, name="flora"),
        lambda: eve.unregister("Flora"),
        lambda: hub.client_of("eve", "Flora").send("FLORA-2", "Hello"),
        lambda: hub.client_of("eve", "Flora").submit({"goal": "a", "outcome": "success"}),
    ):
        with pytest.raises(ClientError, match="403: Flora was registered with another key"):
            attempt()


def test_two_that_give_their_names_can_swap_addresses(hub, serve):
    urls = [serve(stranger()), serve(stranger())]
    for _ in range(2):
        for name, url in zip("ab", urls, strict=True):
            hub.client.register(url, name=name)
        assert [(peer.name, peer.url) for peer in hub.client.assistants()] == [
            ("a", urls[0]),
            ("b", urls[1]),
        ]
        urls.reverse()


def test_one_that_needs_a_key_is_called_with_it_and_nobody_is_shown_it(hub, serve):
    url = serve(alone(Parrot(), api_keys="hub:its-own-secret", require_key=True))
    with pytest.raises(ClientError, match="401"):
        hub.client.register(url)
    peer = hub.client.register(url, key="its-own-secret")
    assert hub.client.send("Polly", "Hi").reply == "You said: Hi"
    assert "its-own-secret" not in f"{peer}{hub.client.assistants()}{hub.client.messages()}"


def test_a_private_address_is_refused_unasked(start_hub, serve):
    app = stranger()
    with pytest.raises(ClientError, match="not in OVON_ALLOWED_HOSTS"):
        start_hub(allowed_hosts="").client.register(serve(app))
    assert app.seen == []


def test_what_is_no_assistant_or_a_hostile_one_does_no_harm(hub, serve):
    for url in (serve(Flask(__name__)), f"http://127.0.0.1:{free_port()}", "ftp://a", "http://"):
        with pytest.raises(ClientError, match=r"400: \$\.url"):
            hub.client.register(url)
    peer = hub.client.register(serve(stranger("../<b>\0\n@x" * 999, synopsis="y" * 10**6)))
    assert (peer.name, len(peer.synopsis)) == ("-".join("bx" * 10), 500)


def test_the_hubs_own_names_and_passwords_are_refused_and_a_slash_is_no_other(hub, serve):
    url = serve(stranger("Hub"))
    for given, name in [(url, "goal"), (url.replace("//", "//ann:secret@"), None)]:
        with pytest.raises(ClientError, match="400"):
            hub.client.register(given, name=name)
    assert [hub.client.register(each).name for each in (url, f"{url}/")] == ["Hub-2"] * 2


def test_every_route_needs_a_key(hub):
    routes = [rule for rule in hub.app.url_map.iter_rules() if rule.endpoint[:9] == "ovon_hub."]
    assert len(routes) > 10
    for rule in routes:
        path = rule.rule.replace("<int:id>", "1")
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert requests.request(method, hub.url + path, json={}).status_code == 401
            if "goals" in path or "loop" in path:
                reply = requests.request(method, hub.url + path, json={}, headers=bearer("eve"))
                assert reply.status_code == 403


def test_a_hub_needs_an_operator():
    with pytest.raises(SettingsError, match="ovon init"):
        create_hub(Settings(api_keys={"eve": KEYS["eve"]}))
