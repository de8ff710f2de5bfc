"""A receptionist who answers the telephone and books meetings. It needs no model."""

import re
from datetime import date, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

from diary import CLOSES, LENGTH, OPENS, Diary
from spoken_times import day_in, said_aloud, time_in

from ovon import Assistant, Settings, ToolError, Turn, run_confirmed, run_tool, tool

_INTRODUCTION = re.compile(r"^(.*\b(name is|name's)|this is|it's|it is|i'm|i am)\s+", re.IGNORECASE)
_NOTHING_MORE = re.compile(r"(?i)\W*(no|nothing|that's all|never mind|cancel)(\W+thank\w*.*)?\W*")


def _question(start: datetime, name: str) -> str:
    return f"Shall I book {said_aloud(start)} for {name}?"


class Receptionist(Assistant):
    """Answers the telephone, and books meetings."""

    keyphrases = ("meeting", "appointment", "book")

    def on_start(self, settings: Settings) -> None:
        self.diary = Diary(Path(settings.variable("RECEPTION_CALENDAR", "meetings.ics")))
        zone = settings.variable("RECEPTION_TIMEZONE", "")
        self.zone = ZoneInfo(zone) if zone else None

    def on_invite(self, turn: Turn) -> str:
        return "Hello, this is the automated receptionist. When would you like to meet?"

    def on_utterance(self, turn: Turn) -> str:
        notes, now = turn.state, datetime.now(self.zone)
        if result := run_confirmed(turn, self.book):
            notes.pop("day", None)
            notes.pop("time", None)
            if result.ok:
                turn.bye()
                return result.text
            return "I have not booked that. What other day and time would suit you?"

        day, hour = day_in(turn.text, now.date()), time_in(turn.text)
        asked_name = notes.pop("asked_name", False)
        if day or hour:
            notes |= {name: str(each) for name, each in (("day", day), ("time", hour)) if each}
        elif _NOTHING_MORE.fullmatch(turn.text):
            turn.bye()
            return "Very well. Goodbye."
        elif asked_name or "name is" in turn.text.lower():
            notes["name"] = _INTRODUCTION.sub("", turn.text.strip()).strip(" .!?")[:80]
        elif "time" in notes and "name" in notes:
            return "Please give another day or time, or say: my name is, and your name."
        return self.next_question(turn)

    def next_question(self, turn: Turn) -> str:
        notes = turn.state
        if "day" not in notes:
            return "Which day would suit you? You can say, for example, tomorrow at 4 PM."
        if "time" not in notes:
            return "At what time?"
        day, hour = date.fromisoformat(notes["day"]), time.fromisoformat(notes["time"])
        start = datetime.combine(day, hour, self.zone)
        if obstacle := self.obstacle(start):
            del notes["time"]
            return f"{obstacle} What other time would suit you?"
        if not notes.get("name"):
            notes["asked_name"] = True
            return "What is your name?"
        return run_tool(turn, self.book, {"start": start, "name": notes["name"]}).text

    def obstacle(self, start: datetime) -> str | None:
        if start <= datetime.now(self.zone):
            return "That time has passed."
        if start.time() < OPENS or start + LENGTH > datetime.combine(start, CLOSES, self.zone):
            return f"We are open from {said_aloud(OPENS)} to {said_aloud(CLOSES)}."
        return None if self.diary.is_free(start) else "That time is taken."

    @tool(confirm=_question)
    def book(self, start: datetime, name: str, turn: Turn) -> str:
        """Put a meeting in the calendar."""
        if not self.diary.add(start, f"Meeting with {name}", turn.speaker):
            raise ToolError("somebody else has just taken that time")
        return f"You are booked for {said_aloud(start)}. Goodbye."
