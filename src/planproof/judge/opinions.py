"""What the judge gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

Level: TypeAlias = Literal["met", "partly", "not met"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Taste:
    """A model's view of one preference that cannot be computed."""

    preference: str
    level: Level
    reason: str
    # Ids of steps that are in the plan.
    steps: tuple[str, ...] = ()
    suggestion: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Opinion:
    """A model's view of one plan. Its stars are for exactly these preferences."""

    model: str
    preferences: tuple[str, ...]
    tastes: tuple[Taste, ...]
    stars: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Flag:
    """Something that breaks no rule, but is worth a second look."""

    kind: Literal["duration", "near miss", "unverified"]
    text: str
    steps: tuple[str, ...] = ()
