"""Discovery and memory, at each limit and just past it."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from ovon import Caller, Client, Host, Memory, Settings
from ovon.discovery import Directory, DiscoveryAssistant
from ovon.memory import Unreadable
from ovon.testing import chat_with
from tests.support.assistants import scripted
from tests.support.data import missing


def manifest(*keyphrases, **identification):
    who = {"speakerUri": "urn:zoo", "conversationalName": "Zoo", "synopsis": "Pet"}
    return {"identification": who | identification, "capabilities": [{"keyphrases": [*keyphrases]}]}


def ending_in_okapi(size):
    return " okapi".rjust(size, "-")


def padding(count, size):
    return [str(number).ljust(size, "-") for number in range(count)]


@pytest.mark.parametrize("more", [0, 1])
@pytest.mark.parametrize(
    "case",
    [
        lambda more: (["okapi"], ending_in_okapi(2000 + more)),
        lambda more: ([ending_in_okapi(500 + more)], "okapi"),
        lambda more: ([*padding(197 + more, 5), "okapi"], "okapi"),
        lambda more: ([*padding(16, 490), ending_in_okapi(154 + more)], "okapi"),
    ],
    ids=["a request of 2000", "a phrase of 500", "200 phrases", "8000 in all"],
)
def test_what_a_directory_reads(case, more):
    keyphrases, request = case(more)
    directory = Directory()
    directory.add(manifest(*keyphrases))
    assert bool(directory.find(request)) != bool(more)


@pytest.mark.parametrize(("others", "embedded"), [(29, True), (30, False)])
def test_32_phrases_are_embedded(others, embedded):
    if find_spec("numpy") is None:
        missing("install ovon[embeddings]")
    seen = []
    directory = Directory(lambda texts: [seen.append(text) or [1.0, len(text)] for text in texts])
    directory.add(manifest(*padding(others, 5), "okapi"))
    assert ("okapi" in seen) == embedded


@pytest.mark.parametrize("key", ["speakerUri", "serviceUrl"])
def test_an_address_has_2000_characters(key):
    directory, start = Directory(), "https://example.com/"
    directory.add(manifest(**{key: start.ljust(2000, "x")}))
    with pytest.raises(ValueError, match="at most 2000"):
        directory.add(manifest(**{key: start.ljust(2001, "x")}))
    assert len(directory) == 1


@pytest.mark.parametrize("more", [0, 1])
def test_a_recommendation_has_texts_of_500_and_lists_of_50(more):
    listed = manifest("okapi", *padding(49 + more, 5), synopsis="x" * (500 + more))
    reply = chat_with(DiscoveryAssistant(listed)).say("okapi")
    (event,) = (each for each in reply.events if each.event_type == "publishManifests")
    (told,) = event.parameters.servicing_manifests
    assert (len(told.identification.synopsis), len(told.capabilities[0].keyphrases)) == (500, 50)


def test_a_document_has_5_000_000_characters(embedder):
    memory = Memory()
    memory.add_text("hours", "We open at nine.".ljust(5_000_000))
    with pytest.raises(Unreadable, match="5,000,000 characters"):
        memory.add_text("hours", "We open at ten.".ljust(5_000_001))
    assert [each.text for each in memory.search("We open at")] == ["We open at nine."]


@pytest.mark.parametrize(("more", "cause"), [(0, "not UTF-8"), (1, "larger than 50 MB")])
def test_a_file_of_50_mb_is_opened(embedder, more, cause):
    with Path("large.txt").open("wb") as file:
        file.write(b"caf\xe9 au lait")
        file.truncate(50_000_000 + more)
    assert cause in Memory().add("large.txt")[0].remark


@pytest.mark.parametrize(("size", "passages"), [(799, 1), (801, 2)])
def test_a_passage_has_800_bytes(embedder, size, passages):
    Memory().add_text("long", "x" * size)
    assert len(embedder.texts) == passages


def test_notes_have_500_characters_and_the_latest_20_are_shown(embedder, stack):
    memory = Memory()

    def answer(turn):
        try:
            memory.remember(turn, turn.text)
        except ValueError as error:
            return str(error)
        return ",".join(memory.notes(turn))

    host = Host(scripted(memory=memory, on_utterance=answer), Settings())
    stack.callback(host.store.close)
    chat = Client(host, caller=Caller("key", "ann")).conversation()
    notes = ["x" * 500, *map(str, range(20))]
    shown = [chat.say(note).text.split(",") for note in notes]
    assert shown[-2:] == [notes[:20], notes[1:]]
    assert "500 characters" in chat.say("x" * 501).text
