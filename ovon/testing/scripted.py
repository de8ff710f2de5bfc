"""A model that says what the test tells it to."""

import copy
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ovon.llm import Completion, Model, ToolCall
from ovon.llm.messages import user_message
from ovon.tools.defining import collect
from ovon.wire.documents import Json

Said = str | ToolCall | Sequence[str | ToolCall] | Exception


class Request(NamedTuple):
    """What the model was asked: messages in OpenAI's form, and the names of the tools on offer."""

    messages: list[Json]
    tools: list[str]


def call(tool: str | Callable[..., object], /, **arguments: object) -> ToolCall:
    """A call of a tool, or of the one with this name, for a script."""
    return ToolCall(tool if isinstance(tool, str) else collect(tool)[0].name, arguments)


class ScriptedModel(Model):
    """Gives each reply in turn, and keeps the `requests`.

    A reply is a text, a `call`, a list of those, an exception to raise, or a function that makes
    one of these from the request.
    """

    def __init__(self, *replies: Said | Callable[[Request], Said]) -> None:
        self.replies = deque(replies)
        self.requests: list[Request] = []

    def complete(self, messages: str | Sequence[Json], tools: Sequence[Json] = ()) -> Completion:
        listed = [user_message(messages)] if isinstance(messages, str) else list(messages)
        request = Request(copy.deepcopy(listed), [tool["function"]["name"] for tool in tools])
        self.requests.append(request)
        if not self.replies:
            raise AssertionError(
                f"the script has no reply left for: {listed[-1]['content']!r:.300}"
            )
        reply = self.replies.popleft()
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Exception):
            raise reply
        parts = [reply] if isinstance(reply, (str, ToolCall)) else reply
        text = "\n".join(part for part in parts if isinstance(part, str))
        calls = [ToolCall(p.name, p.arguments) for p in parts if isinstance(p, ToolCall)]
        return Completion(text, calls, "scripted")
