"""Placing a step in the time that is open to it: in one piece, with pauses, or in whole days."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from planproof.plan import Span
from planproof.rules.timeline import Stretch, complement, intersect, merge
from planproof.solve.linear import NO, YES, Linear, Literal
from planproof.solve.model import Model
from planproof.solve.times import meets, minute_at


class Placing(NamedTuple):
    start: Linear
    end: Linear
    # False where the step cannot be in the plan.
    fits: Literal


def in_one_piece(
    model: Model, starts: Sequence[Stretch], length: Linear, open_time: Sequence[Stretch]
) -> Placing:
    shortest = max(1, model.reach(length)[0])
    fitting = intersect(starts, merge((low, stop - shortest + 1) for low, stop in open_time))
    if not fitting:
        return _nowhere(model, length)
    start = model.among(fitting)
    end = model.single(start + length)
    last = end - 1 if model.reach(length)[0] else model.greatest([start, end - 1])
    return Placing(start, end, ~meets(model, start, last, complement(open_time)))


def with_pauses(
    model: Model, starts: Sequence[Stretch], length: Linear, open_time: Sequence[Stretch]
) -> Placing:
    """Under way for `length` of open time. It starts and ends in open time."""
    # Each start is a number of open minutes from the first, plus the closed ones before it.
    worked = [0, *accumulate(int(stop - low) for low, stop in open_time)]
    closed = [int(low) - before for (low, _), before in zip(open_time, worked, strict=False)]
    if length.terms:
        fitting = intersect(starts, open_time)
        if not fitting:
            return _nowhere(model, length)
        start, last = model.among(fitting), model.among(open_time)
        first_worked, last_worked = (
            minute - model.lookup(minute, zip(open_time, closed, strict=True))
            for minute in (start, last)
        )
        return Placing(start, last + 1, model.equal(last_worked + 1 - first_worked, length))
    pieces = list(_elapsed(worked, closed, int(length.constant)))
    fitting = intersect(starts, merge(stretch for stretch, _ in pieces))
    if not fitting:
        return _nowhere(model, length)
    start = model.among(fitting)
    return Placing(start, model.single(start + model.lookup(start, pieces)), YES)


def _elapsed(worked: list[int], closed: list[int], length: int) -> Iterator[tuple[Stretch, int]]:
    """The stretches of starts that take the same time to get `length` done."""
    for first, before in enumerate(closed):
        earliest = bisect_left(worked, worked[first] + length) - 1
        latest = bisect_right(worked, worked[first + 1] + length) - 1
        for last in range(max(first, earliest), min(latest + 1, len(closed))):
            low = max(worked[first], worked[last] - length + 1)
            stop = min(worked[first + 1], worked[last + 1] - length + 1)
            if low < stop:
                yield (low + before, stop + before), length + closed[last] - before


def in_whole_days(
    model: Model,
    span: Span,
    first_days: Sequence[Stretch],
    days: Linear,
    open_days: Sequence[Stretch],
    pauses: bool,
) -> Placing:
    """Here the stretches are of days."""
    first, stop, fits = (with_pauses if pauses else in_one_piece)(
        model, first_days, days, open_days
    )
    return Placing(minute_at(model, span, first), minute_at(model, span, stop), fits)


def days_of(span: Span, stretches: Sequence[Stretch]) -> list[Stretch]:
    """The days on which some finite stretches open, or that they cover to the end."""
    return merge(
        (span.day_of(int(low)), max(span.day_of(int(low)) + 1, span.day_of(int(stop))))
        for low, stop in stretches
    )


def _nowhere(model: Model, length: Linear) -> Placing:
    return Placing(Linear(), length, NO)
