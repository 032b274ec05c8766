"""A plan with other steps, and with its span, its order, its links and its total to match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.plan import Money, Plan, Step
from planproof.plan.money import same_currency


def with_steps(plan: Plan, steps: Sequence[Step]) -> Plan:
    starts = [int(step.start.low) for step in steps if step.start and step.start.bounded]
    days = max([plan.span.days, *(plan.span.day_of(start) + 1 for start in starts)])
    if all(step.position is not None for step in steps):
        steps = sorted(steps, key=lambda step: step.position or 0)
    if len(starts) == len(steps) and not any(step.parent for step in steps):
        steps = sorted(steps, key=lambda step: step.start.low if step.start else 0)
    span = replace(plan.span, days=days)
    return replace(plan, steps=tuple(steps), span=span, stated_total=_total(plan, steps))


def without_step(plan: Plan, step_id: str) -> Plan:
    """Its parts stay, and what came after it still comes after what it came after."""
    gone = next(step for step in plan.steps if step.id == step_id)

    def unlinked(own: Step) -> Step:
        after = (one for id_ in own.after for one in (gone.after if id_ == gone.id else [id_]))
        parent = gone.parent if own.parent == gone.id else own.parent
        return replace(own, after=tuple(dict.fromkeys(after)), parent=parent)

    return with_steps(plan, [unlinked(own) for own in plan.steps if own is not gone])


def _total(plan: Plan, steps: Sequence[Step]) -> Money | None:
    """A stated total may cover more than the steps' prices, so it moves by what they moved."""
    total = plan.stated_total
    if total is None:
        return None
    before, after = (
        sum(s.cost.amount for s in own if s.cost and same_currency(s.cost.currency, total.currency))
        for own in (plan.steps, steps)
    )
    more = max(after - before, -total.amount)
    return Money(total.amount + more, total.currency, total.most and total.most + more)
