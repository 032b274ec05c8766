"""What is true of the world, and so what nobody may relax."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from planproof.plan.days import Days, Hours
from planproof.plan.money import Money


@dataclass(frozen=True, slots=True)
class Busy:
    """Minutes on the span, `[start, end)`, in which a person (None: everyone) is not free."""

    who: str | None
    start: int
    end: int
    title: str = ""


@dataclass(frozen=True, slots=True)
class WorkingTime:
    """These hours, on these days (none: every day)."""

    hours: Hours
    days: Days = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    # People and places that belong to the plan even if no step names them.
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    # Who takes part in a step that names nobody.
    default_who: tuple[str, ...] = ()
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    # Where each person is at first, and the minute from which they can leave.
    starting_places: Mapping[str, str] = field(default_factory=dict, hash=False)
    starting_times: Mapping[str, int] = field(default_factory=dict, hash=False)
    # Minutes from one place to another, one way. A missing pair is unknown, never zero.
    travel: Mapping[tuple[str, str], int] = field(default_factory=dict, hash=False)
    # The only ways to go from place to place, one way each. None: any.
    links: frozenset[tuple[str, str]] | None = None
    busy: tuple[Busy, ...] = ()
    # For an hour of a person's time. It prices the steps that have no cost of their own.
    pay: Mapping[str, Money] = field(default_factory=dict, hash=False)
    working: tuple[WorkingTime, ...] = ()
