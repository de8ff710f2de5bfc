"""What all chat channels share, at each limit and just past it."""

import time

import pytest

from ovon import create_app
from ovon.channels import Channel, Incoming, add_channel
from tests.support.assistants import scripted
from tests.support.network import stop


@pytest.fixture
def page(stack):
    """Delivers a message to a channel that repeats it, and returns the parts that were sent."""
    sent = []

    class Pager(Channel):
        name, limit = "pager", 30

        def is_authentic(self, request, body):
            return True

        def read(self, event):
            return Incoming(**event, chat="1", user="1", shared=False)

        def send(self, to, text, key):
            sent.append(text)

    app = create_app(scripted(on_utterance=lambda turn: turn.text))
    stack.callback(stop, app)
    add_channel(app, Pager, inline=True)

    def deliver(text):
        sent.clear()
        app.test_client().post("/pager-webhook", json={"id": "1", "text": text})
        return sent

    return deliver


@pytest.mark.parametrize(
    ("size", "count", "last"),
    [(30, 1, "x" * 30), (31, 2, "x"), (600, 20, "x" * 30), (601, 20, "x" * 26 + " […]")],
)
def test_a_reply_has_20_parts(page, size, count, last):
    parts = page("x" * size)
    assert (len(parts), parts[-1]) == (count, last)


@pytest.mark.parametrize(("more", "sent"), [(-60, []), (1, ["Hi"])])
def test_a_repeat_is_dropped_for_eight_days(page, monkeypatch, more, sent):
    assert page("Hi") == ["Hi"]
    later = time.time() + 8 * 86400 + more
    monkeypatch.setattr(time, "time", lambda: later)
    assert page("Hi") == sent
