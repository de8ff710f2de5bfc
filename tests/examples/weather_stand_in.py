"""Open-Meteo and OpenWeatherMap, as their documentation describes them."""

from flask import Flask, request

KEY = "key-for-tests"
PLACES = [
    {"name": "Lisbon", "country": "Portugal", "code": "PT", "at": (38.72, -9.13), "celsius": 21.5},
    {
        "name": "New York",
        "country": "United States",
        "code": "US",
        "at": (40.71, -74.01),
        "celsius": -5,
    },
    {"name": "São Paulo", "country": "Brazil", "code": "BR", "at": (-23.55, -46.64), "celsius": 30},
    {
        "name": "St. Louis",
        "country": "United States",
        "code": "US",
        "at": (38.63, -90.2),
        "celsius": 0,
    },
]


def named(query):
    name, _, country = (part.strip().casefold() for part in query.partition(","))
    return [
        place
        for place in PLACES
        if len(name) > 1 and place["name"].casefold().startswith(name)
        if country in ("", place["country"].casefold())
    ]


def at(latitude, longitude):
    wanted = (float(request.args[latitude]), float(request.args[longitude]))
    return next(place for place in PLACES if place["at"] == wanted)


def weather_services():
    app = Flask(__name__)

    @app.before_request
    def guard():
        if not request.path.startswith("/v1") and request.args.get("appid") != KEY:
            return {"cod": 401, "message": "Invalid API key."}, 401
        return app.config.get("OUTAGE")

    @app.get("/v1/search")
    def search():
        results = [
            {
                "name": p["name"],
                "country": p["country"],
                "latitude": p["at"][0],
                "longitude": p["at"][1],
            }
            for p in named(request.args["name"])
        ]
        return {"generationtime_ms": 0.5} | ({"results": results} if results else {})

    @app.get("/v1/forecast")
    def forecast():
        celsius = at("latitude", "longitude")["celsius"]
        known = {"temperature_2m": celsius, "relative_humidity_2m": 60, "weather_code": 2}
        wanted = request.args["current"].split(",")
        if not set(wanted) <= set(known):
            return {"error": True, "reason": "Cannot initialize WeatherVariable"}, 400
        return {"current": {name: known[name] for name in wanted}}

    @app.get("/geo/1.0/direct")
    def direct():
        return [
            {"name": p["name"], "country": p["code"], "lat": p["at"][0], "lon": p["at"][1]}
            for p in named(request.args["q"])
        ]

    @app.get("/data/2.5/weather")
    def weather():
        kelvin = 0 if request.args.get("units") == "metric" else 273.15
        main = {"temp": at("lat", "lon")["celsius"] + kelvin, "humidity": 70}
        return {"weather": [{"description": "light rain"}], "main": main, "cod": 200}

    return app
