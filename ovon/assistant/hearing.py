"""What an assistant hears in an envelope: what joins its history, and what is the question."""

from ovon.assistant.base import Assistant
from ovon.assistant.history import History
from ovon.assistant.identity import Identity
from ovon.assistant.turn import Turn
from ovon.envelope import Context, DialogEvent, Event, Invite, Utterance, UtteranceParameters


def hear(
    assistant: Assistant, turn: Turn, identity: Identity, ours: list[Event], *, has_floor: bool
) -> tuple[list[Utterance], list[Utterance]]:
    """Fill in the turn's question. Returns what is told of the past, and what is said now."""
    told = [
        e for event in ours if isinstance(event, (Invite, Context)) for e in event.dialog_history
    ]
    past = _news(told, turn.history) if told else []
    present: list[Utterance] = []
    aloud: list[Utterance] = []
    whispered: list[Utterance] = []

    for event in turn.envelope.events:
        if not isinstance(event, Utterance) or not _has_content(event):
            continue
        for_us = identity.is_recipient(event)
        speaker = event.dialog_event.speaker_uri
        # Some floors send an assistant's words to everybody, itself included.
        if (event.private and not for_us) or (not event.to and speaker == identity.speaker_uri):
            continue
        utterance = event if speaker else _attributed(event, turn.speaker)
        present.append(utterance)
        if event.private:
            whispered.append(utterance)
        elif identity.is_addressee(event) or (
            for_us and has_floor and assistant.should_answer(turn, utterance)
        ):
            aloud.append(utterance)

    if (
        past
        and past[-1].dialog_event is told[-1]
        and _is_handover(turn, identity, ours, told)
        and assistant.should_answer(turn, past[-1])
    ):
        aloud = [past.pop()]
        present = aloud + present

    turn.utterances = aloud or whispered
    turn.whispers = [whisper.text for whisper in whispered] if aloud else []
    turn.text = "\n".join(filter(None, [utterance.text for utterance in turn.utterances]))
    if turn.utterances:
        turn.speaker = turn.utterances[-1].dialog_event.speaker_uri or turn.speaker
    return past, present


def _is_handover(
    turn: Turn, identity: Identity, ours: list[Event], told: list[DialogEvent]
) -> bool:
    """Whether the history ends in a user's question, and the inviter at most announces us."""
    invite = next((place for place, event in enumerate(ours) if isinstance(event, Invite)), None)
    asker, inviter = told[-1].speaker_uri, turn.speaker
    if invite is None or not asker or asker == inviter or identity.is_mine(asker):
        return False
    # With no list of conversants to go by, whoever spoke first is taken for the user.
    if turn.conversant(asker) is None and told[0].speaker_uri != asker:
        return False
    return all(
        place < invite and not event.to and event.dialog_event.speaker_uri in (None, inviter)
        for place, event in enumerate(ours)
        if isinstance(event, Utterance)
    )


def _news(told: list[DialogEvent], history: History) -> list[Utterance]:
    """What the history lacks. A repeated invite tells much the same again."""
    recent = history[-2 * len(told) - 50 :]
    known = {_fingerprint(entry.utterance.dialog_event) for entry in recent}
    return [
        Utterance(parameters=UtteranceParameters(dialog_event=event))
        for event in told
        if _fingerprint(event) not in known
    ]


def _fingerprint(event: DialogEvent) -> tuple[str | None, ...]:
    return event.id, event.span.start_time if event.span else None, event.text


def _has_content(utterance: Utterance) -> bool:
    """The sandbox sends an empty utterance beside a whisper. Audio alone is content, though."""
    features = utterance.dialog_event.features
    return bool(utterance.text.strip()) or any(
        feature.tokens for name, feature in features.items() if name != "text"
    )


def _attributed(utterance: Utterance, speaker: str) -> Utterance:
    said = utterance.dialog_event.model_copy(update={"speaker_uri": speaker})
    return utterance.model_copy(update={"parameters": UtteranceParameters(dialog_event=said)})
