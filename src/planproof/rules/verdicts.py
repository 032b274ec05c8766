"""What checking a rule against a plan gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.plan import Range, Step
from planproof.rules.core import Formula, Note, Var
from planproof.rules.matches import Assumption
from planproof.rules.timeline import Period

Verdict: TypeAlias = Literal["holds", "broken", "unknown"]
Value: TypeAlias = Step | Period | str | int
"""What a variable stands for: a step, a period, a person, place or resource, or a stop's number."""
Bindings: TypeAlias = Mapping[Var, Value]


@dataclass(frozen=True, slots=True)
class Witness:
    """One place where a rule fails: the part of the formula that should have been `wanted`.

    `found` and `limit` are the two sides of a comparison, in its own unit; for Touches and Overlap
    `found` is the minutes at fault. `minute` is when a Load or an LTL formula fails.
    """

    formula: Formula
    wanted: bool
    bindings: Bindings
    steps: tuple[Step, ...] = ()
    note: Note | None = None
    found: Range | None = None
    limit: Range | None = None
    minute: int | None = None
    # For a Route: what it lacks ("link", "time" or "presence"), from where and to where.
    way: tuple[str, str, str] | None = None


DoubtKind: TypeAlias = Literal[
    "match",
    "name",
    "unread",
    "start",
    "end",
    "duration",
    "calendar",
    "order",
    "cost",
    "currency",
    "who",
    "place",
    "column",
    "number",
    "travel",
]


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something missing or unsure that could change a verdict.

    `about` is the phrase, name or column; `other` is the plan's name that it might mean.
    """

    kind: DoubtKind
    step: Step | None = None
    about: str = ""
    other: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    """The evaluator's answer. `doubts` come most telling first."""

    verdict: Verdict
    witnesses: tuple[Witness, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    # It holds only because nothing triggered it.
    untriggered: bool = False
    # For a rule that holds and is one comparison: its two sides.
    margin: Witness | None = None
