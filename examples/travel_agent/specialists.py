"""Tara's sub-agents. Each is a whole assistant: `ovon chat specialists.py:MapReader` works too."""

from ovon import ReActAssistant
from ovon.tools import Maps, Weather, Wikipedia


class MapReader(ReActAssistant):
    """Finds places and the sights around them, and tells how far apart places are."""

    name = "Maps"
    instructions = "Answer briefly, from your tools alone, and name their source."
    tools = (Maps(),)
    examples = ("logs/maps.json",)
    max_steps = 5


class WikipediaReader(ReActAssistant):
    """Looks up the history of a place, and other facts about it, on Wikipedia."""

    name = "Wikipedia"
    instructions = "Answer in a few sentences, from your tools alone, and name the article."
    tools = (Wikipedia(),)
    examples = ("logs/wikipedia.json",)
    max_steps = 5


class WeatherWatcher(ReActAssistant):
    """Gives the current weather in a town, and the forecast for up to two weeks."""

    name = "Weather"
    instructions = "Answer briefly, from your tools alone."
    tools = (Weather(),)
    examples = ("logs/weather.json",)
    max_steps = 3
