"""`memory://`: conversations that last as long as the process."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ovon.settings import Settings
from ovon.store.base import Claim, ConversationKey, Outcome, Store


@dataclass
class _Conversation:
    state: str = "{}"
    standing: str = "{}"
    turn_count: int = 0
    active_at: float = 0
    entries: list[str] = field(default_factory=list)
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
        with self._guard:
            conversation.active_at = time.time()
            self._conversations[claim.conversation] = conversation
            self._conversations.move_to_end(claim.conversation)

    def entries(self, claim: Claim, start: int, stop: int) -> list[str]:
        conversation = self._claimed.get(claim.conversation)
        conversation = conversation or self._conversations.get(claim.conversation)
        return conversation.entries[start:stop] if conversation else []

    def renew(self, claim: Claim) -> None:
        """A claim in memory ends with its process, so it needs no lease."""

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
        cutoff = self._expiry_cutoff()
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
            stored_reply=next((found.replies[k] for k in retry_keys if k in found.replies), None),
        )

    def _release(self, claim: Claim) -> None:
        del self._claimed[claim.conversation]
