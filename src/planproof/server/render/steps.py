"""Steps, with the numbers that a timeline is drawn from."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from planproof.explain import day_and_time
from planproof.plan import DAY, Plan, Span, Step
from planproof.rules.timeline import Timeline
from planproof.server.views import plans as views
from planproof.workflow.workspace.dragging import wall_minute

_MOST_DAYS = 4000


def step_views(plan: Plan) -> list[views.Step]:
    listed = sorted(step.position for step in plan.steps if step.position is not None)
    places = {position: place for place, position in enumerate(listed)}
    return [
        _step(step, plan.span, None if step.position is None else places[step.position])
        for step in plan.steps
    ]


# An edit changes one step of hundreds.
@lru_cache(maxsize=1 << 13)
def _step(step: Step, span: Span, place: int | None) -> views.Step:
    timeline = Timeline(Plan(name="", steps=(), span=span), assume_ends=False)
    starts, ends, duration = timeline.extent(step)
    start = wall_minute(int(starts.low), span) if starts.bounded else None
    end = wall_minute(int(ends.high), span) if ends.bounded else None
    timing: Literal["exact", "open_ended", "all_day", "vague", "none"]
    if start is None:
        timing = "none"
    elif starts.exact:
        timing = "open_ended" if end is None else "exact" if ends.exact else "vague"
        timing = "all_day" if step.all_day and timing == "exact" else timing
    else:
        timing = "vague"
        end = wall_minute(int(starts.high), span) + 1 if end is None else end
    day_text, time_text = day_and_time(step, timeline)
    return views.Step(
        id=step.id,
        title=step.title,
        start=start,
        # When the clocks go back, a step can end at an earlier time than it starts.
        end=end if start is None or end is None else max(start, end),
        timing=timing,
        minutes=int(duration.low) if duration.exact else None,
        day_text=day_text,
        time_text=time_text,
        position=place,
        who=list(step.who),
        where=step.where,
        origin=step.origin,
        destination=step.destination,
        cost=str(step.cost) if step.cost else None,
        uses={name: float(amount) for name, amount in step.uses.items()},
        numbers={name: float(amount) for name, amount in step.numbers.items()},
        texts=dict(step.texts),
        tags=list(step.tags),
        notes=list(step.notes),
        parent=step.parent,
        after=list(step.after),
        pinned=step.pinned,
        unverified=list(step.unverified),
        line=step.source.line,
    )


def axis_view(plan: Plan, steps: list[views.Step]) -> views.Axis:
    """Its days reach to the end of the last step."""
    span, timed = plan.span, [step for step in steps if step.start is not None]
    count = max([span.days, *(-(-(step.end or 0) // DAY) for step in timed)])
    days = [
        views.Day(
            number=n, label=span.write_day(n), date=span.date_of(n), weekday=span.weekday_of(n)
        )
        for n in range(min(count, _MOST_DAYS))
    ]
    return views.Axis(
        kind=span.kind,
        days=days,
        zone=span.zone,
        event=span.event,
        whole_days=bool(timed) and all(map(_is_whole_days, timed)),
    )


def _is_whole_days(step: views.Step) -> bool:
    return step.timing in ("all_day", "vague") and (step.start or 0) % DAY == 0
