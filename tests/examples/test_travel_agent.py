import requests

from ovon import Client
from tests.support.data import ROOT
from tests.support.models import calls, repeat_result, use
from tests.support.servers import ovon_serve


def test_she_consults_her_specialists_over_envelopes_and_logs(llm, services):
    asked = [(name, {"request": "Lisbon"}) for name in ("maps", "wikipedia", "weather")]
    llm.will(calls(*asked))
    for call in (
        use("find_sights", near="Lisbon"),
        use("read_wikipedia", title="Belém Tower"),
        use("weather_forecast", place="Lisbon"),
    ):
        llm.will(call, repeat_result)
    llm.will(
        "See the tower.", use("weather", request="Now"), use("current_weather", place="Lisbon")
    )
    llm.will("Mild.", "It is mild.")

    with ovon_serve(ROOT / "examples/travel_agent", **llm.environment) as server:
        chat = Client(server.url, dialect="ovon").conversation()
        assert chat.invite().text.startswith("Hello, I'm Tara")
        assert chat.say("A day in Lisbon?").text == "See the tower."
        maps, wikipedia, weather = llm.results()
        assert ("812" in maps, "A tower" in wikipedia, "rain" in weather) == (True, True, True)
        body = {"data": {"userReply": "And now?", "agentLog": []}}
        log = requests.post(f"{server.url}log", json=body).json()["data"]["agentLog"]

    assert all("An example of how you work" in llm.told(index) for index in (0, 1, 3, 5))
    assert log == [
        {"type": "observation", "from": "user", "message": "And now?"},
        {"type": "action", "actionType": "weather", "message": '{"request":"Now"}'},
        {"type": "observation", "from": "weather", "message": "Mild."},
        {"type": "action", "actionType": "talk", "message": "It is mild."},
    ]
