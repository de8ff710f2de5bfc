"""Durable background work: the OSNAP agent API, and a client for it."""

from ovon.tasks.api import add_tasks
from ovon.tasks.client import TaskClient
from ovon.tasks.shapes import Agreement, Info, Task, ToolInfo

__all__ = ["Agreement", "Info", "Task", "TaskClient", "ToolInfo", "add_tasks"]
