"""Holding a model's reply to the deadline, and to a size."""

from collections.abc import Iterator

import httpx2
import openai

from ovon.assistant.deadline import time_left

MAX_REPLY_BYTES = 32 * 2**20


def bounded_client() -> httpx2.Client:
    def bound(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _Bounded(response.stream)

    return openai.DefaultHttpx2Client(event_hooks={"response": [bound]})


class _Bounded(httpx2.SyncByteStream):
    """A timeout starts afresh with each read, and OpenRouter sends spaces while it works."""

    def __init__(self, stream: httpx2.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            size += len(chunk)
            if not time_left():
                raise httpx2.ReadTimeout("the deadline has passed")
            if size > MAX_REPLY_BYTES:
                raise httpx2.ReadError("the reply is too large")
            yield chunk

    def close(self) -> None:
        self._stream.close()
