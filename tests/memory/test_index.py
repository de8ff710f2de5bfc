"""The database is the record, and Chroma only an index."""

import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ovon import Client, Memory, Settings
from ovon.store import Unavailable
from tests.support.commands import run, run_apart
from tests.support.documents import write
from tests.support.servers import ovon_serve, running, wait_until

pytestmark = pytest.mark.slow

LOOKUP = """
from ovon import Assistant, Memory

class Lookup(Assistant):
    memory = Memory()

    def on_utterance(self, turn):
        return " ".join(each.text for each in self.memory.search(turn.text, 1)) or "nothing"
"""


def texts(memory, text, limit=5):
    return [each.text for each in memory.search(text, limit)]


def many(count, word="topic"):
    return {f"{n:04}.txt": f"About {word}{n} and {word}{n}again." for n in range(count)}


def test_running_workers_agree_on_what_is_added_changed_and_forgotten(
    any_chroma, database, stack, monkeypatch
):
    monkeypatch.setenv("OVON_DATABASE_URL", database)
    write(".", {"lookup.py": LOOKUP, "hours.txt": "Doors open early."})
    clients = [Client(stack.enter_context(ovon_serve("lookup.py")).url) for _ in range(2)]

    def answers():
        return {client.conversation().say("doors open").text for client in clients}

    assert answers() == {"nothing"}
    assert run("memory", "add", "hours.txt").exit_code == 0
    assert answers() == {"Doors open early."}
    write(".", {"hours.txt": "Doors open late."})
    run("memory", "add", "hours.txt")
    assert answers() == {"Doors open late."}
    run("memory", "reindex")
    assert answers() == {"Doors open late."}
    run("memory", "forget", "hours.txt")
    assert answers() == {"nothing"}
    assert Path(".ovon/index").exists() == (any_chroma is None)


def test_workers_that_add_at_once_lose_nothing(any_chroma, database):
    def add(word):
        memory = Memory(settings=Settings(database_url=database))
        for name, text in many(15, word).items():
            memory.add_text(word + name, text)
            assert text in texts(memory, text, 1)
        return memory

    with ThreadPoolExecutor(3) as pool:
        memories = list(pool.map(add, ["apple", "berry", "cherry"]))
    assert [len(texts(memory, "about", 100)) for memory in memories] == [45] * 3


def test_a_lost_folder_is_made_again_without_embedding_again(handbook, embedder):
    assert run_apart("memory", "add", "handbook").returncode == 0
    shutil.rmtree(".ovon/index")
    embedder.requests.clear()
    assert Memory().search("overdue book")[0].document == "handbook/fees.md"
    assert embedder.texts == ["overdue book"]


def test_a_damaged_folder_is_mended_by_the_command_that_its_message_names(handbook):
    run_apart("memory", "add", "handbook")
    (file,) = Path(".ovon/index").glob("*/chroma.sqlite3")
    file.write_bytes(b"rubbish" * 1000)
    assert "`ovon memory reindex`" in run_apart("memory", "search", "overdue").stderr
    assert run("memory", "reindex").output == "Indexed 3 passages\n"
    assert not file.exists()
    assert "fees.md" in run("memory", "search", "overdue").output


def test_a_server_that_is_down_and_then_back_empty(chroma_server, handbook, worker, caplog):
    Memory().add(handbook)
    assistant = worker()
    assert "quarter" in assistant.told("overdue book", None)
    chroma_server.stop()
    assert "quarter" not in assistant.told("overdue book", None)
    assert "goes on without documents: the index is unavailable" in caplog.text
    shutil.rmtree(chroma_server.folder)
    chroma_server.start()
    assert "quarter" in assistant.told("overdue book", None)


def test_a_server_that_lost_its_data_unnoticed_costs_one_search(chroma_server, handbook):
    memory = Memory()
    memory.add(handbook)
    chroma_server.stop()
    shutil.rmtree(chroma_server.folder)
    chroma_server.start()
    with pytest.raises(Unavailable, match="does not exist"):
        memory.search("overdue book")
    assert memory.search("overdue book")[0].document == "handbook/fees.md"


def test_documents_are_kept_though_the_server_is_down(chroma_server, handbook):
    chroma_server.stop()
    result = run("memory", "add", "handbook")
    assert (result.exit_code, "the index is unavailable" in result.output) == (1, True)
    assert "3 added" in result.output
    chroma_server.start()
    assert "fees.md" in run("memory", "search", "overdue").output


@pytest.mark.parametrize("other", ["openai:narrow", "openai:same-width"])
def test_another_model_gets_vectors_of_its_own(any_chroma, handbook, embedder, other):
    old, new = Memory(), Memory(settings=Settings(embeddings=other))
    old.add(handbook)
    new.add_text("pets", "Dogs stay outside.")
    for memory in (old, new):
        for text in ("Dogs stay outside.", "Cars / Parking\nVisitors park behind the chapel."):
            assert memory.search(text)[0].score == pytest.approx(1, abs=1e-4)  # float32


def test_a_model_that_fails_displaces_nothing(handbook, embedder):
    Memory().add(handbook)
    with pytest.raises(Unavailable, match="401"):
        Memory(settings=Settings(embeddings="openai:new", embeddings_key="mistyped")).reindex()
    embedder.requests.clear()
    assert texts(Memory(), "overdue")
    assert embedder.texts == ["overdue"]


def test_the_few_that_are_left_of_many_are_found(any_chroma):
    memory = Memory(min_score=-1)
    memory.add(write("many", many(1200)), write("few", many(3, "other")))
    memory.forget("many")
    assert sorted(texts(memory, "topic7")) == list(many(3, "other").values())


def test_a_killed_add_loses_nothing_and_is_taken_up_again(database, embedder, monkeypatch):
    monkeypatch.setenv("OVON_DATABASE_URL", database)
    write("many", many(600))
    stuck, over = threading.Event(), threading.Event()

    def hang():
        if len(embedder.texts) > 300:
            stuck.set()
            over.wait(60)
            return "", 503
        return None

    embedder.outage = hang
    with running([sys.executable, "-m", "ovon", "memory", "add", "many"]) as process:
        wait_until(stuck.is_set)
        process.kill()
    over.set()
    embedder.outage = lambda: None
    memory = Memory(min_score=-1)
    assert len(memory.documents()) == 256
    assert run("memory", "add", "many").output == "344 added, 256 unchanged\n"
    assert len(embedder.texts) <= 600 + 64
    assert len(texts(memory, "about", 1000)) == 600
