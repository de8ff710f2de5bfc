"""Two assistants that need no model, for a swarm to share its work between."""

import operator
import re
from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo, available_timezones

from ovon import Assistant, Turn

ZONES = {zone.rpartition("/")[2].replace("_", " "): zone for zone in available_timezones()}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
WORDS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}
NUMBER = r"(-?\d{1,30}(?:\.\d{1,30})?)"
SUM = re.compile(rf"\D*?{NUMBER}\s*([-+*/]|{'|'.join(WORDS)})\s*{NUMBER}\D*")


class Clock(Assistant):
    """Tells the time in the world's large cities."""

    keyphrases = ("what time is it", "clock", "time zone")

    def on_utterance(self, turn: Turn) -> str:
        asked = re.search(r"\bin ([\w ]+)", turn.text)
        city = asked[1].strip().title() if asked else ""
        if city not in ZONES:
            return "Ask me for the time in a large city, such as Tokyo."
        return f"It is {datetime.now(ZoneInfo(ZONES[city])):%H:%M} in {city}."


class Sums(Assistant):
    """Adds, subtracts, multiplies or divides two numbers."""

    keyphrases = ("calculate", "sum", *WORDS)
    descriptions = ("calculate 12 times 7", "what is 1 plus 2")

    def on_utterance(self, turn: Turn) -> str:
        if not (asked := SUM.fullmatch(turn.text[:200])):
            return "Give me two numbers, as in: calculate 12 times 7."
        left, sign, right = asked.groups()
        try:
            result = SIGNS[WORDS.get(sign, sign)](Fraction(left), Fraction(right))
        except ZeroDivisionError:
            return "Nothing can be divided by zero."
        return f"{left} {sign} {right} is {result if result.denominator == 1 else float(result)}."
