"""Who is really calling, as opposed to who an envelope says is speaking."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from ovon.wire.addresses import as_name


@dataclass(frozen=True)
class Caller:
    """Whom the transport authenticated: `Caller("key", "alice")`, or by default nobody."""

    kind: str = "anonymous"
    id: str = ""

    @classmethod
    def parse(cls, text: str) -> "Caller":
        """The reverse of `str`."""
        return cls(*text.split(":", 1))

    @property
    def is_anonymous(self) -> bool:
        return self.kind == "anonymous"

    @property
    def is_operator(self) -> bool:
        """Whether this is the holder of the API key named `operator`."""
        return self.kind == "key" and self.id == "operator"

    def _is_among(self, named: Collection["str | Caller"]) -> bool:
        """A bare name is a key's, so that no user of a chat platform can go by "operator"."""
        return bool({self, str(self), self.id if self.kind == "key" else None} & set(named))

    def _acting_for(self, rank: str | None) -> "Caller":
        """Whose rights apply when this caller asks on behalf of an "anonymous" one or a "user"."""
        if not rank:
            return self
        return ANONYMOUS if rank == "anonymous" or self.is_anonymous else Caller("via", self.id)

    def __str__(self) -> str:
        return self.kind if self.is_anonymous else f"{self.kind}:{self.id}"


ANONYMOUS = Caller()


def asker(caller: Caller, speaker: str) -> str:
    """One person, as nearly as can be told. Confirmations and tool results are theirs alone."""
    return json.dumps([str(caller), as_name(speaker)])
