"""A step moved or stretched on a timeline, or moved in a list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.plan import DAY, InputError, Range, Span, Step, exactly
from planproof.workflow.step_fields import lasting, starting


def wall_minute(minute: int, span: Span) -> int:
    """On a timeline every day has 1,440 minutes, even one on which the clocks change."""
    day, clock = span.wall(minute)
    return day * DAY + clock


def dragged(step: Step, span: Span, field: str, minutes: int) -> Step:
    """With a start or an end at this wall-clock minute, or with this duration."""
    if field == "duration":
        return lasting(step, minutes)
    try:
        minute = span.at(*divmod(minutes, DAY))
        span.date_of(minutes // DAY + 1)
    except OverflowError:
        raise InputError("That time is too far off.", "Choose an earlier one.") from None
    was = step.start if field == "start" else step.end
    if was and was.bounded and (step.all_day or not was.exact):
        shift = minutes - wall_minute(int(was.low if field == "start" else was.high), span)
        # A bare date that is moved by whole days stays a bare date.
        if field == "start" and shift % DAY == 0:
            start, end = (_shifted(edge, shift, span) for edge in (step.start, step.end))
            return replace(step, start=start, end=end)
        if shift == 0:
            return step
    if field == "start":
        return starting(step, minute)
    duration = None if step.start and step.start.exact else step.duration
    all_day = step.all_day and minutes % DAY == 0
    return replace(step, end=exactly(minute), duration=duration, all_day=all_day, pauses=False)


def _shifted(edge: Range | None, minutes: int, span: Span) -> Range | None:
    def later(minute: float) -> int:
        return span.at(*divmod(wall_minute(int(minute), span) + minutes, DAY))

    if edge is None or not edge.bounded:
        return edge and edge.plus(exactly(minutes))
    return Range(later(float(edge.low)), later(float(edge.high)))


def reordered(steps: Sequence[Step], moved: Step, position: int) -> list[Step]:
    if moved.position is None:
        advice = "Give it a new start instead."
        raise InputError(f'"{moved.title}" is not in a list that has only an order.', advice)
    listed = sorted((s for s in steps if s.position is not None), key=lambda s: s.position or 0)
    others = [step.id for step in listed if step is not moved]
    others.insert(position, moved.id)
    places = {step_id: place for place, step_id in enumerate(others)}
    return [replace(step, position=places.get(step.id)) for step in steps]
