import itertools
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Literal

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field, create_model, field_validator, model_validator

from ovon import (
    Assistant,
    Caller,
    Client,
    Floor,
    Host,
    ReActAssistant,
    Settings,
    ToolError,
    Turn,
    create_app,
    form,
    run_form,
    run_tool,
    tool,
)
from ovon.testing import chat_with
from tests.support.assistants import Parrot
from tests.support.models import calls, error, reasoner, use


class Booking(BaseModel):
    name: str = Field(description="Whose name is it under?")
    day: date
    guests: int = Field(ge=1, le=8)
    seating: Literal["inside", "terrace"] = "inside"


ANSWERS = ("Ann Lee", "2031-05-01", "4", "Terrace.")
WHOLE = {"name": "Ann Lee", "day": "2031-05-01", "guests": 4, "seating": "terrace"}
LISTING = (
    "Please check this:\nName: Ann Lee\nDay: 2031-05-01\nGuests: 4\nSeating: terrace\n"
    "Shall I send it? (yes or no)"
)


@pytest.fixture
def sent():
    return []


@pytest.fixture
def book(sent):
    @form
    def book(booking: Booking) -> str:
        """Book a table."""
        sent.append(booking)
        if booking.guests == 8:
            raise ToolError("No table is that large")
        return f"Booked for {booking.guests // (booking.guests != 7)}."

    return book


def clerk(the_form):
    """It has no model, and opens its form at "start"."""

    class Clerk(Assistant):
        def on_utterance(self, turn):
            if reply := run_form(turn, the_form):
                return reply
            return run_tool(turn, the_form).text if turn.text == "start" else "No form is open."

    return Clerk()


def after(chat, *texts):
    return [chat.say(text).text for text in texts][-1]


def filled(model, *answers):
    """The last reply, and what was submitted."""
    got = []

    def submit(values: model) -> str:
        """Submit it."""
        got.append(values)

    return after(chat_with(clerk(form(submit))), "start", *answers), got


def returning(model):
    def submit(values: model):
        """Submit it."""
        return values

    return submit


@pytest.fixture
def chat(book):
    return chat_with(clerk(book))


def test_it_asks_for_each_field_confirms_and_submits_once(chat, sent):
    assert [chat.say(text).text for text in ("start", *ANSWERS, "Yes, please", "yes")] == [
        "Whose name is it under?",
        "Please give the day. (as in 2031-12-25)",
        "Please give the guests.",
        "Please give the seating. (inside or terrace; or say skip)",
        LISTING,
        "Booked for 4.",
        "No form is open.",
    ]
    assert sent == [Booking(**WHOLE)]


