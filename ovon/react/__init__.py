"""Assistants that reason: a model thinks, acts through tools, and observes, until it can answer."""

from ovon.assistant.steps import Action, Confirmation, ModelCall, Observation, Plan, Step, Thought
from ovon.react.assistant import ReActAssistant
from ovon.react.critic import Critic
from ovon.react.forms.filling import run_form
from ovon.react.forms.form import form

__all__ = [
    "Action",
    "Confirmation",
    "Critic",
    "ModelCall",
    "Observation",
    "Plan",
    "ReActAssistant",
    "Step",
    "Thought",
    "form",
    "run_form",
]
