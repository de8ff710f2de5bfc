"""Ranking documents by their keywords."""

from collections import Counter
from collections.abc import Iterable

from ovon.search.terms import terms


class Index:
    def __init__(self) -> None:
        self._terms: dict[str, set[str]] = {}

    def add(self, key: str, texts: Iterable[str]) -> None:
        self._terms[key] = {term for text in texts for term in terms(text)}

    def remove(self, key: str) -> None:
        self._terms.pop(key, None)

    def scores(self, text: str) -> dict[str, float]:
        asked = set(terms(text))
        shared = {key: asked & held for key, held in self._terms.items()}
        holders = Counter(term for each in shared.values() for term in each)
        sums = {key: sum(1 / holders[term] for term in each) for key, each in shared.items()}
        return {key: total / (total + 1) for key, total in sums.items()}
