"""Finding the assistant that fits a request."""

from ovon.discovery.assistant import DiscoveryAssistant
from ovon.discovery.directory import Directory, Match

__all__ = ["Directory", "DiscoveryAssistant", "Match"]
