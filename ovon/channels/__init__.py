"""Reaching people where they are: chat platforms and the telephone."""

from ovon.channels.base import Channel, Incoming, Refused
from ovon.channels.mounting import add_channel

__all__ = ["Channel", "Incoming", "Refused", "add_channel"]
