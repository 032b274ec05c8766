"""How slow work says where it has got to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Progress:
    """`done` of `total` bytes, or a stage of unknown length if `total` is None."""

    stage: str
    done: int = 0
    total: int | None = None


Report: TypeAlias = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The report for callers that show no progress."""
