"""`ovon serve`."""

import logging
import shlex
from collections.abc import Mapping
from pathlib import Path

import click

from ovon.cli import reloading, targets
from ovon.settings import Settings
from ovon.wire import documents


@click.command()
@click.argument("target")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8767, show_default=True, type=click.IntRange(0, 65535))
@click.option("--reload", is_flag=True, help="Start again whenever a file changes.")
def serve(target: str, host: str, port: int, reload: bool) -> None:
    """Serve an assistant over HTTP.

    TARGET is a Python file, a folder that holds assistant.py, or module:attribute.
    FILE.py:attribute picks one assistant among several.
    """
    if reload:
        place, _ = targets.locate(target)
        folder = place.parent if isinstance(place, Path) else Path.cwd()
        reloading.supervise(["serve", target, "--host", host, "--port", str(port)], folder)
        return

    from ovon.web import create_app
    from ovon.web.server import Server

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("ovon").setLevel(logging.INFO)
    settings = Settings()
    served = targets.load(target)
    app = create_app(served, settings)
    try:
        server = Server(app, host, port)
    except OSError as error:
        raise click.ClickException(
            f"cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None

    by_path = served if isinstance(served, Mapping) else {"/": served}
    urls = [f"{server.url}/{path.strip('/')}" for path in by_path]
    for url, each in zip(urls, by_path.values(), strict=True):
        click.echo(f"Serving {each.name} at {url}")
    click.echo("Callers need an API key." if settings.require_key else "No API key is needed.")
    click.echo("\nOpen that in a browser to chat, or try it from another terminal:\n")
    click.echo(f"  {_curl(urls[0], settings)}\n")
    click.echo(f"  ovon chat {urls[0]}\n\nPress Ctrl-C to stop.")
    app.test_client().get("/health")  # opens the database now, and logs it if that fails
    server.run()


def _curl(url: str, settings: Settings) -> str:
    text = {"mimeType": "text/plain", "tokens": [{"value": "Hello"}]}
    said = {"speakerUri": "urn:me", "span": {"startOffset": "PT0S"}, "features": {"text": text}}
    envelope = {
        "schema": {"version": "1.1.1"},
        "conversation": {"id": "try-1"},
        "sender": {"speakerUri": "urn:me"},
        "events": [{"eventType": "utterance", "parameters": {"dialogEvent": said}}],
    }
    key = " -H 'Authorization: Bearer YOUR_SECRET'" if settings.require_key else ""
    body = shlex.quote(documents.dump({"openFloor": envelope}))
    return f"curl {shlex.quote(url)}{key} -H 'Content-Type: application/json' -d {body}"
