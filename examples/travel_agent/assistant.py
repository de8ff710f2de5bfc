"""Tara, a travel agent who plans with three specialists."""

from importlib.util import find_spec

from specialists import MapReader, WeatherWatcher, WikipediaReader
from trips import request_trip

from ovon import Memory, ReActAssistant, Turn, tool


class TravelAgent(ReActAssistant):
    """Plans trips: where to go, what to see, how to get there and what the weather will be."""

    name = "Tara"
    organization = "The ovon examples"
    department = "Travel desk"
    role = "Travel agent"
    keyphrases = ("travel", "trip", "holiday", "vacation", "itinerary", "sightseeing", "directions")
    descriptions = (
        "Suggests sights and plans days out in any town or city",
        "Tells how far places are from each other, and what weather to pack for",
    )

    instructions = """
        Take every fact about places, distances and weather from your specialists. They cannot see
        the conversation, so name the town in each request. If you do not know where or when the
        user is going, ask. Keep answers short, and pass on the sources that you are given. You
        cannot book or pay for anything: if the user wants a trip arranged, start a trip request.
        Note each lasting preference that they mention, and allow for those that you have noted.
    """
    tools = (MapReader(), WikipediaReader(), WeatherWatcher(), request_trip)
    memory = Memory() if find_spec("chromadb") else None  # she also runs without ovon[memory]
    examples = ("logs/day_out.json", "logs/missing_town.json")
    log_endpoint = True

    def on_invite(self, turn: Turn) -> str:
        return "Hello, I'm Tara, your travel agent. Where would you like to go?"

    @tool
    def note_preference(self, preference: str, turn: Turn) -> str:
        """Remember something that will hold for this traveller's later trips too.

        Args:
            preference: A short sentence, such as "Prefers trains to planes."
        """
        if self.memory and self.memory.remember(turn, preference):
            return "Noted."
        return "Not noted: this traveller will not be known next time."
