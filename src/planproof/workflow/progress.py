"""Who is told how long work is going."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from planproof.models import Progress

Watcher: TypeAlias = Callable[[Progress], None]


def unwatched(_: Progress) -> None:
    """For callers that show no progress."""
