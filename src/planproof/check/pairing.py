"""Giving each of several steps a partner of its own."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence


def unpaired(options: Sequence[Sequence[str]]) -> list[int]:
    """The indexes left out of a largest one-to-one pairing. Earlier ones are served first."""
    owner: dict[str, int] = {}
    held: dict[int, str] = {}
    return [index for index in range(len(options)) if not _serve(index, options, owner, held)]


def _serve(
    index: int, options: Sequence[Sequence[str]], owner: dict[str, int], held: dict[int, str]
) -> bool:
    """Looks for a chain of swaps that ends at a free partner."""
    wanted_by: dict[str, int] = {}
    queue = deque([index])
    while queue:
        asking = queue.popleft()
        for partner in options[asking]:
            if partner in wanted_by:
                continue
            wanted_by[partner] = asking
            if partner in owner:
                queue.append(owner[partner])
                continue
            free: str | None = partner
            while free is not None:
                taker = wanted_by[free]
                owner[free], given_up = taker, held.get(taker)
                held[taker], free = free, given_up
            return True
    return False
