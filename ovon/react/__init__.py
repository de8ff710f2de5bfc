"""Assistants that reason: a model thinks, acts through tools, and observes, until it can answer."""

from ovon.assistant.steps import Action, Confirmation, ModelCall, Observation, Plan, Step, Thought
from ovon.react.assistant import ReActAssistant

__all__ = [
    "Action",
    "Confirmation",
    "ModelCall",
    "Observation",
    "Plan",
    "ReActAssistant",
    "Step",
    "Thought",
]
