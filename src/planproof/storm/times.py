"""Comparisons of times: order, gaps, windows and overlap."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from planproof.plan import DAY, INFINITY, Length, Number, Range, Step
from planproof.rules.core import Comparison, Edge, Instant
from planproof.rules.timeline import Stretch, Windows, intersect
from planproof.storm import expressions as ex
from planproof.storm.expressions import Bounds, Claim
from planproof.storm.model import Row
from planproof.storm.readings import Readings


class StepEdge(NamedTuple):
    row: Row[Step]
    edge: Edge


def minute_of(plan: Readings, point: StepEdge | Instant) -> Bounds:
    if isinstance(point, Instant):
        return ex.between(plan.scene.timeline.instant(point))
    row, edge = point
    if edge == "last":
        return ex.greatest([plan.start(row), ex.minus(plan.end(row), ex.ONE)])
    return plan.start(row) if edge == "start" else plan.end(row)


def elapsed(plan: Readings, earlier: StepEdge | Instant, later: StepEdge | Instant) -> Bounds:
    """Minutes from one point to the other. Where times are vague, a list's order narrows them."""
    by_clock = ex.minus(minute_of(plan, later), minute_of(plan, earlier))
    if not plan.order_tells or isinstance(earlier, Instant) or isinstance(later, Instant):
        return by_clock
    if "last" in (earlier.edge, later.edge):
        return by_clock
    first, second = plan.position(earlier.row), plan.position(later.row)
    forwards = _at_least_between(plan, earlier, later)
    backwards = ex.opposite(_at_least_between(plan, later, earlier))
    otherwise = ex.choice(ex.compare(first, ">", second), backwards, ex.ANY_NUMBER)
    return ex.narrowed(by_clock, ex.choice(ex.compare(first, "<", second), forwards, otherwise))


def _at_least_between(plan: Readings, first: StepEdge, second: StepEdge) -> Bounds:
    """From an edge of one step to an edge of a step that is listed later."""
    crossed = [
        point.row for point, edge in ((first, "start"), (second, "end")) if point.edge == edge
    ]
    return ex.spanning(ex.total(plan.duration(row) for row in crossed), ex.ANY_NUMBER)


def gap(
    plan: Readings,
    earlier: StepEdge | Instant,
    later: StepEdge | Instant,
    comparison: Comparison,
    length: Length,
) -> Claim:
    if length.unit == "minutes":
        return ex.compare(elapsed(plan, earlier, later), comparison, ex.number(length.count))
    if plan.scene.plan.span.kind == "order":
        return _gap_with_no_clock(elapsed(plan, earlier, later), comparison, length)
    if length.unit == "days":
        due = ex.plus(_day(plan, earlier), ex.number(length.count))
    else:
        due = _day(plan, earlier, months=length.count)
    return ex.compare(_day(plan, later), comparison, due)


def _gap_with_no_clock(minutes: Bounds, comparison: Comparison, length: Length) -> Claim:
    """Midnight could fall anywhere: 30 hours are one date apart, or two."""
    fewest, most = (length.count * n for n in ((1, 1) if length.unit == "days" else (28, 31)))

    def at_least(extra: int) -> Claim:
        return Claim(
            ex.compare(minutes, ">=", ex.number((most + extra) * DAY)).sure,
            ex.compare(minutes, ">", ex.number((fewest + extra - 1) * DAY)).possible,
        )

    if comparison == "==":
        return ex.both(at_least(0), ex.negation(at_least(1)))
    enough = at_least(int(comparison in (">", "<=")))
    return enough if comparison in (">", ">=") else ex.negation(enough)


def _day(plan: Readings, point: StepEdge | Instant, months: int = 0) -> Bounds:
    """The number of the point's day, or of the same date some months on."""
    timeline, span = plan.scene.timeline, plan.scene.plan.span

    def day(minute: Number, unknown: Number) -> Number:
        if abs(minute) == INFINITY:
            return minute
        found = (
            span.add_months(span.day_of(int(minute)), months)
            if months
            else span.day_of(int(minute))
        )
        return unknown if found is None else found

    def days(minutes: Range) -> Range:
        return Range(day(minutes.low, -INFINITY), day(minutes.high, INFINITY))

    if isinstance(point, Instant):
        return ex.between(days(timeline.instant(point)))
    row, edge = point
    about = f"day of the {edge} minute" + (f", {months} months on" if months else "")
    return plan.number(row, f"{edge}_day", about, lambda step: days(timeline.edge(step, edge)))


