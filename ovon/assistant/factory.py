"""Assistant classes by id, from code and from installed packages."""

import importlib
import re
import sys
from collections.abc import Callable
from importlib import metadata
from typing import NamedTuple, TypeVar

from ovon.assistant.base import Assistant
from ovon.assistant.checks import check

ENTRY_POINT = "ovon.assistants"

A = TypeVar("A", bound=type[Assistant])


class Registration(NamedTuple):
    """`problem` says why an installed one cannot be loaded, and `cls` is then None."""

    id: str
    name: str
    cls: type[Assistant] | None
    problem: str | None = None


_in_code: dict[str, Registration] = {}


def register(id: str, name: str | None = None) -> Callable[[A], A]:
    """A class decorator. `name` is for lists, and is by default the assistant's own."""
    if not (isinstance(id, str) and re.fullmatch(r"\w[\w.-]{0,99}", id)):
        raise TypeError(f'write @register("some-id"), with letters, digits, ".", "-": not {id!r}')

    def decorate(cls: A) -> A:
        _check(cls)
        if (known := _in_code.get(id)) and known.cls and _home(known.cls) != _home(cls):
            raise ValueError(f"the id {id} is taken by {known.cls.__name__}")
        _in_code[id] = Registration(id, name or cls.name, cls)
        return cls

    return decorate


def registered() -> list[Registration]:
    """In the order of their ids. This imports every package that offers one."""
    installed = {point.name: _installed(point) for point in _entry_points()}
    return sorted((installed | _in_code).values(), key=lambda each: each.id)


def create(id: str) -> Assistant:
    """A new instance. Raises `LookupError` if the id is unknown, or its class cannot be loaded."""
    found = _in_code.get(id) or next((_installed(p) for p in _entry_points() if p.name == id), None)
    if found is None:
        known = ", ".join(sorted({*_in_code, *_entry_points().names})) or "none"
        raise LookupError(f"no assistant is registered as {id!r}; the ids are: {known}")
    if found.cls is None:
        raise LookupError(found.problem)
    check(assistant := found.cls())
    return assistant


def explained(error: BaseException) -> str:
    return str(error) if type(error) is LookupError else f"{type(error).__name__}: {error}"


def _home(cls: type) -> tuple[object, str]:
    """One file may be imported twice, under two names."""
    return getattr(sys.modules.get(cls.__module__), "__file__", None), cls.__qualname__


def _entry_points() -> metadata.EntryPoints:
    importlib.invalidate_caches()  # a package may have been installed since the process began
    return metadata.entry_points(group=ENTRY_POINT)


def _installed(point: metadata.EntryPoint) -> Registration:
    try:
        cls = point.load()
        _check(cls)
    except (Exception, SystemExit) as error:
        problem = f"{point.value} cannot be loaded: {explained(error)}"
        return Registration(point.name, point.name, None, problem)
    return _in_code.get(point.name) or Registration(point.name, cls.name, cls)


def _check(cls: object) -> None:
    if not (isinstance(cls, type) and issubclass(cls, Assistant)):
        raise TypeError(f"expected a subclass of Assistant, not {cls!r}")
