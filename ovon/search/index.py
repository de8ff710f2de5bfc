"""Documents, ranked for a text by keywords and, given embeddings, by meaning too."""

import math
import threading
from collections.abc import Iterable
from itertools import islice
from typing import Generic, TypeVar

from ovon.search.embedding import Array, Embed, Embedder
from ovon.search.keywords import Document, Keywords, Query
from ovon.search.vectors import Vectors

T = TypeVar("T")

_FITS = 0.5  # the score of a document that only just fits

# What is read. The rest of a longer document or text is ignored.
_PHRASES, _PHRASE_LENGTH, _DOCUMENT_LENGTH, _TEXT_LENGTH = 200, 500, 8000, 2000
_EMBEDDED = 32  # phrases

# The more phrases there are, the nearer one comes to a text by chance. So the similarity that
# counts as a fit, the bar, rises from the first figure among few to the second among many.
_FEW, _MANY = 30, 1500
_WORDS_BAR, _MEANING_BAR = (0.0, 0.1), (0.26, 0.36)
_LONE_WORD = 0.1  # raises the bar, as a model finds any two lone words somewhat alike

_MEANING, _WORDS, _SHARE = 0.5, 0.28, 0.22  # the parts of a similarity, given embeddings
_SHORTLIST, _RIVALS = 8, 3


class Index(Generic[T]):
    """Finds values by the phrases that they were added with. Threads may share one."""

    def __init__(self, embeddings: str | Embed | None = None) -> None:
        self._embed = None if embeddings is None else Embedder(embeddings)
        self._vectors = None if embeddings is None else Vectors()
        self._keywords = Keywords()
        self._values: dict[str, T] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._values)

    def add(self, key: str, phrases: Iterable[str], value: T) -> None:
        """Add a document, in place of any that has this key. Put what matters most first."""
        read = _bounded(phrases)
        document = Document(key, read)
        embedded = read[:_EMBEDDED] or [key]  # some services refuse an empty text
        vectors = self._embed.remembering(embedded) if self._embed else None
        with self._lock:
            if self._vectors:
                self._vectors.add(key, embedded, vectors)
            self._keywords.add(document)
            self._values[key] = value

    def remove(self, key: str) -> None:
        with self._lock:
            if self._vectors:
                self._vectors.remove(key)
            self._keywords.remove(key)
            self._values.pop(key, None)

    def find(self, text: str, limit: int, min_score: float | None = None) -> list[tuple[T, float]]:
        """Values and their scores, from 0 to 1, best first. By default, those that fit."""
        least = _FITS if min_score is None else min_score
        if limit < 0 or not 0 <= least <= 1:
            raise ValueError("`limit` is 0 or more, and `min_score` is from 0 to 1")
        text = text[:_TEXT_LENGTH].strip()
        vector = self._embed([text])[0] if self._embed and text else None
        with self._lock:
            query = self._keywords.query(text)
            if vector is None:
                scores = self._by_words(query, limit)
            else:
                scores = self._by_meaning(query, vector, limit)
            if not least:
                for key in islice(self._values, min(limit, len(self))):
                    scores.setdefault(key, 0.0)
            best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
            return [(self._values[key], scores[key]) for key in best if scores[key] >= least]

    def _by_words(self, query: Query, limit: int) -> dict[str, float]:
        bar, scores = self._bar(*_WORDS_BAR), {}
        for document in query.likeliest(limit + 10, effort=max(limit, query.rarest, 500)):
            similarity = query.similarity(document)
            if query.touches(document):
                scores[document.key] = _score(similarity, bar, query.names(document))
            else:
                scores[document.key] = _unfit(similarity)
        return scores

    def _by_meaning(self, query: Query, vector: Array, limit: int) -> dict[str, float]:
        assert self._vectors
        documents = self._keywords.documents
        by_rare_words = [document.key for document in query.likeliest(5, effort=40)]
        nearest = self._vectors.nearest(vector, max(_SHORTLIST, limit), by_rare_words)
        similar = {
            key: _MEANING * max(cosine, 0) + _WORDS * query.similarity(documents[key])
            for key, cosine in nearest.items()
        }
        if rivals := sorted(similar, key=similar.__getitem__, reverse=True)[:_RIVALS]:
            for key, share in zip(rivals, self._vectors.shares(vector, rivals), strict=True):
                similar[key] += _SHARE * min(max(share, 0), 1)
        bar = self._bar(*_MEANING_BAR) + _LONE_WORD / max(query.words, 1) ** 2
        # A model finds "what about tomorrow?" close to any phrase that has "tomorrow" in it.
        return {
            key: _score(similarity, bar, query.names(documents[key]))
            if query.has_topic or query.touches(documents[key])
            else _unfit(similarity)
            for key, similarity in similar.items()
        }

    def _bar(self, low: float, high: float) -> float:
        phrases = min(max(self._keywords.phrases, _FEW), _MANY)
        return low + (high - low) * math.log(phrases / _FEW, _MANY / _FEW)


def _score(similarity: float, bar: float, named: bool) -> float:
    """Stretches a similarity so that the bar is at `_FITS`. A document that is named fits."""
    if similarity < bar:
        score = _FITS * similarity / bar
    else:
        score = min(_FITS + (1 - _FITS) * (similarity - bar) / (1 - bar), 1.0)
    return max(score, _FITS + similarity / 100) if named else score


def _unfit(similarity: float) -> float:
    return _FITS * min(similarity, 0.9)


def _bounded(phrases: Iterable[str]) -> list[str]:
    kept: dict[str, str] = {}
    room = _DOCUMENT_LENGTH
    for phrase in islice(phrases, _PHRASES):
        phrase = phrase[: min(_PHRASE_LENGTH, room)].strip()
        if phrase and phrase.casefold() not in kept:
            kept[phrase.casefold()] = phrase
            room -= len(phrase)
    return list(kept.values())
