"""Assistants as a Flask blueprint, or as a whole application."""

from collections.abc import Mapping
from functools import partial

from flask import Blueprint, Flask, Response, request
from flask_cors import CORS
from werkzeug.exceptions import HTTPException

from ovon.assistant import Assistant, Host
from ovon.assistant.selection import endpoint_ids
from ovon.settings import Settings
from ovon.store import open_store
from ovon.web.endpoint import Endpoint, error_response, json_response
from ovon.web.gate import Gate
from ovon.web.page import asset, page_or
from ovon.web.site import Site, json_blueprint

Served = Assistant | Mapping[str, Assistant]


def create_app(assistants: Served, settings: Settings | None = None) -> Flask:
    """A WSGI application that serves one assistant at `/`, or several, each at its path."""
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(create_blueprint(assistants, settings))
    paths = ", ".join(_by_path(assistants))

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        if error.code in (404, 405):
            error.description = f"{error.name.lower()}: envelopes are POSTed to {paths}"
            if request.path.endswith(("/run", "/tasks", "/tools", "/info")):
                error.description += ". With --tasks, there are POST /run and GET /tasks/ID"
        response = error_response(error)
        response.access_control_allow_origin = "*"  # or a browser hides the advice
        return response

    return app


def create_blueprint(
    assistants: Served, settings: Settings | None = None, *, name: str = "ovon"
) -> Blueprint:
    """The same routes, to register in an application of your own. It leaves the others alone."""
    settings = settings or Settings()
    store, gate = open_store(settings), Gate(settings)
    blueprint = json_blueprint(name)
    served = _by_path(assistants)
    hosts = {
        path: Host(served[path], settings, endpoint=name, store=store)
        for path, name in endpoint_ids(served).items()
    }
    for number, (path, host) in enumerate(hosts.items()):
        endpoint = Endpoint(host, gate, settings, alone=len(hosts) == 1)
        describe = page_or(endpoint.describe, host)
        # Some clients add a final slash and some drop it, and browsers follow no redirect.
        for rule in dict.fromkeys([path.rstrip("/"), path.rstrip("/") + "/"]):
            route = partial(blueprint.add_url_rule, rule or "/", strict_slashes=False)
            route(f"converse_{number}", endpoint.converse, methods=["POST"])
            route(f"describe_{number}", describe, methods=["GET"])
        # The page's modules import each other by relative paths, which a query cannot give them.
        blueprint.add_url_rule(f"{path.rstrip('/')}/_ovon/<path:name>", f"asset_{number}", asset)
        if host.assistant.log_endpoint:
            if (rule := f"{path.rstrip('/')}/log") in hosts:
                raise ValueError(f"{rule} is taken by the log endpoint of {host.assistant.name}")
            blueprint.post(rule, endpoint=f"log_{number}", strict_slashes=False)(
                endpoint.continue_log
            )

    @blueprint.get("/health")
    def health() -> Response:
        store.ping()
        return json_response({"status": "ok"})

    site = partial(Site, settings, store, gate, {p.rstrip("/"): h for p, h in hosts.items()})
    blueprint.record_once(lambda on: on.app.extensions.setdefault("ovon", site(on.url_prefix)))
    CORS(
        blueprint,
        origins=list(settings.cors_origins),
        send_wildcard=True,
        expose_headers=["Retry-After"],
        max_age=3600,
    )
    return blueprint


def _by_path(assistants: Served) -> dict[str, Assistant]:
    if not isinstance(assistants, Mapping):
        return {"/": assistants}
    served = {"/" + path.strip("/"): assistant for path, assistant in assistants.items()}
    if not served or len(served) < len(assistants) or "/health" in served:
        raise ValueError("give each assistant a path of its own, other than /health")
    return served
