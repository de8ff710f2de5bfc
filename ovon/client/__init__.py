"""Talking to an assistant, ours or anybody's, over HTTP or in this process."""

from ovon.client.chat import Chat, Reply
from ovon.client.client import Client
from ovon.client.transport import ClientError

__all__ = ["Chat", "Client", "ClientError", "Reply"]
