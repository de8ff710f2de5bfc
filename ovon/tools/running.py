"""The one place where a tool is run: allowed, checked, confirmed, timed and written down."""

import copy
import inspect
import logging
import math
import os
import re
import time
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from enum import Enum
from typing import Any

import pydantic_core

from ovon.assistant import Turn, timeouts
from ovon.assistant.deadline import time_left, within
from ovon.assistant.steps import Action, Observation, Status
from ovon.assistant.turn import EndTurn
from ovon.llm import ModelError
from ovon.llm.completion import new_call_id, read_arguments
from ovon.store import Unavailable
from ovon.tools import confirmations
from ovon.tools.base import DEFAULT_TIMEOUT, ToolError
from ovon.tools.defining import AnyTool, ToolLike, Tools, collect
from ovon.tools.peers import Question, SubAgent

log = logging.getLogger(__name__)

MAX_TEXT = 100_000  # characters of a result that are kept, unless the caller wants fewer

_WAITING = "Not run yet: the user has been asked to confirm it."
_CANCELLED = "Cancelled: nothing was done."
_INTERRUPTED = "That was started, but interrupted. It may have taken effect, and was not run again."
_URL_SECRETS = re.compile(r"(?<=://)[^/\s@]*@|\?[^\s'\"]*=[^\s'\"]*")
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_inside: ContextVar[object] = ContextVar("inside", default=None)  # a tool, of this journal's turn


def run_tool(
    turn: Turn, tool: ToolLike, arguments: Mapping[str, object] | str | None = None
) -> Observation:
    """Run a tool for the turn's caller. Whatever goes wrong is in the result, and is not raised.

    If it needs confirming, this does not return: the turn ends with the question.
    """
    (wrapped,) = collect(tool)
    given = read_arguments(pydantic_core.to_jsonable_python(arguments))
    return perform(turn, wrapped, Action(wrapped.name, given, new_call_id()), MAX_TEXT)


def run_confirmed(turn: Turn, *tools: Tools) -> Observation | None:
    """If the turn says yes or no to a question about one of `tools`, act on that."""
    resumed = resume(turn, collect(tools), MAX_TEXT)  # type: ignore[arg-type]
    return resumed and resumed[2]


def perform(turn: Turn, tool: AnyTool, action: Action, limit: int) -> Observation:
    turn._journal.record(action)
    return _Call(turn, tool, action, limit).run(confirmed=False)


def resume(
    turn: Turn, tools: Sequence[AnyTool], limit: int
) -> tuple[AnyTool, Action, Observation] | None:
    known = {tool._fingerprint: tool for tool in tools}
    answer = confirmations.take_answer(turn, known)
    if answer is None:
        return None
    pending, tool = answer.pending, known[answer.pending.tool]
    action = Action(tool.name, pending.arguments, pending.id)
    if not answer.yes:
        return tool, action, Observation(tool.name, _CANCELLED, "declined")
    if answer.spent:
        return tool, action, answer.outcome or Observation(tool.name, _INTERRUPTED, "error")
    turn._journal.record(action)
    return tool, action, _Call(turn, tool, action, limit, pending.relayed).run(confirmed=True)


def clip(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[:limit]}\n[Cut: {len(text) - limit:,} more characters.]"


