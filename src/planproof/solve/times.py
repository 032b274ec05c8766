"""Dates, wall clocks and windows, for minutes that are not chosen yet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from planproof.plan import DAY, Span
from planproof.rules.timeline import Stretch, clip, merge
from planproof.solve.linear import Linear, Literal, literal_of
from planproof.solve.model import Model

_FEW_STRETCHES = 5


def no_later(model: Model, left: Linear, right: Linear, hope: bool) -> Literal:
    """`left <= right` for two bounds. `hope` is the answer where one of them is infinite."""
    if not left.unbounded and not right.unbounded:
        return model.at_most(left, right)
    unbounded = model.any_of(left.unbounded + right.unbounded)
    if hope:
        return model.either(unbounded, model.at_most(left, right))
    return model.both(~unbounded, model.at_most(left, right))


def meets(model: Model, first: Linear, last: Linear, stretches: Sequence[Stretch]) -> Literal:
    """Whether some stretch starts by `last` and ends after `first`.

    With `first <= last`, that is whether any minute from one to the other lies in a stretch.
    """
    low, stop = model.reach(first)[0], model.reach(last)[1]
    width = model.spelled_out(last - first)
    if not width.terms and width.constant >= 0:
        near = clip(stretches, low, stop)
        return model.inside(first, merge((start - width.constant, end) for start, end in near))
    low, stop = min(low, model.reach(last)[0]), max(stop, model.reach(first)[1])
    near, (shortest, longest) = clip(stretches, low, stop), model.reach(width)
    period = _period(near, low, stop) if len(near) > _FEW_STRETCHES and shortest >= 0 else None
    if period is not None and period + longest < stop - low:
        # Every day or week is the same, so only the time within one matters.
        first = model.remainder(first - low, period) + low
        last, near = first + width, clip(near, low, low + period + longest)
    return model.any_of(
        model.both(model.at_most(first, int(end) - 1), ~model.at_most(last, int(start) - 1))
        for start, end in near
    )


def _period(stretches: Sequence[Stretch], low: int, stop: int) -> int | None:
    for period in (DAY, 7 * DAY):
        later = [
            (start - period, end - period) for start, end in clip(stretches, low + period, stop)
        ]
        if later == clip(stretches, low, stop - period):
            return period
    return None


def may_meet(model: Model, first: Linear, last: Linear, stretches: Sequence[Stretch]) -> Literal:
    """The same for a lower and an upper bound, either of which may be infinite."""
    if not first.unbounded and not last.unbounded:
        return meets(model, first, last, stretches)
    if not stretches or (first.unbounded and last.unbounded):
        return literal_of(bool(stretches))
    if first.unbounded:
        return model.inside(last, [(stretches[0][0], float("inf"))])
    return model.inside(first, [(float("-inf"), stretches[-1][1])])


def wall_minute(model: Model, span: Span, minute: Linear) -> Linear:
    """Minutes as the wall clock counts them, so that each day has 1,440."""
    if span.zone is None:
        return minute
    return minute + model.lookup(minute, _offsets(span, *model.reach(minute)))


def _offsets(span: Span, start: int, stop: int) -> Iterator[tuple[Stretch, int]]:
    def offset(minute: int) -> int:
        day, clock = span.wall(minute)
        return day * DAY + clock - minute

    # Clocks never change twice in a week.
    if offset(start) == offset(stop - 1) and stop - start <= 7 * DAY:
        yield (start, stop), offset(start)
    else:
        middle = (start + stop) // 2
        yield from _offsets(span, start, middle)
        yield from _offsets(span, middle, stop)


def day_of(model: Model, span: Span, minute: Linear) -> Linear:
    if minute.unbounded:
        return minute
    return model.quotient(wall_minute(model, span, minute), DAY)


def minute_at(model: Model, span: Span, day: Linear, clock: int = 0) -> Linear:
    """The minute at which the wall clock shows `clock` on a day."""
    plain = day * DAY + clock
    if span.zone is None:
        return plain
    days = range(*model.reach(day))
    return plain + model.lookup(
        day, (((d, d + 1), span.at(d, clock) - d * DAY - clock) for d in days)
    )


def months_on(model: Model, span: Span, day: Linear, months: int) -> Linear:
    """The same date some months on, on a dated span."""
    if day.unbounded:
        return day
    days = range(*model.reach(day))
    return day + model.lookup(
        day, (((d, d + 1), (span.add_months(d, months) or 0) - d) for d in days)
    )
