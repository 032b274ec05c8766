"""The parts of a day, and which of them a request leaves room for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from planproof.draft.activities import Activity
from planproof.plan import DAY, HOUR, Hours, Span
from planproof.rules import Sentence, patterns

# In order. A meal's hours are those in which it may start.
PARTS = {
    "breakfast": Hours(8 * HOUR, 9 * HOUR + 30),
    "morning": Hours(9 * HOUR, 12 * HOUR),
    "lunch": Hours(12 * HOUR + 30, 13 * HOUR + 30),
    "afternoon": Hours(13 * HOUR + 30, 18 * HOUR),
    "dinner": Hours(18 * HOUR + 30, 20 * HOUR),
    "evening": Hours(18 * HOUR + 30, 22 * HOUR),
}
# Their usual minutes.
MEALS = {"breakfast": 30, "lunch": 60, "dinner": 60}
WAKING_HOURS = Hours(8 * HOUR, 22 * HOUR)


def open_hours(span: Span, sentences: Iterable[Sentence]) -> Hours:
    """When things can be placed on each day. The end is past 24:00 if it is after midnight."""
    whole = _unwrapped(span.hours or WAKING_HOURS)
    limits = [whole, *filter(None, map(_hours_allowed, sentences))]
    start, end = max(hours.start for hours in limits), min(hours.end for hours in limits)
    # Rules that leave no time are the solver's to report.
    return Hours(start, end) if start < end else whole


def _unwrapped(hours: Hours) -> Hours:
    return Hours(hours.start, hours.end + (DAY if hours.end <= hours.start else 0))


def _hours_allowed(sentence: Sentence) -> Hours | None:
    match sentence:
        case patterns.NoneBeyond(steps=patterns.AnyStep(), side=side, clock=clock):
            return Hours(clock, 2 * DAY) if side == "before" else Hours(0, clock)
        case patterns.NoneBetween(steps=patterns.AnyStep(), hours=night) if night.end < night.start:
            return Hours(night.end, night.start)
        case patterns.Every(steps=patterns.AnyStep(), predicate=patterns.Between(days=None) as at):
            return _unwrapped(at.hours)
        case patterns.Every(steps=patterns.AnyStep(), predicate=patterns.ByClock() as limit):
            latest = limit.relation in ("by", "before")
            return Hours(0, limit.clock) if latest else Hours(limit.clock, 2 * DAY)
    return None


def open_parts(hours: Hours) -> list[str]:
    """The parts, meals aside, that have an hour or more within these hours; always one at least."""
    return [
        name
        for name, part in PARTS.items()
        if name not in MEALS and min(part.end, hours.end) - max(part.start, hours.start) >= HOUR
    ] or [part_at(hours.start)]


def open_meals(hours: Hours) -> list[str]:
    return [
        name
        for name, minutes in MEALS.items()
        if hours.start <= PARTS[name].end and PARTS[name].start + minutes <= hours.end
    ]


def part_at(clock: int) -> str:
    return next((name for name in ("morning", "afternoon") if clock < PARTS[name].end), "evening")


def in_order(activities: Sequence[Activity]) -> list[Activity]:
    return sorted(activities, key=lambda one: (one.day, list(PARTS).index(one.part)))
