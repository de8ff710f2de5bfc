"""The hub's JSON routes. Each needs an API key."""

from flask import Blueprint, Response, request
from pydantic import BaseModel
from werkzeug.exceptions import BadRequest, Forbidden

from ovon.hub import registry, shapes
from ovon.hub.hub import Hub
from ovon.web.endpoint import json_response, read_body
from ovon.web.site import body_as, json_blueprint
from ovon.wire import documents


def api(hub: Hub) -> Blueprint:
    blueprint, admit = json_blueprint("ovon_hub"), hub.site.admit

    def admit_operator() -> None:
        if not admit().caller.is_operator:
            raise Forbidden("this needs the key that is named operator")

    @blueprint.post("/assistants")
    def register() -> Response:
        (holder, caller, _), asked = admit(), body_as(shapes.Registration)
        if caller != holder:
            raise Forbidden("a key cannot register on behalf of a turn's caller")
        return _json(hub.registry.register(asked, holder))

    @blueprint.get("/assistants")
    def assistants() -> Response:
        admit()
        return _json(shapes.Peers(assistants=hub.assistants(request.args.get("for"))))

    @blueprint.get("/assistants/<name>")
    def assistant(name: str) -> Response:
        admit()
        return _json(registry.shown(hub.registry.get(name)))

    @blueprint.delete("/assistants/<name>")
    def unregister(name: str) -> Response:
        hub.registry.remove(name, admit().caller)
        return _json(shapes.Done())

    @blueprint.post("/messages")
    def send() -> Response:
        (holder, caller, hops), sending = admit(), body_as(shapes.Sending)
        if hops > hub.settings.max_hops:
            raise BadRequest(f"the hop limit is reached: {hops} assistants have passed this on")
        sending.sender = hub.registry.owned(sending.sender, holder).name
        sending.id = sending.id or request.headers.get("Idempotency-Key")
        return _json(hub.exchange.send(sending, holder, caller, hops))

    @blueprint.get("/messages")
    def history() -> Response:
        found = hub.exchange.history(admit().caller, request.args.get("before"))
        return _json(shapes.Messages(messages=found))

    @blueprint.get("/messages/<id>")
    def message(id: str) -> Response:
        return _json(hub.exchange.get(id, admit().caller))

    @blueprint.post("/experiences")
    def submit() -> Response:
        holder, caller, _ = admit()
        if caller.is_anonymous:
            raise Forbidden("nothing is learnt from an anonymous caller's turn")
        is_batch = "experiences" in read_body(request, documents.load)
        reviews = body_as(shapes.Reviews).experiences if is_batch else [body_as(shapes.Review)]
        for review in reviews:
            review.assistant = hub.registry.owned(review.assistant, holder).name
        hub.learning.submit(reviews)
        return _json(shapes.Done())

    @blueprint.get("/tips")
    def tips() -> Response:
        admit()
        return _json(shapes.Tips(tips=hub.learning.in_use()))

    @blueprint.get("/goals")
    def goals() -> Response:
        admit_operator()
        return _json(shapes.Goals(goals=hub.loops.goals()))

    @blueprint.post("/goals")
    def add_goal() -> Response:
        admit_operator()
        asked = body_as(shapes.NewGoal)
        return _json(hub.loops.add_goal(asked.assistant, asked.text))

    @blueprint.delete("/goals/<int:id>")
    def remove_goal(id: int) -> Response:
        admit_operator()
        hub.loops.remove_goal(id)
        return _json(shapes.Done())

    @blueprint.post("/assistants/<name>/loop")
    def configure_loop(name: str) -> Response:
        admit_operator()
        return _json(hub.loops.configure(name, body_as(shapes.Loop)))

    return blueprint


def _json(shape: BaseModel) -> Response:
    return json_response(shape.model_dump(exclude_none=True))
