"""Tool calls as plain text, for models that have no function calling."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from string import Template

from ovon.llm.completion import ToolCall, read_arguments
from ovon.llm.messages import user_message
from ovon.wire import documents
from ovon.wire.documents import Json

STOP = "\nObservation:"
_PROMPT = Template(files("ovon.llm").joinpath("text_tools.txt").read_text("utf-8"))
_LABEL = re.compile(
    r"^[ \t*#>]{0,8}(thought|action input|action|observation|final answer)\**:\**",
    re.IGNORECASE | re.MULTILINE,
)
_NO_ACTION = ("", "none", "n/a", "final answer")


def as_text(messages: Sequence[Json], tools: Sequence[Json]) -> Iterator[Json]:
    """The same conversation with no `tool_calls` and no `tool` messages, and the form explained."""
    yield from (message for message in messages if message["role"] == "system")
    if tools:
        yield {"role": "system", "content": _PROMPT.substitute(tools=listing(tools))}
    for message in messages:
        if calls := message.get("tool_calls"):
            lines = [f"Thought: {message['content']}"] if message.get("content") else []
            for function in (call["function"] for call in calls):
                lines += [f"Action: {function['name']}", f"Action Input: {function['arguments']}"]
            yield {"role": "assistant", "content": "\n".join(lines)}
        elif message["role"] == "tool":
            yield user_message(f"Observation: {message['content']}")
        elif message["role"] != "system":
            yield message


def listing(tools: Sequence[Json]) -> str:
    return "\n".join(
        f"- {each['name']}: {each['description']}\n"
        f"  Arguments, as a JSON Schema: {documents.dump(each['parameters'])}"
        for each in (tool["function"] for tool in tools)
    )


def read_text(text: str, tools: Sequence[Json]) -> tuple[str, list[ToolCall]]:
    """The thought and the calls in a reply or, if it has no call, its answer."""
    labels = list(_LABEL.finditer(text))
    ends = [*(label.start() for label in labels), len(text)]
    thought = text[: ends[0]].strip()
    calls: list[ToolCall] = []
    for label, end in zip(labels, ends[1:], strict=True):
        name, value = label[1].lower(), text[label.end() : end].strip()
        if name == "final answer" and not calls:
            return text[label.end() :].strip(), []
        if name in ("observation", "final answer") and calls:
            break  # the model went on to imagine the result
        if name == "thought" and not calls:
            thought = value
        elif name == "action" and value.lower() not in _NO_ACTION:
            tool, rest = re.findall(r"[\s`*\"']*([\w.-]*)[`*\"']*(.*)", value, re.DOTALL)[0]
            calls.append(ToolCall(tool, _arguments(rest, tool, tools) if "{" in rest else {}))
        elif name == "action input" and calls:
            calls[-1].arguments = _arguments(value, calls[-1].name, tools)
    return thought if calls or thought else text, calls


def _arguments(text: str, name: str, tools: Sequence[Json]) -> Json | str:
    if "{" in text:  # perhaps in a code fence, or with more words after it
        start = text.index("{")
        with suppress(ValueError, RecursionError):
            text = text[start : json.JSONDecoder().raw_decode(text, start)[1]]
        return read_arguments(text)
    schemas = [tool["function"]["parameters"] for tool in tools if tool["function"]["name"] == name]
    required = schemas[0].get("required", []) if schemas else []
    if len(required) == 1 and text:
        return {required[0]: text.strip("`\"'")}
    return text if required else {}
