"""What the model is told. The wording is in the text files beside this one."""

import inspect
from collections.abc import Sequence
from datetime import datetime, timezone
from functools import cache
from importlib.resources import files
from string import Template


def prompt(file: str, /, **values: str) -> str:
    return _template(file).substitute(values).strip()


def system_prompt(name: str, synopsis: str, instructions: str, examples: Sequence[str]) -> str:
    today = f"{datetime.now(timezone.utc):%A, %Y-%m-%d}"
    parts = [prompt("system", name=name, synopsis=synopsis, today=today)]
    parts.append(inspect.cleandoc(instructions))
    parts += [prompt("example", example=example) for example in examples]
    return "\n\n".join(filter(None, parts))


@cache
def _template(file: str) -> Template:
    return Template(files(__name__).joinpath(f"{file}.txt").read_text("utf-8"))
