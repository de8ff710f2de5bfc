"""Who is really calling, as opposed to who an envelope says is speaking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caller:
    """Whom the transport authenticated: `Caller("key", "alice")`, or by default nobody."""

    kind: str = "anonymous"
    id: str = ""

    @property
    def is_anonymous(self) -> bool:
        return self.kind == "anonymous"

    @property
    def is_operator(self) -> bool:
        """Whether this is the holder of the API key named `operator`."""
        return self.kind == "key" and self.id == "operator"

    def __str__(self) -> str:
        return self.kind if self.is_anonymous else f"{self.kind}:{self.id}"


ANONYMOUS = Caller()
