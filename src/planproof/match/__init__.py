"""Which steps a phrase means, and which of the plan's names a name means, by words and tags."""

from planproof.match.matcher import match

__all__ = ["match"]
