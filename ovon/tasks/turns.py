"""Words from outside as one turn, and its reply as words."""

from typing import NamedTuple

from ovon.assistant import Host, TurnFailed
from ovon.assistant.marks import CONFIRMATION, delegated, read_mark
from ovon.client import Reply
from ovon.envelope import Utterance
from ovon.envelope.model import fitted
from ovon.tasks.record import Order
from ovon.wire.addresses import as_uri
from ovon.wire.versions import VERSIONS


class Said(NamedTuple):
    """`asks` says that `text` is a question for a person's yes."""

    text: str
    failed: bool
    asks: bool


def take_turn(host: Host, order: Order, arrived: float | None = None) -> Said:
    """Taken again, it gives the stored reply. Raises `Unavailable`."""
    speaker = as_uri(order.speaker)
    said = Utterance.of(order.objective, speaker, features=delegated() if order.hops else None)
    conversation = {"id": order.conversation.conversation_id}
    body = {"conversation": conversation, "sender": {"speakerUri": speaker}}
    request = fitted({**body, "events": [said.canonical()]}, VERSIONS["openFloor"][-1])
    try:
        answer = host.handle(
            request,
            caller=order.caller,
            scope=order.conversation.scope,
            hops=order.hops,
            idempotency_key=order.id,
            arrived=arrived,
        )
    except TurnFailed as failure:
        answer = failure.apology
    reply = Reply(answer, request)
    is_shared = bool(order.route and order.route.get("shared"))
    text = said_aloud(reply) or ("" if is_shared else reply.text)  # which is then a whisper
    return Said(text, reply.failed, read_mark(CONFIRMATION, reply.events) is not None)


def said_aloud(reply: Reply) -> str:
    """On a floor, with the name of each member who speaks."""
    listed = (each.identification for each in reply.envelope.conversation.conversants or ())
    names = {who.speaker_uri: who.conversational_name for who in listed}
    names.pop(reply.envelope.sender.speaker_uri, None)
    return "\n".join(
        ": ".join(filter(None, [names.get(event.dialog_event.speaker_uri), event.text]))
        for event in reply.events
        if isinstance(event, Utterance) and event.text and not event.private
    )
