"""The conversation envelope, versions 0.9.0 to 1.1.1: one typed model for both dialects."""

from ovon.envelope.dialog import DialogEvent, Feature, Span, Token
from ovon.envelope.events import (
    AcceptInvite,
    Bye,
    Context,
    ContextParameters,
    DeclineInvite,
    Event,
    GetManifests,
    GrantFloor,
    Invite,
    InviteParameters,
    PublishManifests,
    RequestFloor,
    RevokeFloor,
    To,
    Uninvite,
    Utterance,
    UtteranceParameters,
    YieldFloor,
)
from ovon.envelope.model import Conversant, Conversation, Envelope, Schema, Sender
from ovon.envelope.validation import Problem, validate
from ovon.wire.documents import EnvelopeError

__all__ = [
    "AcceptInvite",
    "Bye",
    "Context",
    "ContextParameters",
    "Conversant",
    "Conversation",
    "DeclineInvite",
    "DialogEvent",
    "Envelope",
    "EnvelopeError",
    "Event",
    "Feature",
    "GetManifests",
    "GrantFloor",
    "Invite",
    "InviteParameters",
    "Problem",
    "PublishManifests",
    "RequestFloor",
    "RevokeFloor",
    "Schema",
    "Sender",
    "Span",
    "To",
    "Token",
    "Uninvite",
    "Utterance",
    "UtteranceParameters",
    "YieldFloor",
    "validate",
]
