"""Short ways to read a plan and to say what was read."""

from datetime import date

from planproof.read import parse_plan

TODAY = date(2027, 1, 4)


def read(text, name="plan.txt", **options):
    return parse_plan(text, name, today=TODAY, **options)


def written(plan, value):
    """A time as "Mon 09:00", a vague one as "Mon 05:00..Mon 11:59", and none as None.

    With no clock it is minutes from the event: "T-30".
    """
    if value is None:
        return None
    event = plan.span.event
    low, high = (plan.span.write_time(m) if event is None else f"T{m - event:+}" for m in value)
    return low if value.exact else f"{low}..{high}"


def times(plan):
    return [(written(plan, step.start), written(plan, step.end)) for step in plan.steps]


def titles(plan):
    return [step.title for step in plan.steps]


def summary(plan, step):
    """Title | start | end | people | place | cost, with only the end's clock."""
    route = step.origin and f"{step.origin} > {step.destination}"
    start, end = written(plan, step.start), written(plan, step.end)
    parts = (
        step.title,
        start and start.split("..")[0] + "~" * (".." in start),
        end[-5:] if end and ".." not in end else None,
        "+".join(step.who),
        route or step.where,
        step.cost and str(step.cost),
    )
    return " | ".join(part for part in parts if part)
