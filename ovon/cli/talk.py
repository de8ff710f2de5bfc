"""`ovon chat` and `ovon manifest`."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import click

from ovon.assistant import Caller, Host
from ovon.assistant.steps import decode_step
from ovon.assistant.turn import running
from ovon.cli import targets
from ovon.cli.terminal import check_dialect, print_json, printable
from ovon.client import Chat, Client, ClientError, Reply
from ovon.envelope import AcceptInvite, Bye, DeclineInvite, Invite, To, Utterance
from ovon.envelope.events import EVENT_CLASSES
from ovon.settings import Settings
from ovon.store.base import Claim
from ovon.store.memory import MemoryStore
from ovon.wire.addresses import is_http

_LEAVING = ("/bye", "/quit", "/exit")
_HELP = "(/whisper TEXT whispers; on a floor, @NAME addresses and /invite URL invites; /bye leaves)"


def _connection_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--timeout", default=120.0, show_default=True, help="Seconds for each reply."),
        click.option("--api-key", help="A bearer token.  [default: OVON_CLIENT_KEY]"),
        click.option(
            "--dialect",
            callback=check_dialect,
            help="ovon, openFloor or a version.  [default: whichever the assistant speaks]",
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("target", metavar="URL")
@_connection_options
def manifest(target: str, **options: Any) -> None:
    """Print the manifest of the assistant at URL (or of a TARGET, as for serve)."""
    with _connect(target, **options) as client:
        print_json(client.manifest().to_dict(client.version))


@click.command()
@click.argument("target", metavar="URL_OR_TARGET")
@click.option("--verbose", "-v", is_flag=True, help="Show every envelope.")
@click.option("--steps", is_flag=True, help="Show a TARGET's thoughts, tool calls and tokens.")
@click.option("--caller", metavar="NAME", help="Talk to a TARGET as the holder of this API key.")
@_connection_options
def chat(target: str, verbose: bool, steps: bool, caller: str | None, **options: Any) -> None:
    """Talk to an assistant at a URL, or to a TARGET as for serve.

    "/whisper TEXT" whispers. "/bye" or Ctrl-D leaves.
    """
    with _connect(target, steps=steps, caller=caller, **options) as client:
        try:
            name = client.manifest().identification.conversational_name
        except ClientError as error:
            if error.status != 200 and not (error.status and options["dialect"]):
                raise
            name = None
        show = partial(_show, printable(name or "Assistant"), {}, verbose)
        conversation = client.conversation()
        failed = False
        for reply in _replies(conversation):
            failed |= reply.failed
            if not show(reply):
                break
        else:
            with suppress(ClientError):
                show(conversation.bye(), quietly=True)
        if failed and not sys.stdin.isatty():
            raise SystemExit(1)


def _replies(conversation: Chat) -> Iterator[Reply]:
    yield conversation.invite()
    for line in _lines():
        try:
            yield _send(conversation, line)
        except ClientError as error:
            if not sys.stdin.isatty():
                raise
            click.secho(printable(str(error)), fg="red", err=True)


def _send(conversation: Chat, line: str) -> Reply:
    if line.startswith("/invite "):
        return conversation.send(Invite(to=To.of(line.split()[1])))
    text = line.removeprefix("/whisper ")
    speak = conversation.say if text == line else conversation.whisper
    addressed = re.fullmatch(r"@(\S+) +(.+)", text)
    return speak(addressed[2], to=addressed[1]) if addressed else speak(text)


def _connect(target: str, steps: bool = False, caller: str | None = None, **options: Any) -> Client:
    if re.match(r"(localhost|[\w-]+(\.[\w-]+)+):\d+(/|$)", target):
        target = f"http://{target}"
    if is_http(target):
        if steps or caller:
            raise click.UsageError("--steps and --caller are for a TARGET, not for a URL")
        if not options["api_key"] and (key := Settings().client_key):
            options["api_key"] = key.get_secret_value()
        try:
            return Client(target, **options)
        except ValueError as error:
            raise click.ClickException(str(error)) from None
    found = targets.load(target)
    if isinstance(found, Mapping):
        raise click.ClickException(f"{target} holds several assistants; name one of them")
    settings = Settings()
    with targets.explaining(target):
        host = Host(found, settings, store=(_Narrating if steps else MemoryStore)(settings))
    return Client(host, caller=Caller("key", caller) if caller else None, **options)


class _Narrating(MemoryStore):
    """Prints each step as it is written, those of sub-agents included."""

    def add_steps(self, claim: Claim, steps: Sequence[str]) -> None:
        super().add_steps(claim, steps)
        turn = running.get()
        for step in map(decode_step, steps):
            indent = "  " * (1 + (turn.hops if turn else 0))
            click.secho(printable(f"{indent}{step!r:.500}"), dim=True)


def _lines() -> Iterator[str]:
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` its editing keys)
        click.secho(_HELP, dim=True)
    try:
        while (line := input("You: " if interactive else "").strip()) not in _LEAVING:
            if line in ("/help", "/whisper"):
                click.secho(_HELP, dim=True)
            elif line:
                yield line
    except (EOFError, KeyboardInterrupt):
        click.echo(nl=interactive)


def _show(
    name: str, names: dict[str | None, str], verbose: bool, reply: Reply, quietly: bool = False
) -> bool:
    """Print a reply. Returns whether the assistant is still there. `names` are a floor's."""
    if verbose:
        for heading, envelope in (("Sent", reply.request), ("Received", reply.envelope)):
            click.secho(f"{heading}:", dim=True)
            print_json(envelope.to_dict())
    if not reply.events and not quietly:
        click.secho(f"({name} says nothing)", dim=True)
    listed = (each.identification for each in reply.envelope.conversation.conversants or ())
    names |= {who.speaker_uri: printable(who.conversational_name or name) for who in listed}
    traces = (
        e.dialog_event.features.get("floor") for e in reply.events if isinstance(e, Utterance)
    )
    for told in (token.value for trace in traces if trace for token in trace.tokens):
        if isinstance(told, dict):  # `ovon` has no conversants
            names.setdefault(str(told.get("from")), printable(str(told.get("name"))))
    for event in reply.events:
        if event.reason == "@override" or (names and event.event_type == "grantFloor"):
            continue  # who speaks next shows it
        to = ""
        if event.to and event.to.addresses:
            to = f" to {names.get(event.to.speaker_uri) or event.to.addresses[-1]}"
        if isinstance(event, Utterance):
            manner = f" (whispers{'' if event.text in reply.whispers else to})" * event.private
            image = " (with an image)" * ("image" in event.dialog_event.features)
            who = click.style(names.get(event.dialog_event.speaker_uri, name), bold=True)
            click.echo(f"{who}{printable(f'{manner}: {event.text}{image}')}")
        elif event.event_type in EVENT_CLASSES and not isinstance(event, AcceptInvite):
            reason = f", {event.reason}" if event.reason else ""
            click.secho(printable(f"({name} sends {event.event_type}{to}{reason})"), dim=True)
    return not any(isinstance(event, (Bye, DeclineInvite)) for event in reply.events)
