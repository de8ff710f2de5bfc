"""Pete: a starter assistant who spots words, looks up the weather and remembers the answer."""

import re

from weather_api import WeatherService, WeatherUnavailable

from ovon import ConceptAssistant, Turn, concept

LONGEST_QUESTION = 500
WHERE = "Where would you like the weather for?"

# A place's name ends where one of these begins.
NOT_A_PLACE = re.compile(
    r"\b(please|thanks|thank you|today|tonight|tomorrow|(right )?now|current(ly)?|like|me|us|here|"
    r"outside|(and )?(what|how|is|will|can|could|tell|convert)|(degrees )?(fahrenheit|celsius|f$)|"
    r"((this|the|next) )?(moment|morning|afternoon|evening|week(end)?|weather|forecast))\b.*",
    re.IGNORECASE,
)
BEFORE_A_PLACE = re.compile(r"\b(?:in|for|at|near|about)\s+|^and\s+", re.IGNORECASE)
TERSE = re.compile(
    r"(?:weather|forecast)\W+(.+)|(?:\w+(?:'s| is) (?:the )?)?(.+?)(?:'s)? (?:weather|forecast)\W*",
    re.IGNORECASE,
)


class Pete(ConceptAssistant):
    """Tells you the current weather anywhere in the world."""

    name = "Pete"
    organization = "The ovon examples"
    department = "Weather desk"
    role = "Weather reporter"
    keyphrases = ("weather", "forecast", "temperature", "rain", "Fahrenheit")
    descriptions = (
        "Reports the current weather for a named town or city",
        "Converts the last temperature to Fahrenheit",
    )
    languages = ("en",)

    concepts = "intentConcepts.json"
    report_concepts = True

    def __init__(self, weather: WeatherService | None = None) -> None:
        super().__init__()
        self.weather = weather or WeatherService()

    def on_invite(self, turn: Turn) -> str:
        return "Hello, I'm Pete. Ask me about the weather anywhere."

    # When several concepts are spotted, the first handler below wins.

    @concept("weather")
    def report(self, turn: Turn) -> str:
        if place := place_in(turn.text):
            return self.look_up(turn, place)
        if "convertTemperature" in self.spot(turn.text) and "celsius" in turn.state:
            return self.convert(turn)
        # Only guesses are left: "Lisbon weather", or a whisper that may say where the user is.
        terse = TERSE.fullmatch(turn.text[:LONGEST_QUESTION])
        hints = [terse[1] or terse[2] if terse else "", *turn.whispers[:1]]
        if guess := next(filter(None, (place_in(hint) or as_place(hint) for hint in hints)), None):
            return self.look_up(turn, guess, guessed=True)
        turn.state["asked_where"] = True
        return WHERE

    @concept("convertTemperature")
    def convert(self, turn: Turn) -> str:
        place = place_in(turn.text) or as_place(turn.text)
        if place and turn.state.get("asked_where"):
            return self.look_up(turn, place)
        named = re.search(r"-?\d{1,6}(\.\d+)?", turn.text)
        celsius = float(named[0]) if named else turn.state.get("celsius")
        if celsius is None:
            return "I have no temperature to convert yet. Ask me about the weather somewhere."
        return f"{celsius:g} °C is {fahrenheit(celsius):g} °F."

    @concept("bye")
    def leave(self, turn: Turn) -> str:
        turn.state.pop("asked_where", None)
        turn.bye()
        return "Goodbye!"

    @concept("greeting")
    def greet(self, turn: Turn) -> str:
        return self.on_invite(turn)

    def on_no_concept(self, turn: Turn) -> str:
        found = self.spot(turn.text)
        if turn.state.pop("asked_where", False):
            if "cancel" in found:
                return "All right."
            if place := place_in(turn.text) or as_place(turn.text):
                return self.look_up(turn, place)
        follows_up = "followUp" in found or turn.text.lower().startswith("and ")
        if follows_up and "celsius" in turn.state and (place := place_in(turn.text)):
            return self.look_up(turn, place)
        if any(word.startswith("thank") for word in found.get("politeness", ())):
            return "You're welcome."
        return 'I only know about the weather. Try "What is the weather in Lisbon?"'

    def look_up(self, turn: Turn, place: str, *, guessed: bool = False) -> str:
        turn.state.pop("asked_where", None)
        try:
            weather = self.weather.current(place)
        except WeatherUnavailable:
            return "Sorry, I cannot reach the weather service right now. Please try again later."
        if weather is None:
            turn.state["asked_where"] = True
            return WHERE if guessed else f"I could not find a place called {place}. {WHERE}"
        turn.state["celsius"] = weather.celsius
        temperature = f"{weather.celsius:g} °C"
        if "convertTemperature" in self.spot(turn.text):
            temperature += f" ({fahrenheit(weather.celsius):g} °F)"
        return (
            f"Right now in {weather.place} it is {temperature}: {weather.sky}, "
            f"with {weather.humidity}% humidity."
        )


def fahrenheit(celsius: float) -> float:
    return round(celsius * 9 / 5 + 32, 1)


def place_in(text: str) -> str | None:
    """The place in "weather for tomorrow in Lisbon, please": the last that a preposition names."""
    phrases = BEFORE_A_PLACE.split(text[:LONGEST_QUESTION])[1:]
    return next(filter(None, map(as_place, reversed(phrases))), None)


def as_place(text: str) -> str | None:
    """`text` if it could be a place's name. Never markup, which the sandbox would render."""
    name = NOT_A_PLACE.sub("", re.split(r"[?!;\n]", text[:LONGEST_QUESTION])[0])
    name = BEFORE_A_PLACE.split(name + " ")[0].strip(' ,."')
    plausible = 0 < len(name.split()) <= 6 and name.lower() != "the"
    return name if plausible and not re.search(r"[<>&]", name) else None