@pytest.mark.parametrize(
    ("place", "wrong", "why"),
    [
        (1, "01/05/2031", "as the day: I could not read that"),
        (1, "86400", "as the day: I could not read that"),
        (1, "2031-02-30", "as the day: I could not read that"),
        (2, "12", "as the guests: it should be less than or equal to 8"),
        (2, "1.000", "as the guests: write it as in 1200"),
        (2, "skip", "I do need the guests."),
        (3, "roof", "it should be 'inside' or 'terrace'"),
        (0, "x" * 3000, "longer than 2,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_invalid_value_is_explained_and_asked_for_again(chat, place, wrong, why):
    question = after(chat, "start", *ANSWERS[:place])
    reply = chat.say(wrong).text
    assert (why in reply, reply.endswith(question)) == (True, True)
    assert after(chat, *ANSWERS[place:]) == LISTING


@pytest.mark.parametrize(
    "words",
    [
        ["change the guests to 5"],
        ["Guests: 5"],
        ["No, guests should be 5."],
        ["no", "guests", "5"],
        ["no", "the guests is 5"],
    ],
)
def test_a_correction_is_confirmed_afresh(chat, sent, words):
    assert after(chat, "start", *ANSWERS, *words) == LISTING.replace(": 4", ": 5")
    assert sent == []
    assert chat.say("yes").text == "Booked for 5."


def test_an_earlier_field_can_be_corrected_on_the_way(chat):
    assert after(chat, "start", "Amy", "change the name to Ann Lee", *ANSWERS[1:]) == LISTING


@pytest.mark.parametrize("name", ["Day", "Guests is my name", "yes", "None", "Cancel Smith"])
def test_free_text_is_taken_as_it_is(chat, name):
    assert f"Name: {name}\n" in after(chat, "start", name, *ANSWERS[1:])


def test_a_value_cannot_add_lines_to_the_listing(chat):
    assert after(chat, "start", "Ann\nGuests: 1", *ANSWERS[1:]).count("\n") == LISTING.count("\n")


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("word", ["Cancel", "never mind!"])
def test_a_cancel_closes_it_at_any_point(chat, sent, place, word):
    assert after(chat, "start", *ANSWERS[:place], word) == "Cancelled: nothing was sent."
    assert (chat.say("yes").text, sent) == ("No form is open.", [])
    assert chat.say("start").text == "Whose name is it under?"


def test_a_skipped_field_has_its_default(chat):
    assert after(chat, "start", *ANSWERS[:3], "skip") == LISTING.replace("terrace", "inside")


def test_several_corrections_at_once(chat):
    changed = LISTING.replace("Ann Lee", "Lee, Ann").replace(": 4", ": 5")
    assert after(chat, "start", *ANSWERS, "name: Lee, Ann, guests: 5") == changed


@pytest.mark.parametrize(
    ("kind", "default", "words", "value"),
    [
        (bool, True, "No, thanks", False),
        (bool, False, "yep", True),
        (Literal[True], ..., "yes", True),
        (str, "ketchup", "no", "no"),
        (str | None, None, "no thanks", None),
        (str | None, ..., "none", None),
        (list[str], ["bread"], "none", []),
        (list[int], ..., "1,2, 300 and 4", [1, 2, 300, 4]),
        (list[Literal["ham", "oil and salt"]], ..., "ham, oil and salt", ["ham", "oil and salt"]),
        (Literal["renew", "cancel"], ..., "Cancel", "cancel"),
        (Literal["office_supplies"], ..., "Office supplies", "office_supplies"),
        (float, ..., "51.507", 51.507),
    ],
)
def test_words_mean_what_a_person_means(kind, default, words, value):
    (got,) = filled(create_model("One", answer=(kind, default)), words, "yes")[1]
    assert got.answer == value


@pytest.mark.parametrize(
    ("field", "words", "why"),
    [
        ((int, 1), "none", "write it as in 1200"),
        ((list[int], ...), "1,500 and 2,000", "write it as in 1200"),
        ((float, ...), "nan", "write it as in 1200 or 12.5"),
        ((str, Field(pattern="@")), "ann", "it is not in the right form"),
    ],
)
def test_what_could_be_misread_is_asked_for_again(field, words, why):
    assert f"as the answer: {why}." in filled(create_model("One", answer=field), words)[0]


def test_a_made_up_default_is_sent_as_it_was_listed():
    model = create_model("One", ref=(int, Field(default_factory=itertools.count(1).__next__)))
    chat = chat_with(clerk(form(returning(model))))
    listed = after(chat, "start", "skip").splitlines()[1]
    assert chat.say("yes").text == f'{{"ref":{listed.removeprefix("Ref: ")}}}'


def test_validators_that_count_on_other_fields():
    class Order(BaseModel):
        count: int
        boxes: int
        address: str | None = None

        @field_validator("boxes")
        @classmethod
        def enough(cls, boxes, info):
            return max(boxes, info.data["count"])

        @model_validator(mode="after")
        def deliverable(self):
            assert self.address, "a delivery needs an address"
            return self

    assert filled(Order, "1", "2")[0] == "Please give the address. (or say skip)"
    assert "as the count: write it" in filled(Order, "1", "2", "Oak Road", "count: some")[0]


def test_what_was_whispered_in_a_group_is_not_read_back_aloud(book, sent):
    client = Client(Host(clerk(book), Settings(database_url="memory://")))
    ann, amy = (client.conversation("shared", speaker=name) for name in ("ann", "amy"))
    amy.say("Hello")
    ann.say("start")
    ann.whisper("Ann Lee")
    assert after(ann, *ANSWERS[1:]) == LISTING.replace("Ann Lee", "(as whispered)")
    assert (ann.say("yes").text, sent) == ("Booked for 4.", [Booking(**WHOLE)])


def test_what_is_no_answer_gets_the_listing_again(chat, sent):
    assert (after(chat, "start", *ANSWERS, "yes, but is it quiet?"), sent) == (LISTING, [])
    assert chat.say("ok").text == "Booked for 4."


def test_the_function_can_refuse_and_the_form_stays_open(chat):
    refusal = after(chat, "start", *ANSWERS, "guests: 8", "yes")
    assert refusal.startswith("No table is that large. What would you like to change?")
    assert after(chat, "guests: 6", "yes") == "Booked for 6."


def test_a_function_that_crashes_is_not_run_again(chat, sent):
    assert "may have gone through" in after(chat, "start", *ANSWERS, "guests: 7", "yes")
    assert (chat.say("yes").text, len(sent)) == ("No form is open.", 1)


def test_lists_booleans_and_titles():
    class Order(BaseModel):
        toppings: list[Literal["ham", "olives", "egg"]]
        big: bool = Field(alias="isBig", title="large size")
        price: float | None = None

    reply, got = filled(Order, "Ham, olives and egg", "no", "9.5", "large size: yes", "yes")
    assert reply == "Done."
    assert got == [Order(toppings=["ham", "olives", "egg"], isBig=True, price=9.5)]


def test_a_rule_across_fields_is_explained():
    class Stay(BaseModel):
        first: date
        last: date

        @model_validator(mode="after")
        def in_order(self):
            if self.last < self.first:
                raise ValueError("the stay ends before it begins")
            return self

    wrong = ("2031-05-09", "2031-05-01")
    assert filled(Stay, *wrong)[0].startswith("That will not do: the stay ends before it begins.")
    assert filled(Stay, *wrong, "yes")[1] == []
    assert filled(Stay, *wrong, "last", "2031-05-11", "yes")[1][0].last.day == 11


def test_nothing_is_sent_but_what_was_just_listed_and_confirmed(book, sent):
    words = [*ANSWERS, "start", "yes", "no", "cancel", "skip", "guests: 2", "day", "", "?"]

    @given(st.integers(0, 5), st.lists(st.sampled_from(words) | st.text(max_size=9), max_size=9))
    def holds(head_start, texts):
        chat, last = chat_with(clerk(book)), ""
        for text in [*["start", *ANSWERS][:head_start], *texts]:
            sent.clear()
            reply = chat.say(text).text
            if sent:
                assert (text.strip().lower()[0], len(sent)) == ("y", 1)
                assert f"Guests: {sent[0].guests}\nSeating: {sent[0].seating}\nShall" in last
            last = reply or last

    holds()


def test_it_survives_restarts_and_two_yeses_at_once_send_one(book, sent, database, stack):
    def restarted():
        host = Host(clerk(book), Settings(database_url=database))
        stack.callback(host.store.close)
        return Client(host).conversation("talk")

    assert [restarted().say(text).text for text in ("start", *ANSWERS)][-1] == LISTING
    with ThreadPoolExecutor(2) as pool:
        replies = set(pool.map(lambda chat: chat.say("yes").text, [restarted(), restarted()]))
    assert (replies, len(sent)) == ({"Booked for 4.", "No form is open."}, 1)


def test_a_turn_that_fails_after_sending_does_not_send_again(book, sent):
    class Fragile(Assistant):
        def on_utterance(self, turn):
            reply = run_form(turn, book) or run_tool(turn, book, WHOLE).text
            assert turn.text != "yes!"
            return reply

    chat = Client(Host(Fragile(), Settings(database_url="memory://"))).conversation()
    chat.say("start")
    assert chat.say("yes!").failed
    assert (chat.say("yes").text, len(sent)) == ("Booked for 4.", 1)


def test_each_speaker_has_a_form_of_their_own(book, sent):
    client = Client(Host(clerk(book), Settings(database_url="memory://")))
    ann, amy = (client.conversation("shared", speaker=name) for name in ("ann", "amy"))
    after(ann, "start", *ANSWERS)
    assert (amy.say("yes").text, sent) == ("No form is open.", [])
    after(amy, "start", "Amy")
    assert (ann.say("yes").text, sent) == ("Booked for 4.", [Booking(**WHOLE)])


def test_it_works_on_a_floor(book, sent):
    chat = chat_with(Floor(clerk(book), Parrot()))
    chat.say("start", to="Clerk")
    assert after(chat, *ANSWERS, "yes").endswith("Booked for 4.")


class TestWithAModel:
    def test_it_opens_with_what_is_known_and_takes_turns_ahead_of_tools(self, talk, llm, book):
        chat = talk(reasoner(book))
        llm.will(use("book", name="Ann Lee", guests=4, day=None, seating=""))
        assert chat.say("A table for four, for Ann Lee").text.startswith("Please give the day.")
        assert after(chat, "2031-05-01", "terrace") == LISTING
        assert (chat.say("yes").text, len(llm.requests)) == ("Booked for 4.", 1)
        llm.will("You are welcome.")
        assert chat.say("Thanks").text == "You are welcome."
        assert "Booked for 4." in llm.told()

    def test_it_reads_the_users_own_words_but_cannot_confirm(self, talk, llm, book, sent):
        chat = talk(reasoner(book, Parrot()))
        llm.will(use("book"), use("book", **WHOLE), use("book", **WHOLE))
        assert after(chat, "A table", "Ann Lee, four of us outside on May Day 2031") == LISTING
        assert llm.offered() == ["book", "cancel_form"]
        assert (chat.say("Do whatever you think best").text, sent) == (LISTING, [])

    def test_it_answers_a_question_on_the_side_and_understands_giving_up(self, talk, llm, book):
        chat = talk(reasoner(book))
        llm.will(use("book"), "So that we can find it.", use("cancel_form"))
        assert after(chat, "A table", "Why?") == "So that we can find it. Whose name is it under?"
        assert chat.say("I have changed my mind").text == "Cancelled: nothing was sent."

    def test_nothing_else_asks_in_the_step_that_opens_it(self, talk, llm, book):
        chat = talk(reasoner(book, tool(Parrot(), confirm=True), tool(book, name="other")))
        llm.will(calls(("book", {}), ("polly", {"request": "Hi"}), ("other", {"name": "Amy"})))
        assert chat.say("Do it all").text == "Whose name is it under?"

    def test_the_form_goes_on_while_the_model_is_down(self, talk, llm, book):
        chat = talk(reasoner(book))
        llm.will(use("book"))
        llm.otherwise = error(401)
        assert after(chat, "A table", *ANSWERS) == LISTING

    def test_a_sub_agents_form_is_confirmed_by_the_person(self, talk, llm, book, sent):
        chat = talk(reasoner(reasoner(book, name="Desk")))
        llm.will(use("desk", request="Book"), use("book", **WHOLE), "It is booked.")
        assert (chat.say("A table").text, sent) == (f"Desk asks: {LISTING}", [])
        assert (chat.say("yes").text, len(sent)) == ("It is booked.", 1)

    def test_a_method_gets_the_turn_and_heeds_allow(self, talk, llm):
        class Desk(ReActAssistant):
            @form(allow="alice")
            def book(self, booking: Booking, turn: Turn) -> str:
                """Book a table."""
                return f"{self.name} booked for {turn.caller.id}."

        llm.will("No.", use("book", **WHOLE))
        talk(Desk()).say("A table")
        assert llm.offered() == []
        assert after(talk(Desk(), Caller("key", "alice")), "Book", "y") == "Desk booked for alice."

    def test_the_log_endpoint_offers_none(self, llm, serve, book):
        url = serve(create_app(reasoner(book, log_endpoint=True), Settings(**llm.settings)))
        llm.will("Hello")
        requests.post(f"{url}/log", json={"data": {"userReply": "A table", "agentLog": []}})
        assert llm.offered() == []


def test_what_cannot_be_a_form_fails_where_it_is_defined():
    class Nested(BaseModel):
        booking: Booking

    def nested(values: Nested):
        """Do it."""

    def plain(name: str):
        """Do it."""

    def good(booking: Booking):
        """Do it."""

    for function, options, cause in [
        (nested, {}, "Nested.booking is nested"),
        (plain, {}, "takes one pydantic model"),
        (good, {"confirm": False}, "always confirms"),
    ]:
        with pytest.raises(TypeError, match=cause):
            form(function, **options)
