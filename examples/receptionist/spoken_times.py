"""Days and times of day, as people say them and as speech recognition writes them down."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"
_HOURS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(number) for number, word in enumerate(_HOURS.split(), 1)}
_NUMBERS |= {"fifteen": "15", "thirty": "30", "forty five": "45", "noon": "12 pm"}
_MONTH, _DAY = _MONTHS.replace(" ", "|"), r"(\d\d?)(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:({_MONTH}) (?:the )?{_DAY}|{_DAY} (?:of )?({_MONTH}))\b")
_TIME = re.compile(
    r"\b(?P<lead>at |half past |quarter past |quarter to )?(?P<hour>\d\d?)"
    r"(?:[:. ]?(?P<minute>[0-5]\d))? ?(?P<tail>[ap]\.? ?m\b|o'?clock)?(?!\w)"
)
_SHIFTS = {"half past ": 30, "quarter past ": 15, "quarter to ": -15}


def day_in(text: str, today: date) -> date | None:
    """A weekday or a date is the next one to come."""
    text = text.lower()
    if match := _DATE.search(text):
        month = _MONTHS.split().index(match[1] or match[4]) + 1
        for year in (today.year, today.year + 1):
            with suppress(ValueError):  # such as the 30th of February
                if (day := date(year, month, int(match[2] or match[3]))) >= today:
                    return day
        return None
    ahead = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "this afternoon": 0}
    ahead |= {name: (n - today.weekday()) % 7 or 7 for n, name in enumerate(_WEEKDAYS.split())}
    return next((today + timedelta(days) for name, days in ahead.items() if name in text), None)


def time_in(text: str) -> time | None:
    """With no AM or PM, an hour is taken to be in the working day."""
    text = _DATE.sub("", text.lower().replace("-", " "))
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: _NUMBERS[word[0]], text)
    for match in _TIME.finditer(text):
        hour, tail = int(match["hour"]), match["tail"] or ""
        is_time = match["lead"] or match["minute"] or tail or match[0] == text.strip(" .!?")
        if not is_time or hour > 23:
            continue
        if hour <= 12 and tail[:1] in ("a", "p"):
            hour = hour % 12 + 12 * (tail[0] == "p")
        elif 0 < hour < 8:
            hour += 12
        minutes = hour * 60 + int(match["minute"] or 0) + _SHIFTS.get(match["lead"], 0)
        return time(*divmod(minutes % 1440, 60))
    return None


def said_aloud(when: datetime | time) -> str:
    clock = f"{when:%I:%M %p}".lstrip("0").replace(":00", "")
    return f"{when:%A, %B} {when.day} at {clock}" if isinstance(when, datetime) else clock
