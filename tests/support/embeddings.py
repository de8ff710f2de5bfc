"""An embedding service that refuses what Voyage AI's or OpenAI's does, and goes by words alone."""

import random
import re
from functools import cache

from flask import Flask, request

from tests.support.models import KEY

_OPTIONS = {
    "voyage": {"input_type", "truncation", "output_dimension", "output_dtype", "encoding_format"},
    "openai": {"dimensions", "encoding_format", "user"},
}
_MOST_TEXTS = {"voyage": 1000, "openai": 2048}
_MOST_TOKENS = {"voyage": 120_000, "openai": 300_000}


@cache
def _direction(word, model):
    return random.Random(f"{word} {model}").choices((-1, 1), k=500 if model == "narrow" else 600)


def vector(text, model):
    words = sorted(set(re.findall(r"\w{4,}", text.lower()))) or [""]
    return list(map(sum, zip(*(_direction(word, model) for word in words), strict=True)))


class EmbeddingServer:
    """`outage` is called at each request, and what it returns, if anything, is the response."""

    def __init__(self, serve, provider="openai"):
        self.provider = provider
        self.requests, self.violations = [], []
        self.outage = lambda: None
        app = Flask(__name__)
        app.post("/v1/embeddings")(self.embed)
        self.url = serve(app) + "/v1"

    @property
    def settings(self):
        model = f"{self.provider}:words"
        return {"embeddings": model, "embeddings_url": self.url, "embeddings_key": KEY}

    @property
    def environment(self):
        return {f"OVON_{name.upper()}": value for name, value in self.settings.items()}

    @property
    def texts(self):
        return [text for body in self.requests for text in body["input"]]

    def embed(self):
        if response := self.outage():
            return response
        if (token := request.headers.get("Authorization")) != f"Bearer {KEY}":
            return {"detail": f"Provided API key is invalid: {token}"}, 401
        body = request.json
        try:
            assert body["model"]
            assert body.keys() - {"model", "input"} <= _OPTIONS[self.provider]
            assert body.get("input_type") in (None, "query", "document")
            assert 0 < len(body["input"]) <= _MOST_TEXTS[self.provider]
            sizes = [len(text.encode()) for text in body["input"]]  # a token may be a single byte
            assert all(0 < size <= 8192 for size in sizes)
            assert sum(sizes) <= _MOST_TOKENS[self.provider]
        except (AssertionError, LookupError, ValueError) as fault:
            self.violations.append(repr(fault))
            return {"detail": repr(fault)}, 400
        self.requests.append(body)
        data = [
            {"object": "embedding", "index": index, "embedding": vector(text, body["model"])}
            for index, text in enumerate(body["input"])
        ]
        return {"object": "list", "data": data[::-1], "usage": {"total_tokens": sum(sizes)}}
