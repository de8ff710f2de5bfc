"""What an application serves, for the packages that add JSON routes beside its endpoints."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from flask import Blueprint, Flask, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import BadRequest, default_exceptions

from ovon.assistant import Caller, Host
from ovon.settings import Settings
from ovon.store import Unavailable
from ovon.store.base import Store
from ovon.web.endpoint import error_response, hops_of, read_body, unavailable_response
from ovon.web.gate import Gate
from ovon.web.origin import origin_of
from ovon.wire import documents

M = TypeVar("M", bound=BaseModel)


class Visitor(NamedTuple):
    """`holder` has the key. `caller` has the rights, which are less if it acts for another."""

    holder: Caller
    caller: Caller
    hops: int


class Site(NamedTuple):
    """`hosts` are by their paths, which have no final slash: the one at the root is under ""."""

    settings: Settings
    store: Store
    gate: Gate
    hosts: Mapping[str, Host]
    prefix: str | None  # that the blueprint was registered under

    @staticmethod
    def of(app: Flask) -> "Site":
        if "ovon" not in app.extensions:
            raise TypeError("the application serves no assistant: make it with create_app")
        site: Site = app.extensions["ovon"]
        return site

    def admit(self) -> Visitor:
        """The holder of an API key, or a 401 or 429."""
        header = request.environ.get
        address = origin_of(request, self.settings, alone=False).address
        holder = self.gate.admit(header("HTTP_AUTHORIZATION"), address, require_key=True)
        caller = holder._acting_for(header("HTTP_OVON_FOR"))
        return Visitor(holder, caller, hops_of(header("HTTP_OVON_HOPS", "")))


def json_blueprint(name: str) -> Blueprint:
    """Its refusals are JSON."""
    blueprint = Blueprint(name, __name__)
    blueprint.register_error_handler(Unavailable, unavailable_response)
    for code in default_exceptions:  # by code, or an application's own page for it would win
        if code != 500:
            blueprint.register_error_handler(code, error_response)
    return blueprint


def body_as(model: type[M]) -> M:
    """The request's JSON, or a 400 that names the field at fault."""
    try:
        return model.model_validate(read_body(request, documents.load))
    except ValidationError as error:
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
            names = (
                str(field.validation_alias or name) for name, field in model.model_fields.items()
            )
            cause = f"no such field; there are {', '.join(names)}"
        raise BadRequest(f"{documents.json_path(fault['loc']):.200}: {cause}") from None
