"""Members for a floor: servers that keep what they are sent, and reply as a test says."""

import json

from flask import Flask, request

from ovon import validate
from tests.support.envelopes import body, conversant, event, open_floor, ovon, ovon_said, said


def text_of(each):
    return each["parameters"]["dialogEvent"]["features"]["text"]["tokens"][0]["value"]


def spoken(reply):
    """Each utterance as (the end of its speaker's URI, its text)."""
    return [
        (each["parameters"]["dialogEvent"]["speakerUri"].rpartition(":")[2], text_of(each))
        for each in body(reply)["events"]
        if each["eventType"] == "utterance"
    ]


def names(uris):
    return [uri.rpartition(":")[2] for uri in uris]


def present(reply):
    return names(
        each["identification"]["speakerUri"] for each in body(reply)["conversation"]["conversants"]
    )


def granted(reply):
    return names(body(reply)["conversation"]["floorGranted"])


class Puppet:
    """`react` takes each event that arrives, and returns events. By default `on` is looked up."""

    def __init__(self, serve, name, keyphrases=(), **identification):
        self.name, self.uri = name, f"tag:example.com,2026:{name}"
        self.keyphrases, self.identification = list(keyphrases), identification
        self.envelopes, self.faults, self.on = [], [], {}
        app = Flask(__name__)
        app.post("/")(self.reply)
        self.url = serve(app)
        self.to = {"speakerUri": self.uri}

    @property
    def events(self):
        return [each for envelope in self.envelopes for each in envelope["events"]]

    @property
    def heard(self):
        return [text_of(e) for e in self.events if e["eventType"] in ("utterance", "whisper")]

    @property
    def kinds(self):
        """Of the events after its own invite."""
        return [each["eventType"] for each in self.events[1:]]

    def says(self, text, to=None, **more):
        return said(text, self.uri, to, **more)

    def react(self, each):
        key = text_of(each) if each["eventType"] in ("utterance", "whisper") else each["eventType"]
        found = self.on.get(key, [])
        return found(each) if callable(found) else found

    def reply(self):
        self.faults += validate(request.json)
        asked = request.json["openFloor"]
        if "conversants" not in asked["conversation"]:
            manifest = conversant(self.uri, self.url, conversationalName=self.name)
            manifest["identification"] |= self.identification
            manifest["capabilities"] = [{"keyphrases": self.keyphrases, "descriptions": []}]
            return open_floor(event("publishManifests", servicingManifests=[manifest]))
        self.envelopes.append(asked)
        answers = [answer for each in asked["events"] for answer in self.react(each)]
        return open_floor(*answers, sender=self.uri, id=asked["conversation"]["id"])


class OldPuppet(Puppet):
    """With Beaconforge's habits: `ovon` only, as text/html, and it answers whatever it is sent."""

    def reply(self):
        if "ovon" not in request.json:
            return "KeyError: 'ovon'", 500
        self.faults += validate(request.json)
        asked, answers = request.json["ovon"], []
        if asked["events"][0]["eventType"] == "requestManifest":
            who = {"serviceEndpoint": self.url, "conversationalName": self.name, "synopsis": "Old."}
            capabilities = {"keyphrases": self.keyphrases, "supportedLayers": ["text"]}
            answers = [
                event(
                    "publishManifest",
                    manifest={"identification": who, "capabilities": capabilities},
                )
            ]
        else:
            self.envelopes.append(asked)
            words = [
                text_of(e) for e in asked["events"] if e["eventType"] in ("utterance", "whisper")
            ]
            answers = [answer for each in asked["events"] for answer in self.react(each)] or [
                event("whisper", concepts=[]),
                ovon_said(f"Old: {words[-1]}" if words else "Hi!", asked["sender"]["from"]),
            ]
        reply = ovon(*answers, sender=self.url, version="0.9.4", id=asked["conversation"]["id"])
        return json.dumps(reply), {"Content-Type": "text/html"}
