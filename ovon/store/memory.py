"""`memory://`: conversations that last as long as the process."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ovon.settings import Settings, SettingsError
from ovon.store.base import Claim, ConversationKey, Outcome, Selected, Store


@dataclass
class _Conversation:
    state: str = "{}"
    standing: str = "{}"
    turn_count: int = 0
    active_at: float = 0
    entries: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)


class MemoryStore(Store):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._conversations: OrderedDict[str, _Conversation] = OrderedDict()  # idlest first
        self._claimed: dict[str, _Conversation] = {}

    def commit(self, claim: Claim, outcome: Outcome) -> None:
        conversation = self._claimed[claim.conversation]
        conversation.state, conversation.standing = outcome.state, outcome.standing
        conversation.turn_count += 1
        conversation.entries += outcome.entries
        conversation.replies |= outcome.replies
        self.add_steps(claim, outcome.steps)

    def add_steps(self, claim: Claim, steps: Sequence[str]) -> None:
        self._claimed[claim.conversation].steps += steps
        claim.step_count += len(steps)
        self._keep(claim)

    def entries(self, conversation: str, start: int, stop: int) -> list[str]:
        return self._find(conversation).entries[start:stop]

    def steps(self, conversation: str, start: int, stop: int) -> list[str]:
        return self._find(conversation).steps[start:stop]

    def renew(self, claim: Claim) -> None:
        """A claim in memory ends with its process, so it needs no lease."""

    def selections(self) -> dict[str, Selected]:
        return {}

    def select(self, endpoint: str, assistant: str | None) -> None:
        raise SettingsError("OVON_DATABASE_URL is memory://, where no worker would see a selection")

    def report(self, endpoint: str, selected: Selected) -> None:
        """There is no selection to have a problem."""

    def ping(self) -> None:
        """Memory is always there."""

    def close(self) -> None:
        """There is no connection."""

    def _acquire(
        self,
        key: ConversationKey,
        digest: str,
        retry_keys: Sequence[str],
        deadline: float,
        queued: bool,
    ) -> Claim:
        cutoff = self.expiry_cutoff()
        with self._guard:
            kept = self._conversations
            while kept and next(iter(kept.values())).active_at < cutoff:
                kept.popitem(last=False)
            found = self._claimed[digest] = kept.get(digest) or _Conversation()
        return Claim(
            digest,
            state=found.state,
            standing=found.standing,
            turn_count=found.turn_count,
            entry_count=len(found.entries),
            step_count=len(found.steps),
            stored_reply=next((found.replies[k] for k in retry_keys if k in found.replies), None),
        )

    def _release(self, claim: Claim) -> None:
        del self._claimed[claim.conversation]

    def _find(self, digest: str) -> _Conversation:
        return self._claimed.get(digest) or self._conversations.get(digest) or _Conversation()

    def _keep(self, claim: Claim) -> None:
        with self._guard:
            kept = self._conversations[claim.conversation] = self._claimed[claim.conversation]
            kept.active_at = time.time()
            self._conversations.move_to_end(claim.conversation)
