"""Two `ovon serve` processes on one database."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support import assistants
from tests.support.envelopes import open_floor, said, texts
from tests.support.servers import ovon_serve, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def start(database, stack):
    def start(**environment):
        settings = {"OVON_DATABASE_URL": database, "OVON_RATE_LIMIT": "off", **environment}
        return stack.enter_context(ovon_serve(f"{assistants.__file__}:Ledger", **settings))

    return start


def post(server, text, id="talk"):
    response = requests.post(server.url, json=open_floor(said(text, id=text), id=id), timeout=60)
    assert response.status_code == 200, response.text
    return texts(response.json())[0]


def test_no_turn_is_lost_or_repeated_while_workers_are_killed(start):
    with ThreadPoolExecutor(12) as pool:
        # Both at once, so that they also race to migrate.
        servers = list(pool.map(lambda _: start(OVON_CLAIM_LEASE_SECONDS="2"), range(2)))
        answered, resent = {}, []
        finishing = False

        def converse(user):
            chance = random.Random(user)
            for number in range(10_000):
                text, id = f"{user}-{number}", f"talk-{user % 3}"
                while (id, text) not in answered:
                    try:
                        answered[id, text] = int(post(chance.choice(servers), text, id))
                    except requests.RequestException:
                        resent.append(text)
                        time.sleep(0.05)
                if finishing:
                    return

        users = [pool.submit(converse, user) for user in range(9)]
        try:
            for victim in (0, 1, 0):
                goal = len(answered) + 40
                wait_until(lambda goal=goal: len(answered) > goal or any(u.done() for u in users))
                servers[victim].kill()
                servers[victim] = start(OVON_CLAIM_LEASE_SECONDS="2")
        finally:
            finishing = True
        assert [user.result() for user in users] == [None] * 9

    assert resent
    for id in ("talk-0", "talk-1", "talk-2"):
        in_order = sorted((count, text) for (i, text), count in answered.items() if i == id)
        assert [count for count, _ in in_order] == list(range(1, len(in_order) + 1))
        expected = ",".join(text for _, text in in_order)
        assert post(servers[0], "history", id) == post(servers[1], "list", id) == expected


def test_a_worker_killed_mid_turn_leaves_nothing_and_blocks_nobody_for_long(start, tmp_path):
    doomed, survivor = start(), start()  # with the default lease, and the default wait
    post(doomed, "before")
    with ThreadPoolExecutor() as pool:
        turn = pool.submit(post, doomed, f"hold {tmp_path}/held")
        wait_until((tmp_path / "held").exists)
        doomed.kill()
        assert isinstance(turn.exception(), requests.ConnectionError)
    assert post(survivor, "unaffected", id="another") == "1"
    assert post(survivor, "list") == "before"


def test_many_slow_turns_leave_threads_for_others(tmp_path):
    with ovon_serve(f"{assistants.__file__}:Ledger") as server, ThreadPoolExecutor(60) as pool:
        flags = [tmp_path / f"held-{number}" for number in range(60)]
        turns = [pool.submit(post, server, f"hold {flag}", flag.name) for flag in flags]
        try:
            wait_until(lambda: all(flag.exists() for flag in flags))
            assert post(server, "quick") == "1"
        finally:
            for flag in flags:
                flag.unlink(missing_ok=True)
        assert [turn.result() for turn in turns] == ["1"] * 60
