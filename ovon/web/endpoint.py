"""One assistant's URL: a request becomes an envelope, and the reply a response."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import Request, Response, current_app, request
from werkzeug import exceptions

from ovon.assistant import Host, TurnFailed
from ovon.client.transport import Answer, own_server
from ovon.envelope import Envelope, EnvelopeError
from ovon.envelope.model import written
from ovon.settings import Settings
from ovon.store import Unavailable
from ovon.web.gate import Gate
from ovon.web.origin import Origin, origin_of
from ovon.wire import documents

T = TypeVar("T")


class Endpoint:
    def __init__(self, host: Host, gate: Gate, settings: Settings, *, alone: bool) -> None:
        self._host = host
        self._gate = gate
        self._settings = settings
        self._alone = alone
        self._open_to_all = "*" in settings.cors_origins

    def converse(self) -> Response:
        incoming: Request = request._get_current_object()  # type: ignore[attr-defined]
        origin = origin_of(incoming, self._settings, alone=self._alone)
        header = incoming.environ.get
        caller = self._gate.admit(header("HTTP_AUTHORIZATION"), origin.address)
        envelope = read_body(incoming, Envelope.parse)
        serving = own_server.set(partial(_call_self, origin))
        try:
            body = self._host._handle(
                envelope,
                caller=caller._acting_for(header("HTTP_OVON_FOR")),
                scope=str(caller),
                hops=hops_of(header("HTTP_OVON_HOPS", "")),
                urls=origin.urls,
                address=origin.address,
                idempotency_key=header("HTTP_IDEMPOTENCY_KEY"),
            )
            reply = written(body, body["schema"]["version"])
        except TurnFailed as failure:
            reply = failure.apology.to_dict()
        finally:
            own_server.reset(serving)
        response = json_response(reply)
        if self._open_to_all:  # flask-cors would say the same, but takes a tenth of a turn to
            response.headers.add("Access-Control-Allow-Origin", "*")
        return response

    def continue_log(self) -> Response:
        from ovon.react import logs, stateless  # most assistants have no use for it

        origin = origin_of(request, self._settings, alone=self._alone)
        caller = self._gate.admit(request.environ.get("HTTP_AUTHORIZATION"), origin.address)
        caller = caller._acting_for(request.environ.get("HTTP_OVON_FOR"))
        data = read_body(request, documents.load).get("data")
        if not isinstance(data, dict) or ("userReply" not in data and data.keys() - {"agentLog"}):
            raise exceptions.BadRequest('send {"data": {"userReply": "...", "agentLog": [...]}}')
        reply, old = data.get("userReply"), data.get("agentLog")
        if not isinstance(reply, (str, type(None))):
            raise exceptions.BadRequest("$.data.userReply: expected a string")
        old = [] if old is None else old
        try:
            log = logs.read_log(old, "data", "agentLog")
        except EnvelopeError as error:
            raise exceptions.BadRequest(str(error)) from None
        hops = hops_of(request.environ.get("HTTP_OVON_HOPS", ""))
        serving = own_server.set(partial(_call_self, origin))
        try:
            new = stateless.continue_log(self._host, log, reply or "", caller, hops)
        finally:
            own_server.reset(serving)
        return json_response({"data": {"agentLog": old + new}})

    def describe(self) -> Response:
        origin = origin_of(request, self._settings, alone=self._alone)
        self._gate.admit(request.environ.get("HTTP_AUTHORIZATION"), origin.address)
        response = json_response(self._host.manifest(origin.urls[0]).to_dict())
        response.cache_control.no_store = True  # the address in it depends on request headers
        return response


def json_response(document: object, status: int = 200) -> Response:
    return Response(documents.dump(document) + "\n", status, content_type="application/json")


def error_response(error: exceptions.HTTPException) -> Response:
    response = json_response({"error": error.description}, error.code or 500)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def unavailable_response(error: Unavailable) -> Response:
    return error_response(exceptions.ServiceUnavailable(str(error), retry_after=1))


def read_body(incoming: Request, parse: Callable[[bytes], T]) -> T:
    # One byte more, so that a chunked body that runs over is seen to, and is not just cut short.
    incoming.max_content_length = documents.MAX_BYTES + 1
    try:
        return parse(incoming.get_data())
    except (documents.TooLarge, exceptions.RequestEntityTooLarge):
        raise exceptions.RequestEntityTooLarge(str(documents.TooLarge())) from None
    except EnvelopeError as error:
        raise exceptions.BadRequest(str(error)) from None


def hops_of(header: str) -> int:
    return int(header[:6]) if header.isascii() and header.isdigit() else 0


def _call_self(origin: Origin, url: str, body: bytes, headers: dict[str, str]) -> Answer | None:
    """Post to another assistant of this application without the network, but through its gate."""
    root = next((root for root in origin.roots if f"{url}/".startswith(f"{root}/")), None)
    if root is None:
        return None
    path = url.removeprefix(root) or "/"
    try:
        name, _ = current_app.url_map.bind("").match(path, "POST")
    except exceptions.HTTPException:
        return None  # the same site, but another server's part of it
    if not isinstance(getattr(current_app.view_functions[name], "__self__", None), Endpoint):
        return None
    response = current_app.test_client().post(
        path,
        base_url=root,
        data=body,
        headers=headers,
        environ_base={"REMOTE_ADDR": origin.address},
    )
    return Answer(response.status_code, response.data, "", response.headers.get("Retry-After", ""))
