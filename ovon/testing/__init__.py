"""For users' own tests: a conversation that needs no server, no model and no file."""

from ovon.testing.chat import chat_with
from ovon.testing.scripted import ScriptedModel, call

__all__ = ["ScriptedModel", "call", "chat_with"]
