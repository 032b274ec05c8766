"""Results in a few words, the same on every screen and page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from planproof.explain import listed, quoted
from planproof.plan import Plan, Step
from planproof.plan.money import write_number
from planproof.workflow.results import CheckedPlan, CheckedRule


def label(rule: CheckedRule) -> str:
    if rule.hard:
        return rule.verdict if rule.verdict == "holds" else rule.verdict.upper()
    if rule.judged:
        return {"not met": "missed"}.get(rule.judged.level, rule.judged.level)
    return (
        "goal" if rule.is_goal else {"holds": "met", "broken": "missed"}.get(rule.verdict, "open")
    )


def worst_first(rules: Sequence[CheckedRule]) -> list[CheckedRule]:
    order = ["broken", "unknown", "holds"]
    return sorted(rules, key=lambda rule: (not rule.hard, order.index(rule.verdict)))


def tally(checked: CheckedPlan) -> str:
    """ "2 broken, 1 unknown, 9 hold; 1 of 2 preferences met"."""
    own = [rule for rule in checked.rules if rule.default is None or rule.verdict != "holds"]
    hard = Counter(rule.verdict for rule in own if rule.hard)
    soft = [label(r) for r in own if not (r.hard or r.default) and label(r) not in ("goal", "open")]
    if checked.verdict == "holds":
        said = {0: "no hard rules", 1: "the rule holds", 2: "both rules hold"}.get(hard["holds"])
        said = said or f"all {hard['holds']} rules hold"
    else:
        holding = "holds" if hard["holds"] == 1 else "hold"
        counts = {"broken": hard["broken"], "unknown": hard["unknown"], holding: hard["holds"]}
        said = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    said += f"; {soft.count('met')} of {len(soft)} preferences met" if soft else ""
    return said + (f"; {checked.stars} of 5 stars" if checked.stars else "")


def details(step: Step, plan: Plan) -> Iterator[str]:
    yield from (f"uses {name}: {write_number(amount)}" for name, amount in step.uses.items())
    yield from (f"{name}: {write_number(value)}" for name, value in step.numbers.items())
    yield from (f"{name}: {text}" for name, text in step.texts.items())
    yield from (f"tag:{tag}" for tag in step.tags)
    if step.after:
        yield f"after {listed(other.title for other in plan.steps if other.id in step.after)}"
    yield from ["pinned"] * step.pinned
    yield from step.notes


def checkers(plans: Sequence[CheckedPlan]) -> str:
    """Which engines gave the verdicts. Empty if there are none."""
    rules = [rule for plan in plans for rule in plan.rules]
    decided = [rule for rule in rules if rule.checked_by and rule.verdict != "unknown"]
    alone = [quoted(rule.text) for rule in decided if "storm" not in rule.checked_by]
    if len(alone) == len(decided):
        return "Checked by the evaluator only." if decided else ""
    but = f"; by the evaluator only: {listed(alone)}" if alone else ""
    return f"Checked by the evaluator and Storm{but}."
