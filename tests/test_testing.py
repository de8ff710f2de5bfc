from pathlib import Path

import pytest

from ovon import Caller
from ovon.testing import chat_with
from tests.support.assistants import Ledger, scripted


def test_each_chat_is_fresh_and_ignores_the_developers_settings():
    Path(".env").write_text("OVON_DATABASE_URL=sqlite:///real.db\nOVON_REQUIRE_KEY=on")
    for _ in range(2):
        chat = chat_with(Ledger())
        assert [chat.say("a").text, chat.say("b").text] == ["1", "2"]
    assert [path.name for path in Path().iterdir()] == [".env"]


def test_a_handlers_exception_reaches_the_test():
    with pytest.raises(RuntimeError, match="secret detail"):
        chat_with(Ledger()).say("fail")


def test_dialect_and_caller_can_be_chosen():
    assistant = scripted(on_utterance=lambda turn: f"{turn.envelope.version} {turn.caller}")
    assert (
        chat_with(assistant, dialect="ovon", caller=Caller("key", "a")).say("?").text
        == "0.9.3 key:a"
    )
