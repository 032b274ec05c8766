"""How tightly rules bind a plan: how many of its small changes would break each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from planproof.check import Checker
from planproof.plan import DAY, HOUR, Plan, Step
from planproof.rules import Rule
from planproof.workflow.facts import match_rules
from planproof.workflow.plan_edits import without_step
from planproof.workflow.refining.demands import has_clock, shifted

# Each change costs an evaluation of every rule over every step.
_MOST_WORK = 3000


def tightness(plan: Plan, rules: Sequence[Rule]) -> tuple[Counter[str], int]:
    """By the id of each hard rule, how many changes break it; and how many were tried."""
    matches, broken = match_rules(plan, rules), Counter[str]()
    formulas = {rule.id: rule.formula for rule in rules if rule.id and rule.hard and rule.formula}
    every = 1 + 6 * len(plan.steps) ** 2 // _MOST_WORK
    changed = list(_changed(plan, plan.steps[::every]))
    for other in changed:
        checker = Checker(other, matches)
        broken.update(id_ for id_, own in formulas.items() if checker.verdict(own) == "broken")
    return broken, len(changed)


def _changed(plan: Plan, steps: Sequence[Step]) -> Iterator[Plan]:
    def having(*new: Step) -> Plan:
        by_id = {step.id: step for step in new}
        return replace(plan, steps=tuple(by_id.get(step.id, step) for step in plan.steps))

    for step in steps:
        yield without_step(plan, step.id)
        if step.cost:
            yield having(
                replace(step, cost=replace(step.cost, amount=step.cost.amount * 2, most=None))
            )
        for by in (-DAY, DAY, *(-HOUR, HOUR) * has_clock(step)):
            if step.start and 0 <= step.start.low + by < plan.span.end:
                yield having(shifted(step, by))
    for one, other in pairwise(step for step in steps if step.start is None):
        yield having(replace(one, position=other.position), replace(other, position=one.position))
