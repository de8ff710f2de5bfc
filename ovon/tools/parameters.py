"""A function's signature and docstring, as a JSON Schema and a check of arguments against it."""

import inspect
import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Annotated, Any, Optional, get_type_hints

import docstring_parser
from pydantic import ConfigDict, Field, PydanticUserError, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from ovon.assistant import Caller, Turn
from ovon.wire import documents
from ovon.wire.documents import Json


class Parameters:
    """Raises `TypeError` for a function that a model could not call."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._where = f"tool {function.__name__}"
        parsed = docstring_parser.parse(inspect.getdoc(function) or "")
        paragraphs = (parsed.description or "").split("\n\n")
        self.description = "\n".join(" ".join(each.split()) for each in paragraphs).strip()
        documented = {each.arg_name: each.description for each in parsed.params}

        listed = list(inspect.signature(function).parameters.values())
        self.takes_self = bool(listed) and listed[0].name == "self"
        self.names: list[str] = []
        self._injected: dict[str, bool] = {}  # whether it is the turn, or else its caller
        fields: dict[str, Any] = {}
        for parameter in listed[self.takes_self :]:
            name, hint = parameter.name, self._hint(function, parameter)
            if hint in (Turn, Turn | None, Caller, Caller | None):
                self._injected[name] = hint in (Turn, Turn | None)
                continue
            # Under an alias, a parameter may have any name, such as `json` or `model_config`.
            notes: Json = {"description": documented[name]} if documented.get(name) else {}
            default = ... if parameter.default is parameter.empty else parameter.default
            hint = Optional[hint] if default is None else hint  # noqa: UP045
            fields[f"p{len(fields)}"] = Annotated[hint, Field(alias=name, **notes)], default
            self.names.append(name)
        try:
            self._model = create_model("Arguments", __config__=ConfigDict(extra="forbid"), **fields)
            schema = self._model.model_json_schema(schema_generator=Untitled)
        except PydanticUserError as error:
            cause = error.message.split(". ")[0]
            raise TypeError(
                f"{self._where} has a parameter that JSON cannot hold: {cause}"
            ) from None
        if "Caller" in schema.get("$defs", ()):
            raise TypeError(f"{self._where}: a model could make a Caller up, so take it by itself")
        del schema["title"]
        self.schema: Json = json.loads(documents.dump(schema))  # an infinite default is no JSON

    def read(self, arguments: Json | str) -> dict[str, Any]:
        """The values to call with, or a `ValueError` that says what to correct."""
        if isinstance(arguments, str):
            documents.load(arguments)  # says what is wrong with it
        try:
            checked = self._model.model_validate_json(documents.dump(arguments))
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:10]]
            raise ValueError("; ".join(faults)) from None
        return {name: getattr(checked, f"p{place}") for place, name in enumerate(self.names)}

    def injected(self, turn: Turn) -> dict[str, Turn | Caller]:
        return {name: turn if whole else turn.caller for name, whole in self._injected.items()}

    def _hint(self, function: Callable[..., object], parameter: inspect.Parameter) -> Any:
        name = parameter.name
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"{self._where}: a model passes arguments by name, unlike {parameter}")
        if name == "turn" and parameter.annotation in (parameter.empty, "Turn"):
            return Turn
        if parameter.annotation is parameter.empty:
            raise TypeError(f"{self._where}: give `{name}` a type, as in `{name}: str`")
        # One by one, since the return type may name a class that is still being defined.
        holder = SimpleNamespace(__annotations__={name: parameter.annotation})
        try:
            return get_type_hints(holder, inspect.unwrap(function).__globals__, None, True)[name]
        except NameError as error:
            raise TypeError(f"{self._where}: in the type of `{name}`, {error}") from None


class Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # a title only repeats the name, at the cost of tokens
