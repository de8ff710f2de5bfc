import json
import runpy
import sys

import pytest

from ovon import ConceptAssistant, concept
from ovon.testing import chat_with


class Zoo(ConceptAssistant):
    concepts = {
        "concepts": [
            {"name": "amphibian", "examples": ["frog", "toad", "Frog"]},
            {"name": "bird", "examples": ["blue tit"]},
            {"name": "politeness", "examples": ["please"]},
            {"name": "amphibian", "examples": ["newt"]},
        ]
    }

    @concept("bird")
    def birds(self, turn):
        return "Tweet"

    @concept("amphibian")
    def amphibians(self, turn):
        return f"Croak: {self.spot(turn.text)['amphibian']}"


def spotting(*examples):
    return type("Spotting", (ConceptAssistant,), {"concepts": {"it": list(examples)}})()


@pytest.mark.parametrize(
    ("example", "text", "found"),
    [
        ("no", "No, thanks", True),
        ("no", "I know", False),
        ("no", "not now", False),
        ("can", "I can't", False),
        ("you're welcome", "You’re  WELCOME!", True),
        ("frog", "the frog's legs", True),
        ("thank you", "thank\r\nyou", True),
        ("thank you", "thank your aunt", False),
        ("what's up?", "what's up", True),
        ("Straße", "STRASSE", True),
        ("café", "CAFE\u0301", True),
        ("caf", "café", False),
        ("istanbul", "İSTANBUL", True),
        ("ılık", "ILIK", True),
        ("нет", "НЕТ!", True),
        ("нет", "интернет", False),
        ("कम", "कमी", False),
        ("मौसम", "आज मौसम कैसा है", True),
        ("天气", "今天天气怎么样", True),
        ("天気", "明日の天気は？", True),
        ("カエル", "あれはｶｴﾙです", True),
        ("อากาศ", "วันนี้อากาศดี", True),
        ("wifi", "我的ＷｉＦｉ坏了", True),
        ("C++", "I write c++.", True),
        ("C++", "I write C#", False),
        ("a.*", "abc", False),
        ("👍", "ok👍🏽", True),
        ("", "anything", False),
        ("frog", "\0frog\ud800", True),
    ],
)
def test_whole_words_and_phrases_in_any_case_and_script(example, text, found):
    assert spotting(example).spot(text) == ({"it": [example]} if found else {})


def test_the_first_handler_written_wins():
    chat = chat_with(Zoo())
    assert chat.say("A toad, a FROG, a newt, a frog").text == "Croak: ['toad', 'frog', 'newt']"
    assert chat.say("A frog and a blue tit").text == "Tweet"
    assert chat.say("Please").text == "Sorry, I did not understand that."


def test_a_subclass_comes_first_and_may_override():
    class Pond(Zoo):
        @concept("politeness")
        def polite(self, turn):
            return "Gladly"

        def birds(self, turn):
            return "Quack"

    chat = chat_with(Pond())
    assert [chat.say(text).text for text in ("A frog please", "blue tit")] == ["Gladly", "Quack"]


def test_concepts_are_reported_only_on_request():
    class Reporting(Zoo):
        report_concepts = True

    report = [{"concept": "bird", "matchedWords": ["blue tit"]}]
    assert len(chat_with(Zoo(), dialect="ovon").say("blue tit").events) == 1
    assert len(chat_with(Reporting(), dialect="ovon").say("nothing").events) == 1

    reply = chat_with(Reporting(), dialect="ovon").say("blue tit")
    whisper, utterance = reply.envelope.to_dict()["ovon"]["events"]
    assert whisper == {"eventType": "whisper", "parameters": {"concepts": report}}
    assert (utterance["eventType"], reply.text) == ("utterance", "Tweet")

    (answer,) = chat_with(Reporting()).say("blue tit").events
    assert [token.value for token in answer.dialog_event.features["concepts"].tokens] == report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_found_beside_the_class_however_it_was_saved(tmp_path, monkeypatch, encoding):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    concepts = {"concepts": [{"name": "drink", "examples": ["café"]}]}
    saved = json.dumps(concepts, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (folder / "intentConcepts.json").write_bytes(saved.encode(encoding))
    (folder / "bar.py").write_text(
        "import ovon\nclass Bar(ovon.ConceptAssistant): ...\nbar = Bar()"
    )
    monkeypatch.setattr(sys, "argv", ["bar.py"])
    assert runpy.run_path(folder / "bar.py")["bar"].spot("Un CAFÉ") == {"drink": ["café"]}


def test_mistakes_show_when_the_assistant_is_made(tmp_path):
    class Misspelt(Zoo):
        @concept("amphibain")
        def frogs(self, turn): ...

    class BadFile(ConceptAssistant):
        concepts = tmp_path / "bad.json"

    with pytest.raises(ValueError, match=r"Misspelt\.frogs handles 'amphibain', but .*'amphibian'"):
        Misspelt()
    BadFile.concepts.write_text('{"concepts": [{"name": "a", "examples": "frog"}]}')
    with pytest.raises(ValueError, match=r"bad\.json: \$\.concepts\[0\]\.examples: expected an"):
        BadFile()
    with pytest.raises(TypeError, match="name the concept"):
        concept(lambda self, turn: None)


def test_only_thirty_marks_on_one_letter_count():
    """Normalising more would take quadratic time."""
    example = "a" + "\u0301" * 30
    assert spotting(example).spot(example + "\u0316" * 10_000) == {"it": [example]}
