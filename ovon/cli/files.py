"""`ovon validate` and `ovon convert`."""

import sys
from pathlib import Path

import click

from ovon import envelope
from ovon.cli.terminal import check_dialect, print_json, printable
from ovon.envelope import DialogEvent, Envelope, EnvelopeError, Event
from ovon.envelope.validation import kind_of_document
from ovon.manifest import Manifest
from ovon.wire import documents
from ovon.wire.model import Document

_CLASSES: dict[str, type[Document]] = {
    "envelope": Envelope,
    "manifest": Manifest,
    "dialog-event": DialogEvent,
}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def validate(files: tuple[str, ...]) -> None:
    """Check envelopes, manifests or dialog events strictly.

    A FILE of - is standard input. The exit code is 1 if any file has a problem.
    """
    valid = True
    for name in files:
        try:
            problems = list(map(str, envelope.validate(_read(name))))
        except OSError as error:
            problems = [f"cannot be read: {error.strerror}"]
        valid &= not problems
        for line in problems or ["valid"]:
            click.echo(printable(f"{name}: {line}"))
    raise SystemExit(0 if valid else 1)


@click.command()
@click.argument("file")
@click.option(
    "--to",
    "target",
    required=True,
    metavar="DIALECT",
    callback=check_dialect,
    help="ovon, openFloor, or a version such as 1.0.0.",
)
def convert(file: str, target: str) -> None:
    """Translate an envelope, a manifest or a dialog event.

    The result goes to standard output, and a list of what was lost to standard error.
    """
    try:
        document = documents.load(_read(file))
        model = _CLASSES[kind_of_document(document)].parse(document)
    except OSError as error:
        raise click.ClickException(f"{file}: cannot be read: {error.strerror}") from None
    except EnvelopeError as error:
        raise click.ClickException(printable(f"{file}: {error}")) from None
    print_json(model.to_dict(target))
    if isinstance(model, Envelope) and target.lower() != model.dialect.lower():
        for loss in model.losses(target):
            click.echo(printable(f"Not carried over: {loss}"), err=True)
        for event in model.events:
            if type(event) is Event and event.event_type != "whisper":
                click.echo(
                    printable(f"Not known, so left as it is: {event.event_type!r}"), err=True
                )


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(documents.MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(documents.MAX_BYTES + 1)
