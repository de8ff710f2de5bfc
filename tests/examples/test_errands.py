import re

from ovon import Client
from tests.support.data import ROOT
from tests.support.servers import ovon_serve

TALK = [
    ("I need a dozen roses", "Flora", "You have 12 roses, for $30.00."),
    ("Make it six", "Flora", "You have 6 roses, for $15.00."),
    ("How much is a hammer?", "Hank", "One hammer is $12.00."),
    ("I'll take one", "Hank", "You have 1 hammer, for $12.00."),
    ("And some nails", "Hank", "How many nails would you like?"),
    ("50", "Hank", "You have 1 hammer, 50 nails, for $14.50."),
    ("Forget the hammer", "Hank", "Taken off. You have 50 nails, for $2.50."),
    ("That's all", "Hank", "Order 1 is placed: 50 nails, for $2.50."),
    ("I want to send a parcel", "Penny", "You have 1 parcel, for $9.50."),
    ("No", "Penny", "Which street is it going to?"),
    ("12 Rose Street", "Penny", "Order 1 is placed: 1 parcel, for $9.50, to 12 Rose Street."),
    ("Is it raining in Lisbon?", "Pete", "Right now in Lisbon, Portugal"),
    ("Two lilies, please", "Flora", "You have 6 roses, 2 lilies, for $21.00."),
    ("Hank, what is my order?", "Hank", "You have ordered 50 nails"),
    (
        "What did Penny say about the street?",
        "Archie",
        'Penny said: "Which street is it going to?"',
    ),
    ("Can you book me a flight?", "", "Nobody here can help with that."),
]


def test_each_shop_tracks_its_own_order(services):
    with ovon_serve(ROOT / "examples/errands") as server:
        chat = Client(server.url).conversation()
        assert "Flora (Sells flowers)" in chat.invite().text
        for words, name, answer in TALK:
            reply = chat.say(words)
            speaker = reply.events[-1].dialog_event.speaker_uri
            assert (speaker, reply.text[: len(answer)]) == (
                f"local:{name}" if name else server.url,
                answer,
            )
        stranger = Client(server.url, dialect="ovon").conversation()
        assert stranger.say("Flora, what is my order?").text == "Your order is empty."


def test_the_readmes_walk(services):
    rows = re.findall(
        r"^\| (\w.*?) \| (\w+)", (ROOT / "examples/errands/README.md").read_text(), re.M
    )
    with ovon_serve(ROOT / "examples/errands") as server:
        chat = Client(server.url).conversation()
        speakers = [chat.say(words).events[-1].dialog_event.speaker_uri for words, _ in rows[1:9]]
    assert speakers == [f"local:{name}" for _, name in rows[1:9]]
