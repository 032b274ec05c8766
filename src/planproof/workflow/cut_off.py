"""A calendar whose events repeat for ever is read only so far, and proves nothing of later days."""

from __future__ import annotations

from dataclasses import replace

from planproof.plan import Date, Plan
from planproof.read.events import CUT_OFF
from planproof.rules import Rule, core
from planproof.workflow.results import CheckedRule


def unless_cut_off(checked: CheckedRule, rule: Rule, plan: Plan) -> CheckedRule:
    """Unknown, if the rule names a date that the calendar was not read up to."""
    if checked.verdict == "unknown" or not any(g.startswith(CUT_OFF) for g in plan.guesses):
        return checked
    dates = (part for part in core.walk(rule.formula) if isinstance(part, Date))
    later = next((on for on in dates if (plan.span.find(on) or [0])[0] >= plan.span.days), None)
    # Steps that were read and are at fault stay so, whatever comes after them.
    if later is None or (checked.verdict == "broken" and checked.steps):
        return checked
    return replace(
        checked,
        verdict="unknown",
        explanation=f"Events that repeat for ever were not read as far as {later}.",
        questions=("Can the repeats be given an end date?",),
        assumptions=(),
    )
