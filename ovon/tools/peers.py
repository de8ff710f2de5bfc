"""Other assistants as tools: one to consult, or one to hand the user over to."""

import logging
import re
import unicodedata
from typing import Any
from urllib.parse import urlsplit

from typing_extensions import Unpack

from ovon.assistant import Assistant, Caller, Turn
from ovon.assistant.marks import CONFIRMATION, DELEGATION, delegated, read_mark
from ovon.client import Client, ClientError, Reply
from ovon.client.client import HOP_LIMIT
from ovon.client.link import Link
from ovon.envelope import Utterance
from ovon.manifest import Manifest
from ovon.settings import Settings
from ovon.tools.base import Options, Tool, ToolError

log = logging.getLogger(__name__)

_HANDED_OVER = 10  # utterances
_LOOPED = "the hop limit is reached, so no other assistant can be asked: answer with what you have"


class Question(Exception):
    """A sub-agent or a form wants a person's yes. `id` is what that yes must quote."""

    def __init__(self, text: str, id: str) -> None:
        super().__init__(text)
        self.id = id


class _Peer(Tool[..., str]):
    """Named and described by its manifest."""

    _prefix, _lead = "", "Ask {}."

    def __init__(self, function: Any, link: Link, options: Options) -> None:
        self._link = link
        self._known = False
        self._title = urlsplit(link.address).hostname or ""
        super().__init__(function, {"timeout": None, **options})
        if link.known:
            self._describe(link.known)

    @property
    def _identity(self) -> str:
        named = self._link.assistant or "name" in self._options
        return self.name if named else self._prefix + self._link.address

    def _is_for(self, caller: Caller) -> bool:
        return self.allows(caller) and self._meet()

    def _meet(self) -> bool:
        if self._known or {"name", "description"} <= self._options.keys():
            return True
        if self._link.try_to_meet():
            self._describe(self._link.meet())
        return self._known

    def _describe(self, manifest: Manifest) -> None:
        who = manifest.identification
        self._title = " ".join((who.conversational_name or self._title).split())[:60]
        told = [who.synopsis or "", *(d for c in manifest.capabilities for d in c.descriptions)]
        sentences = dict.fromkeys(f"{each.strip().rstrip('.')}." for each in told if each.strip())
        about = " ".join([self._lead.format(self._title), *sentences])[:1000]
        plain = unicodedata.normalize("NFKD", self._title).encode("ascii", "ignore").decode()
        slug = "_".join(re.findall("[a-z0-9]+", plain.lower()))[:40] or "assistant"
        self.name = self._options.get("name", self._prefix + slug)
        self.description = self._options.get("description", about)
        self._known = True


class SubAgent(_Peer):
    """It has a conversation of its own with each person, and only its answer comes back."""

    def __init__(self, target: Assistant | Client, options: Options) -> None:
        def assistant(request: str) -> str:
            """Ask another assistant.

            Args:
                request: What you want, in full. It cannot see your conversation with the user.
            """
            raise TypeError("a sub-agent needs a turn: use run_tool")

        super().__init__(assistant, Link(target), options)

    def _start(self, settings: Settings) -> None:
        self._link.start(settings)

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> str:
        if _LOOPED in turn._scratch:  # or each level of a cycle would try again, exponentially
            raise ToolError(_LOOPED)
        try:
            reply = self._converse(turn, values["request"], relayed)
        except ClientError as error:
            if error.status == HOP_LIMIT:
                _note_hop_limit(turn)
                raise ToolError(_LOOPED) from None
            log.warning("%s failed: %s", self._title, error)
            doubt = ", but may have acted on the request" * bool(relayed or error.timed_out)
            raise ToolError(f"{self._title} did not answer{doubt}") from None
        if (read_mark(DELEGATION, reply.events) or {}).get("hopLimit"):
            _note_hop_limit(turn)
        if reply.failed or not reply.text:
            raise ToolError(f"{self._title} {'failed' if reply.failed else 'gave no answer'}")
        if asking := read_mark(CONFIRMATION, reply.events):
            raise Question(f"{self._title} asks: {reply.text}", str(asking.get("id")))
        for event in reply.events:
            image = isinstance(event, Utterance) and event.dialog_event.features.get("image")
            if image and image.tokens and not turn._draft.carries("image"):  # two would not fit
                turn.say("", features={"image": image})
        return reply.text

    def _converse(self, turn: Turn, request: str, relayed: str | None) -> Reply:
        self._link.meet()
        chat = self._link.chat(turn, turn.caller, f"{self._identity} {turn._asker}")
        reply = (
            chat.say("yes", features=delegated(confirms=relayed)) if relayed else chat.say(request)
        )
        self._link.keep(turn, chat)
        return reply


class _Handover(_Peer):
    _prefix, _lead = "hand_over_to_", "Hand the user over to {}, who then answers instead of you."

    def __init__(self, url: str, options: Options) -> None:
        def hand_over() -> str:
            """Hand the user over to another assistant."""
            raise TypeError("a handover needs a turn: use run_tool")

        if not isinstance(url, str):
            raise TypeError(f"a handover is an invite, which needs a URL, not {url!r}")
        super().__init__(hand_over, Link(url), {"return_direct": True, **options})
        self._url = url

    def _invoke(self, turn: Turn, values: dict[str, Any], relayed: str | None) -> str:
        if turn._journal.store.fleeting or read_mark(DELEGATION, turn.utterances) is not None:
            raise ToolError("nobody here could follow an invite: answer yourself")
        turn.invite(self._url, history=_HANDED_OVER)
        # An `ovon` invite has no history, and a whispered question is in nobody's.
        if turn.envelope.dialect == "ovon" or any(each.private for each in turn.utterances):
            turn.whisper(turn.text)
        turn.yield_floor("@outOfDomain")
        return f"I'm handing you over to {self._title if self._known else 'another assistant'}."


def handover(url: str, **options: Unpack[Options]) -> Tool[..., str]:
    """A tool that invites the assistant at `url` to take the conversation over."""
    return _Handover(url, options)


def _out_of_domain(turn: Turn) -> str:
    """Leave the user's request to another assistant, because it is not your subject."""
    turn.yield_floor("@outOfDomain")
    return "That is not something that I can help with."


out_of_domain = Tool(
    _out_of_domain, {"name": "out_of_domain", "return_direct": True, "always": True}
)


def _note_hop_limit(turn: Turn) -> None:
    if turn.hops and _LOOPED not in turn._scratch:
        turn.say("", features=delegated(hopLimit=True))
    turn._scratch[_LOOPED] = True
