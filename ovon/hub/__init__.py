"""A network of assistants: who is there, their messages, swarms, tips and the dashboard."""

from ovon.hub.app import create_hub
from ovon.hub.client import HubClient
from ovon.hub.member import find_agents, hub_of, join_hub, send_agent_message
from ovon.hub.shapes import Goal, Message, Peer

__all__ = [
    "Goal",
    "HubClient",
    "Message",
    "Peer",
    "create_hub",
    "find_agents",
    "hub_of",
    "join_hub",
    "send_agent_message",
]
