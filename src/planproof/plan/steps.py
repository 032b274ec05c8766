"""A step of a plan, and the lines of the source that it came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from planproof.plan.errors import InputError
from planproof.plan.money import Money
from planproof.plan.ranges import Range

LineRole: TypeAlias = Literal["step", "note", "heading", "chatter", "unread"]
""""unread" might be a step, so it makes unknown the rules that it could change."""


@dataclass(frozen=True, slots=True)
class Source:
    """Where something was written. Lines count from 1."""

    file: str | None = None
    line: int | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    role: LineRole
    # It was unread until a model found steps in it.
    by_model: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One thing that happens. It covers `[start, end)`; a milestone has `start == end`.

    Times are minutes on the plan's span, and None where the source is silent. A bare date or
    "morning" is a range for both start and end; an all-day step has exact midnights.
    """

    id: str
    title: str
    start: Range | None = None
    end: Range | None = None
    # Minutes. It may stand alone; it differs from end - start only if the step pauses.
    duration: Range | None = None
    # Steps with a position happen one after another in that order. For lists with no times.
    position: int | None = None
    all_day: bool = False
    # Under way only in the plan's working time: 12 hours of painting pause overnight.
    pauses: bool = False
    who: tuple[str, ...] = ()
    where: str | None = None
    # A move takes its people from one place to another.
    origin: str | None = None
    destination: str | None = None
    cost: Money | None = None
    uses: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    numbers: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    texts: Mapping[str, str] = field(default_factory=dict, hash=False)
    tags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Ids: the step that this is a part of, and the steps that must end before it starts.
    parent: str | None = None
    after: tuple[str, ...] = ()
    pinned: bool = False
    # The fields, such as "where" and "cost", that a model made up and nobody has verified.
    unverified: tuple[str, ...] = ()
    # What a calendar calls it, so that saving it again updates the event there. One time of a
    # repeating event also has its RECURRENCE-ID, such as "20270503T090000Z".
    uid: str | None = None
    occurrence: str | None = None
    source: Source = Source()

    def __post_init__(self) -> None:
        if self.start and self.end and self.end.high < self.start.low:
            raise self._error("ends before it starts", "Correct its start or its end.")
        if self.duration and self.duration.low < 0:
            raise self._error("has a negative duration", "Give a duration such as 45 min.")

    def _error(self, problem: str, advice: str) -> InputError:
        return InputError(
            f'"{self.title}" {problem}.', advice, file=self.source.file, line=self.source.line
        )
