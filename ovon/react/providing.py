"""Asking an assistant's context providers what to show the model."""

from collections.abc import Mapping, Sequence
from itertools import islice

from ovon.assistant import ContextProvider, Turn
from ovon.assistant.context import forgiving
from ovon.assistant.steps import Action
from ovon.react.prompts import prompt
from ovon.tools.defining import AnyTool
from ovon.wire.documents import Json

Offered = Mapping[str, tuple[AnyTool, Json]]


def narrowed(providers: Sequence[ContextProvider], turn: Turn, offered: Offered) -> Offered:
    """Those of the last answer stay too, since a follow-up often needs them and names none."""
    if not providers:
        return offered
    chosen = {
        name: spec["function"]["description"]
        for name, (tool, spec) in offered.items()
        if not tool._options.get("always")
    }
    optional = set(chosen)
    for provider in providers:
        with forgiving(provider):
            chosen = {name: chosen[name] for name in provider.choose_tools(turn, dict(chosen))}
    if left_out := optional - chosen.keys():
        left_out -= _used_last(turn)
    return {name: each for name, each in offered.items() if name not in left_out}


def context(providers: Sequence[ContextProvider], turn: Turn) -> str:
    texts = []
    for provider in providers:
        with forgiving(provider):
            texts.append((provider.context(turn) or "").strip())
    return prompt("context", context="\n\n".join(filter(None, texts))) if any(texts) else ""


def _used_last(turn: Turn) -> set[str]:
    last = next((entry for entry in islice(reversed(turn.history), 20) if entry.mine), None)
    steps = turn._journal.read(last._steps) if last and last._asker == turn._asker else []
    return {step.tool for step in steps if isinstance(step, Action)}
