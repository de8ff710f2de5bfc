import pytest

from ovon import Floor
from tests.support.envelopes import open_floor, said
from tests.support.members import Puppet


@pytest.fixture
def puppet(serve):
    """Starts members. The floor fails the test if it sends one anything that is not valid."""
    started = []

    def start(name, *keyphrases, kind=Puppet, **identification):
        started.append(kind(serve, name, keyphrases, **identification))
        return started[-1]

    yield start
    assert [fault for each in started for fault in each.faults] == []


@pytest.fixture
def floor(hosted):
    """Makes a floor a function of what the user sends: texts, events, or a whole envelope."""

    def start(*members, settings=None, **options):
        def address(member):
            return getattr(member, "url", member) if isinstance(member, Puppet) else member

        options = {name: address(value) for name, value in options.items()}
        post = hosted(Floor(*map(address, members), **options), **(settings or {}))

        def send(*events, **context):
            if isinstance(events[0], dict) and "eventType" not in events[0]:
                return post(events[0], **context)
            return post(
                open_floor(*(said(e) if isinstance(e, str) else e for e in events)), **context
            )

        return send

    return start
