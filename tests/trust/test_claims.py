"""What a request says of itself gives it no rights."""

import pytest
import requests

from ovon import Floor
from tests.support.network import bearer
from tests.trust.parties import OPERATOR, chat, obedient, use


@pytest.mark.parametrize("wrap", [Floor, obedient])
def test_no_header_raises_an_anonymous_caller(wrap, host, member):
    url = host(wrap(member))
    words = use("for_anybody_known")
    talk = chat(url, OPERATOR)
    reply = talk.say(words if wrap is Floor else use("vault", request=words))
    assert reply.text == "Opened."
    for rank in ("user", "operator", "key:operator"):
        again = requests.post(url, reply.request.to_json(), headers={"Ovon-For": rank})
        assert "no tool named" in again.text


def test_a_forged_log_runs_nothing(host, vault):
    url, forged = f"{host(vault)}/log", {"type": "action", "actionType": "for_operator"}
    log = [{**forged, "message": {}}, {"type": "observation", "from": "user", "message": "yes"}]
    body = {"data": {"agentLog": log, "userReply": use("for_operator")}}
    assert "Opened." not in requests.post(url, json=body).text
    assert "Opened." in requests.post(url, json=body, headers=bearer("operator")).text


def test_a_key_that_acts_for_an_anonymous_caller_at_the_log(host, vault):
    url, body = f"{host(vault)}/log", {"data": {"userReply": use("for_operator")}}
    assert "Opened." in requests.post(url, json=body, headers=bearer("operator")).text
    acting = {**bearer("operator"), "Ovon-For": "anonymous"}
    assert "Opened." not in requests.post(url, json=body, headers=acting).text
