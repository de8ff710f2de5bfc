"""An order as one turn, and its reply as words."""

from typing import NamedTuple

from ovon.assistant import Host
from ovon.assistant.marks import CONFIRMATION, delegated, read_mark
from ovon.client.speaking import said_aloud, speak
from ovon.envelope import Utterance
from ovon.tasks.record import Order
from ovon.wire.addresses import as_uri


class Said(NamedTuple):
    """`asks` says that `text` is a question for a person's yes."""

    text: str
    failed: bool
    asks: bool


def take_turn(host: Host, order: Order, arrived: float | None = None) -> Said:
    """Taken again, it gives the stored reply. Raises `Unavailable`."""
    speaker = as_uri(order.speaker)
    said = Utterance.of(order.objective, speaker, features=delegated() if order.hops else None)
    reply = speak(
        host,
        order.conversation.conversation_id,
        speaker,
        [said],
        caller=order.caller,
        scope=order.conversation.scope,
        hops=order.hops,
        idempotency_key=order.id,
        arrived=arrived,
    )
    is_shared = bool(order.route and order.route.get("shared"))
    text = said_aloud(reply) or ("" if is_shared else reply.text)  # which is then a whisper
    return Said(text, reply.failed, read_mark(CONFIRMATION, reply.events) is not None)
