"""Pete: a starter assistant who spots words, looks up the weather and remembers the answer."""

import re

from weather_api import as_place, fahrenheit, guess_place, place_in, report

from ovon import ConceptAssistant, ReActAssistant, Settings, Turn, concept
from ovon.tools import Weather

WHERE = "Where would you like the weather for?"


class Thinker(ReActAssistant):
    """You report the weather, and are happy to answer other questions too."""

    name = "Pete"
    instructions = "Answer in a sentence or two. Take the weather from your tools only."
    tools = (Weather(),)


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

    thinker = Thinker()  # for what no concept covers, if there is a model

    def on_start(self, settings: Settings) -> None:
        if settings.llm:
            self.thinker.on_start(settings)

    def on_invite(self, turn: Turn) -> str:
        return "Hello, I'm Pete. Ask me about the weather anywhere."

    # When several concepts are spotted, the first handler below wins.

    @concept("weather")
    def weather(self, turn: Turn) -> str | None:
        if turn.settings.llm and "openQuestion" in self.spot(turn.text):
            return self.thinker.on_utterance(turn)
        if place := place_in(turn.text):
            return self.look_up(turn, place)
        if "convertTemperature" in self.spot(turn.text) and "celsius" in turn.state:
            return self.convert(turn)
        if guess := guess_place(turn):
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
    def greet(self, turn: Turn) -> str | None:
        if turn.settings.llm and len(turn.text.split()) > 3:  # there is more to it than "Hello"
            return self.thinker.on_utterance(turn)
        return self.on_invite(turn)

    def on_no_concept(self, turn: Turn) -> str | None:
        found = self.spot(turn.text)
        if turn.state.pop("asked_where", False):
            if "cancel" in found:
                return "All right."
            if place := place_in(turn.text) or as_place(turn.text):
                return self.look_up(turn, place)
        follows_up = "followUp" in found or turn.text.lower().startswith("and ")
        if follows_up and "celsius" in turn.state and (place := place_in(turn.text)):
            return self.look_up(turn, place)
        thanks = any(word.startswith("thank") for word in found.get("politeness", ()))
        if thanks and (len(turn.text.split()) <= 4 or not turn.settings.llm):
            return "You're welcome."
        if turn.settings.llm:
            return self.thinker.on_utterance(turn)
        if turn.envelope.conversation.conversants:  # on a floor, somebody else may know
            turn.yield_floor("@outOfDomain")
        return 'I only know about the weather. Try "What is the weather in Lisbon?"'

    def look_up(self, turn: Turn, place: str, *, guessed: bool = False) -> str:
        turn.state.pop("asked_where", None)
        in_fahrenheit = "convertTemperature" in self.spot(turn.text)
        if answer := report(turn, place, in_fahrenheit=in_fahrenheit):
            return answer
        turn.state["asked_where"] = True
        return WHERE if guessed else f"I could not find a place called {place}. {WHERE}"
