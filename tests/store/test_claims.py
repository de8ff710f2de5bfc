"""One turn at a time. Two hosts on one database stand for two workers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from ovon.store import Unavailable
from tests.support.assistants import Ledger, scripted
from tests.support.envelopes import open_floor, said, texts
from tests.support.servers import wait_until


@pytest.fixture
def pool():
    with ThreadPoolExecutor(80) as pool:
        yield pool


@pytest.fixture
def hold(pool, tmp_path):
    """Starts a turn that stays in its handler. Returns a function that lets it finish."""
    flag = tmp_path / "held"

    def start(post):
        turn = pool.submit(post, open_floor(said(f"hold {flag}")))
        wait_until(flag.exists)
        return lambda: flag.unlink() or turn.result()

    yield start
    flag.unlink(missing_ok=True)


def test_overlapping_turns_run_one_at_a_time(hosted, any_database, pool):
    post = hosted(Ledger(), any_database)
    counts = pool.map(lambda n: texts(post(open_floor(said(str(n)))))[0], range(30))
    assert sorted(map(int, counts)) == list(range(1, 31))


def test_a_retry_that_overlaps_its_original_gets_the_same_reply(hosted, database, pool):
    workers = [hosted(Ledger(), database) for _ in range(2)]
    replies = list(pool.map(lambda post: post(open_floor(said("a", id="1"))), workers * 4))
    assert replies == [replies[0]] * 8
    assert texts(workers[0](open_floor(said("list")))) == ["a"]


def test_a_slow_turn_holds_up_only_its_own_conversation(hosted, any_database, hold):
    post = hosted(Ledger(), any_database, claim_wait_seconds=0.05)
    finish = hold(post)
    assert texts(post(open_floor(said("a"), id="another"))) == ["1"]
    with pytest.raises(Unavailable, match="busy"):
        post(open_floor(said("a")))
    finish()
    assert texts(post(open_floor(said("a")))) == ["2"]


def test_only_so_many_turns_may_wait(hosted, hold, pool):
    post = hosted(Ledger())
    finish = hold(post)
    waiting = [pool.submit(post, open_floor(said("a"))) for _ in range(70)]
    wait_until(lambda: sum(turn.done() for turn in waiting) == 6)
    finish()
    assert sum(isinstance(turn.exception(), Unavailable) for turn in waiting) == 6


def test_no_transaction_is_open_while_a_handler_runs(hosted, database, hold):
    finish = hold(hosted(Ledger(), database))
    engine = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        if engine.name == "sqlite":
            assert connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").first()[0] == 0
        else:
            states = connection.exec_driver_sql("SELECT state FROM pg_stat_activity").scalars()
            assert "idle in transaction" not in list(states)
    engine.dispose()
    assert texts(finish()) == ["1"]


def test_a_heartbeat_keeps_a_long_turns_claim(hosted, database, hold):
    finish = hold(hosted(Ledger(), database, claim_lease_seconds=1))
    with pytest.raises(Unavailable, match="busy"):
        hosted(Ledger(), database, claim_wait_seconds=2)(open_floor(said("a")))
    assert texts(finish()) == ["1"]


def test_a_worker_that_stalls_past_its_lease_saves_nothing(hosted, database, hold):
    finish = hold(hosted(Ledger(), database, claim_lease_seconds=0.1, threads=False))
    other = hosted(Ledger(), database)
    assert texts(other(open_floor(said("a")))) == ["1"]
    with pytest.raises(Unavailable, match="not saved"):
        finish()
    assert texts(other(open_floor(said("history")))) == ["a"]


def test_without_threads_a_handler_renews_its_own_claim(hosted, database, pool):
    started, done = threading.Event(), threading.Event()

    def on_utterance(turn):
        started.set()
        while not done.wait(0.05):
            turn.renew()
        return "finished"

    options = {"claim_lease_seconds": 1, "claim_wait_seconds": 2, "threads": False}
    first, second = (hosted(scripted(on_utterance=on_utterance), database, **options) for _ in "12")
    turn = pool.submit(first, open_floor(said("a")))
    started.wait()
    threading.Timer(3, done.set).start()
    with pytest.raises(Unavailable, match="busy"):
        second(open_floor(said("b")))
    done.set()
    assert texts(turn.result()) == ["finished"]


def test_a_queue_in_one_worker_does_not_shut_another_out(hosted, database, pool):
    order = []

    def on_utterance(turn):
        order.append(turn.text)
        time.sleep(0.05)

    busy, other = (hosted(scripted(on_utterance=on_utterance), database) for _ in "12")
    other(open_floor(id="to connect"))
    queue = [pool.submit(busy, open_floor(said("busy"))) for _ in range(20)]
    wait_until(lambda: order)
    other(open_floor(said("other")))
    assert [turn.exception() for turn in queue] == [None] * 20
    assert order[-1] == "busy"


def test_busy_conversations_together_cannot_take_every_thread(hosted):
    running, finish = [], threading.Event()
    post = hosted(scripted(on_utterance=lambda turn: running.append(1) or (finish.wait() and None)))
    with ThreadPoolExecutor(150) as pool:
        turns = [pool.submit(post, open_floor(said("a"), id=str(n % 3))) for n in range(150)]
        try:
            wait_until(lambda: len(running) == 3 and sum(t.done() for t in turns) == 150 - 3 - 128)
            assert texts(post(open_floor(id="another"))) == []
        finally:
            finish.set()
