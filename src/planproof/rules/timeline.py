"""When each step may be, and which minutes a set of times holds, on one plan's span."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from planproof.plan import INFINITY, Hours, Number, Plan, Range, Step
from planproof.plan.days import MONTH_NAMES, Days
from planproof.plan.ranges import ANYTHING, NOT_NEGATIVE
from planproof.rules.core import Edge, Instant, PeriodOn, Periods, PeriodUnit, Times

Stretch: TypeAlias = tuple[Number, Number]
"""Minutes `[start, end)`."""

_UNDATED_DAYS = ("weekdays", "numbered")
_START, _END = itemgetter(0), itemgetter(1)


@dataclass(frozen=True, slots=True)
class Period:
    """Days `first` to `last`. One that is not `known` stands for any period of a span that cannot
    be divided so, such as a month of a plan with no dates."""

    first: int
    last: int
    label: str
    unit: PeriodUnit = "day"
    known: bool = True


class Windows(NamedTuple):
    """Sorted, separate stretches: those surely in a set of times, and those that may be."""

    sure: list[Stretch]
    possible: list[Stretch]


class Extent(NamedTuple):
    start: Range
    end: Range
    duration: Range


class Timeline:
    """With `assume_ends`, a step with no end and no duration ends that day, by the next start."""

    def __init__(self, plan: Plan, assume_ends: bool) -> None:
        self.plan = plan
        self.span = plan.span
        self.assume_ends = assume_ends
        self._extents: dict[str, Extent] = {}
        self._lasts: dict[str, Range] = {}
        self._periods: dict[PeriodUnit, list[Period]] = {}
        self._windows: dict[tuple[Times, Period | None, bool], Windows] = {}

    def extent(self, step: Step) -> Extent:
        if step.id not in self._extents:
            self._extents[step.id] = self._extent(step)
        return self._extents[step.id]

    def edge(self, step: Step, edge: Edge) -> Range:
        start, end, _ = self._extents.get(step.id) or self.extent(step)
        if edge != "last":
            return start if edge == "start" else end
        if step.id not in self._lasts:
            self._lasts[step.id] = Range(max(start.low, end.low - 1), max(start.high, end.high - 1))
        return self._lasts[step.id]

    def instant(self, instant: Instant) -> Range:
        days = self.span.find(instant.day)
        if days is None:
            return ANYTHING
        return Range(self.span.at(days[0], instant.clock), self.span.at(days[-1], instant.clock))

    def _extent(self, step: Step) -> Extent:
        start, end = step.start or ANYTHING, step.end or ANYTHING
        if step.start and step.end and step.start.exact and step.end.exact:
            elapsed = step.end.minus(step.start)
            return Extent(start, end, (step.duration or elapsed) if step.pauses else elapsed)
        # Only a stated time or duration makes a milestone.
        duration = step.duration or Range(1, INFINITY)
        elapsed = Range(duration.low, INFINITY) if step.pauses else duration
        if self.assume_ends and is_open_ended(step) and start.bounded:
            end = Range(-INFINITY, self._assumed_end(step, start))
        end = end.within(start.plus(elapsed))
        start = start.within(end.minus(elapsed))
        return Extent(start, end, duration if step.pauses else duration.within(end.minus(start)))

    def _assumed_end(self, step: Step, start: Range) -> Number:
        midnight = self.span.at(self.span.day_of(int(start.high)) + 1)
        lows, starts = self._starts
        for index in range(bisect_right(lows, start.high), len(starts)):
            later, parent = starts[index]
            if parent != step.id:
                return min(midnight, later.high)
        return midnight

    @cached_property
    def _starts(self) -> tuple[list[Number], list[tuple[Range, str | None]]]:
        starts = [(step.start, step.parent) for step in self.plan.steps if step.start]
        starts.sort(key=lambda pair: pair[0])
        return [start.low for start, _ in starts], starts

    @cached_property
    def days(self) -> range:
        """The days for which windows are known: the span, any step beyond it, and a margin."""
        minutes = [
            int(minute)
            for step in self.plan.steps
            for known in (step.start, step.end, step.start and _latest_end(step.start, step))
            for minute in known or ()
            if abs(minute) != INFINITY
        ]
        first = min(0, self.span.day_of(min(minutes, default=0)))
        last = max(self.span.days, self.span.day_of(max(minutes, default=0)))
        return range(first - 2, last + 2)

    def periods(self, periods: Periods) -> list[Period]:
        span, unit = self.span, periods.unit
        if span.kind == "order" or (unit not in ("day", "week") and span.kind in _UNDATED_DAYS):
            return [Period(0, 0, f"some {unit}", unit, known=False)]
        if unit not in self._periods:
            # A step that starts beyond the span still belongs to a period.
            starts = [self.extent(step).start for step in self.plan.steps]
            edges = {edge for start in starts if start.bounded for edge in start}
            days = [span.day_of(int(edge)) for edge in edges]
            covered = range(min([0, *days]), max([span.days - 1, *days]) + 1)
            groups = groupby(covered, lambda day: self._label(day, unit))
            found = [(label, list(group)) for (_, label), group in groups]
            self._periods[unit] = [Period(d[0], d[-1], label, unit) for label, d in found]
        return self._periods[unit][periods.skip_first :]

    def period_on(self, asked: PeriodOn, period: Period, within: Period | None) -> bool | None:
        """`period` and `within` are the values of the variables in `asked`."""
        if not period.known or (within is not None and not within.known):
            return None
        if within is not None and period.first not in self._days_of(within, asked.shift):
            return False
        return self.span.is_among(period.first, asked.days) if asked.days else True

    def _days_of(self, period: Period, shift: int) -> range:
        if period.unit == "day" or not shift:
            return range(period.first + shift, period.last + shift + 1)
        periods = self.periods(Periods(period.unit))
        index = periods.index(period) + shift
        return self._days_of(periods[index], 0) if 0 <= index < len(periods) else range(0)

    def _label(self, day: int, unit: PeriodUnit) -> tuple[int, str]:
        span, on = self.span, self.span.date_of(day)
        if unit == "day":
            return day, span.write_day(day)
        if on is None:
            number = ((span.weekday_of(0) or 0) + day) // 7 + 1
            return (number, f"week {number}") if unit == "week" else (0, "")
        if unit == "week":
            return day - on.weekday(), f"the week of {span.write_day(day - on.weekday())}"
        if unit == "month":
            return 0, f"{MONTH_NAMES[on.month - 1]} {on.year}"
        return 0, f"Q{(on.month + 2) // 3} {on.year}" if unit == "quarter" else str(on.year)

    def windows(self, times: Times, period: Period | None, in_span: bool = False) -> Windows:
        """`period` is the value of `times.period`. `in_span` leaves out days beyond the span."""
        key = (times, period, in_span)
        if key not in self._windows:
            self._windows[key] = self._find_windows(times, period, in_span)
        return self._windows[key]

    def _find_windows(self, times: Times, period: Period | None, in_span: bool) -> Windows:
        if times.outside:
            inside = self.windows(replace(times, outside=False), period, in_span)
            return Windows(complement(inside.possible), complement(inside.sure))
        if times == Times() and not in_span:
            return Windows([(-INFINITY, INFINITY)], [(-INFINITY, INFINITY)])
        if self.span.kind == "order" or (period is not None and not period.known):
            return Windows([], [(-INFINITY, INFINITY)])
        if period is not None:
            days = self._days_of(period, times.shift)
        else:
            days = range(self.span.days) if in_span else self.days
        sure, possible = self._on_days(days, times.days, times.hours)
        if period is None and not in_span:
            beyond = (-INFINITY, self.span.at(days.start + 1)), (self.span.at(days.stop), INFINITY)
            possible += beyond
        return Windows(merge(sure), merge(possible))

    def _on_days(self, days: range, named: Days, hours: Hours) -> Windows:
        found = Windows([], [])
        for day in days:
            among = self.span.is_among(day, named) if named else True
            if among is not False:
                end = self.span.at(day + (hours.end <= hours.start), hours.end)
                found.possible.append((self.span.at(day, hours.start), end))
                if among:
                    found.sure.append(found.possible[-1])
        return found

    @cached_property
    def working(self) -> Windows:
        """The working calendar; all of time if the plan has none."""
        parts = [self.windows(Times(w.days, w.hours), None) for w in self.plan.facts.working]
        if not parts:
            return self.windows(Times(), None)
        return Windows(
            merge(stretch for part in parts for stretch in part.sure),
            merge(stretch for part in parts for stretch in part.possible),
        )


def is_open_ended(step: Step) -> bool:
    return step.end is None and step.duration is None


def _latest_end(start: Range, step: Step) -> Range:
    return start.plus(step.duration or NOT_NEGATIVE)


def merge(stretches: Iterable[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        elif start < end:
            merged.append((start, end))
    return merged


def complement(stretches: Sequence[Stretch]) -> list[Stretch]:
    edges = [-INFINITY, *(edge for stretch in stretches for edge in stretch), INFINITY]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def clip(stretches: Sequence[Stretch], start: Number, end: Number) -> list[Stretch]:
    """The parts of sorted, separate stretches that lie in `[start, end)`."""
    if start >= end:
        return []
    first = bisect_right(stretches, start, key=_END)
    stop = bisect_left(stretches, end, first, key=_START)
    return [(max(low, start), min(high, end)) for low, high in stretches[first:stop]]


def meets(stretches: Sequence[Stretch], start: Number, end: Number) -> bool:
    """Whether sorted, separate stretches have a minute in `[start, end)`."""
    first = bisect_right(stretches, start, key=_END)
    return start < end and first < len(stretches) and stretches[first][0] < end


def covers(stretches: Sequence[Stretch], start: Number, end: Number) -> bool:
    """Whether one of sorted, separate stretches has every minute of `[start, end)`."""
    last = bisect_right(stretches, start, key=_START) - 1
    return last >= 0 and end <= stretches[last][1]


def intersect(these: Sequence[Stretch], those: Sequence[Stretch]) -> list[Stretch]:
    return [part for start, end in these for part in clip(those, start, end)]
