"""Who may call, and how often."""

import hmac
import ipaddress
import math
import threading
import time
from collections import OrderedDict
from contextlib import suppress

import limits
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import TooManyRequests, Unauthorized

from ovon.assistant.caller import ANONYMOUS, Caller
from ovon.settings import Settings, SettingsError


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._require_key = settings.require_key
        self._keys = [
            (secret.get_secret_value().encode(), Caller("key", name))
            for name, secret in settings.api_keys.items()
        ]
        try:
            rates = (
                []
                if settings.rate_limit.lower() == "off"
                else limits.parse_many(settings.rate_limit)
            )
        except ValueError:
            raise SettingsError(
                'OVON_RATE_LIMIT: write a rate such as "1200/minute", or "off"'
            ) from None
        self._windows = [Windows(rate) for rate in rates]

    def admit(
        self, authorization: str | None, address: str, *, require_key: bool = False
    ) -> Caller:
        """The caller, or a 401 or 429. A wrong key counts against the address that sent it."""
        scheme, _, token = (authorization or "").partition(" ")
        offered = token.strip().encode(errors="replace") if scheme.lower() == "bearer" else None
        caller = ANONYMOUS
        for secret, holder in self._keys if offered else ():
            if hmac.compare_digest(secret, offered or b""):
                caller = holder
        for windows in self._windows:
            windows.count(network_of(address) if caller is ANONYMOUS else caller)
        if caller is ANONYMOUS and (offered is not None or require_key or self._require_key):
            cause = "this API key is not known here" if offered else "an API key is required"
            raise Unauthorized(
                f"{cause}: send one as the header `Authorization: Bearer SECRET`",
                www_authenticate=WWWAuthenticate("bearer"),
            )
        return caller


class Windows:
    """Fixed windows. The memory storage of `limits` clears itself by a thread; this needs none."""

    def __init__(self, rate: limits.RateLimitItem) -> None:
        self._rate = rate
        self._open: OrderedDict[object, tuple[float, int]] = OrderedDict()  # first to end, first
        self._lock = threading.Lock()

    def count(self, who: object) -> None:
        with self._lock:
            now = time.monotonic()
            while self._open and next(iter(self._open.values()))[0] <= now:
                self._open.popitem(last=False)
            ends, count = self._open.get(who) or (now + self._rate.get_expiry(), 0)
            self._open[who] = ends, count + 1
        if count >= self._rate.amount:
            wait = math.ceil(ends - now)
            raise TooManyRequests(
                f"too many requests: the rate limit is {self._rate}; try again in {wait} s",
                retry_after=wait,
            )


def same(offered: str | None, expected: str) -> bool:
    """In constant time, whatever characters were sent."""
    texts = offered or "", expected
    return hmac.compare_digest(*(text.encode(errors="replace") for text in texts))


def network_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to pick addresses from."""
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
