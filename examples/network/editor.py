"""An assistant with tools, which it is told to use by name, as in "tidy: some  text"."""

import re

from ovon import Assistant, Turn, run_tool, tool


class Editor(Assistant):
    """Tidies a text, puts it in title case, makes a slug of it, or counts its words."""

    keyphrases = ("tidy", "title", "slug", "count words")

    @tool
    def tidy(self, text: str) -> str:
        """Remove needless spaces."""
        return " ".join(text.split())

    @tool
    def title(self, text: str) -> str:
        """Begin each word with a capital."""
        return text.title()

    @tool
    def slug(self, text: str) -> str:
        """Make the text fit for a URL."""
        return "-".join(re.findall(r"\w+", text.lower()))

    @tool
    def count(self, text: str) -> int:
        """Count the words."""
        return len(text.split())

    def on_utterance(self, turn: Turn) -> str:
        order, _, text = turn.text.partition(":")
        for each in (self.tidy, self.title, self.slug, self.count):
            if each.name in order.lower() and text.strip():
                return run_tool(turn, each, {"text": text.strip()}).text
        return "Say tidy, title, slug or count, then a colon, and then the text."
