"""Writing `openFloor`, versions 0.9.4 to 1.1.1. The canonical body is nearly that already."""

from ovon.wire.documents import Json

# An `ovon` whisper may name nobody, but a private utterance has to. The reader takes this out.
ANY_RECIPIENT = "urn:ovon:recipient"


def write(body: Json, version: str) -> None:
    """Respell a canonical body in place."""
    for event in body["events"]:
        if "to" in event and not event["to"].keys() & {"speakerUri", "serviceUrl"}:
            event["to"]["speakerUri"] = ANY_RECIPIENT
        if version == "0.9.4" and event["eventType"] == "publishManifests":
            event["eventType"] = "publishManifest"
