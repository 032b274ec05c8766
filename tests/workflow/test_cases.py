"""The engines on the model-labelled cases, given each rule's sentence and the right matches."""

import json
from pathlib import Path

import pytest

from planproof import workflow

CASES = sorted(path.parent for path in Path(__file__).parents[1].glob("cases/*/expected.json"))

# Where the label rests on more than the plan says, the verdict is unknown. docs/benchmarks.md has
# the reasons. Each is a plan and the number of a rule.
UNKNOWN = {
    ("cafe-shifts", "plan-3.ics", 4),
    ("commencement", "plan-3.txt", 10),
    ("site-schedule", "plan-3.md", 7),
    ("wedding-weekend", "plan-3.txt", 3),
}


def rules_of(case):
    return (case / "sentences.txt").read_text("utf-8") + (case / "meanings.txt").read_text("utf-8")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_verdicts_agree_with_the_labels(case):
    expected = json.loads((case / "expected.json").read_text("utf-8"))
    report = workflow.check(*(case / name for name in expected["steps"]), rules=rules_of(case))
    for checked in report.plans:
        name = checked.plan.name
        wanted = [
            "unknown" if (case.name, name, number) in UNKNOWN else rule["verdicts"][name]
            for number, rule in enumerate(expected["rules"], 1)
        ]
        assert [rule.verdict for rule in checked.rules[: len(wanted)]] == wanted, name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_request_as_a_task_table_gives_a_valid_plan(case):
    table = case / "tasks.csv"
    report = workflow.plan(
        (case / "setting.txt").read_text("utf-8"),
        tasks=table if table.exists() else None,
        rules=rules_of(case),
        count=1,
        seconds=60,
    )
    assert [r.text for r in report.plans[0].rules[:12] if r.verdict != "holds"] == []
    assert len(report.plans[0].plan.steps) >= 8
