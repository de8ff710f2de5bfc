"""Thin Flask adapters that make assistants into endpoints."""

from ovon.web.app import create_app, create_blueprint

__all__ = ["create_app", "create_blueprint"]
