"""A step that starts late or runs over, and what has to give way."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from planproof import solve
from planproof.plan import Length, Plan, Range, Step
from planproof.rules import Rule, Statement
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.workflow.differences import length_of
from planproof.workflow.plan_edits import with_steps
from planproof.workflow.refining.demands import (
    about,
    has_clock,
    ids_of,
    marked,
    numbered,
    shifted,
    starting_at,
)
from planproof.workflow.refining.pointing import UnmetError
from planproof.workflow.refining.trials import Trial, Tried

# Keeping the order takes a rule for each pair of steps.
_MOST_IN_ORDER = 12


def as_it_falls(plan: Plan, step: Step, minutes: int, overrun: bool) -> Plan:
    """With nothing else moved."""
    if step.start is None or not step.start.bounded:
        raise UnmetError(f"The plan gives no times for {step.title}.")
    late = shifted(step, minutes)
    if overrun:
        if length_of(step) is None:
            raise UnmetError(f"The plan does not say how long {step.title} takes.")
        more = Range(minutes, minutes)
        late = replace(late, start=step.start, duration=step.duration and step.duration.plus(more))
    return with_steps(plan, [late if own is step else own for own in plan.steps])


def knock_on(plan: Plan, step: Step, minutes: int, overrun: bool, trial: Trial) -> Tried:
    """What has begun by then stays, and nothing moves earlier, is dropped or is cut short."""
    span, start, length = plan.span, int(step.start.low if step.start else 0), length_of(step) or 0
    now = int(step.end.low) if overrun and step.end else start
    wholes = ids_of(own for own in plan.steps if own.id == step.parent)
    begun = ids_of(s for s in plan.steps if s.start and s.start.high < now) - wholes
    # A pin says that nobody may choose to move it, which does not keep it from being late.
    steps = [replace(s, pinned=s is not step and (s.pinned or s.id in begun)) for s in plan.steps]
    day, clock = span.wall(start + minutes)
    if overrun:
        exact = [
            starting_at(step, start, span),
            about(step, p.Lasts(Limit("==", Length(length + minutes)))),
        ]
        ways = [exact]
    else:
        exact = [starting_at(step, start + minutes, span)]
        at_least = p.ByMoment("starts", "at or after", clock * has_clock(step), numbered([day])[0])
        ways = [exact, [about(step, at_least)]]
    if in_order := _in_order(plan, step):
        ways.insert(0, [*exact, *in_order])
    ids = ids_of(plan.steps)
    same_length = ids - wholes - ids_of([step] if overrun else ())
    leeway = solve.Leeway(kept=ids, same_length=same_length, adding=False, not_before=now)
    for sentences in ways:
        asked = [Rule(text="the delay", sentence=sentence) for sentence in sentences]
        tried = trial.attempt(replace(plan, steps=tuple(steps)), asked, leeway)
        if tried.plan:
            pins = ids_of(own for own in plan.steps if own.pinned)
            moved = [replace(own, pinned=own.id in pins) for own in tried.plan.steps]
            return replace(tried, plan=with_steps(tried.plan, moved))
    return tried


def _in_order(plan: Plan, step: Step) -> list[Statement]:
    """People expect the rest of the day to slide, rather than to be shuffled."""
    if not (step.start and has_clock(step)):
        return []
    first, day = step.start.low, plan.span.day_of(int(step.start.low))
    rest = [
        s
        for s in plan.steps
        if s.start and has_clock(s) and first <= s.start.low < plan.span.at(day + 1)
    ]
    rest = sorted(rest, key=lambda own: own.start or ())[:_MOST_IN_ORDER]
    sentences = [about(own, p.OnDays("starts", numbered([day]))) for own in rest]
    for one, other in combinations(rest, 2):
        apart = one.who and other.who and not set(one.who) & set(other.who)
        if (
            other.start
            and not apart
            and (one.end or one.start or Range(0, 0)).high <= other.start.low
            and one.start != other.start
        ):
            edge = "ends" if one.end else "starts"
            sentences.append(
                about(other, p.Relative("starts", "after", marked(one), edge, None, "any"))
            )
    return sentences
