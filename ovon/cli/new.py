"""`ovon new`."""

import keyword
import re
import shlex
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from ovon.wire import documents

_FILES = {
    "assistant.py": "assistant.txt",
    "test_assistant.py": "test_assistant.txt",
    ".gitignore": "gitignore.txt",
}


@click.command()
@click.argument("folder", default="my_assistant", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Make a working assistant, with its test, in FOLDER. It is named after the folder."""
    if taken := [name for name in _FILES if name.endswith(".py") and (folder / name).exists()]:
        raise click.ClickException(f"{folder / taken[0]} exists already; choose another folder")
    words = [word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", folder.resolve().name)]
    cls = "".join(words)
    if not cls.isidentifier() or keyword.iskeyword(cls) or cls in ("", "Assistant", "Turn"):
        cls = "MyAssistant"
    values = {"cls": cls, "name": documents.dump(" ".join(words) or "My Assistant")}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, template in _FILES.items():
            if not (folder / name).exists():
                text = (files("ovon.cli") / "starter" / template).read_text("utf-8")
                (folder / name).write_text(Template(text).substitute(values), "utf-8")
    except OSError as error:
        raise click.ClickException(f"cannot write to {folder}: {error.strerror}") from None
    click.echo(
        f"Made {folder / 'assistant.py'} and its test. Next:\n\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  ovon chat .              # talk to it\n"
        "  ovon serve . --reload    # serve it while you edit\n"
        "  pytest                   # test it (after `pip install pytest`)"
    )
