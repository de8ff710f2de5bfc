"""Opt-in: with OVON_TEST_LLM=1, this calls whatever OVON_LLM names, and may cost money."""

import os

import pytest

from ovon import Client, Settings, create_app
from tests.support.models import reasoner

__test__ = bool(os.environ.get("OVON_TEST_LLM"))


@pytest.fixture
def _clean_surroundings():
    """This test alone reads the developer's settings."""


@pytest.fixture
def _loopback_only():
    """And it alone may leave the machine."""


def test_a_real_model_completes_a_tool_call_through_an_endpoint(serve):
    asked = []

    def get_weather(city: str) -> str:
        """Get the current weather in a city."""
        asked.append(city)
        return "Sunny, 23 degrees."

    reply = (
        Client(serve(create_app(reasoner(get_weather), Settings(database_url="memory://"))))
        .conversation()
        .say("What is the weather in Lisbon?")
    )
    print(reply.text)
    assert not reply.failed
    assert "lisbon" in asked[0].lower()
    assert "23" in reply.text
