"""A tool: a function, what a model is told of it, and who may have it run."""

import copy
import inspect
import re
from collections.abc import Callable, Collection
from string import Formatter
from typing import Any, Concatenate, Generic, ParamSpec, TypedDict, TypeVar, overload

from typing_extensions import Self

from ovon.assistant import Caller, Turn
from ovon.settings import Settings
from ovon.tools.parameters import Parameters
from ovon.wire.documents import Json

P = ParamSpec("P")
Q = ParamSpec("Q")
R = TypeVar("R")

DEFAULT_TIMEOUT = 30


class ToolError(Exception):
    """Raise it in a tool to tell the model what went wrong. The user may be shown it too."""


class Options(TypedDict, total=False):
    name: str
    description: str
    return_direct: bool
    """The result is the assistant's answer, and the model is not asked again."""
    parse: Callable[[Any], object]
    """Makes what the model is told out of what the function returned."""
    timeout: float | None
    """Seconds, or None for as long as the turn has."""
    confirm: bool | str | Callable[..., bool | str]
    """Whether a person must say yes first. A text is the question, with {parameters} in it. A
    function takes any of the parameters, and `turn`, and returns either."""
    always: bool
    """It is offered even when memory picks a few tools out of many."""
    allow: str | Caller | Collection[str | Caller] | Callable[[Caller], bool] | None
    """Who may see and use it: "operator", other names of API keys, or a test of the caller."""


class Tool(Generic[P, R]):
    """Made by `@tool`. Calling it calls the bare function, with none of its options applied."""

    _check_settings: Callable[[Settings], None] | None = None

    def __init__(self, function: Callable[P, R], options: Options) -> None:
        if isinstance(inspect.unwrap(function, stop=lambda each: isinstance(each, Tool)), Tool):
            raise TypeError("@tool must be the outermost decorator")
        if not (inspect.isfunction(inspect.unwrap(function)) or inspect.ismethod(function)):
            hint = f": write {function.__name__}()" if isinstance(function, type) else ""
            raise TypeError(f"a tool is a function, assistant or Client, not {function!r}{hint}")
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"tool {function.__name__} must be a plain def: tools are not async")
        if inspect.isgeneratorfunction(function):
            raise TypeError(f"tool {function.__name__} must return its result, and not yield it")
        self._function: Callable[..., R] = function
        self._parameters: Parameters = Parameters(function)
        self._options: Options = {}
        self.name = function.__name__
        self.description = self._parameters.description
        self._configure(options)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._function(*args, **kwargs)

    @overload
    def __get__(self, instance: None, cls: type) -> Self: ...

    @overload
    def __get__(
        self: "Tool[Concatenate[Any, Q], R]", instance: object, cls: type
    ) -> "Tool[Q, R]": ...

    def __get__(self, instance: object, cls: type) -> "Tool[..., R]":
        if instance is None or not self._parameters.takes_self:
            return self
        bound = copy.copy(self)
        bound._function = self._function.__get__(instance)
        return bound

    def __repr__(self) -> str:
        return f"<Tool {self.name}>"

    @property
    def schema(self) -> Json:
        """The JSON Schema of its arguments."""
        return self._parameters.schema

    def allows(self, caller: Caller) -> bool:
        allow = self._options.get("allow")
        if allow is None or callable(allow):
            return allow is None or bool(allow(caller))
        return caller._is_among([allow] if isinstance(allow, (str, Caller)) else allow)

    @property
    def _identity(self) -> str:
        """What no other tool of one assistant has."""
        return self.name

    @property
    def _fingerprint(self) -> str:
        """What a confirmation remembers it by, so that a yes cannot run a namesake."""
        place = getattr(getattr(self._function, "__self__", None), "_place", "")
        return f"{self._identity} {self._function.__qualname__} {place}"

    def _with(self, options: Options) -> Self:
        changed = copy.copy(self)
        changed._configure(options)
        return changed

    def _like(self, function: Callable[..., Any], options: Options) -> "Tool[..., Any]":
        """For a method that overrides this one."""
        return Tool(function, options)

    def _start(self, settings: Settings) -> None:
        if self._check_settings:
            self._check_settings(settings)

    def _is_for(self, caller: Caller) -> bool:
        return self.allows(caller)

    def _spec_for(self, turn: Turn) -> Json | None:
        """What a model is told, or None if it is not on offer in this turn."""
        if not self._is_for(turn.caller):
            return None
        described = {"name": self.name, "description": self.description, "parameters": self.schema}
        return {"type": "function", "function": described}

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> object:
        return self._function(**values, **self._parameters.injected(turn))

    def _configure(self, options: Options) -> None:
        self._options = options = {**self._options, **options}
        self.name = options.get("name", self.name)
        self.description = options.get("description", self.description)
        where = f"tool {self.name}"
        if unknown := options.keys() - Options.__annotations__.keys():
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"{where}: there is no option {min(unknown)}, only {known}")
        if not re.fullmatch("[a-zA-Z0-9_-]{1,64}", self.name):
            raise TypeError(f"{where}: give it a `name` of up to 64 ASCII letters, digits, _ and -")
        if not self.description:
            raise TypeError(f"{where} needs a docstring, which tells the model what it is for")
        timeout, confirm = options.get("timeout"), options.get("confirm", False)
        if timeout is not None and not (isinstance(timeout, (int, float)) and timeout > 0):
            raise TypeError(f"{where}: `timeout` is a positive number of seconds, or None")
        if not callable(options.get("parse", str)):
            raise TypeError(f"{where}: `parse` is a function of the result")
        allow = options.get("allow")
        if not (allow is None or callable(allow) or isinstance(allow, (Caller, Collection))):
            raise TypeError(f"{where}: `allow` is a name, a list of names, or a function")
        for _, field, _, _ in Formatter().parse(confirm) if isinstance(confirm, str) else ():
            if field is not None and re.split(r"[.\[]", field)[0] not in self._parameters.names:
                raise TypeError(f"{where}: `confirm` names {{{field}}}, which is no parameter")
        for name in inspect.signature(confirm).parameters if callable(confirm) else ():
            if name not in ("turn", *self._parameters.names):
                raise TypeError(f"{where}: `confirm` takes `{name}`, which is no parameter")
