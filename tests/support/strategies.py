"""Hypothesis strategies: valid envelopes of each dialect, and damaged ones."""

import copy

from hypothesis import strategies as st

text = st.text(max_size=12)
any_text = st.text(st.characters() | st.sampled_from("\0\ud800\udfff"), max_size=6)
uri = st.sampled_from(["tag:example.com,2026:a", "urn:b", "mailto:c@example.com"])
url = st.sampled_from(["https://example.com/a", "http://example.org:8080/", "https://example.net"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=5,
)


def record(optional=None, **required):
    def strategy(value):
        return value if isinstance(value, st.SearchStrategy) else st.just(value)

    return st.fixed_dictionaries(
        {key: strategy(value) for key, value in required.items()},
        optional={key: strategy(value) for key, value in (optional or {}).items()},
    )


def few(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=2)


unknown = {"x-custom": text | few(st.integers())}
span = record(startTime="2026-03-04T10:15:06Z", optional={"endOffset": "PT1.5S"})
token = record(
    value=text, optional={"confidence": st.floats(0, 1), "links": few(text), "span": span}
)
feature = record(
    mimeType="text/plain",
    tokens=few(token | record(valueUrl=url), 1),
    optional={"lang": "en", "alternates": few(few(token)), **unknown},
)
features = record(text=feature, optional={"ssml": feature, "audio": feature})
dialog_event = record(
    id=text, speakerUri=uri, span=span, features=features, optional={"context": text, **unknown}
)
names = {"organization": text, "conversationalName": st.text(min_size=1), "synopsis": text}
identification = record(
    speakerUri=uri,
    serviceUrl=url,
    **names,
    optional={"department": text, "openFloorRoles": record(convener=st.booleans())},
)
phrases = {"keyphrases": few(text), "descriptions": few(text)}
manifest = record(
    identification=identification,
    capabilities=few(
        record(**phrases, optional={"supportedLayers": record(input=few(text), output=few(text))})
    ),
    optional={"score": st.floats(0, 1)},
)
address = record(speakerUri=uri, optional={"serviceUrl": url}) | record(serviceUrl=url)
to = st.builds(lambda a, private: a | private, address, record(optional={"private": st.booleans()}))


def open_floor_event(name, **parameters):
    fields = {"parameters": record(**parameters)} if parameters else {}
    return record(eventType=name, **fields, optional={"to": to, "reason": text, **unknown})


bare = ["invite", "uninvite", "acceptInvite", "declineInvite", "bye", "getManifests"]
floor = ["requestFloor", "grantFloor", "revokeFloor", "yieldFloor"]
open_floor_events = st.one_of(
    open_floor_event("utterance", dialogEvent=dialog_event),
    open_floor_event("invite", dialogHistory=few(dialog_event, 1), expectedFloorRoles=few(text)),
    open_floor_event("getManifests", recommendScope=st.sampled_from(["external", "all"])),
    open_floor_event(
        "publishManifests", servicingManifests=few(manifest), discoveryManifests=few(manifest)
    ),
    open_floor_event(st.sampled_from(bare + floor)),
)
open_floor_envelopes = record(
    openFloor=record(
        schema=record(version="1.1.1"),
        conversation=record(
            id=st.text(min_size=1),
            optional={
                "conversants": few(record(identification=identification)),
                "assignedFloorRoles": record(archivist=few(uri)),
                "floorGranted": few(uri),
                **unknown,
            },
        ),
        sender=record(speakerUri=uri, optional={"serviceUrl": url}),
        events=st.lists(open_floor_events, max_size=4),
    )
)

who = (
    st.text(st.characters(codec="utf-8", exclude_characters=":"), min_size=1, max_size=8)
    | uri
    | url
)
ovon_dialog_event = record(speakerId=who, span=span, features=features, optional={"id": text})
ovon_manifest = {
    "identification": record(serviceEndpoint=url, **names, optional={"serviceName": text}),
    "capabilities": few(record(**phrases, optional={"supportedLayers": ["text", "ssml"]})),
}
proposed = few(record(**ovon_manifest, score=st.integers(0, 100)))


def ovon_event(name, parameters=None, **more):
    fields = {"parameters": record(**parameters)} if parameters else {}
    return record(eventType=name, **fields, **more, optional={"to": who, **unknown})


ovon_events = st.one_of(
    ovon_event("utterance", {"dialogEvent": ovon_dialog_event}),
    ovon_event("whisper", {"dialogEvent": ovon_dialog_event}, private=True),
    ovon_event("publishManifest", {"manifest": record(**ovon_manifest)}),
    ovon_event(
        "proposeAssistant", {"servicingManifests": proposed, "discoveryManifests": proposed}
    ),
    ovon_event(st.sampled_from(["invite", "bye", "requestManifest", "findAssistant"])),
)
ovon_envelopes = record(
    ovon=record(
        schema=record(version="0.9.3"),
        conversation=record(
            id=st.text(min_size=1), optional={"persistentState": record(key=st.none() | text)}
        ),
        sender=record(**{"from": who}, optional=unknown),
        events=st.lists(ovon_events, max_size=4),
    )
)
envelopes = ovon_envelopes | open_floor_envelopes

KEYS = st.sampled_from(
    [
        *("to", "private", "parameters", "eventType", "event_type", "manifest", "score", "url"),
        *("dialogEvent", "dialog_event", "dialogHistory", "servicingManifests", "concepts", "id"),
        *("from", "speakerId", "speakerUri", "speaker_uri", "schema_", "dialect", "$dialect"),
    ]
)
EVENT_NAMES = st.sampled_from(["whisper", "context", "publishManifest", "utterance", "nod", *bare])


def containers(value):
    if isinstance(value, (dict, list)):
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


@st.composite
def damaged_envelopes(draw):
    document = copy.deepcopy(draw(envelopes))
    for _ in range(draw(st.integers(1, 3))):
        holders = list(containers(document))
        holder = holders[draw(st.integers(0, 10**6)) % len(holders)]
        keys = st.sampled_from(list(holder) or ["id"]) | KEYS | any_text
        if isinstance(holder, list):
            holder.append(draw(json_values))
        elif draw(st.integers(0, 3)):
            holder[draw(keys)] = draw(json_values | EVENT_NAMES)
        else:
            holder.pop(draw(keys), None)
    return document
