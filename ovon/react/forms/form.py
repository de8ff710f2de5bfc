"""A form is a tool that is called again with each answer, and asks for a yes when it has all."""

import copy
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, overload

from pydantic import BaseModel
from typing_extensions import Unpack

from ovon.assistant import Turn
from ovon.react.forms.fields import Field, Fields
from ovon.tools.base import Options, P, R, Tool, ToolError
from ovon.tools.defining import Decorator
from ovon.tools.parameters import Parameters
from ovon.tools.peers import Question
from ovon.wire import documents
from ovon.wire.documents import Json

MAX_VALUE_CHARS = 2000

_NOTE = "forms"
_MOST_OPEN = 100


@dataclass
class Sheet:
    """One person's open form. It is saved with each turn."""

    form: str
    values: Json = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    whispered: list[str] = field(default_factory=list)
    asking: str | None = None  # the field, unless all are filled in
    question: str = ""

    @classmethod
    def of(cls, turn: Turn) -> "Sheet | None":
        saved = turn._notes.get(_NOTE, {}).get(turn._asker)
        return cls(**copy.deepcopy(saved)) if saved else None

    def save(self, turn: Turn) -> None:
        self.close(turn)
        others = list(turn._notes.get(_NOTE, {}).items())[-_MOST_OPEN:]
        turn._notes[_NOTE] = {**dict(others), turn._asker: asdict(self)}

    @staticmethod
    def close(turn: Turn) -> None:
        turn._notes.get(_NOTE, {}).pop(turn._asker, None)


class Form(Tool[P, R]):
    """Made by `@form`. Calling it calls the bare function."""

    def __init__(self, function: Callable[P, R], options: Options) -> None:
        super().__init__(function, {"return_direct": True, **options})
        self._parameters = self._filled = _FormParameters(function)
        self.fields = self._filled.fields

    def _configure(self, options: Options) -> None:
        if "confirm" in options or not options.get("return_direct", True):
            raise TypeError(f"form {self.name} always confirms, and its result is the answer")
        super()._configure(options)

    def _like(self, function: Callable[..., Any], options: Options) -> Tool[..., Any]:
        return Form(function, options)

    def _spec_for(self, turn: Turn) -> Json | None:
        return None if turn._journal.store.fleeting else super()._spec_for(turn)

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> object:
        sheet = Sheet.of(turn)
        if sheet is None or sheet.form != self._fingerprint:
            sheet, relayed = Sheet(self._fingerprint), None
            values = said(values)
        private = any(each.private for each in turn.utterances[-1:])
        if private:
            sheet.whispered = sorted({*sheet.whispered, *(self.fields.all.keys() & values)})
        faults = self._fill(sheet, {} if relayed else values)
        lacking = [each for name, each in self.fields.all.items() if name not in sheet.values]
        wanted = [each for each in lacking if each.required or each.name not in sheet.skipped]
        if wanted:  # a rule across fields may be about one that is yet to be asked for
            faults.pop(None, None)
        if faults or wanted:
            first = next(iter(faults)) if faults else wanted[0].name
            return self.ask(turn, sheet, self.fields.all.get(first or ""), *faults.values())
        filled = self.fields.validated(sheet.values)
        if not relayed:
            sheet.values |= self.fields.made_up(filled)
            hidden = [] if private or turn._alone else sheet.whispered
            listing = f"Please check this:\n{self.fields.listing(filled, hidden)}"
            sheet.asking, sheet.question = None, f"{listing}\nShall I send it? (yes or no)"
            sheet.save(turn)
            raise Question(sheet.question, secrets.token_hex(8))
        Sheet.close(turn)  # first, since a function that hangs or crashes may have taken effect
        try:
            return self._function(**{self._filled.whole: filled}, **self._filled.injected(turn))
        except ToolError as refusal:
            return self.ask(turn, sheet, None, f"{str(refusal).rstrip('.')}.")

    def ask(self, turn: Turn, sheet: Sheet, wanted: Field | None, *remarks: str) -> str:
        sheet.asking = wanted.name if wanted else None
        sheet.question = wanted.question if wanted else self.fields.what_to_change
        sheet.save(turn)
        return " ".join([*remarks, sheet.question])

    def _fill(self, sheet: Sheet, values: Json) -> dict[str | None, str]:
        """None skips a field. Returns why each value that was not kept is wrong."""
        faults: dict[str | None, str] = {}

        def refuse(at_fault: Field | None, why: str) -> None:
            if at_fault:
                sheet.values.pop(at_fault.name, None)
                sheet.skipped = [name for name in sheet.skipped if name != at_fault.name]
            what = f" as the {at_fault.label}" if at_fault else ""
            faults.setdefault(
                at_fault.name if at_fault else None, f"That will not do{what}: {why}."
            )

        # The form may have lost a field since the sheet was saved.
        given = {**sheet.values, **values}
        sheet.values = {name: given[name] for name in self.fields.all if name in given}
        for name, value in list(sheet.values.items()):
            if value is None and not self.fields.all[name].may_be_empty:
                del sheet.values[name]
                sheet.skipped = [*{*sheet.skipped, name}]
            elif len(value if isinstance(value, str) else documents.dump(value)) > MAX_VALUE_CHARS:
                refuse(self.fields.all[name], f"it is longer than {MAX_VALUE_CHARS:,} characters")
        for at_fault, why in list(self.fields.faults(sheet.values)):
            refuse(at_fault, why)
        return faults


class _FormParameters(Parameters):
    """The function takes one whole model, but a call may give any of its fields, right or wrong."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        where = f"form {function.__name__}"
        kinds = [each.annotation for each in self._model.model_fields.values()]
        if not (len(kinds) == 1 and isinstance(kinds[0], type) and issubclass(kinds[0], BaseModel)):
            raise TypeError(f"{where} takes one pydantic model, and `turn` if it needs that")
        self.whole, self.fields = self.names[0], Fields(kinds[0], where)
        self.names, self.schema = list(self.fields.all), self.fields.schema

    def read(self, arguments: Json | str) -> dict[str, Any]:
        if isinstance(arguments, str):
            raise ValueError("expected a JSON object")
        return arguments


def said(arguments: Json) -> Json:
    """Models fill in what they were not told with null, or with nothing."""
    return {name: value for name, value in arguments.items() if value not in (None, "", [])}


@overload
def form(function: Callable[P, R], /, **options: Unpack[Options]) -> Tool[P, R]: ...


@overload
def form(**options: Unpack[Options]) -> Decorator: ...


def form(function: Any = None, /, **options: Unpack[Options]) -> Any:
    """Make a tool of a function that takes a pydantic model, whose fields the user is asked for.

    The function runs once, after a yes, and what it returns is the answer. A `ToolError` from it
    keeps the form open. The options are those of `@tool`.
    """
    if function is None:
        return lambda function: Form(function, options)
    return Form(function, options)
