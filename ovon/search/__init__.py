"""Ranking text, by keywords and by meaning."""

from ovon.search.index import Index

__all__ = ["Index"]
