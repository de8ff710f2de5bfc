"""Three shops. Each keeps its own order, and leaves what is not its business to the others."""

import re
from typing import ClassVar

from ovon import Assistant, Turn

COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(COUNTING.split())}
NUMBERS |= {"a": 1, "an": 1, "another": 1, "couple": 2, "dozen": 12, "twenty": 20}
LONGEST = 1000  # characters that are read


def says(turn: Turn, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", turn.text[:LONGEST], re.IGNORECASE))


def money(cents: int) -> str:
    return f"${cents // 100}.{cents % 100:02}"


def counted(item: str, count: int) -> str:
    plural = re.sub("(?<=[^aeiou])y$", "ie", item) + ("es" if item.endswith("sh") else "s")
    return f"{count} {item if count == 1 else plural}"


def number_in(words: list[str]) -> int | None:
    """ "2", "a couple of", "two dozen", "half a dozen"."""
    found = [
        int(w[:4]) if w.isdecimal() else NUMBERS[w] for w in words if w.isdecimal() or w in NUMBERS
    ]
    if "dozen" in words:
        return 6 if "half" in words else 12 * (found[-2] if len(found) > 1 else 1)
    return found[-1] if found else None


class Shop(Assistant):
    prices: ClassVar[dict[str, int]] = {}  # in cents
    organization = "The ovon examples"

    def on_invite(self, turn: Turn) -> str:
        return f"Hello, I'm {self.name}. {self.offer()}"

    def on_utterance(self, turn: Turn) -> str:
        order: dict[str, int] = turn.state.setdefault("order", {})
        named = self.items_in(turn.text)
        count = number_in(
            [
                w
                for w in re.findall(r"\w+", turn.text[:LONGEST].lower())
                if w != "a" or says(turn, "dozen|couple")
            ]
        )
        last = turn.state.get("last")
        if named:
            turn.state["last"] = list(named)[-1]
        if says(turn, "cancel|remove|forget|drop|without|no more"):
            for item in named or list(order):
                order.pop(item, None)
            return f"Taken off. {self.summary(order)}"
        if named and says(turn, "how much|price|prices|cost|costs|do you (have|sell)"):
            return " ".join(f"One {item} is {money(self.prices[item])}." for item in named)
        if named and not any(named.values()):
            return f"How many {counted(list(named)[-1], 2)[2:]} would you like?"
        if named or (
            count and last and says(turn, r"^\W*\w+\W*$|make|take|more|instead|dozen|please|couple")
        ):
            instead = says(turn, "make|instead|only|just|change")
            for item, wanted in (named or {str(last): count}).items():
                order[item] = (wanted or 1) + (0 if instead else order.get(item, 0))
            return f"{self.summary(order)} Anything else?"
        if order and says(
            turn, r"that\W?s (all|it)|that is all|nothing else|^\W*no|done|check ?out|pay"
        ):
            return self.check_out(turn)
        if says(turn, "total|how much|my order|did i order|basket|owe"):
            return self.summary(order, turn.state.get("placed", []))
        if says(turn, "|".join([self.name, *self.keyphrases, "hello|hi|hey|yes|help"])):
            return self.offer()
        if says(turn, "thanks|thank you"):
            return "You're welcome."
        turn.yield_floor("@outOfDomain")
        return f"I can't help with that. {self.offer()}"

    def check_out(self, turn: Turn, note: str = "") -> str:
        placed = turn.state.setdefault("placed", [])
        placed.append(self.itemised(turn.state.pop("order")) + note)
        turn.yield_floor("@complete")
        return f"Order {len(placed)} is placed: {placed[-1]}. Thank you!"

    def items_in(self, text: str) -> dict[str, int | None]:
        """Each item that is named, with the number just before it."""
        spellings = {counted(item, n)[2:]: item for item in self.prices for n in (1, 2)}
        found: dict[str, int | None] = {}
        before: list[str] = []
        for word in re.findall(r"\w+", text[:LONGEST].lower()):
            if word in spellings:
                found[spellings[word]], before = number_in(before[-4:]), []
            else:
                before.append(word)
        return found

    def offer(self) -> str:
        wares = ", ".join(
            f"{counted(item, 2)[2:]} at {money(p)}" for item, p in self.prices.items()
        )
        return f"I have {wares}. What would you like?"

    def itemised(self, order: dict[str, int]) -> str:
        total = sum(self.prices[item] * count for item, count in order.items())
        return f"{', '.join(counted(*line) for line in order.items())}, for {money(total)}"

    def summary(self, order: dict[str, int], placed: list[str] | None = None) -> str:
        if order:
            return f"You have {self.itemised(order)}."
        return f"You have ordered {'; '.join(placed)}." if placed else "Your order is empty."


class Florist(Shop):
    """Sells flowers."""

    name = "Flora"
    role = department = "Florist"
    prices: ClassVar = {"rose": 250, "tulip": 150, "lily": 300, "daisy": 100, "orchid": 1800}
    keyphrases = ("flower", "flowers", "florist", "bouquet", *prices)


class HardwareShop(Shop):
    """Sells tools, nails and screws."""

    name = "Hank"
    role = department = "Hardware shop"
    prices: ClassVar = {"hammer": 1200, "nail": 5, "screw": 8, "brush": 450, "ladder": 6000}
    keyphrases = ("hardware", "tool", "tools", *prices)


class PostOffice(Shop):
    """Sells stamps, and sends letters and parcels."""

    name = "Penny"
    role = department = "Post office"
    prices: ClassVar = {"stamp": 80, "envelope": 30, "letter": 110, "parcel": 950}
    keyphrases = ("post", "post office", "mail", "postage", *prices)

    def on_utterance(self, turn: Turn) -> str:
        if (
            turn.state.pop("asked_where", False)
            and not says(turn, "cancel")
            and not self.items_in(turn.text)
        ):
            address = " ".join(re.sub("[<>&]", " ", turn.text[:200]).split()).rstrip(".")
            return super().check_out(
                turn, f", to {address.removeprefix('To ').removeprefix('to ')}"
            )
        return super().on_utterance(turn)

    def check_out(self, turn: Turn, note: str = "") -> str:
        if {"letter", "parcel"} & turn.state["order"].keys():
            turn.state["asked_where"] = True
            return "Which street is it going to?"
        return super().check_out(turn)
