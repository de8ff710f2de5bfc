"""Assistants that interoperate through the Open Voice (OVON) and Open Floor envelopes."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ovon.assistant import Assistant, Caller, ConceptAssistant, Host, Turn, concept
    from ovon.client import Client, ClientError
    from ovon.envelope import Envelope, EnvelopeError, validate
    from ovon.floor import Floor
    from ovon.manifest import Manifest
    from ovon.react import ReActAssistant
    from ovon.settings import Settings
    from ovon.tools import ToolError, ask_model, run_confirmed, run_tool, tool
    from ovon.web import create_app, create_blueprint
else:
    # Each name is imported when it is first used, so that reading an envelope loads no Flask.
    _HOMES = {
        "assistant": ("Assistant", "Caller", "ConceptAssistant", "Host", "Turn", "concept"),
        "client": ("Client", "ClientError"),
        "envelope": ("Envelope", "EnvelopeError", "validate"),
        "floor": ("Floor",),
        "manifest": ("Manifest",),
        "react": ("ReActAssistant",),
        "settings": ("Settings",),
        "tools": ("ToolError", "ask_model", "run_confirmed", "run_tool", "tool"),
        "web": ("create_app", "create_blueprint"),
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"ovon.{home}"), name)
        raise AttributeError(f"module 'ovon' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Assistant",
    "Caller",
    "Client",
    "ClientError",
    "ConceptAssistant",
    "Envelope",
    "EnvelopeError",
    "Floor",
    "Host",
    "Manifest",
    "ReActAssistant",
    "Settings",
    "ToolError",
    "Turn",
    "ask_model",
    "concept",
    "create_app",
    "create_blueprint",
    "run_confirmed",
    "run_tool",
    "tool",
    "validate",
]
