"""Ranking by shared words: the cosine of TF-IDF vectors. It is plain Python."""

import heapq
import math
from collections import Counter, defaultdict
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
            elif len(terms) <= 2 or (not unspaced and all(t.startswith(LETTER) for t in terms)):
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


class Query:
    """A text, weighted by how rare its words are among the documents."""

    def __init__(self, text: str, holders: dict[str, list[Document]], total: int) -> None:
        terms = stems(text)
        self._holders = {term: holders.get(term, ()) for term in terms + unspaced_words(text)}
        self._telling = {term for term in self._holders if not term.startswith(WEAK)}
        self.has_topic = not all(term.startswith(COMMON) for term in terms)
        own: dict[str, float] = {}
        self.weights: dict[str, float] = {}  # with the document's side of a term's weight as well
        for term, held_by in self._holders.items():
            weight = 1.0 if term in self._telling else _WEAK_WEIGHT
            own[term] = weight * math.log(1 + (total + 1) / (len(held_by) + 0.5))
            self.weights[term] = weight * own[term]
        for pair, (first, second) in zip(pairs(terms), pairwise(terms), strict=True):
            own[pair] = _PAIR_WEIGHT * (own[first] + own[second]) / 2
            self.weights[pair] = _PAIR_WEIGHT**2 * (self.weights[first] + self.weights[second]) / 2
        self._length = math.hypot(*own.values()) or 1

    @property
    def rarest(self) -> int:
        """How many documents hold the rarest of the words that any holds."""
        return min(filter(None, map(len, self._holders.values())), default=0)

    def similarity(self, document: Document) -> float:
        counts, total = document.counts, 0.0
        for term, weight in self.weights.items():
            if term in counts:
                total += weight * _COUNTED[counts[term]]
        return min(total / self._length / document.length, 1.0)

    def names(self, document: Document) -> bool:
        """Whether the text holds the whole of one of the document's shortest phrases."""
        return not self.weights.keys().isdisjoint(document.names)

    def touches(self, document: Document) -> bool:
        """Whether they share a word that tells of a topic, or the text is its small talk."""
        if not document.counts.keys().isdisjoint(self._telling) or self.names(document):
            return True
        chats = not self.weights.keys().isdisjoint(document.small_talk)
        return chats and self.similarity(document) > _SMALL_TALK

    def likeliest(self, count: int, effort: int) -> list[Document]:
        """The best by the rarest words alone. `effort` is how many of their holders to visit."""
        totals: dict[Document, float] = defaultdict(float)
        for term, held_by in sorted(self._holders.items(), key=lambda item: len(item[1])):
            effort -= len(held_by)
            if effort < 0:
                break
            weight = self.weights[term]
            for document in held_by:
                totals[document] += weight * _COUNTED[document.counts[term]] / document.length
        return heapq.nlargest(count, totals, key=totals.__getitem__)


class Keywords:
    """Which documents hold each word."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.phrases = 0
        self._holders: dict[str, list[Document]] = {}

    def add(self, document: Document) -> None:
        self.remove(document.key)
        self.documents[document.key] = document
        self.phrases += document.phrases
        for word in document.words:
            self._holders.setdefault(word, []).append(document)

    def remove(self, key: str) -> None:
        if document := self.documents.pop(key, None):
            self.phrases -= document.phrases
            for word in document.words:
                self._holders[word].remove(document)
                if not self._holders[word]:
                    del self._holders[word]

    def query(self, text: str) -> Query:
        return Query(text, self._holders, len(self.documents))
