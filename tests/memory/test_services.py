import threading

import pytest

from ovon import Memory, Settings
from ovon.settings import SettingsError
from ovon.store import Unavailable
from tests.support.embeddings import EmbeddingServer
from tests.support.models import KEY


@pytest.fixture
def unset(embedder, monkeypatch):
    for name in embedder.environment:
        monkeypatch.delenv(name)


def test_voyage_is_told_queries_from_documents_in_lots_that_it_takes(unset, serve, monkeypatch):
    voyage = EmbeddingServer(serve, "voyage")
    monkeypatch.setenv("VOYAGE_API_KEY", KEY)
    memory = Memory(settings=Settings(embeddings="voyage:voyage-4", embeddings_url=voyage.url))
    memory.add_text("long", "\n\n".join(f"{'犬' * 250} number{n}" for n in range(300)))
    assert "number7" in memory.search("number7 " + " " * 50_000 + "犬")[0].text
    *documents, query = [body["input_type"] for body in voyage.requests]
    assert (set(documents), query, voyage.violations) == ({"document"}, "query", [])


def test_a_provider_is_reached_at_its_own_address_with_its_own_key(unset, embedder):
    settings = Settings(embeddings="openai:small", llm_base_url=embedder.url, openai_api_key=KEY)
    Memory(settings=settings).add_text("note", "Some words.")
    assert embedder.requests == [{"model": "small", "input": ["Some words."]}]


def test_openais_key_goes_to_no_other_address(unset, embedder):
    settings = Settings(embeddings="openai:small", embeddings_url=embedder.url, openai_api_key=KEY)
    with pytest.raises(Unavailable, match=r"401.*Bearer none"):
        Memory(settings=settings).add_text("note", "Some words.")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("voyage:voyage-4", "set VOYAGE_API_KEY"),
        ("openrouter:small", "OPENROUTER_API_KEY"),
        ("voyage", "provider:model"),
        ("voyager:4", "one of voyage, openai"),
        ("./no/such/folder", "OVON_EMBEDDINGS: cannot load"),
    ],
)
def test_a_bad_choice_stops_the_start(unset, worker, name, cause):
    with pytest.raises(SettingsError, match=cause):
        worker(settings={"embeddings": name})


def test_a_passing_fault_is_retried(embedder):
    faults = [("", 500), ("", 429, {"Retry-After": "0"})]
    embedder.outage = lambda: faults.pop() if faults else None
    assert Memory().add_text("note", "Some words.").status == "added"


@pytest.mark.parametrize(
    "response",
    [
        (f"Bad key {KEY}", 401),
        ("", 503, {"Retry-After": "600"}),
        ("<html>", 200),
        ({"data": []}, 200),
        ({"data": [{"index": 0, "embedding": []}]}, 200),
        ('{"data": [{"index": 0, "embedding": [NaN]}]}', 200),
    ],
)
def test_a_turn_goes_on_without_a_failing_service(handbook, embedder, worker, caplog, response):
    Memory().add(handbook)
    assistant, embedder.outage = worker(), lambda: response
    assert "quarter" not in assistant.told("overdue book")
    assert "goes on without documents" in caplog.text
    assert KEY not in caplog.text
    with pytest.raises(Unavailable):
        Memory().search("overdue book")
    embedder.outage = lambda: None
    shown = assistant.told("an overdue book again")
    assert ("quarter" in shown, "earlier conversations" in shown) == (True, True)


@pytest.mark.parametrize("threads", [True, False])
def test_a_turn_does_not_wait_for_one_that_hangs(handbook, embedder, worker, caplog, threads):
    Memory().add(handbook)
    assistant, over = (
        worker(settings={"memory_timeout": 0.3, "threads": threads}),
        threading.Event(),
    )
    embedder.outage = lambda: over.wait(60) and None
    try:
        assert "quarter" not in assistant.told("overdue book")
    finally:
        over.set()
    assert "memory took over 0.3 s" in caplog.text
