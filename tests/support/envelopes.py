"""Envelopes written out by hand, so that tests do not lean on the code that they test."""

USER = "tag:example.com,2026:user"
HERE = "https://example.com/assistant"
ELSEWHERE = "https://example.com/other"


def dialog(text, speaker=USER, key="speakerUri", **more):
    return {
        key: speaker,
        "span": {"startTime": "2026-03-04T10:15:06Z"},
        "features": {"text": {"mimeType": "text/plain", "tokens": [{"value": text}]}},
        **more,
    }


def event(name, to=None, **parameters):
    written = {"eventType": name}
    if to is not None:
        written["to"] = to
    if parameters:
        written["parameters"] = parameters
    return written


def said(text, speaker=USER, to=None, **more):
    return event("utterance", to, dialogEvent=dialog(text, speaker, **more))


def whispered(text, url=HERE, speaker=USER):
    return said(text, speaker, to={"serviceUrl": url, "private": True})


def ovon_said(text, to=None, name="utterance"):
    return event(name, to, dialogEvent=dialog(text, "Human", "speakerId"))


def open_floor(*events, id="talk", version="1.1.1", sender=USER, **conversation):
    return {
        "openFloor": {
            "schema": {"version": version},
            "conversation": {"id": id, **conversation},
            "sender": sender if isinstance(sender, dict) else {"speakerUri": sender},
            "events": list(events),
        }
    }


def ovon(*events, id="talk", version="0.9.3", sender="Human", **conversation):
    return {
        "ovon": {
            "schema": {"version": version},
            "conversation": {"id": id, **conversation},
            "sender": {"from": sender},
            "events": list(events),
        }
    }


def conversant(speaker, url, **more):
    who = {"speakerUri": speaker, "serviceUrl": url, "conversationalName": "Name"}
    return {"identification": {**who, "organization": "Example", "synopsis": "Somebody.", **more}}


def body(document):
    (inner,) = document.values()
    return inner


def events(document):
    return body(document)["events"]


def types(document):
    return [each["eventType"] for each in events(document)]


def texts(document):
    return [
        each["parameters"]["dialogEvent"]["features"]["text"]["tokens"][0]["value"]
        for each in events(document)
        if each["eventType"] == "utterance"
    ]
