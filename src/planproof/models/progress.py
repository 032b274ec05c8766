"""How slow work says where it has got to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Progress:
    """`done` of `total` bytes, or a stage of unknown length if `total` is None."""

    stage: str
    done: int = 0
    total: int | None = None
    # A "detail" adds to the stage before it. A "request" is for the user to act on: show all of
    # it, and leave the terminal alone until the next report.
    kind: Literal["stage", "detail", "request"] = "stage"


Report: TypeAlias = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The report for callers that show no progress."""
