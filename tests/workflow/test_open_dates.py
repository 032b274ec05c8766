"""A plan whose dates can be read two ways is checked both ways."""

import pytest

from planproof import workflow
from planproof.read import parse_plan

# 4 September 2027 is a Saturday, and 9 April a Friday.
PLAN = "Date,Start,End,Task\n4/9/2027,9:00,10:00,Dig\n4/9/2027,10:00,12:00,Sow\n"
RULES = [
    'every "dig" ends before any "sow" starts',
    'every "sow" lasts at most 1 hour',
    'there is no "dig" on Saturday',
    'there is no "dig" on Friday',
]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "plot.csv"
    path.write_text(PLAN)
    return path


def test_only_the_verdicts_on_which_both_readings_agree_are_given(file):
    (checked,) = workflow.check(file, rules=RULES).plans
    assert [rule.verdict for rule in checked.rules] == ["holds", "broken", "unknown", "unknown"]
    assert "4 September or 9 April. Add --date-order" in checked.rules[2].questions[0]
    assert "checked both ways" in checked.plan.guesses[0]


def test_a_stated_order_settles_them(file):
    (checked,) = workflow.check(file, rules=RULES, date_order="mdy").plans
    assert [rule.verdict for rule in checked.rules[2:]] == ["holds", "broken"]


def test_it_is_not_shown_repaired_or_saved_on_a_guess(file, tmp_path):
    report = workflow.check(file, rules=RULES)
    for refused in (
        lambda: workflow.show(file),
        lambda: workflow.repair(file, rules=RULES),
        lambda: workflow.save(report, tmp_path / "out.csv"),
    ):
        with pytest.raises(workflow.InputError, match="could be 4 September or 9 April"):
            refused()
    assert not (tmp_path / "out.csv").exists()


def test_a_step_that_names_only_its_last_day_starts_on_that_of_its_heading():
    plan = parse_plan("Tue 4 May 2027\n08:00 to Thu 08:00 Soak\n09:00-10:00 Sweep", "a.txt")
    soak, sweep = plan.steps
    assert (soak.end.low - soak.start.low, sweep.start.low) == (48 * 60, 9 * 60)


@pytest.mark.parametrize("said", ["is kept entirely free.", "stays empty", "will be a day off."])
def test_a_day_said_to_be_empty_is_no_step(said):
    plan = parse_plan(f"**Friday 7 May**\n- 9am-10am: Swim\n\nSaturday {said}\n", "a.md")
    assert ([step.title for step in plan.steps], plan.unread) == (["Swim"], ())
