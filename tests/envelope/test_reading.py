import copy
import json

import pytest

from ovon import Envelope, EnvelopeError
from ovon.envelope import (
    Conversation,
    Event,
    Feature,
    GetManifests,
    PublishManifests,
    Sender,
    To,
    Token,
    Utterance,
)
from tests.support.envelopes import (
    HERE,
    USER,
    body,
    dialog,
    event,
    events,
    open_floor,
    ovon,
    ovon_said,
    said,
)

MIB = 1024 * 1024


def only_event(document):
    (found,) = Envelope.parse(document).events
    return found


def refusal(source):
    with pytest.raises(EnvelopeError) as caught:
        Envelope.parse(source)
    return str(caught.value)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_files_read_alike_however_they_were_saved(encoding):
    document = open_floor(said("Zoë says 你好 🐸"))
    saved = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    assert Envelope.parse(saved.encode(encoding)).to_dict() == document


def test_text_may_start_with_a_bom():
    assert Envelope.parse("\ufeff" + json.dumps(ovon())).dialect == "ovon"


def test_parsing_leaves_the_source_alone():
    document = ovon(ovon_said("psst", HERE, "whisper"), event("invite", to=None, url=1))
    before = copy.deepcopy(document)
    envelope = Envelope.parse(document)
    envelope.to_dict("openFloor")
    events(envelope.to_dict()).clear()
    assert document == before


@pytest.mark.parametrize(
    ("document", "version"),
    [
        (open_floor(version="1.1"), "1.1.0"),
        (open_floor(version=1.0), "1.0.0"),
        (open_floor(version="0.9.2"), "1.1.1"),
        (open_floor(version="7"), "1.1.1"),
        (open_floor(version=None), "1.1.1"),
        (ovon(version="0.9.4"), "0.9.3"),
        (ovon(version="0.9.0"), "0.9.0"),
        (ovon(event("requestManifest"), version="0.9.0"), "0.9.3"),
        (ovon(event("requestManifest"), version="0.9.2"), "0.9.2"),
    ],
)
def test_the_root_decides_the_dialect_and_the_label_the_version(document, version):
    envelope = Envelope.parse(document)
    assert (envelope.dialect, envelope.version) == (next(iter(document)), version)


def test_unknown_events_and_keys_survive_a_change():
    document = open_floor(said("hi", mood="calm"), event("acknowledge", level=[1, None]), extra=1)
    body(document).update(dialect="mine", siblings=2, _source={"no": "trick"})
    document["signature"] = "abc"
    envelope = Envelope.parse(document)
    assert type(envelope.events[1]) is Event
    envelope.conversation.id = document["openFloor"]["conversation"]["id"] = "other"
    assert envelope.model_copy().to_dict() == document


def test_odd_spellings_are_kept_until_something_changes():
    odd = {"speakerID": "Ann", "span": {"start-time": "2026-03-04 10:15"}, "id": None}
    document = ovon(event("utterance", dialogEvent=odd))
    envelope = Envelope.parse(json.dumps(document))
    assert envelope.to_dict() == document
    envelope.events[0].dialog_event.speaker_uri = "Bob"
    assert events(envelope.to_dict())[0]["parameters"]["dialogEvent"] == {
        "speakerId": "Bob",
        "span": {"startTime": "2026-03-04 10:15"},
        "features": {},
    }


@pytest.mark.parametrize(
    "written",
    [
        {"eventType": "invite", "to": HERE},
        {"eventType": "invite", "to": {"serviceUrl": HERE}, "parameters": []},
        {"eventType": "invite", "parameters": {"to": {"url": HERE}}},
        {"eventType": "invite", "to": None, "parameters": {"to": {"serviceUrl": HERE}}},
        {"event-type": "invite", "to": {"url": HERE}},
    ],
)
@pytest.mark.parametrize("wrap", [ovon, open_floor])
def test_every_way_to_address_an_event(wrap, written):
    found = only_event(wrap(written))
    assert (found.event_type, found.to, found.parameters) == ("invite", To(service_url=HERE), None)


