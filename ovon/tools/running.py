"""The one place where a tool is run: allowed, checked, confirmed, timed and written down."""

import logging
import math
import os
import re
import time
from collections.abc import Mapping, Sequence
from typing import Any

import pydantic_core

from ovon.assistant import Turn
from ovon.assistant.deadline import time_left, within
from ovon.assistant.steps import Action, Observation, Status
from ovon.llm import ModelError
from ovon.llm.completion import new_call_id
from ovon.store import Unavailable
from ovon.tools import confirmations, timeouts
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


def run_tool(
    turn: Turn, tool: ToolLike, arguments: Mapping[str, object] | str | None = None
) -> Observation:
    """Run a tool for the turn's caller. Whatever goes wrong is in the result, and is not raised.

    If it needs confirming, this does not return: the turn ends with the question.
    """
    (wrapped,) = collect(tool)
    given = arguments if isinstance(arguments, str) else pydantic_core.to_jsonable_python(arguments)
    return perform(turn, wrapped, Action(wrapped.name, given or {}, new_call_id()), MAX_TEXT)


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
    by_identity = {tool._identity: tool for tool in tools}
    answer = confirmations.take_answer(turn, by_identity)
    if answer is None:
        return None
    pending, tool = answer.pending, by_identity[answer.pending.tool]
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
        except timeouts.TimeIsUp:
            log.warning("Tool %s timed out after %.3g s", name, seconds)
            return self.failed(f"it timed out after {seconds:.3g} s, and may still take effect")
        except ToolError as error:
            return self.failed(str(error))
        except ModelError:  # it has been logged, and what providers say is not for users
            return self.failed("the model that it uses gave no answer")
        except Unavailable:
            raise
        except (Exception, SystemExit) as error:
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
        if isinstance(confirm, str) and confirm:
            return confirm.format(**values)
        if confirm(self.turn) if callable(confirm) else confirm:
            return confirmations.default_question(self.tool.name, values)
        return None

    def ask(self, question: str, relayed: str | None) -> Observation:
        if not self.turn._journal.store.fleeting:
            self.observe(_WAITING, "asked")
            assert isinstance(self.action.arguments, dict)
            confirmations.ask(
                self.turn, question, self.tool._identity, self.action.arguments, relayed
            )
        return self.failed("it needs confirming, which cannot be done in this conversation")

    def timed(self, values: dict[str, Any], seconds: float) -> tuple[object, str]:
        def call() -> tuple[object, str]:
            value = self.tool._invoke(self.turn, values, self.relayed)
            return value, _as_text(self.options.get("parse", lambda same: same)(value))

        if self.turn.settings.threads:
            return timeouts.in_thread(call, seconds, f"tool {self.tool.name}")
        # A sub-agent heeds the deadline by itself, and is not to be cut short in the store.
        return call() if isinstance(self.tool, SubAgent) else timeouts.under_alarm(call, seconds)

    def failed(self, cause: str, status: Status = "error") -> Observation:
        return self.observe(f"Error in {self.tool.name}: {cause}", status)

    def observe(self, text: str, status: Status, value: object = None) -> Observation:
        text = clip(self.turn.settings.redact(text), self.limit)
        seconds = round(time.monotonic() - self.started, 3)
        observation = Observation(self.tool.name, text, status, seconds, self.action.id, value)
        self.turn._journal.record(observation)
        return observation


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
