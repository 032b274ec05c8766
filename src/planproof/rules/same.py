"""Remembering by identity."""

from __future__ import annotations


class Same:
    """In a key, values that must be these very objects. They are frozen, and slow to compare."""

    def __init__(self, *values: object) -> None:
        # Holding them keeps their ids from being used again.
        self.values = values
        self._ids = tuple(map(id, values))
        self._hash = hash(self._ids)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._ids == other._ids
