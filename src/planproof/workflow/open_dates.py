"""A plan whose dates could be day first or month first: the verdicts that are true of both."""

from __future__ import annotations

from dataclasses import replace

from planproof.read import OpenDateError
from planproof.workflow.results import CheckedPlan, CheckedRule


def either_way(day_first: CheckedPlan, month_first: CheckedPlan, why: OpenDateError) -> CheckedPlan:
    others = {rule.text: rule for rule in month_first.rules}
    rules = [_agreed(rule, others.pop(rule.text, None), why) for rule in day_first.rules]
    rules += [_agreed(rule, None, why) for rule in others.values()]
    said = f"{why.problem} The plan was checked both ways, and is shown day first. {why.advice}"
    plan = replace(day_first.plan, guesses=(said, *day_first.plan.guesses))
    return replace(day_first, plan=plan, rules=tuple(rules), open_date=why)


def _agreed(rule: CheckedRule, other: CheckedRule | None, why: OpenDateError) -> CheckedRule:
    if other is not None and other.verdict == rule.verdict:
        return replace(
            rule,
            assumptions=tuple(dict.fromkeys((*rule.assumptions, *other.assumptions))),
            checked_by=tuple(engine for engine in rule.checked_by if engine in other.checked_by),
        )
    return replace(
        rule,
        verdict="unknown",
        explanation="Not known yet: it depends on whether the dates are day or month first.",
        questions=(f"{why.problem} {why.advice}",),
        steps=(),
        assumptions=(),
        gaps=(),
        checked_by=("evaluator",),
    )
