"""Ranking by shared words: the cosine of TF-IDF vectors. It is plain Python."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ovon.search.terms import COMMON, LETTER, WEAK, pairs, stems, unspaced_words

_WEAK_WEIGHT, _PAIR_WEIGHT = 0.8, 0.6
_SMALL_TALK = 0.1  # the least similarity
_MOST_COUNTED = 16
# By how many of a document's phrases hold a term. Repeating a word soon stops paying.
_COUNTED = [5 * count / (count + 4) for count in range(_MOST_COUNTED + 1)]


def _weight(term: str) -> float:
    return _WEAK_WEIGHT if term.startswith(WEAK) else 1.0


class Document:
    """The terms of some phrases. They do not depend on other documents, so adding one is cheap."""

    __slots__ = ("counts", "key", "length", "names", "phrases", "small_talk")

    def __init__(self, key: str, phrases: Sequence[str]) -> None:
        counts: Counter[str] = Counter()
        weights: dict[str, float] = {}
        small_talk: set[str] = set()
        names: set[str] = set()
        for phrase in phrases:
            terms, unspaced = stems(phrase), unspaced_words(phrase)
            held = {term: _weight(term) for term in terms + unspaced}
            for pair, (first, second) in zip(pairs(terms), pairwise(terms), strict=True):
                held[pair] = _PAIR_WEIGHT * (held[first] + held[second]) / 2
            counts.update(held.keys())
            weights |= held
            # A phrase of nothing but weak terms was listed on purpose: "how are you", or "すし".
            if all(term.startswith(COMMON) for term in terms):
                small_talk.update(terms)
            elif len(terms) <= (4 if terms[0].startswith(LETTER) and not unspaced else 2):
                names.update(pairs(terms) or terms)
        self.key = key
        self.phrases = len(phrases)
        self.counts = {term: min(count, _MOST_COUNTED) for term, count in counts.items()}
        self.length = math.hypot(*(weights[t] * _COUNTED[n] for t, n in self.counts.items())) or 1
        self.small_talk = tuple(small_talk)
        self.names = tuple(names)

    @property
    def words(self) -> list[str]:
        return [term for term in self.counts if " " not in term]


class Holders:
    """The documents that hold a word, and its weight in each, at hand without visiting them."""

    __slots__ = ("documents", "weights")

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.weights = array("f")


class Query:
    """A text, weighted by how rare its words are among the documents."""

    def __init__(self, text: str, holders: dict[str, Holders], total: int) -> None:
        terms = stems(text)
        self.words = len(terms)
        self.has_topic = not all(term.startswith(COMMON) for term in terms)
        self._telling: list[str] = []
        self._held: list[tuple[int, str, Holders]] = []  # rarest first
        own: dict[str, float] = {}
        weights: dict[str, float] = {}  # with the document's side of a term's weight as well
        for term in dict.fromkeys(terms + unspaced_words(text)):
            count, weight = 0, _weight(term)
            if held := holders.get(term):
                count = len(held.documents)
                self._held.append((count, term, held))
                if weight == 1:
                    self._telling.append(term)
            own[term] = weight * math.log(1 + (total + 1) / (count + 0.5))
            weights[term] = weight * own[term]
        for first, second in pairwise(terms):
            pair = f"{first} {second}"
            own[pair] = _PAIR_WEIGHT * (own[first] + own[second]) / 2
            weights[pair] = _PAIR_WEIGHT**2 * (weights[first] + weights[second]) / 2
        self._weights = weights
        self._length = math.hypot(*own.values()) or 1
        self._held.sort()

    @property
    def rarest(self) -> int:
        """How many documents hold the rarest of the words that any holds."""
        return self._held[0][0] if self._held else 0

    def similarity(self, document: Document) -> float:
        counts, total = document.counts, 0.0
        for term in filter(counts.__contains__, self._weights):
            total += self._weights[term] * _COUNTED[counts[term]]
        return min(total / self._length / document.length, 1.0)

    def names(self, document: Document) -> bool:
        """Whether the text holds the whole of one of the document's shortest phrases."""
        return not self._weights.keys().isdisjoint(document.names)

    def touches(self, document: Document) -> bool:
        """Whether they share a word that tells of a topic, or the text is its small talk."""
        if not document.counts.keys().isdisjoint(self._telling) or self.names(document):
            return True
        chats = not self._weights.keys().isdisjoint(document.small_talk)
        return chats and self.similarity(document) > _SMALL_TALK

    def likeliest(self, count: int, effort: int) -> list[Document]:
        """The best by the rarest words alone. `effort` is how many of their holders to visit."""
        totals: dict[Document, float] = {}
        for visits, term, held in self._held:
            if (effort := effort - visits) < 0:
                break
            weight = self._weights[term]
            for document, there in zip(held.documents, held.weights, strict=True):
                totals[document] = totals.get(document, 0.0) + weight * there
        return sorted(totals, key=totals.__getitem__, reverse=True)[:count]


class Keywords:
    """Which documents hold each word."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.phrases = 0
        self._holders: dict[str, Holders] = {}

    def add(self, document: Document) -> None:
        self.remove(document.key)
        self.documents[document.key] = document
        self.phrases += document.phrases
        for word in document.words:
            held = self._holders.get(word) or self._holders.setdefault(word, Holders())
            held.documents.append(document)
            held.weights.append(_COUNTED[document.counts[word]] / document.length)

    def remove(self, key: str) -> None:
        if document := self.documents.pop(key, None):
            self.phrases -= document.phrases
            for word in document.words:
                held = self._holders[word]
                place = held.documents.index(document)
                del held.documents[place], held.weights[place]
                if not held.documents:
                    del self._holders[word]

    def query(self, text: str) -> Query:
        return Query(text, self._holders, len(self.documents))
