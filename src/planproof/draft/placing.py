"""From activities to tasks for the solver: a fixed day, and a time that would suit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from planproof.draft.activities import MEALS, PARTS, Activity, open_hours, open_parts
from planproof.plan import Range, Request, Span, Step, Task, exactly

GAP = 15


def as_tasks(activities: Sequence[Activity], request: Request) -> tuple[Task, ...]:
    span = request.span
    taken = {task.step.id for task in request.tasks}
    ids = (f"d{number}" for number in count(1) if f"d{number}" not in taken)
    return tuple(
        Task(
            Step(
                id=next(ids),
                title=activity.title,
                start=Range(span.at(day), span.at(day + 1) - 1),
                duration=exactly(activity.minutes),
                who=request.facts.people,
                where=activity.place,
                cost=activity.cost,
                texts={"kind": activity.kind} if activity.kind else {},
            ),
            ideal_start=span.at(day, clock),
        )
        for day in sorted({activity.day for activity in activities})
        for activity, clock in _timetable([a for a in activities if a.day == day], span)
    )


def _timetable(day: Sequence[Activity], span: Span) -> Iterator[tuple[Activity, int]]:
    parts, clock = open_parts(span), open_hours(span).start
    for activity in sorted(day, key=lambda a: (list(PARTS).index(a.part), a.meal is None)):
        if activity.meal:
            clock = max(clock, MEALS[activity.meal].clock)
        elif activity.part in parts:
            clock = max(clock, parts[activity.part].start)
        yield activity, clock
        clock += activity.minutes + GAP
