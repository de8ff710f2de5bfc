"""Talking to a language model, through the `openai` client."""

from ovon.llm.completion import Completion, ToolCall
from ovon.llm.model import Model, ModelError

__all__ = ["Completion", "Model", "ModelError", "ToolCall"]
