"""Many turns while workers are killed. Exits with 1 if one is lost or repeated, or memory grows.

It needs Linux and PostgreSQL's `initdb`. docs/performance.md has the method and the figures.
"""

import http.client
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path

from measuring import BODY, megabytes, report

from ovon import Assistant, Turn

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.servers import Postgres, ovon_serve

CONVERSATIONS, TURNS_EACH, CLIENTS, WORKERS = 1000, 100, 16, 3
SETTINGS = {"OVON_RATE_LIMIT": "off", "OVON_CLAIM_LEASE_SECONDS": "2"}


class Tally(Assistant):
    """Numbers what it hears, and reads its state and its history back."""

    def on_utterance(self, turn: Turn) -> str:
        heard = turn.state.setdefault("heard", [])
        if turn.text == "all":
            return json.dumps([heard, [entry.text for entry in turn.history if not entry.mine]])
        heard.append(turn.text)
        return str(len(heard))


class Soak:
    """The first worker is never killed, so that its memory can be watched."""

    def __init__(self, database_url: str, stack: ExitStack) -> None:
        self.start = lambda: stack.enter_context(
            ovon_serve(f"{__file__}:Tally", OVON_DATABASE_URL=database_url, **SETTINGS)
        )
        self.workers = [self.start() for _ in range(WORKERS)]
        self.todo = [(f"talk-{c}", str(n)) for c in range(CONVERSATIONS) for n in range(TURNS_EACH)]
        random.Random(1).shuffle(self.todo)
        self.acknowledged: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self.seen: Counter[str] = Counter()
        self.sizes: list[float] = []

    def say(self, conversation: str, text: str) -> str:
        """The same envelope goes to one worker after another, until one answers it."""
        body = BODY.replace(b"CONVERSATION", conversation.encode()).replace(b"EVENT", text.encode())
        body = body.replace(b"Is the library open?", text.encode())
        while True:
            address = random.choice(self.workers).url.split("/")[2]
            try:
                with closing(http.client.HTTPConnection(address, timeout=60)) as connection:
                    connection.request("POST", "/", body)
                    response = connection.getresponse()
                    reply = json.loads(response.read())
            except ConnectionRefusedError:
                continue
            except (ConnectionError, http.client.HTTPException):
                self.seen["cut off in mid-request"] += 1
                continue
            if response.status == 200:
                said = reply["openFloor"]["events"][0]["parameters"]["dialogEvent"]
                return said["features"]["text"]["tokens"][0]["value"]
            if response.status != 503 or not (response.getheader("Retry-After") and reply["error"]):
                raise RuntimeError(f"status {response.status}: {reply}")
            self.seen["503"] += 1

    def converse(self) -> None:
        while turn := self.todo and self.todo.pop():
            self.acknowledged[turn[0]].append((int(self.say(*turn)), turn[1]))

    def run(self) -> None:
        chance, total = random.Random(2), len(self.todo)
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(self.converse) for _ in range(CLIENTS)]
            while wait(clients, chance.uniform(1, 8)).not_done:
                if len(self.todo) < 0.8 * total:  # by then it has all its threads and caches
                    self.sizes.append(megabytes("VmRSS", self.workers[0].pid))
                victim = chance.randrange(1, WORKERS)
                self.workers[victim].kill()
                self.workers[victim] = self.start()
                self.seen["kills"] += 1
        for client in clients:
            client.result()

    def faulty_conversations(self) -> int:
        """In a sound one, state and history hold each turn once, in the place that it was told."""
        faulty = CONVERSATIONS - len(self.acknowledged)
        for conversation, turns in self.acknowledged.items():
            places, texts = map(list, zip(*sorted(turns), strict=True))
            whole = places == list(range(1, TURNS_EACH + 1))
            faulty += not whole or json.loads(self.say(conversation, "all")) != [texts, texts]
        return faulty


def soak(name: str, database_url: str) -> int:
    with ExitStack() as stack:
        trial, started = Soak(database_url, stack), time.monotonic()
        trial.run()
        print(f"{name}: {time.monotonic() - started:.0f} s, {dict(trial.seen)}")
        faulty, growth = trial.faulty_conversations(), trial.sizes[-1] / trial.sizes[0]
    print(f"Conversations with a turn lost or repeated: {faulty}")
    rows = [("a worker's MB at the end", trial.sizes[-1], None), ("against at 20%", growth, 1.1)]
    return report({}, rows) or bool(faulty)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        postgres = Postgres()
        stack.callback(postgres.destroy)
        urls = {"SQLite": f"sqlite:///{folder}/soak.db", "PostgreSQL": postgres.new_database()}
        return max([soak(name, url) for name, url in urls.items()])


if __name__ == "__main__":
    sys.exit(main())
