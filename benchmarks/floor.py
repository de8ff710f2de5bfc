"""How long a floor takes when eight members each need 200 ms. Exits with 1 if it is too long."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measuring import report
from reasoning import address_printed

from ovon import Assistant, Client, Floor, Host, Settings, Turn

SECONDS, MEMBERS = 0.2, 8


class Slow(Assistant):
    """Takes its time."""

    def on_utterance(self, turn: Turn) -> str:
        time.sleep(SECONDS)
        return "Done."


team = {f"/{n}": type(f"Slow{n}", (Slow,), {})() for n in range(MEMBERS)}


def milliseconds(urls: list[str], folder: str, *, parallel: bool, turns: int) -> float:
    floor = Floor(*urls, convener=None, parallel=parallel)
    chat = Client(Host(floor, Settings(database_url=f"sqlite:///{folder}/floor.db"))).conversation()
    chat.invite()
    times = []
    for _ in range(turns):
        started = time.perf_counter()
        answers = chat.say("Go").text.count("Done.")
        times.append(time.perf_counter() - started)
        if answers != MEMBERS:
            raise RuntimeError(f"{answers} members answered")
    return statistics.median(times) * 1000


def main() -> int:
    environment = {**os.environ, "OVON_RATE_LIMIT": "off"}
    serve = "-m", "ovon", "serve", f"{Path(__file__).resolve()}:team", "--port", 0
    with (
        tempfile.TemporaryDirectory() as folder,
        address_printed(*serve, cwd=folder, env=environment) as first,
    ):
        urls = [first.removesuffix("/0") + path for path in team]
        side_by_side = milliseconds(urls, folder, parallel=True, turns=25)
        serial = milliseconds(urls, folder, parallel=False, turns=3)
    return report(
        {}, [("eight members, ms", side_by_side, 300), ("the same, serial", serial, None)]
    )


if __name__ == "__main__":
    sys.exit(main())
