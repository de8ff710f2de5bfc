"""Carrying one envelope to an assistant, and its reply back."""

import copy
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
from urllib3 import exceptions as urllib3_errors

from ovon import outbound
from ovon.assistant import Caller, Host, TurnFailed
from ovon.assistant.deadline import time_left
from ovon.envelope import Envelope, EnvelopeError, GetManifests
from ovon.settings import Settings
from ovon.store import Unavailable
from ovon.wire import documents

_ATTEMPTS = 3
_REDIRECTS = 3
_NOT_TAKEN = (429, 503)  # the server says that it did not act on the request
_NEVER_SENT = urllib3_errors.ConnectTimeoutError  # which a refused connection is, too
_leaves_site: Callable[[str, str], bool] = requests.Session().should_strip_auth


class ClientError(Exception):
    """The assistant could not be reached, or sent no envelope. `status` is its HTTP status."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.timed_out = False

    @property
    def _may_pass(self) -> bool:
        """Whether the server was away or busy, and so may take the same request later."""
        return self.status in (None, 429, 502, 503, 504)


class NotSent(ClientError):
    """The refusal is our own, so its message holds nothing of another server's."""


class Answer(NamedTuple):
    status: int
    body: bytes
    location: str = ""
    retry_after: str = ""


# While a server handles a request, this answers for the URLs that it serves itself (and gives
# None for any other). A server with one worker would otherwise wait for itself.
own_server: ContextVar[Callable[[str, bytes, dict[str, str]], Answer | None] | None] = ContextVar(
    "own_server", default=None
)


class InProcess:
    def __init__(self, host: Host, caller: Caller, *, owned: bool = True, scope: str = "") -> None:
        self._owned = owned
        self._scope = scope
        self.host = host
        self.caller = caller
        self.url = host.manifest().identification.service_url or ""

    def exchange(self, envelope: Envelope, hops: int) -> Envelope:
        # Both ways through the written form, so that the result is what HTTP would give.
        try:
            envelope = Envelope.parse(envelope.to_json())
            reply = self.host.handle(envelope, caller=self.caller, scope=self._scope, hops=hops)
        except TurnFailed as failure:
            reply = self.failed(failure)
        except Unavailable as error:
            raise ClientError(str(error), 503) from error
        except EnvelopeError as error:
            raise ClientError(str(error), 400) from error
        try:
            return Envelope.parse(reply.to_json())
        except EnvelopeError as error:
            raise ClientError(f"the reply cannot be read: {error}", 200) from error

    def failed(self, failure: TurnFailed) -> Envelope:
        return failure.apology

    def close(self) -> None:
        if self._owned:
            self.host.store.close()


