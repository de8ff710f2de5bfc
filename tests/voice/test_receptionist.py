import sys
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from ovon import Settings
from ovon.testing import chat_with
from tests.support.data import ROOT
from tests.support.servers import ovon_serve
from tests.voice.stand_ins import THEIRS

TOKYO = ZoneInfo("Asia/Tokyo")


def meetings():
    return Calendar.from_ical(Path("meetings.ics").read_bytes()).events


def assert_is_tomorrow_at_four(meeting):
    booked_on = meeting["dtstamp"].dt.astimezone(TOKYO)
    # Midnight may have passed during the call.
    days = {(booked_on + timedelta(days=1, minutes=-ago)).date() for ago in (0, 5)}
    assert meeting.start in {datetime.combine(day, time(16), TOKYO) for day in days}


def test_a_call_to_the_command_books_a_meeting(twilio, receptionist):
    with ovon_serve(ROOT / "examples/receptionist", "--channel", "voice") as process:
        twilio.workers.append(process.url.rstrip("/"))
        made = twilio.ring("A meeting tomorrow at 4pm, please.", "My name is Ann Lee.", "Yes.")
    assert (made.heard[-1].startswith("You are booked"), made.ended_by) == (True, "hangup")
    (meeting,) = meetings()
    assert_is_tomorrow_at_four(meeting)
    assert (meeting["summary"], meeting["contact"]) == ("Meeting with Ann Lee", f"tel:{THEIRS}")


def test_it_asks_for_what_is_missing_and_books_no_time_twice(receptionist):
    first, second = (chat_with(receptionist, settings=Settings()) for _ in range(2))
    assert "Which day" in first.say("I need an appointment").text
    assert first.say("Friday").text == "At what time?"
    assert "open from 9 AM to 6 PM" in first.say("11 p.m.").text
    assert first.say("ten thirty").text == "What is your name?"
    assert "at 10:30 AM for Ann" in first.say("Ann\r\nEND:VEVENT").text
    second.say("Friday at 10:45"), second.say("Bo")
    assert "booked for Friday" in first.say("yes").text
    assert "not booked" in second.say("yes").text
    assert "is taken" in second.say("Friday at 10:15").text
    assert "at 11 AM for Bo" in second.say("11").text
    assert "at 2 PM for Bo" in second.say("No, at 2").text
    assert "another day or time" in second.say("No, that's wrong.").text
    assert "at 2 PM for Beau" in second.say("No, my name is Beau").text
    assert len(meetings()) == 1
    assert "booked for Friday" in second.say("Yes, that's right").text


@pytest.mark.parametrize(
    ("words", "day", "hour"),
    [
        ("tomorrow at 4pm", date(2030, 5, 2), time(16)),
        ("Tomorrow at 4:00 p.m.", date(2030, 5, 2), time(16)),
        ("the day after tomorrow at noon", date(2030, 5, 3), time(12)),
        ("Wednesday, half past two", date(2030, 5, 8), time(14, 30)),
        ("one meeting on June 3rd at 9 AM", date(2030, 6, 3), time(9)),
        ("the 2nd of April, 4.30 PM", date(2031, 4, 2), time(16, 30)),
        ("today at quarter to five", date(2030, 5, 1), time(16, 45)),
        ("Friday at ten past four", date(2030, 5, 3), time(16, 10)),
        ("a quarter till 4 pm", None, time(15, 45)),
        ("at four twenty", None, time(16, 20)),
        ("at 9 tonight", date(2030, 5, 1), time(21)),
        ("4 in the afternoon", None, time(16)),
        ("June 3rd, 2031 at 4pm", date(2031, 6, 3), time(16)),
        ("Friday next week, 2 to 3 pm", None, None),
        ("not tomorrow at 3pm, but Friday at 4pm", None, None),
        ("Monday June third", None, None),
        ("February 30 at 99", None, None),
        ("for two people this afternoon", date(2030, 5, 1), None),
    ],
)
def test_spoken_times(receptionist, words, day, hour):
    module = sys.modules["spoken_times"]
    assert (module.day_in(words, date(2030, 5, 1)), module.time_in(words)) == (day, hour)
