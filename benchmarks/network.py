"""Swarms, task throughput and an idle hub's memory. Exits with 1 if a target is missed.

It needs Linux and PostgreSQL's `initdb`. docs/performance.md has the method and the figures.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from measuring import megabytes, report, report_least, timed

from ovon import Assistant, Turn
from ovon.hub import HubClient
from ovon.tasks import TaskClient

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.servers import Postgres, ovon_serve, running_hub, wait_until

KEY = "secret-of-operator"
SETTINGS = {"OVON_API_KEYS": f"operator:{KEY}", "OVON_RATE_LIMIT": "off"}
TASKS, TASK_SECONDS = 384, 2


class Sleeper(Assistant):
    """Waits as long as it is told to."""

    def on_utterance(self, turn: Turn) -> str:
        time.sleep(float(turn.text))
        return "Done"


def swarm(folder: str) -> tuple[float, float]:
    """Its seconds, from `run` to the result, and the hub's megabytes when it is idle again."""
    settings = {**SETTINGS, "OVON_DATABASE_URL": f"sqlite:///{folder}/ovon.db"}
    with running_hub(**settings, OVON_ALLOWED_HOSTS="127.0.0.1") as hub:
        member = {**settings, "OVON_HUB_URL": hub.url, "OVON_HUB_KEY": KEY}
        with ovon_serve(f"{__file__}:Sleeper", **member):
            wait_until(HubClient(hub.url, KEY).assistants)
            tasks = TaskClient(hub.url, KEY)

            def one() -> None:
                answer = tasks.wait(tasks.run("swarm: @Sleeper " + "1;" * 8)).result
                assert answer == "\n\n".join(["Sleeper: Done"] * 8)

            seconds = statistics.median(timed(one, 1) for _ in range(9))
            time.sleep(20)
            return seconds, megabytes("VmRSS", hub.pid)


def throughput(database: str, workers: int) -> float:
    """Tasks a second, from the first `run` to the last result."""
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        settings = {**SETTINGS, "OVON_DATABASE_URL": database}
        servers = [ovon_serve(f"{__file__}:Sleeper", "--tasks", **settings) for _ in range(workers)]
        clients = [TaskClient(stack.enter_context(each).url, KEY) for each in servers]
        for client in clients:
            client.wait(client.run("0"))
        start = time.perf_counter()
        made = list(pool.map(lambda n: clients[n % workers].run(str(TASK_SECONDS)), range(TASKS)))
        assert all(clients[0].wait(task).result == "Done" for task in made)
        return TASKS / (time.perf_counter() - start)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        seconds, memory = swarm(folder)
    postgres = Postgres()
    try:
        rounds = [[throughput(postgres.new_database(), n) for n in (1, 2)] for _ in range(3)]
    finally:
        postgres.destroy()
    missed = report_least(
        [
            ("Tasks a second, one worker", statistics.median(one for one, _ in rounds), None),
            ("Two workers, in % of one", statistics.median(100 * b / a for a, b in rounds), 170),
        ]
    )
    rows = [("Eight one-second parts: seconds", seconds, 3), ("Idle hub: MB", memory, 200)]
    return report({}, rows) or missed


if __name__ == "__main__":
    sys.exit(main())
