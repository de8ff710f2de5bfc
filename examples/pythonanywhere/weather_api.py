"""Current weather from Open-Meteo, or from OpenWeatherMap if there is a key for it."""

import logging
from dataclasses import dataclass
from typing import Any

import requests
from pydantic import AliasChoices, Field, SecretStr

from ovon import Settings

log = logging.getLogger(__name__)

TIMEOUT = 4  # seconds; the one worker serves nobody else while it waits

# Open-Meteo reports the sky as a WMO weather code.
SKIES = {
    "clear sky": [0],
    "mostly clear": [1],
    "partly cloudy": [2],
    "overcast": [3],
    "fog": [45, 48],
    "drizzle": [51, 53, 55],
    "freezing drizzle": [56, 57],
    "rain": [61, 63, 65],
    "freezing rain": [66, 67],
    "snow": [71, 73, 75, 77],
    "showers": [80, 81, 82],
    "snow showers": [85, 86],
    "thunderstorm": [95],
    "thunderstorm with hail": [96, 99],
}


class WeatherSettings(Settings):
    """Read like ovon's own: from the environment or from `.env`."""

    openweather_api_key: SecretStr | None = Field(
        default=None,
        validation_alias=AliasChoices("openweather_api_key", "openweathermap_api_key"),
    )
    openweather_url: str = "https://api.openweathermap.org"
    open_meteo_url: str = "https://api.open-meteo.com"
    open_meteo_geocoding_url: str = "https://geocoding-api.open-meteo.com"


@dataclass(frozen=True)
class Weather:
    place: str
    celsius: float
    humidity: int
    sky: str


class WeatherUnavailable(Exception):
    """The service is down, refused us, or sent nonsense. The log says which."""


class WeatherService:
    def __init__(self, settings: WeatherSettings | None = None) -> None:
        self.settings = settings or WeatherSettings()

    def current(self, place: str) -> Weather | None:
        """The weather now, or None if the service knows no such place."""
        key = self.settings.openweather_api_key
        try:
            return self._open_weather(place, key) if key else self._open_meteo(place)
        except (requests.RequestException, LookupError, TypeError, ValueError) as error:
            # Not the error's own text: that quotes the URL, with the key and the place in it.
            status = getattr(getattr(error, "response", None), "status_code", "none")
            service = "OpenWeatherMap" if key else "Open-Meteo"
            log.warning("%s failed: %s, HTTP status %s", service, type(error).__name__, status)
            raise WeatherUnavailable from None

    def _open_meteo(self, place: str) -> Weather | None:
        found = get(f"{self.settings.open_meteo_geocoding_url}/v1/search", name=place, count=1)
        if "results" not in found or not found["results"]:
            return None
        spot = found["results"][0]
        now = get(
            f"{self.settings.open_meteo_url}/v1/forecast",
            latitude=spot["latitude"],
            longitude=spot["longitude"],
            current="temperature_2m,relative_humidity_2m,weather_code",
        )["current"]
        sky = next(
            (sky for sky, codes in SKIES.items() if now["weather_code"] in codes), "unsettled"
        )
        return weather_at(spot, now["temperature_2m"], now["relative_humidity_2m"], sky)

    def _open_weather(self, place: str, key: SecretStr) -> Weather | None:
        url, appid = self.settings.openweather_url, key.get_secret_value()
        found = get(f"{url}/geo/1.0/direct", q=place, limit=1, appid=appid)
        if not found:
            return None
        spot = found[0]
        now = get(
            f"{url}/data/2.5/weather", lat=spot["lat"], lon=spot["lon"], units="metric", appid=appid
        )
        sky = now["weather"][0]["description"]
        return weather_at(spot, now["main"]["temp"], now["main"]["humidity"], sky)


def weather_at(spot: dict[str, Any], celsius: float, humidity: float, sky: str) -> Weather:
    place = ", ".join(filter(None, [spot["name"], spot.get("country")]))
    return Weather(place, round(celsius, 1), round(humidity), sky)


def get(url: str, **query: str | float) -> Any:
    response = requests.get(url, params=query, timeout=TIMEOUT)
    response.raise_for_status()
    return response.json()
