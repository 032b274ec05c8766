"""Which of several checked plans is best."""

from __future__ import annotations

from collections.abc import Iterable

from planproof.workflow.results import CheckedPlan, CheckedRule

_SOFT = ("default", "high", "medium", "low")
_SHORTFALL = {"met": 0, "partly": 1, "not met": 2}


def best_first(plans: Iterable[CheckedPlan]) -> tuple[CheckedPlan, ...]:
    """Plans that stand equal keep their order, which is the solver's."""
    return tuple(sorted(plans, key=standing))


def standing(checked: CheckedPlan) -> tuple[int, ...]:
    """Broken hard rules, unknown ones, then missed preferences by priority: the less the better."""
    hard = [rule.verdict for rule in checked.rules if rule.hard]
    missed = [
        sum(_shortfall(rule) for rule in checked.rules if rule.strength == strength)
        for strength in _SOFT
    ]
    return hard.count("broken"), hard.count("unknown"), *missed


def _shortfall(rule: CheckedRule) -> int:
    if rule.judged:
        return _SHORTFALL[rule.judged.level]
    return _SHORTFALL["not met" if rule.verdict == "broken" else "met"]
