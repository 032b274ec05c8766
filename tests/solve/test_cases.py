"""Plans as people bring them, of each kind, repaired under a dozen rules at once."""

from pathlib import Path

import pytest

from planproof.check import evaluate
from planproof.read import read_plan
from planproof.solve import repair
from planproof.workflow.defining import match_rules, with_facts
from tests.solve.helpers import rules_from

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize(
    "name",
    [
        "bathroom-renovation/plan-1.txt",
        "grant-budget/plan-2.md",
        "site-schedule/plan-1.csv",
        "venice-trip/plan-1.md",
        "welcome-week/plan-3.ics",
    ],
)
def test_a_broken_plan_is_repaired_and_its_other_steps_are_untouched(name):
    folder = (CASES / name).parent
    lines = "\n".join((folder / file).read_text() for file in ("sentences.txt", "meanings.txt"))
    rules = rules_from(*filter(str.strip, lines.splitlines()))
    plan = with_facts(read_plan(CASES / name), rules)
    matches = match_rules(plan, rules)

    def verdicts(plan, matches):
        return {evaluate(rule.formula, plan, matches).verdict for rule in rules if rule.formula}

    (found,) = repair(plan, rules, matches, count=1, seconds=60).candidates
    assert "broken" in verdicts(plan, matches)
    assert "broken" not in verdicts(found.plan, found.matches)
    changed = {(change.before or change.after).id for change in found.changes}
    assert len(changed) <= 7
    kept = {(s.id, s.start, s.end, s.who, s.cost) for s in found.plan.steps}
    assert all(
        (s.id, s.start, s.end, s.who, s.cost) in kept for s in plan.steps if s.id not in changed
    )