class Http:
    def __init__(self, url: str, api_key: str | None, timeout: float) -> None:
        try:
            requests.PreparedRequest().prepare_url(url, None)
        except requests.RequestException:
            raise ValueError("the assistant's URL has no usable host and port") from None
        self.url = url
        self.guard: Settings | None = None  # for an address that came from outside
        self._timeout = timeout
        self.max_bytes = documents.MAX_BYTES
        self._headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if api_key:
            if not (api_key.isascii() and api_key.strip().isprintable()):
                raise ValueError("an API key must be printable ASCII")
            self._headers["Authorization"] = f"Bearer {api_key.strip()}"
        parts = urlsplit(url)  # messages leave out a password or a query, which may be secrets
        self._name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def acting_for(self, caller: Caller) -> "Http":
        """A copy whose key admits it, but lends `caller` no rights above their own."""
        twin = copy.copy(self)
        if not caller.is_operator:
            rank = "anonymous" if caller.is_anonymous else "user"
            twin._headers = {**self._headers, "Ovon-For": rank}
        return twin

    def exchange(self, envelope: Envelope, hops: int) -> Envelope:
        harmless = all(isinstance(event, GetManifests) for event in envelope.events)
        answer = self.ask("POST", self.url, envelope.to_json().encode(), hops, harmless)
        try:
            return Envelope.parse(answer.body)
        except EnvelopeError as error:
            message = f"{self._name} did not reply with an envelope: {error}"
            raise ClientError(message, answer.status) from None

    def ask(self, method: str, url: str, body: bytes, hops: int, harmless: bool) -> Answer:
        """Send, and send again only if the server cannot have acted twice on it."""
        timeout = time_left(self._timeout)
        deadline = time.monotonic() + timeout
        headers = {**self._headers, "Idempotency-Key": secrets.token_hex(16)}
        if hops:
            headers["Ovon-Hops"] = str(hops)
        attempt = 0
        while True:
            attempt += 1
            pause = 0.1 * 2**attempt
            try:
                answer = self._follow(requests.Request(method, url, headers, data=body), deadline)
            except outbound.OutboundError as refusal:
                raise NotSent(str(refusal)) from None
            except outbound.FAULTS as fault:
                cause = _root_cause(fault)
                error = self._unreachable(fault, cause, timeout, deadline)
                error.timed_out = time.monotonic() >= deadline
                repeatable = harmless or isinstance(cause, _NEVER_SENT)
            else:
                if 200 <= answer.status < 300:
                    return answer
                error, repeatable = self._refused(answer), answer.status in _NOT_TAKEN
                with suppress(ValueError):
                    pause = max(pause, float(answer.retry_after))
            if not repeatable or attempt == _ATTEMPTS or time.monotonic() + pause >= deadline:
                raise error
            time.sleep(pause)

    def close(self) -> None:
        """No connection is kept."""

    def _follow(self, request: requests.Request, deadline: float) -> Answer:
        """Follow redirects within the site, such as to https, with the same method."""
        for _ in range(_REDIRECTS):
            answer = self._send(request, deadline)
            if answer.status not in (301, 302, 307, 308):
                break
            try:
                target = urljoin(request.url, answer.location)
                if _leaves_site(request.url, target):
                    break
            except ValueError:
                break
            request.url = target
        return answer

    def _send(self, request: requests.Request, deadline: float) -> Answer:
        guard, url = self.guard, request.url
        may_be_own = not guard or (guard.public_url and url.startswith(guard.public_url))
        own = own_server.get() if may_be_own and request.method == "POST" else None
        if own and (answer := own(url, request.data, request.headers)):
            return answer
        # A new connection each time. If a kept one broke, there would be no telling whether the
        # server had closed it beforehand or had acted on the request.
        response = outbound.send(
            request, deadline, self.max_bytes, allowed=guard.allowed_hosts if guard else None
        )
        header = response.headers.get
        return Answer(
            response.status, response.body, header("Location", ""), header("Retry-After", "")
        )

    def _refused(self, answer: Answer) -> ClientError:
        message = f"{self._name} answered with status {answer.status}"
        if answer.location:
            message += f": it has moved to {answer.location[:200]}"
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            said, sent = str(json.loads(answer.body)["error"]), self._headers.get("Authorization")
            if len(key := (sent or "").removeprefix("Bearer ")) > 5:  # a server may quote it
                said = said.replace(key, "[secret]")
            message += f": {said:.300}"
        return ClientError(message, answer.status)

    def _unreachable(
        self, fault: Exception, cause: object, timeout: float, deadline: float
    ) -> ClientError:
        if time.monotonic() >= deadline:
            return ClientError(f"{self._name} timed out: no reply within {timeout:.3g} s")
        if isinstance(fault, requests.Timeout):
            hint = ": if it serves plain HTTP, use http://" * self.url.startswith("https")
            return ClientError(f"connecting to {self._name} timed out{hint}")
        if isinstance(cause, urllib3_errors.NewConnectionError):
            return ClientError(f"cannot connect to {self._name}: {cause.__cause__ or cause}")
        return ClientError(f"the connection to {self._name} failed: {cause}")


def _root_cause(fault: Exception) -> object:
    """urllib3's own error, out of the wrappers of requests, of retries and of a proxy."""
    cause = getattr(fault.args[0], "reason", fault.args[0]) if fault.args else fault
    return getattr(cause, "original_error", cause)
