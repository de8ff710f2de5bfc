"""The trip request: a form that Tara fills in with the traveller, for the travel desk."""

import secrets
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, FutureDate

from ovon import form

DESK = Path("trip_requests")


class Trip(BaseModel):
    destination: str = Field(min_length=2, description="Where would you like to go?")
    departure: FutureDate = Field(description="On what day do you leave?")
    nights: int = Field(ge=1, le=90, description="For how many nights?")
    travellers: int = Field(ge=1, le=20, description="How many are travelling?")
    transport: Literal["train", "plane", "car"] = Field(description="How will you travel?")
    contact: str = Field(min_length=5, description="How can the travel desk reach you?")
    wishes: str | None = Field(default=None, description="Any other wishes?")


@form
def request_trip(trip: Trip) -> str:
    """Ask the travel desk to arrange a trip."""
    reference = secrets.token_hex(4).upper()
    DESK.mkdir(exist_ok=True)
    (DESK / f"{reference}.json").write_text(trip.model_dump_json(indent=2), "utf-8")
    return f"Your request for {trip.destination} is with the travel desk, as {reference}."
