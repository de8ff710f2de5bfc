"""Text as it is stored: clean, in passages, and known by its digest."""

import hashlib
import re
from collections.abc import Iterator

# In UTF-8, where a byte is worth about as many tokens in any script. all-MiniLM-L6-v2 reads no
# more than 256 tokens, which is some 1,000 bytes.
PASSAGE_BYTES = 800

_HEADING = re.compile(r"^#{1,6} +(\S.*)", re.MULTILINE)
_FENCE = re.compile(r"^(```.*?^```)", re.MULTILINE | re.DOTALL)
# Where to cut, best first: paragraphs, sentences, lines, words, and then anywhere.
_CUTS = [
    re.compile(cut, re.DOTALL)
    for cut in (r"\n\n", r"[.!?]\s|[\u3002\uff01\uff1f]", r"\n", r"\s", r".{1,50}")
]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and UTF-8 no lone surrogate."""
    return text.encode(errors="replace").decode().replace("\0", "")


def split(text: str) -> Iterator[str]:
    """Each passage begins with the Markdown heading that it stands under, if there is one."""
    lines = "\n".join(" ".join(line.split()) for line in storable(text).splitlines())
    parts = _FENCE.split(re.sub(r"\n{3,}", "\n\n", lines))
    sections: list[tuple[str, list[str]]] = [("", [])]
    for place, part in enumerate(parts):
        first, *rest = [part] if place % 2 else _HEADING.split(part)  # in code, # is a comment
        sections[-1][1].append(first)
        sections += [(title, [body]) for title, body in zip(rest[::2], rest[1::2], strict=True)]
    waiting = ""
    for title, pieces in sections:
        title, body = " / ".join(filter(None, [waiting, title])), "".join(pieces).strip()
        if _size(title) > PASSAGE_BYTES // 4:  # that is text, rather than a name for it
            title, body = "", f"{title}\n\n{body}".strip()
        waiting = "" if body else title
        for passage in _packed(body, PASSAGE_BYTES - _size(title) - 1):
            yield f"{title}\n{passage}".strip()
    if waiting:
        yield waiting


def _packed(text: str, room: int) -> Iterator[str]:
    passage, used = "", 0
    for piece in _pieces(text, room, 0):
        if used + _size(piece) > room:
            yield from filter(None, [passage.strip()])
            passage, used = "", 0
        passage, used = passage + piece, used + _size(piece)
    yield from filter(None, [passage.strip()])


def _pieces(text: str, room: int, level: int) -> Iterator[str]:
    if _size(text) <= room:
        yield text
        return
    start = 0
    for stop in [*(cut.end() for cut in _CUTS[level].finditer(text)), len(text)]:
        yield from _pieces(text[start:stop], room, level + 1)
        start = stop


def _size(text: str) -> int:
    return len(text.encode())
