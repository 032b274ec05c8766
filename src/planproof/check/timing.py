"""Comparing times that may be ranges, and that may be tied by a duration or by a list's order."""

from __future__ import annotations

import math
from typing import cast

from planproof.plan import DAY, HOUR, INFINITY, Number, Range, Step, exactly
from planproof.plan.ranges import ANYTHING
from planproof.rules import Scene, core
from planproof.rules.core import Edge
from planproof.rules.kleene import Truth, both, compare
from planproof.rules.timeline import (
    Period,
    Stretch,
    Timeline,
    Windows,
    clip,
    covers,
    intersect,
    meets,
)
from planproof.rules.verdicts import Bindings

_ZERO = exactly(0)


class Timing:
    def __init__(self, scene: Scene, cautious: bool) -> None:
        self.scene = scene
        self.cautious = cautious
        self.timeline = scene.timeline
        # For how long steps last, as opposed to when they are.
        self.extents = Timeline(scene.plan, assume_ends=False) if cautious else scene.timeline
        self._reaches: dict[str, Stretch] = {}
        self._windows: dict[tuple[int, int, bool], tuple[Windows, core.Times, Period | None]] = {}

    def windows(self, times: core.Times, env: Bindings, in_span: bool = False) -> Windows:
        period = None if times.period is None else cast(Period, env[times.period])
        # By identity, as these are slow to compare. Holding them keeps their ids their own.
        key = (id(times), id(period), in_span)
        if key not in self._windows:
            self._windows[key] = self.timeline.windows(times, period, in_span), times, period
        return self._windows[key][0]

    def point(self, point: core.Point, env: Bindings) -> Range:
        return _point(point, env, self.timeline)

    def gap(self, gap: core.Gap, env: Bindings) -> tuple[Range, Range]:
        """The two sides of the comparison, in minutes or in days."""
        earlier, later, length = gap.earlier, gap.later, gap.length
        if isinstance(earlier, core.EdgeOf) and isinstance(later, core.EdgeOf):
            one, other = cast(Step, env[earlier.step]), cast(Step, env[later.step])
            minutes = self.between(one, earlier.edge, other, later.edge)
            timeline = self.extents if one is other else self.timeline
        else:
            minutes = self.point(later, env).minus(self.point(earlier, env))
            timeline = self.timeline
        if length.unit == "minutes":
            return minutes, exactly(length.count)
        first, second = _point(earlier, env, timeline), _point(later, env, timeline)
        first_day = self._days(first)
        days = self._days(second).minus(first_day).within(self._days_in(minutes))
        if length.unit == "days":
            return days, exactly(length.count)
        if first_day.exact:
            then = self.timeline.span.add_months(int(first_day.low), length.count)
            if then is not None:
                return days, exactly(then - first_day.low)
        return days, Range(28 * length.count, 31 * length.count)

    def between(self, one: Step, its: Edge, other: Step, theirs: Edge) -> Range:
        """Minutes from an edge of one step to an edge of another, or of the same."""
        if one is other:
            if its == theirs:
                return _ZERO
            found = self.extents.edge(one, theirs).minus(self.extents.edge(one, its))
            return found.within(self._offset(one, theirs).minus(self._offset(one, its)))
        found = self.timeline.edge(other, theirs).minus(self.timeline.edge(one, its))
        if one.position is None or other.position is None or one.position == other.position:
            return found
        if one.position < other.position:
            return found.within(Range(self._least(one, its, other, theirs), INFINITY))
        return found.within(Range(-INFINITY, -self._least(other, theirs, one, its)))

    def _offset(self, step: Step, edge: Edge) -> Range:
        """Minutes from the step's start."""
        if edge == "start":
            return _ZERO
        low, high = self.extents.extent(step).duration
        high = INFINITY if step.pauses else high
        return Range(low, high) if edge == "end" else Range(max(low - 1, 0), max(high - 1, 0))

    def _least(self, first: Step, its: Edge, second: Step, theirs: Edge) -> Number:
        lasts = self._offset(first, "end").low
        to_end = {"start": lasts, "last": min(lasts, 1), "end": 0}[its]
        return to_end + self._offset(second, theirs).low

    def _days(self, minutes: Range) -> Range:
        if self.timeline.span.kind == "order":
            return ANYTHING
        day_of = self.timeline.span.day_of
        return Range(*(m if math.isinf(m) else day_of(int(m)) for m in minutes))

    def _days_in(self, minutes: Range) -> Range:
        """How many midnights can fall in so many minutes."""
        if minutes == ANYTHING:
            return ANYTHING
        slack = HOUR if self.timeline.span.zone else 0
        low, high = minutes
        fewest = low if math.isinf(low) else (low - slack) // DAY
        most = high if math.isinf(high) else -(-(high + slack) // DAY)
        return Range(max(fewest, 0) if low >= 0 else fewest, min(most, 0) if high <= 0 else most)

    def at(self, step: Step, edge: Edge, windows: Windows) -> Truth:
        return _lies_in(self.timeline.edge(step, edge), windows)

    def touches(self, step: Step, windows: Windows) -> Truth:
        start, last = self.timeline.edge(step, "start"), self.timeline.edge(step, "last")
        if not meets(windows.possible, start.low, last.high + 1):
            return False
        possible = clip(windows.possible, start.low, last.high + 1)
        sure = clip(windows.sure, start.low, last.high + 1)
        if step.pauses:
            working = self.timeline.working
            possible, sure = intersect(possible, working.possible), intersect(sure, working.sure)
            if not possible:
                return False
        near = Windows(sure, possible)
        surely = (
            clip(sure, start.high, last.low + 1) or _lies_in(start, near) or _lies_in(last, near)
        )
        return True if surely else None

    def overlap(self, one: Step, other: Step) -> Truth:
        def starts_by_end_of(first: Step, second: Step) -> Truth:
            if not self.cautious or first is second:
                found = self.between(first, "start", second, "last")
            else:
                found = self.extents.edge(second, "last").minus(self.extents.edge(first, "start"))
            return compare(found, ">=", _ZERO)

        return both(starts_by_end_of(one, other), starts_by_end_of(other, one))

    def surely_under_way(self, step: Step) -> Stretch:
        return self.extents.edge(step, "start").high, self.extents.edge(step, "last").low + 1

    def maybe_under_way(self, step: Step) -> Stretch:
        if step.id not in self._reaches:
            start, last = self.extents.edge(step, "start"), self.extents.edge(step, "last")
            self._reaches[step.id] = start.low, last.high + 1
        return self._reaches[step.id]


def _point(point: core.Point, env: Bindings, timeline: Timeline) -> Range:
    if isinstance(point, core.Instant):
        return timeline.instant(point)
    return timeline.edge(cast(Step, env[point.step]), point.edge)


def _lies_in(minutes: Range, windows: Windows) -> Truth:
    start, end = minutes.low, minutes.high + 1
    return meets(windows.possible, start, end) and (covers(windows.sure, start, end) or None)
