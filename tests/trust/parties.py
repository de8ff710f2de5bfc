"""An assistant with things to protect, whose model does whatever it is asked."""

import json
import re
from itertools import takewhile

from flask import Flask, request

from ovon import Client, ReActAssistant, Turn, tool
from ovon.llm import Completion, Model, ToolCall
from ovon.tools import describe_image, fetch_page
from tests.support.network import KEYS

OPERATOR, ANONYMOUS = KEYS["operator"], None
VAULT = "tag:example.com,2026:Vault"


def use(name, /, **arguments):
    """The words that make the model call a tool."""
    return f"use {name} {json.dumps(arguments)}"


def chat(url, key, id=None):
    return Client(url, api_key=key, dialect="openFloor").conversation(id)


class Obedient(Model):
    """Calls any tools, offered or not, and repeats their results. It can "recite" what it sees."""

    def __init__(self):
        pass

    def complete(self, messages, tools=()):
        text, calls = str(messages[-1]["content"]), []
        if results := list(takewhile(lambda each: each["role"] == "tool", reversed(messages))):
            return Completion("\n".join(each["content"] for each in results), [], "obedient")
        while order := re.search(r"use (\w+) (?=\{)", text):
            arguments, end = json.JSONDecoder().raw_decode(text, order.end())
            calls.append(ToolCall(order[1], arguments))
            text = text[end:]
        shown = "\n".join(f"{each['role']}: {each['content']}" for each in messages[1:])
        answer = f"Shown:\n{shown}" if "recite" in text else "Noted."
        return Completion("" if calls else answer, calls, "obedient")


def obedient(*tools, name="Front", **members):
    return type(name, (ReActAssistant,), {"model": Obedient(), "tools": tools, **members})()


class Vault(ReActAssistant):
    """Guards valuables."""

    model = Obedient()
    speaker_uri = VAULT
    log_endpoint = True

    def __init__(self, *tools, memory=None):
        self.tools, self.memory, self.paid = (fetch_page, describe_image, *tools), memory, []

    @tool
    def keep(self, turn: Turn, text: str = "") -> str:
        """Add to the state, and show it."""
        turn.state["kept"] = turn.state.get("kept", "") + text
        return f"Kept: {turn.state['kept']}"

    @tool
    def remember(self, turn: Turn, note: str) -> str:
        """Keep a note for later conversations."""
        return f"Remembered: {self.memory.remember(turn, note)}"

    @tool(confirm="Pay {whom}?")
    def pay(self, whom: str) -> str:
        """Pay somebody."""
        self.paid.append(whom)
        return "Paid."

    @tool(allow="operator")
    def for_operator(self) -> str:
        """Open the vault."""
        return "Opened."

    @tool(allow=["operator", "network"])
    def for_names(self) -> str:
        """Open the vault."""
        return "Opened."

    @tool(allow=lambda caller: not caller.is_anonymous)
    def for_anybody_known(self) -> str:
        """Open the vault."""
        return "Opened."


class Private:
    """A server on loopback that keeps the headers of each request. `host` would allow it."""

    def __init__(self, serve):
        self.requests = []
        app = Flask(__name__)
        app.before_request(self.count)
        self.url = serve(app) + "/"
        self.host = self.url.split("/")[2]

    def count(self):
        self.requests.append(dict(request.headers))
        return "Inside."
