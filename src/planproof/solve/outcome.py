"""What solving gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.plan import Plan, Step
from planproof.rules.matches import Matches

Status: TypeAlias = Literal["solved", "impossible", "out of time"]
ChangeKind: TypeAlias = Literal[
    "moved", "reassigned", "relocated", "shortened", "lengthened", "added", "dropped", "completed"
]


@dataclass(frozen=True, slots=True)
class Change:
    """One way in which a repair changes a step. An added step has no `before`, a dropped one no
    `after`. A step that changes in two ways has two of these."""

    kind: ChangeKind
    before: Step | None
    after: Step | None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A plan, with the matches extended to any step that it adds."""

    plan: Plan
    matches: Matches
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """Rules are named by their index in the list that was given."""

    status: Status
    # Best first.
    candidates: tuple[Candidate, ...] = ()
    # No plan does better than the first on the defaults, preferences and objectives; of a repair,
    # none changes fewer steps.
    optimal: bool = False
    # It is not optimal, but the search for a better plan ended by choice, with time left.
    stopped_early: bool = False
    interrupted: bool = False
    # Rules that were left out, because the solver cannot express them.
    unsupported: tuple[int, ...] = ()
    # Hard rules that cannot all hold. Empty if the tasks do not fit whatever the rules.
    conflict: tuple[int, ...] = ()
    # Without any one rule of the conflict, the others can hold.
    minimal: bool = False


@dataclass(frozen=True, slots=True)
class Progress:
    seconds: float
    # Each plan that improves on the last one counts.
    plans_found: int