def test_older_events_are_read_as_their_successors():
    manifest = {"identification": {"serviceEndpoint": HERE}, "capabilities": {"keyphrases": "a"}}
    whisper, flagged, request, find, publish, propose, revoke = Envelope.parse(
        ovon(
            ovon_said("psst", name="whisper"),
            {**ovon_said("psst", HERE), "private": True},
            event("requestManifest"),
            event("findAssistant"),
            event("publishManifest", manifest=manifest),
            event("proposeAssistant", servicingManifests=[{**manifest, "score": 1}]),
            event("revokeFloor", reason="it @timedOut, sadly"),
        )
    ).events
    assert (whisper.private, whisper.text, flagged.private) == (True, "psst", True)
    assert (type(request), request.recommend_scope) == (GetManifests, "internal")
    assert (type(find), find.recommend_scope) == (GetManifests, "all")
    assert type(publish) is PublishManifests
    assert publish.servicing_manifests[0].capabilities[0].keyphrases == ["a"]
    assert propose.servicing_manifests[0].score == 0.01
    assert revoke.reason_tokens == ["@timedOut"]


def test_whole_dialog_events():
    features = {
        "text": {
            "mimeType": "text/plain",
            "lang": "en",
            "tokens": [{"value": "hi", "confidence": 0.9, "links": ["$.audio.tokens[0]"]}],
            "alternates": [[{"value": "high", "span": {"startOffset": "PT0.1S"}}]],
        },
        "audio": {"mimeType": "audio/wav", "tokens": [{"valueUrl": "https://example.com/a.wav"}]},
    }
    found = only_event(open_floor(said("", features=features))).dialog_event.features
    assert found["text"].tokens[0] == Token(value="hi", confidence=0.9, links=["$.audio.tokens[0]"])
    assert found["text"].alternates[0][0].span.start_offset == "PT0.1S"
    assert found["audio"].tokens[0].value_url == "https://example.com/a.wav"


@pytest.mark.parametrize(
    ("values", "text"),
    [
        (["what", "is", "it", "?"], "what is it?"),
        (["Hel", "lo ", "there"], "Hello there"),
        (["你", "好"], "你好"),
        (["room", 7, {"not": "text"}], "room 7"),
        ([" as is "], " as is "),
    ],
)
def test_tokens_join_into_text(values, text):
    assert Feature(tokens=[Token(value=value) for value in values]).text == text


def test_an_envelope_can_be_built_in_python():
    envelope = Envelope(
        conversation=Conversation(id="c"),
        sender=Sender(speaker_uri=USER),
        events=[Utterance.of("hi", USER, to=To.of(HERE, private=True))],
        dialect="ovon",
    )
    (written,) = events(json.loads(envelope.to_json()))
    assert (written["eventType"], written["to"]) == ("whisper", HERE)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "the document is empty"),
        (b'{"ovon": {,}}', "line 1, column 11, before ',}}'"),
        (b'{"ovon": ', "where the text ends"),
        ('{"a": "é"}'.encode("cp1252"), "byte 7 is not valid UTF-8"),
        (b'{"a": NaN}', "NaN, infinite or too long"),
        (b'{"a": 1e999}', "NaN, infinite or too long"),
        (b"[]", "expected a JSON object, but found an array"),
        (b"null", "expected a JSON object, but found null"),
        ({"events": []}, '"ovon" or "openFloor", is missing'),
        ({**ovon(), **open_floor()}, "one root key"),
        ({"ovon": 5}, "$.ovon: expected an object, but found a number"),
        ({"ovon": {}}, "$.ovon.conversation: this key is required"),
        (ovon(id=""), "$.ovon.conversation.id: this must not be empty"),
        (ovon("bye"), "$.ovon.events[0]: expected an object, but found a string"),
        (ovon({}), "$.ovon.events[0].eventType: this key is required"),
        (ovon(event("bye", to=5)), "$.ovon.events[0].to: expected an object"),
        (
            open_floor(event("bye"), event("utterance", dialogEvent=5)),
            "$.openFloor.events[1].parameters.dialogEvent: expected an object, but found a number",
        ),
        (
            ovon(event("whisper", dialogEvent=dialog("", features={"a b": {"tokens": "x"}}))),
            '.dialogEvent.features["a b"].tokens: expected an array, but found a string',
        ),
        (
            ovon(event("publishManifest", manifest={})),
            "$.ovon.events[0].parameters.manifest.identification: this key is required",
        ),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(source, message):
    assert message in refusal(source)


