"""A draft that failed, and why."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.plan import Task


@dataclass(frozen=True, slots=True)
class Feedback:
    """The tasks that `draft_tasks` gave, and the checker's explanations of what they break."""

    previous: tuple[Task, ...]
    violations: tuple[str, ...]
