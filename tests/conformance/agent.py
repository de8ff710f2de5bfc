"""An agent that uses nothing of `ovon`, and conforms except for the faults that it is given."""

import json
import uuid

from flask import Flask, Response, request

ME = "tag:agent.test,2026:1"
NAMES = {"requestManifest": "getManifests", "whisper": "utterance"}


class Agent:
    """`versions` are those it speaks. `edit(envelope)` may change a reply, or return a response."""

    def __init__(self, *faults, versions=("1.1.1", "0.9.3"), edit=None, url=None):
        self.faults, self.edit, self.url = faults, edit, url
        self.versions = {"ovon" if each < "0.9.4" else "openFloor": each for each in versions}
        self.received, self.presence = [], {}
        self.app = Flask(__name__)
        self.app.testing = True  # so that the server, not Flask, makes the 500 of a crash
        self.app.post("/")(self.converse)
        self.app.after_request(self.label)

    def label(self, response):
        if "no CORS" not in self.faults and (
            request.method == "OPTIONS" or "CORS on the preflight only" not in self.faults
        ):
            response.access_control_allow_origin = "*"
        if "CORS without headers" not in self.faults:
            response.access_control_allow_headers = ["Content-Type"]
        if "labels replies text/html" in self.faults:
            response.content_type = "text/html"
        if "status 201" in self.faults and response.status_code == 200:
            response.status_code = 201
        return response

    def converse(self):
        document = request.get_json(silent=True)
        if document is None:
            return "No JSON", 500 if "500 for garbage" in self.faults else 400
        self.received.append(document)
        ((self.root, self.asked),) = document.items()
        if self.root not in self.versions:
            if "replies in its own dialect" not in self.faults:
                return "Wrong dialect", 500 if "500 for the other dialect" in self.faults else 400
            (self.root,) = self.versions
        self.ovon, self.version = self.root == "ovon", self.versions[self.root]
        events = [each for event in self.asked["events"] for each in self.react(event)]
        if not events and "204 for silence" in self.faults:
            return "", 204
        envelope = {
            "schema": {"version": self.version},
            "conversation": dict(self.asked["conversation"]),
            "sender": {"from": self.address} if self.ovon else {"speakerUri": ME},
            "events": events,
        }
        response = self.edit(envelope) if self.edit else None
        if isinstance(response, (Response, tuple)):
            return response
        return Response(json.dumps({self.root: envelope}), content_type="application/json")

    @property
    def address(self):
        return self.url or request.base_url

    def react(self, event):
        faults, name = self.faults, NAMES.get(event["eventType"], event["eventType"])
        if f"crashes on {name}" in faults:
            raise RuntimeError(name)
        if f"ignores {name}" in faults:
            return []
        if f"speaks on {name}" in faults:
            return [self.said()]
        to = event.get("to", {})
        to = {"serviceUrl": to} if isinstance(to, str) else to
        mine = to.get("serviceUrl", "").rstrip("/") == self.address.rstrip("/")
        conversation = self.asked["conversation"]["id"]
        presence = self.presence.get(conversation)
        if presence == "uninvite" or (to and not mine and "answers for others" not in faults):
            return []
        if name in ("revokeFloor", "grantFloor", "uninvite"):
            self.presence[conversation] = name
        elif name == "invite":
            return self.invited()
        elif name == "utterance" and (to or presence != "revokeFloor"):
            return self.answer(event, to)
        elif name == "findAssistant":
            lists = {"servicingManifests": [self.manifest()], "discoveryManifests": []}
            return [{"eventType": "proposeAssistant", "parameters": lists}]
        elif name == "getManifests":
            external = event.get("parameters", {}).get("recommendScope") == "external"
            return [] if external and "recommends itself" not in faults else [self.published()]
        return []

    def invited(self):
        if "declines" in self.faults:
            return [{"eventType": "declineInvite", "reason": "@unavailable"}]
        accepts = self.version >= "1.0.1" and "no acceptInvite" not in self.faults
        return [{"eventType": "acceptInvite"}] * accepts + [self.said()]

    def answer(self, event, to):
        sender = self.asked["sender"]
        if "needs to" in self.faults and not to:
            return []
        if "needs sender.serviceUrl" in self.faults and not sender.keys() - {"speakerUri"}:
            return []
        if "sends our words back" in self.faults:
            return [event]
        said = self.said()
        if to.get("private") and "answers whispers aloud" not in self.faults:
            said["to"] = {"speakerUri": sender["speakerUri"], "private": True}
        return [{**said, "reason": "@error"} if "only apologises" in self.faults else said]

    def said(self):
        said = {
            "id": "de:1" if "one dialog event id" in self.faults else uuid.uuid4().hex,
            "speakerId" if self.ovon else "speakerUri": ME,
            "span": {"startTime": "2026-01-01T00:00:00Z"},
            "features": {"text": {"mimeType": "text/plain", "tokens": [{"value": "Hello."}]}},
        }
        if "no span" in self.faults:
            del said["span"]
        if "no text" in self.faults:
            said["features"] = {}
        return {"eventType": "utterance", "parameters": {"dialogEvent": said}}

    def manifest(self):
        who = {"organization": "Tests", "conversationalName": "Agent", "synopsis": "For tests."}
        address = "serviceEndpoint" if self.ovon else "serviceUrl"
        who |= {address: self.address} | ({} if self.ovon else {"speakerUri": ME})
        if "manifest without a name" in self.faults:
            del who["conversationalName"]
        capability = {"keyphrases": ["test"], "descriptions": ["Tests"]}
        single = "capabilities as one object" in self.faults
        return {"identification": who, "capabilities": capability if single else [capability]}

    def published(self):
        if self.ovon or "singular publishManifest" in self.faults:
            return {"eventType": "publishManifest", "parameters": {"manifest": self.manifest()}}
        name = "publishManifest" if self.version == "0.9.4" else "publishManifests"
        return {"eventType": name, "parameters": {"servicingManifests": [self.manifest()]}}


def failed(report):
    return {result.id for result in report.failures}


def result(report, id, dialect=None):
    return next(r for r in report.results if r.id == id and dialect in (None, r.dialect))
