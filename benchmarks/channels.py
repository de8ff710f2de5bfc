"""Fifty chat messages at once, to a five-second assistant. Exits with 1 if a target is missed.

docs/performance.md has the method and the figures.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from measuring import Row, report

from ovon import Assistant, Turn

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.channels.platforms import Line, Platform, Slack, TelegramWebhook, WhatsApp
from tests.support.servers import in_thread, ovon_serve, wait_until

MESSAGES = 50


class Slow(Assistant):
    """Takes five seconds."""

    def on_utterance(self, turn: Turn) -> str:
        time.sleep(5)
        return turn.text


def slowest_acknowledgement(kind: type[Platform]) -> float:
    """In seconds. Each message is delivered a second time, and must still be answered once."""
    with ExitStack() as stack, ThreadPoolExecutor(MESSAGES) as pool:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        platform = kind(lambda app: stack.enter_context(in_thread(app)), stack)
        settings = {**platform.environment, "OVON_DATABASE_URL": f"sqlite:///{folder}/ovon.db"}
        serving = ovon_serve(f"{__file__}:Slow", "--channel", platform.name, **settings)
        platform.target = stack.enter_context(serving).url.rstrip("/")
        wait_until(lambda: platform.deliver({}).ok)
        users = [str(number) for number in range(1, MESSAGES + 1)]
        events = [platform.message(user, user) for user in users]
        responses = [each for _ in range(2) for each in pool.map(platform.deliver, events)]
        wait_until(lambda: len(platform.sent) >= MESSAGES)
        time.sleep(6)
        if sorted(platform.sent) != sorted(zip(users, users, strict=True)) or platform.violations:
            raise RuntimeError(f"{platform.name} was sent {platform.sent}: {platform.violations}")
        if not all(each.ok for each in responses):
            raise RuntimeError(f"{platform.name} was refused")
        return max(each.elapsed.total_seconds() for each in responses)


def main() -> int:
    rows: list[Row] = [
        (f"{kind.name}: slowest acknowledgement, s", slowest_acknowledgement(kind), 1)
        for kind in (TelegramWebhook, Slack, Line, WhatsApp)
    ]
    return report({}, rows)


if __name__ == "__main__":
    sys.exit(main())