def falls_in(plan: Readings, minute: Bounds, windows: Windows) -> Claim:
    return Claim(
        _any_stretch(plan, windows.sure, minute.high, ">=", minute.low),
        _any_stretch(plan, windows.possible, minute.low, ">=", minute.high),
    )


def _past_start(start: Bounds, end: Bounds) -> Bounds:
    """A milestone is under way in the minute that it opens."""
    return ex.greatest([end, ex.plus(start, ex.ONE)])


def _busy_until(plan: Readings, row: Row[Step]) -> Bounds:
    return _past_start(plan.start(row), plan.lasts_until(row))


def touches(plan: Readings, row: Row[Step], windows: Windows) -> Claim:
    start = plan.start(row)
    end = _past_start(start, plan.end(row))

    def meets(windows: Windows) -> Claim:
        return Claim(
            _any_stretch(plan, windows.sure, start.high, ">", end.low),
            _any_stretch(plan, windows.possible, start.low, ">", end.high),
        )

    if not plan.any_pauses:
        return meets(windows)
    pauses = plan.flag(row, "pauses", "is under way only in working time", lambda s: s.pauses)
    working = Windows(*map(intersect, windows, plan.scene.timeline.working))
    return ex.either(ex.both(pauses, meets(working)), ex.both(ex.negation(pauses), meets(windows)))


def _any_stretch(
    plan: Readings, stretches: Sequence[Stretch], first: str, comparison: str, last: str
) -> str:
    """In some stretch, `first` is before the end and `last` compares so with the start."""
    plan.spend(len(stretches))

    def test(start: Number, end: Number) -> Claim:
        tests = [(last, comparison, start), (first, "<", end)]
        return ex.all_of(
            ex.exact(f"({value} {sign} {ex.write_whole(int(limit))})")
            for value, sign, limit in tests
            if abs(limit) != INFINITY
        )

    return ex.any_of(test(*stretch) for stretch in stretches).sure


def overlap(plan: Readings, one: Row[Step], other: Row[Step]) -> Claim:
    return ex.both(
        ex.compare(plan.start(one), "<", _busy_until(plan, other)),
        ex.compare(plan.start(other), "<", _busy_until(plan, one)),
    )


def under_way(plan: Readings, row: Row[Step], minute: Bounds) -> Claim:
    start, end = plan.start(row), _busy_until(plan, row)
    return ex.both(ex.compare(start, "<=", minute), ex.compare(minute, "<", end))


def minutes_of_change(plan: Readings, rows: list[Row[Step]], windows: Windows) -> list[int]:
    """A minute from each stretch in which none of these steps and windows can start or end."""
    found: set[Number] = {edge for side in windows for stretch in side for edge in stretch}
    for step in (plan.steps.items[row.index] for row in rows if row.index is not None):
        start, end, _ = plan.lasting.extent(step)
        found.update(start, (max(e, s + 1) for s, e in zip(start, end, strict=True)))
    minutes = sorted(int(minute) for minute in found if abs(minute) != INFINITY)
    return [min(minutes, default=0) - 1, *minutes]


def neighbour(
    plan: Readings, step: Row[Step], other: Row[Step], side: Literal["next", "previous"]
) -> tuple[Claim, Bounds]:
    """Whether `other` is on that side of `step`, and a number that is greater the nearer it is."""
    first, second = (step, other) if side == "next" else (other, step)
    if plan.is_plain_list:
        beyond = ex.compare(plan.position(first), "<", plan.position(second))
        place = plan.position(other)
    else:
        beyond = ex.compare(plan.end(first), "<=", plan.start(second))
        place = plan.start(other) if side == "next" else plan.end(other)
    return beyond, ex.opposite(place) if side == "next" else place
