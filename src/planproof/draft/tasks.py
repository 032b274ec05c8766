"""Between activities and the solver's tasks, which have a fixed day and a time that would suit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from planproof.draft.activities import Activity
from planproof.draft.occasions import occasion_of
from planproof.draft.parts import MEALS, PARTS, open_parts, part_at
from planproof.plan import HOUR, Hours, Range, Request, Span, Step, Task

GAP = 15


def as_tasks(activities: Sequence[Activity], request: Request, hours: Hours) -> tuple[Task, ...]:
    span = request.span
    late = occasion_of(request.text).leads_up
    ids = (f"s{number}" for number in count(1))
    return tuple(
        Task(
            replace(
                activity.as_step(next(ids)),
                start=Range(span.at(day), span.at(day, max(hours.end, 24 * HOUR)) - 1),
                who=request.facts.people,
            ),
            ideal_start=span.at(day, clock),
        )
        for day in sorted({activity.day for activity in activities})
        for activity, clock in _timetable(
            [one for one in activities if one.day == day], hours, late
        )
    )


def _timetable(day: Sequence[Activity], hours: Hours, late: bool) -> Iterator[tuple[Activity, int]]:
    """Each in its part of the day, but early enough for the rest to follow it.

    If `late`, the afternoon's steps run up to its end.
    """
    afternoon = sum(one.minutes + GAP for one in day if one.part == "afternoon")
    clock, left = hours.start, sum(activity.minutes for activity in day)
    free = hours.start
    one_stretch = len(open_parts(hours)) == 1
    for activity, following in zip(day, [*day[1:], None], strict=False):
        if activity.meal or not one_stretch:
            clock = max(clock, PARTS[activity.part].start)
        if late and activity.part == "afternoon" and not one_stretch:
            clock = max(clock, PARTS["evening"].start - afternoon)
        if activity.part in MEALS:
            clock = min(clock, PARTS[activity.part].end)
        clock = max(free, min(clock, hours.end - left))
        yield activity, clock
        straight_on = one_stretch or (following is not None and following.minutes <= GAP)
        free = clock + activity.minutes
        clock = free + (0 if straight_on else GAP)
        left -= activity.minutes


def as_activity(step: Step, span: Span) -> Activity:
    day, clock = span.wall(int(step.start.low) if step.start else 0)
    activity = Activity(
        title=step.title,
        day=day,
        part=part_at(clock),
        minutes=int(step.duration.low) if step.duration else HOUR,
        cost=step.cost,
        place=step.where,
        kind=step.texts.get("kind"),
        tags=step.tags,
    )
    meal = activity.meal
    at_its_time = meal and PARTS[meal].start - HOUR <= clock <= PARTS[meal].end + HOUR
    return replace(activity, part=meal) if meal and at_its_time else activity
