"""The text that a reader of an HTML page sees."""

from html.parser import HTMLParser

_UNSEEN = {"script", "style", "template", "noscript", "svg"}
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
_INLINE = {"a", "abbr", "b", "cite", "code", "em", "font", "i", "mark", "small", "span", "strong"}
_INLINE |= {"sub", "sup", "time", "u"}


class _Reader(HTMLParser):
    """It builds no tree, so deep nesting costs nothing."""

    def __init__(self, headings: bool) -> None:
        super().__init__()
        self.headings = headings
        self.pieces: list[str] = []
        self.hidden = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.hidden += tag in _UNSEEN
        self.separate(tag)
        if self.headings and tag in _HEADINGS and not self.hidden:
            self.pieces.append("# ")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = max(self.hidden - (tag in _UNSEEN), 0)
        self.separate(tag)

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.pieces.append(data.replace("\n", " "))

    def separate(self, tag: str) -> None:
        if tag not in _INLINE:
            self.pieces.append(" " if tag in ("td", "th") else "\n")


def visible_text(html: str, *, headings: bool = False) -> str:
    """With `headings`, those are marked as in Markdown."""
    reader = _Reader(headings)
    # The parser raises at an odd "<![", and its `close` is quadratic in unfinished tags.
    reader.feed(html.replace("<![", "<! [") + "<br>")
    lines = (" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))
    return "\n".join(filter(None, lines))
