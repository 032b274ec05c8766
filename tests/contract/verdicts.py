"""Checking a few lines of plan against a rule, the way a user does."""

from textwrap import dedent

from planproof import workflow
from planproof.plan import Plan


def read(plan):
    """A table starts with its header, "Task,..."; anything else is an outline."""
    if isinstance(plan, Plan):
        return plan
    text = dedent(plan).strip() + "\n"
    return workflow.parse_plan(text, "plan.csv" if text.startswith("Task,") else "plan.md")


def checked(plan, *rules, strict=False):
    """The result for the last rule. Those before it tell facts."""
    report = workflow.check(read(plan), rules=rules, strict=strict)
    result = report.plans[0].rules[len(rules) - 1]
    assert "report this bug" not in result.explanation
    return result


def verdicts(plan, *rules, strict=False):
    """One verdict a rule, from one check."""
    results = workflow.check(read(plan), rules=rules, strict=strict).plans[0].rules
    assert not [result.text for result in results if result.reading is None]
    assert not [result.text for result in results if "report this bug" in result.explanation]
    return {result.text: result.verdict for result in results}


def expect(plan, *, given=(), holds=(), broken=(), unknown=(), strict=False):
    wanted = {"holds": holds, "broken": broken, "unknown": unknown}
    expected = {rule: verdict for verdict, rules in wanted.items() for rule in rules}
    found = verdicts(plan, *given, *expected, strict=strict)
    wrong = {rule: found[rule] for rule in expected if found[rule] != expected[rule]}
    assert not wrong, "\n".join(f"{v}, not {expected[rule]}: {rule}" for rule, v in wrong.items())
