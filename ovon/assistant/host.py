"""The one way in: claim the conversation, run the turn, save it, and reply."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import methodcaller

from ovon.assistant.base import Assistant
from ovon.assistant.caller import ANONYMOUS, Caller
from ovon.assistant.checks import check
from ovon.assistant.context import ContextProvider, forgiving
from ovon.assistant.dispatch import Dispatch, Standing
from ovon.assistant.history import History
from ovon.assistant.identity import Identity, local_url, located
from ovon.assistant.journal import Journal
from ovon.assistant.retries import retry_keys
from ovon.assistant.selection import Selection
from ovon.assistant.steps import Step, decode_step
from ovon.assistant.turn import Foreseen, Turn, running
from ovon.envelope import Envelope, translation
from ovon.envelope.model import modelled
from ovon.manifest import Manifest
from ovon.settings import Settings
from ovon.store import Unavailable, open_store
from ovon.store.base import ConversationKey, Outcome, Store
from ovon.wire import documents
from ovon.wire.documents import Json

log = logging.getLogger(__name__)

# Every user of the sandbox's version 2 sends the first, and every user of js-chat the second.
_CONSTANT_IDS = ("convoID8403984", "conv1")
# `documents.dump` would turn a date or a set into something else, unnoticed until the next turn.
_strict_json = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


class TurnFailed(Exception):
    """A handler raised `__cause__`. Nothing was saved; `apology` is a reply to show a person."""

    def __init__(self, message: str, apology: Envelope) -> None:
        super().__init__(message)
        self.apology = apology


class Host:
    """Runs an endpoint's conversations. `endpoint` is the id that they are stored under.

    `assistant` takes their turns, unless another has been selected for the endpoint.
    """

    def __init__(
        self,
        assistant: Assistant,
        settings: Settings | None = None,
        *,
        endpoint: str | None = None,
        store: Store | None = None,
    ) -> None:
        check(assistant)
        self.assistant = assistant
        self.endpoint = endpoint or assistant.endpoint_id or assistant.name
        self.settings = settings or Settings()
        self.store = store or open_store(self.settings)
        self._local_url = local_url(self.endpoint)
        self._selection = Selection(assistant, self.settings, self.store)
        # How the hub attaches from above: to every turn, and by taking some with another assistant.
        self._attached: Sequence[ContextProvider] = ()
        self._detour: Callable[[Envelope, Caller], Assistant | None] | None = None
        # How speech does: it transcribes before the handlers, and voices what they said.
        self._run: Callable[[Dispatch], list[Json]] = methodcaller("run")

    def manifest(self, url: str | None = None) -> Manifest:
        """The assistant's manifest, for callers who reach it at `url`."""
        with suppress(Unavailable):
            self._selection.current(self.endpoint)
        return located(self._selection.running.described, url or self._local_url)

    def steps(self, conversation_id: str, caller: Caller = ANONYMOUS) -> list[Step]:
        """A conversation's journal so far, with the steps of running and failed turns."""
        digest = ConversationKey(self.endpoint, str(caller), conversation_id).digest()
        return [decode_step(text) for text in self.store.steps(digest, 0, 2**31 - 1)]

    def handle(
        self,
        envelope: Envelope,
        *,
        caller: Caller = ANONYMOUS,
        urls: Sequence[str] = (),
        address: str = "",
        idempotency_key: str | None = None,
        scope: str | None = None,
        hops: int = 0,
        arrived: float | None = None,
    ) -> Envelope:
        """Take one turn, and reply in the envelope's own dialect and version.

        `urls` are the assistant's addresses, the one to publish first; `address` is the client's
        network address. `scope` keeps conversations apart, and is by default the caller's own.
        `arrived` is when the envelope came, if it has waited in a queue.
        Raises `TurnFailed` or `Unavailable`, and then nothing was saved.
        """
        reply = self._handle(envelope, caller, urls, address, idempotency_key, scope, hops, arrived)
        return modelled(reply)

    def _handle(
        self,
        envelope: Envelope,
        caller: Caller,
        urls: Sequence[str],
        address: str,
        idempotency_key: str | None,
        scope: str | None,
        hops: int,
        arrived: float | None = None,
    ) -> Json:
        """The reply as a fitted body, for HTTP, which would spend a tenth of a turn on a model."""
        assistant, described, providers = self._selection.current(self.endpoint)
        if self._detour and (other := self._detour(envelope, caller)):
            assistant, providers = other, []
        identity = Identity(described, urls or [self._local_url], envelope)
        conversation_id = envelope.conversation.id
        scope = scope or str(caller)
        is_own = scope == str(caller)
        if conversation_id in _CONSTANT_IDS:
            scope += f"@{address}"
        keys, arrived = retry_keys(envelope, idempotency_key), arrived or time.time()

        with self.store.claim(
            ConversationKey(self.endpoint, scope, conversation_id), keys
        ) as claim:
            if claim.stored_reply is not None:
                return _reply(envelope, identity, json.loads(claim.stored_reply))
            history = History(claim.entry_count, partial(self.store.entries, claim.conversation))
            journal, state = Journal(self.store, claim), json.loads(claim.state)
            turn = Turn(
                envelope, caller, identity, state, history, journal, self.settings, scope, hops
            )
            turn._arrived, turn._endpoint, turn._is_own = arrived, self.endpoint, is_own
            turn._attached = self._attached
            standing = Standing(**json.loads(claim.standing))
            dispatcher: type[Dispatch] = assistant._dispatch or Dispatch
            dispatch = dispatcher(assistant, turn, standing, claim.turn_count + 1)
            started = running.set(turn)
            try:
                events = self._run(dispatch)
                told = {"events": events, **dispatch.section} if dispatch.section else events
                state = _encode_state(turn)
                replies = dict.fromkeys(keys, documents.dump(told))
                reply = _reply(envelope, identity, told)
                if turn._draft.has_models:  # which a handler may have changed, unchecked
                    modelled(reply)
            except Unavailable:
                raise
            except Exception as error:
                message = f"{assistant.name} failed to take a turn"
                log.error("%s: %s", message, error, exc_info=not isinstance(error, Foreseen))
                dispatch.abandon()
                apology = _reply(envelope, identity, dispatch.apology())
                raise TurnFailed(message, modelled(apology)) from error
            finally:
                running.reset(started)
                steps = journal.close()
            outcome = Outcome(
                state, documents.dump(vars(standing)), dispatch.entries, replies, steps
            )
            self.store.commit(claim, outcome)
        for provider in providers if turn.utterances else ():
            with forgiving(provider):
                provider.after(turn, turn._draft.text)
        return reply


def _encode_state(turn: Turn) -> str:
    try:
        return _strict_json(dict(turn.state))
    except (TypeError, ValueError) as error:
        raise TypeError(f"turn.state must hold JSON values only: {error}") from None


def _reply(request: Envelope, identity: Identity, told: list[Json] | Json) -> Json:
    """Of the request, only the conversation's id and its persistent state go back.

    `told` is the events or, from a floor, its conversation section with the events in it.
    """
    section = {"events": told} if isinstance(told, list) else dict(told)
    events = section.pop("events")
    asked = request.conversation
    conversation: Json = {"id": asked.id}
    if asked.persistent_state is not None:
        conversation["persistentState"] = dict(asked.persistent_state)
    if carriers := [c for c in asked.conversants or () if c.persistent_state is not None]:
        conversation["conversants"] = [conversant.canonical() for conversant in carriers]
    sender = {"speakerUri": identity.speaker_uri, "serviceUrl": identity.service_url}
    body = {
        "schema": {},  # `fit` fills it in; here, so that it comes first
        "conversation": conversation | section,
        "sender": sender,
        "events": events,
    }
    translation.fit(body, request.version)
    return body
