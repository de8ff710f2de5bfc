"""Ranking text, by keywords and by meaning."""

from ovon.search.embedding import Embed, Embedder
from ovon.search.index import Index

__all__ = ["Embed", "Embedder", "Index"]
