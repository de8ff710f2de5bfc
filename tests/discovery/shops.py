"""Manifests as short as those of a floor's members."""


def manifest(name, synopsis="", keyphrases=(), descriptions=(), **more):
    who = {
        "speakerUri": f"tag:example.com,2026:{name}",
        "serviceUrl": f"https://example.com/{name}",
        "conversationalName": name,
        "synopsis": synopsis,
    }
    capability = {"keyphrases": list(keyphrases), "descriptions": list(descriptions)}
    return {"identification": who | more, "capabilities": [capability]}


FLORIST = manifest(
    "Flora", "Sells flowers.", ["rose", "tulip", "bouquet"], ["How much is a bouquet?"]
)
HARDWARE = manifest("Hank", "Runs the hardware shop.", ["hammer", "screw", "paint", "battery"])
POST = manifest("Pat", "The post office: sends parcels and letters.", ["stamp", "mail"])
WEATHER = manifest("Pete", "Tells the weather.", ["rain"], ["What is the forecast for tomorrow?"])
SHOPS = [FLORIST, HARDWARE, POST, WEATHER]

FOLLOW_UPS = ["yes please", "make it two", "how much is that?", "what about tomorrow?", "12", ""]


def names(matches):
    return [match.manifest.identification.conversational_name for match in matches]
