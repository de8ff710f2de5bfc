"""Manifests, ranked for a request."""

import threading
from dataclasses import dataclass

from ovon.manifest import Manifest
from ovon.search import Index
from ovon.wire.documents import Source


@dataclass(frozen=True)
class Match:
    manifest: Manifest
    score: float


class Directory:
    def __init__(self, embeddings: None = None) -> None:
        self._index = Index()
        self._manifests: dict[str, Manifest] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._manifests)

    def add(self, manifest: Manifest | Source) -> None:
        if not isinstance(manifest, Manifest):
            manifest = Manifest.parse(manifest)
        who = manifest.identification
        if not who.speaker_uri:
            raise ValueError("a manifest needs a speakerUri or a serviceUrl")
        texts = [who.conversational_name or "", who.synopsis or ""]
        for capability in manifest.capabilities:
            texts += [*capability.keyphrases, *capability.descriptions]
        with self._lock:
            self._index.add(who.speaker_uri, texts)
            self._manifests[who.speaker_uri] = manifest

    def remove(self, speaker_uri: str) -> None:
        with self._lock:
            self._index.remove(speaker_uri)
            self._manifests.pop(speaker_uri, None)

    def find(self, text: str, limit: int = 5, min_score: float | None = None) -> list[Match]:
        least = 0.05 if min_score is None else min_score
        with self._lock:
            scores = self._index.scores(text)
            best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
            return [Match(self._manifests[k], scores[k]) for k in best if scores[k] >= least]
