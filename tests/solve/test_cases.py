"""Plans as people bring them, of each kind, repaired under a dozen rules at once."""

import json
from pathlib import Path

import pytest

from planproof.check import evaluate
from planproof.read import read_plan
from planproof.rules.timeline import is_open_ended
from planproof.solve import repair
from planproof.workflow.facts import match_rules, with_facts
from tests.solve.helpers import rules_from

CASES = Path(__file__).parents[1] / "cases"


def broken_plans():
    for file in sorted(CASES.glob("*/expected.json")):
        expected = json.loads(file.read_text("utf-8"))
        for name in expected["steps"]:
            if any(rule["verdicts"][name] == "broken" for rule in expected["rules"]):
                yield f"{file.parent.name}/{name}"


@pytest.mark.parametrize("name", list(broken_plans()))
def test_a_broken_plan_is_repaired_and_its_other_steps_are_untouched(name):
    files = ((CASES / name).with_name(file) for file in ("sentences.txt", "meanings.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    rules = rules_from(*filter(str.strip, lines))
    plan = with_facts(read_plan(CASES / name), rules)
    matches = match_rules(plan, rules)

    def verdicts(plan, matches):
        return [evaluate(rule.formula, plan, matches).verdict for rule in rules]

    (found,) = repair(plan, rules, matches, count=1, seconds=30).candidates
    before, after = verdicts(plan, matches), verdicts(found.plan, found.matches)
    assert "broken" in before
    assert "broken" not in after
    lacks_ends = any(step.start and is_open_ended(step) for step in plan.steps)
    may_stay_open = {"unknown", "broken"} if lacks_ends else {"unknown"}
    assert {was for was, now in zip(before, after, strict=True) if now != "holds"} <= may_stay_open
    changed = {(change.before or change.after).id for change in found.changes}
    assert len(changed) <= 10
    kept = {(s.id, s.start, s.end, s.who, s.cost) for s in found.plan.steps}
    assert all(
        (s.id, s.start, s.end, s.who, s.cost) in kept for s in plan.steps if s.id not in changed
    )
