"""The operator's pages."""

from flask import Blueprint

from ovon.hub.hub import Hub


def dashboard(hub: Hub) -> Blueprint:
    return Blueprint("ovon_dashboard", __name__, url_prefix="/dashboard")
