"""A reply in the making."""

from operator import itemgetter

from ovon.envelope import Event, Feature, To
from ovon.envelope.dialog import said_now
from ovon.wire.documents import Json

# Where an event stands in a reply, whatever the order of the calls. Several clients take the
# first utterance for the answer, and whoever leaves should finish speaking first.
_PLACES = {"acceptInvite": 0, "publishManifests": 1, "declineInvite": 4, "yieldFloor": 4, "bye": 5}
_ANSWER, _OTHERS = 2, 3


class Draft:
    def __init__(self) -> None:
        self.said: list[tuple[str, dict[str, Feature]]] = []
        self.sent: list[Event] = []

    @property
    def text(self) -> str:
        return " ".join([text for text, _ in self.said if text])

    @property
    def has_models(self) -> bool:
        return bool(self.sent) or any(features for _, features in self.said)

    def has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.sent)

    def carries(self, feature: str) -> bool:
        return any(feature in features for _, features in self.said)

    def events(self, speaker: str, to: To | None, previous_id: str | None) -> list[Json]:
        """The reply in canonical form, with all that was said as one utterance."""
        placed = [(_PLACES.get(e.event_type, _OTHERS), e.canonical()) for e in self.sent]
        if self.said:
            placed.append((_ANSWER, self._answer(speaker, to, previous_id)))
        return [event for _, event in sorted(placed, key=itemgetter(0))]

    def _answer(self, speaker: str, to: To | None, previous_id: str | None) -> Json:
        features: Json = {}
        for _, layers in self.said:
            for name, layer in layers.items():
                earlier = features[name]["tokens"] if name in features else []
                features[name] = layer.canonical()
                features[name]["tokens"][:0] = earlier
        said = said_now(self.text, speaker, features)
        answer: Json = {"eventType": "utterance", "parameters": {"dialogEvent": said}}
        if to is not None:
            answer["to"] = to.canonical()
        if previous_id is not None:
            said["previousId"] = previous_id
        return answer