def test_the_size_limit():
    room = 4 * MIB - len(json.dumps(open_floor(said(""))))
    assert len(only_event(json.dumps(open_floor(said("x" * room)))).text) == room
    assert "4 MiB" in refusal(json.dumps(open_floor(said("x" * (room + 1)))))


@pytest.mark.parametrize("form", [dict, json.dumps])
def test_the_nesting_limit(form):
    def nested(levels):  # the root, the body and the conversation are three
        return form(ovon(deep=json.loads("[" * (levels - 3) + "]" * (levels - 3))))

    assert Envelope.parse(nested(64)).to_dict("openFloor")
    assert "64 levels" in refusal(nested(65))


def test_nesting_far_past_the_limit():
    assert "64 levels" in refusal(b"[" * MIB)


def test_brackets_in_text_are_not_nesting():
    assert only_event(json.dumps(open_floor(said("[{" * 500)))).text == "[{" * 500


def test_the_event_limit():
    assert len(Envelope.parse(ovon(*[event("bye")] * 256)).events) == 256
    assert "the limit is 256" in refusal(ovon(*[event("bye")] * 257))


def test_the_limit_on_objects():
    assert Envelope.parse(json.dumps(ovon(many=[{}] * 49_990)))
    assert "50,000 objects" in refusal(json.dumps(ovon(many=[{}] * 50_000)))


def test_the_limits_on_conversants_and_on_the_sender():
    assert Envelope.parse(open_floor(conversants=[{}] * 1000, sender="x" * 2048))
    assert "conversation.conversants: too many" in refusal(open_floor(conversants=[{}] * 1001))
    assert "$.ovon.sender.from: too many characters" in refusal(ovon(sender="x" * 2049))


def test_an_unknown_event_may_have_any_shape():
    document = open_floor({"eventType": "nod", "to": [1], "reason": {"a": 1}, "parameters": [2]})
    assert Envelope.parse(document).model_copy().to_dict() == document


@pytest.mark.parametrize(
    "marks",
    [
        {"private": True, "to": {"serviceUrl": HERE, "private": False}},
        {"to": {"serviceUrl": HERE}, "parameters": {"to": {"private": True}}},
    ],
)
def test_private_wins_wherever_it_is_marked(marks):
    assert only_event(open_floor({"eventType": "bye", **marks})).to.private is True


def test_changing_the_source_afterwards_changes_nothing():
    document = ovon(ovon_said("hi"))
    envelope = Envelope.parse(document)
    body(document).clear()
    assert envelope.to_dict() == ovon(ovon_said("hi"))


def test_a_second_spelling_is_kept_only_if_it_could_stand_in():
    sender = {"speakerUri": USER, "serviceUrl": HERE}
    assert Envelope.parse(open_floor(sender={**sender, "from": "me"})).sender.model_extra
    translated = Envelope.parse(open_floor(sender={**sender, "from": [1]})).to_dict("ovon")
    assert body(translated)["sender"] == {"from": HERE}


def test_an_event_type_may_be_spelled_as_in_python():
    (read,) = Envelope.parse(ovon({"event_type": "requestManifest"})).events
    assert read.event_type == "getManifests"
