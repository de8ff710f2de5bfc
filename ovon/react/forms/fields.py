"""A model's fields: what to ask for each, and what a person's words mean as its value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from ovon.tools.confirmations import shown
from ovon.tools.parameters import Untitled
from ovon.wire import documents
from ovon.wire.documents import Json

_FORMATS = {"date": "2031-12-25", "time": "14:30", "date-time": "2031-12-25 14:30"}
_TYPES: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(kind)
    for name, kind in {
        "integer": int,
        "number": float,
        "boolean": bool,
        "date": date,
        "time": time,
        "date-time": datetime,
    }.items()
}
_BETWEEN_ITEMS = re.compile(r"\s*[,;\n]\s*(?:and\s+)?|\s+and\s+")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # is 1.234 more than a thousand?


class Field(NamedTuple):
    name: str
    label: str
    description: str
    required: bool
    schema: Json  # of its one type, or of its items
    is_list: bool

    @property
    def choices(self) -> list[Any]:
        return self.schema.get("enum") or ([self.schema["const"]] if "const" in self.schema else [])

    @property
    def is_free_text(self) -> bool:
        plain = self.schema.get("type", "string") == "string"
        return plain and not (self.choices or self.schema.get("format") in _FORMATS)

    @property
    def hint(self) -> str:
        if self.choices:
            *others, last = map(str, self.choices)
            return f"{'any of ' * self.is_list}{', '.join(others)}{' or ' * bool(others)}{last}"
        if example := _FORMATS.get(self.schema.get("format", "")):
            return f"as in {example}"
        return "yes or no" if self.schema.get("type") == "boolean" else ""

    @property
    def question(self) -> str:
        is_question = self.description.endswith(("?", "\uff1f"))
        asked = self.description if is_question else f"Please give the {self.label}."
        notes = ["" if is_question else self.description.rstrip("."), self.hint]
        notes = [*filter(None, notes), *(() if self.required else ["or say skip"])]
        return f"{asked} ({'; '.join(notes)})" if notes else asked

    def value(self, words: str) -> object:
        """As far as it can be told without a model. What is wrong is left for pydantic to name."""
        if self.is_list:
            return [self._one(item) for item in _BETWEEN_ITEMS.split(words) if item]
        return self._one(words)

    def fits(self, value: object) -> bool:
        """Whether it is of the right type, so that no model is needed to make sense of it."""
        kind = _TYPES.get(self.schema.get("format") or self.schema.get("type", ""))
        items = value if isinstance(value, list) else [value]
        if self.choices or kind is None:
            return all(item in self.choices for item in items)
        with suppress(ValidationError):
            return bool([kind.validate_python(item) for item in items])
        return False

    def _one(self, words: str) -> object:
        if self.is_free_text:
            return words
        words = words.rstrip(".!")
        for choice in self.choices:
            if str(choice).casefold() == words.casefold():
                return choice
        # pydantic would take a bare number for a Unix time, and 1.000 for 1.
        is_number = re.fullmatch(r"[-+]?[\d.]+", words)
        if (is_number and self.schema.get("format") in _FORMATS) or _GROUPED.fullmatch(words):
            return f"({words})"
        return words


class Fields:
    """Raises `TypeError` for a model that cannot be asked for in words."""

    def __init__(self, model: type[BaseModel], where: str) -> None:
        self.model = model
        whole = model.model_json_schema(by_alias=False, schema_generator=Untitled)
        listed = whole.get("properties", {})
        self.all = {name: _field(model, name, whole, where) for name in listed}
        if not self.all:
            raise TypeError(f"{where}: {model.__name__} has no fields")
        # Nothing is required of a model that calls the form, and it should not copy a default.
        properties = {
            name: {key: value for key, value in each.items() if key != "default"}
            for name, each in listed.items()
        }
        self.schema = {"type": "object", "properties": properties}
        self.schema |= {"$defs": whole["$defs"]} if "$defs" in whole else {}

    def named(self, words: str) -> Field | None:
        words = words.strip().rstrip(".!").casefold().removeprefix("the ").removeprefix("my ")
        for field in self.all.values():
            if words in (field.label.casefold(), field.name.casefold().replace("_", " ")):
                return field
        return None

    def validated(self, values: Json) -> BaseModel:
        return self.model.model_validate_json(
            documents.dump(values), strict=False, by_alias=False, by_name=True
        )

    def faults(self, values: Json) -> Iterator[tuple[Field | None, str]]:
        """Up to the first that is missing, since a validator may count on the fields before it."""
        so_far = {}
        for name, field in self.all.items():
            if name in values:
                so_far[name] = values[name]
            elif field.required:
                break
        try:
            self.validated(so_far)
        except ValidationError as error:
            for each in error.errors():
                if each["type"] != "missing":
                    at_fault = self.all.get(str(each["loc"][0])) if each["loc"] else None
                    yield at_fault, _worded(each["type"], each["msg"])

    def listing(self, filled: BaseModel) -> str:
        values = {name: getattr(filled, name) for name in self.all}
        return "\n".join(
            f"{field.label[0].upper()}{field.label[1:]}: {_as_said(values[name])}"
            for name, field in self.all.items()
        )


def _field(model: type[BaseModel], name: str, whole: Json, where: str) -> Field:
    def single(schema: Json) -> Json:
        first: Json = next(s for s in schema.get("anyOf", [schema]) if s.get("type") != "null")
        return whole["$defs"][first["$ref"].rpartition("/")[2]] if "$ref" in first else first

    info, schema = model.model_fields[name], single(whole["properties"][name])
    is_list = schema.get("type") == "array"
    schema = single(schema.get("items", {})) if is_list else schema
    if schema.get("type") in ("object", "array"):
        raise TypeError(f"{where}: {model.__name__}.{name} is nested, and cannot be said in words")
    label = info.title or name.replace("_", " ")
    return Field(name, label, (info.description or "").strip(), info.is_required(), schema, is_list)


def _worded(kind: str, message: str) -> str:
    """pydantic writes for programmers."""
    if kind.endswith(("_parsing", "_inexact")):
        return "I could not read that"
    message = message.removeprefix("Value error, ").removeprefix("Assertion failed, ")
    return re.sub("^(Input|String|Value|List|Date|Decimal input) ", "it ", message).rstrip(".")


def _as_said(value: object) -> str:
    value = to_jsonable_python(value, fallback=str)
    if isinstance(value, list):
        return ", ".join(map(_as_said, value)) or "none"
    if value is None or value == "" or isinstance(value, bool):
        return "none" if not isinstance(value, bool) else "yes" if value else "no"
    # With a line break, a value could pass for further lines of the listing.
    return value if isinstance(value, str) and value.isprintable() else shown(value)
