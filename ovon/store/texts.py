"""Text as a database takes it."""

import hashlib


def digest(*parts: str) -> str:
    """A short stand-in for texts that may have any length and hold any character."""
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:32]


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and UTF-8 no lone surrogate."""
    return text.encode(errors="replace").decode().replace("\0", "")
