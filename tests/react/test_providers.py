import pytest

from ovon.assistant import ContextProvider
from tests.support.models import reasoner


def left() -> None:
    """Turn left."""


def right() -> None:
    """Turn right."""


class Guide(ContextProvider):
    def __init__(self):
        self.answers = []

    def choose_tools(self, turn, tools):
        return [name for name, description in tools.items() if turn.text in description]

    def context(self, turn):
        return f"The way is to the {turn.text}."

    def after(self, turn, answer):
        self.answers.append(answer)


class Broken(ContextProvider):
    def choose_tools(self, turn, tools):
        return ["unheard_of"]

    def context(self, turn):
        raise RuntimeError

    def after(self, turn, answer):
        raise RuntimeError


def test_a_provider_shapes_this_turn_alone_and_a_broken_one_nothing(talk, llm, caplog):
    guide = Guide()
    chat = talk(reasoner(left, right, context_providers=(Broken(), guide)))
    llm.will("One", "Two")
    assert [chat.say(text).text for text in ("left", "right")] == guide.answers == ["One", "Two"]
    assert llm.offered() == ["right"]
    assert ("to the left" in llm.told(), "to the right" in llm.told()) == (False, True)
    assert caplog.text.count("Broken failed") == 6


def test_a_class_for_an_instance_is_named(talk):
    with pytest.raises(TypeError, match=r"write Guide\(\)"):
        talk(reasoner(context_providers=(Guide,)))


def test_an_attribute_of_the_users_own_named_memory_is_left_alone(talk, llm):
    llm.will("Hello")
    assert talk(reasoner(memory={"a": 1})).say("Hi").text == "Hello"