class _Call:
    def __init__(
        self, turn: Turn, tool: AnyTool, action: Action, limit: int, relayed: str | None = None
    ) -> None:
        self.turn, self.tool, self.action, self.relayed = turn, tool, action, relayed
        self.options = tool._options
        self.limit = MAX_TEXT if self.options.get("return_direct") else limit
        self.started = time.monotonic()

    def run(self, *, confirmed: bool) -> Observation:
        turn, name = self.turn, self.tool.name
        if not self.tool.allows(turn.caller):
            return self.observe(f"This caller may not use {name}.", "error")
        seconds = time_left(self.options.get("timeout", DEFAULT_TIMEOUT) or math.inf)
        try:
            values = self.read_arguments()
            if not confirmed and (question := self.question(values)):
                return self.ask(f"{question} (yes or no)", None)
            if not seconds:
                raise ToolError("no time was left to run it")
            turn.renew()
            with within(seconds):
                value, text = self.timed(values, seconds)
        except Question as question_from_below:
            return self.ask(str(question_from_below), question_from_below.id)
        except timeouts.TooManyStuck:
            return self.failed(f"it was not run: {timeouts.MOST_STUCK} earlier calls are stuck")
        except timeouts.TimeIsUp:
            log.warning("Tool %s timed out after %.3g s", name, seconds)
            return self.failed(f"it timed out after {seconds:.3g} s, and may still take effect")
        except ToolError as error:
            return self.failed(str(error))
        except ModelError:  # it has been logged, and what providers say is not for users
            return self.failed("the model that it uses gave no answer")
        except (Unavailable, EndTurn, KeyboardInterrupt):
            raise
        except BaseException as error:  # such as SystemExit, or asyncio's CancelledError
            log.exception("Tool %s raised", name)
            return self.failed(_without_secrets(f"{type(error).__name__}: {error}"), "crashed")
        return self.observe(text, "ok", value)

    def read_arguments(self) -> dict[str, Any]:
        try:
            return self.tool._parameters.read(self.action.arguments)
        except ValueError as error:
            names = ", ".join(self.tool._parameters.names) or "none"
            raise ToolError(f"bad arguments ({error}). Its parameters are: {names}") from None

    def question(self, values: dict[str, Any]) -> str | None:
        confirm = self.options.get("confirm", False)
        if callable(confirm):
            known = {"turn": self.turn, **values}
            confirm = confirm(
                **{name: known[name] for name in inspect.signature(confirm).parameters}
            )
        elif isinstance(confirm, str):
            confirm = confirm.format(**{name: _worded(value) for name, value in values.items()})
        if confirm and not isinstance(confirm, str):
            return confirmations.default_question(self.tool.name, values)
        return confirm or None

    def ask(self, question: str, relayed: str | None) -> Observation:
        if _inside.get() is self.turn._journal:  # a yes could not take the outer tool up again
            return self.failed("it needs confirming, which cannot be done within another tool")
        if not self.turn._journal.store.fleeting:
            self.observe(_WAITING, "asked")
            assert isinstance(self.action.arguments, dict)
            confirmations.ask(
                self.turn, question, self.tool._fingerprint, self.action.arguments, relayed
            )
        return self.failed("it needs confirming, which cannot be done in this conversation")

    def timed(self, values: dict[str, Any], seconds: float) -> tuple[object, str]:
        turn, view = self.turn, copy.copy(self.turn)
        view._draft = copy.copy(turn._draft)

        def call() -> tuple[object, str]:
            token = _inside.set(turn._journal)
            try:
                value = self.tool._invoke(view, values, self.relayed)
            finally:
                _inside.reset(token)
            return value, _as_text(self.options.get("parse", lambda same: same)(value))

        try:
            if turn.settings.threads and seconds < math.inf:
                result = timeouts.Job(call, f"tool {self.tool.name}").result(seconds)
            elif isinstance(self.tool, SubAgent):  # it heeds the deadline, and holds a claim
                result = call()
            else:
                result = timeouts.under_alarm(call, seconds)
        except timeouts.TimeIsUp:
            # The tool may run on. What it still holds is no longer the turn's.
            turn.state = copy.deepcopy(turn.state)
            turn._draft.said, turn._draft.sent = turn._draft.said[:], turn._draft.sent[:]
            raise
        turn.state = view.state
        return result

    def failed(self, cause: str, status: Status = "error") -> Observation:
        return self.observe(f"Error in {self.tool.name}: {cause}", status)

    def observe(self, text: str, status: Status, value: object = None) -> Observation:
        text = clip(self.turn.settings.redact(text), self.limit)
        seconds = round(time.monotonic() - self.started, 3)
        observation = Observation(self.tool.name, text, status, seconds, self.action.id, value)
        self.turn._journal.record(observation)
        return observation


def _worded(value: object) -> object:
    if isinstance(value, (list, tuple, set)):
        return ", ".join(str(_worded(each)) for each in value)
    return value.value if isinstance(value, Enum) else value


def _as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return "Done." if value is None else value if value.strip() else "(nothing)"
    try:
        return pydantic_core.to_json(value, fallback=str).decode()
    except ValueError:  # the tool has run, so this is no failure of its own
        return ascii(value)


def _without_secrets(text: str) -> str:
    """An exception often quotes a URL with a key in it, or the key itself."""
    for name, value in os.environ.items():
        if len(value) > 7 and _SECRET_NAME.search(name):
            text = text.replace(value, "[secret]")
    return _URL_SECRETS.sub("", text[:1000])
