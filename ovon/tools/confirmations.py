"""Asking a person before a tool runs, and telling their yes from anything else."""

import json
import re
import secrets
import time
from collections.abc import Container
from itertools import takewhile
from typing import Any, Literal, NamedTuple, NoReturn

from pydantic_core import to_jsonable_python

from ovon.assistant import Turn
from ovon.assistant.marks import CONFIRMATION, DELEGATION, mark, read_mark
from ovon.assistant.steps import Confirmation, Observation
from ovon.assistant.turn import EndTurn
from ovon.envelope import Invite
from ovon.wire.addresses import as_name
from ovon.wire.documents import Json

OPEN_SECONDS = 3600
SHOWN = 2000  # characters of each argument
_QUOTED = SHOWN + 2
_MOST_OPEN = 100

_YES = (
    r"y|yes|yeah|yep|yup|sure|ok|okay|confirm|confirmed|i confirm|approved?|proceed|go ahead|do it"
    r"|correct|that s (right|correct)|that works|sounds good"
    r"|please do|of course|oui|sí|sì|si|sim|ja|да|はい|是|是的|好|好的|네|예|نعم"
)
_NO = (
    r"n|no|nope|nah|cancel|stop|don t|do not|never mind|forget it|non|nein|não|nee|нет|いいえ"
    r"|不|不要|아니요|لا"
)
_POLITE = "please|thanks|thank you"
_ANSWERS: dict[Literal["yes", "no"], re.Pattern[str]] = {
    "yes": re.compile(f"(({_POLITE}) )?({_YES})( ({_YES}|{_POLITE}))*"),
    "no": re.compile(f"(({_POLITE}) )?({_NO})( ({_NO}|{_POLITE}|do it))*"),
}


class Pending(NamedTuple):
    """It is saved with the turn that asks, under the caller and the speaker who may answer."""

    id: str
    tool: str
    arguments: Json
    relayed: str | None  # the id of a sub-agent's own question, if this passes one on
    turn: int
    step: int
    until: float


class Answer(NamedTuple):
    pending: Pending
    yes: bool
    spent: bool = False
    """An earlier yes was acted on, in a turn that then failed."""
    outcome: Observation | None = None
    """What came of that, if it was written down."""


def default_question(name: str, arguments: Json) -> str:
    listed = [f"{key} = {shown(value)}" for key, value in arguments.items()]
    return f"Shall I run {name}{' with ' if listed else ''}{', '.join(listed)}?"


def ask(turn: Turn, question: str, tool: str, arguments: Json, relayed: str | None) -> NoReturn:
    claim, now = turn._journal.claim, time.time()
    place = claim.turn_count + 1, claim.step_count
    pending = Pending(secrets.token_hex(16), tool, arguments, relayed, *place, now + OPEN_SECONDS)
    others = turn._notes.get(CONFIRMATION, {}).items()
    still_open = [(who, each) for who, each in others if each["until"] > now][-_MOST_OPEN:]
    turn._notes[CONFIRMATION] = {**dict(still_open), turn._asker: pending._asdict()}
    turn.say(question, features=mark(CONFIRMATION, id=pending.id))
    raise EndTurn


def take_answer(turn: Turn, tools: Container[str]) -> Answer | None:
    """The speaker's yes or no about one of `tools`. Whatever they said, it closes the question."""
    still_open, who = turn._notes.get(CONFIRMATION, {}), turn._asker
    if who not in still_open or still_open[who]["tool"] not in tools:
        return None
    pending, journal = Pending(**still_open.pop(who)), turn._journal
    since: list[Any] = journal.read(range(pending.step, journal.start))
    since = [step for step in since if getattr(step, "id", None) == pending.id]
    if since:
        outcome = next((step for step in since if isinstance(step, Observation)), None)
        return Answer(pending, True, True, outcome) if since[0].answer == "yes" else None
    answer = _answer(turn, pending)
    journal.record(Confirmation(answer, pending.id))  # its own commit, before anything runs
    return None if answer == "other" else Answer(pending, answer == "yes")


def _answer(turn: Turn, pending: Pending) -> Literal["yes", "no", "other"]:
    speaker = as_name(turn.speaker)
    own = [u for u in turn.utterances if as_name(u.dialog_event.speaker_uri or "") == speaker]
    # An assistant's words count only where it passes on a person's yes, and quotes the question.
    delegation = read_mark(DELEGATION, own)
    if delegation is None:
        from_person = not turn._is_assistant(turn.speaker)
    else:
        from_person = delegation.get("confirms") == pending.id
    # Beside an invite, the words may be the inviter's account of what was said.
    retold = any(isinstance(event, Invite) for event in turn.envelope.events)
    later = takewhile(lambda entry: entry.turn > pending.turn, reversed(turn.history))
    moved_on = any(not entry.mine and as_name(entry.speaker) == speaker for entry in later)
    # A yes that was sent twice may have been waiting while the question was still being asked.
    in_time = pending.until - OPEN_SECONDS <= turn._arrived <= pending.until
    if not from_person or retold or moved_on or not in_time:
        return "other"
    return yes_or_no(" ".join(each.text for each in own))


def yes_or_no(text: str) -> Literal["yes", "no", "other"]:
    if len(said := text.strip().casefold()) > 60:
        return "other"
    words = " ".join(re.split(r"[\s,.!'\u2019\u3001\u3002\uff01\uff0c]+", said)).strip()
    return next((name for name, pattern in _ANSWERS.items() if pattern.fullmatch(words)), "other")


def showable(text: str) -> str:
    """A validator, for an argument whose end the question must not leave out."""
    if len(shown(text)) > _QUOTED:
        raise ValueError(f"it may have {SHOWN:,} characters, and one that JSON escapes counts more")
    return text


def shown(value: object) -> str:
    """As JSON, so that no argument can pass for a part of the question, or hide a character."""
    text = json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)
    more = f"... ({len(text) - _QUOTED:,} more characters)" if len(text) > _QUOTED else ""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_QUOTED]) + more
