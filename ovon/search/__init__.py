"""Ranking text, by keywords and by meaning."""

__all__: list[str] = []
