from dataclasses import replace
from decimal import Decimal

from planproof.draft import Feedback
from planproof.plan import exactly
from tests.draft.outline import by_day, minutes
from tests.models.server import activity

FIRST_TRY = [
    activity("Abbey", cost="$5"),
    activity("Quiz", part="afternoon", cost="$5"),
    activity("Abbey gardens", day=2, part="afternoon", cost="$50"),
]


def revise(draft, violations, proposed):
    steps = tuple(replace(t.step, start=exactly(t.ideal_start)) for t in draft(FIRST_TRY))
    return draft(proposed, feedback=Feedback(steps, tuple(violations)))


def test_only_the_step_at_fault_is_asked_for_again(draft):
    violation = "Abbey gardens (Day 2 13:30) is outdoors."
    tasks = revise(draft, [violation], [activity("Aquarium", day=2, part="afternoon")])
    assert by_day(tasks) == {1: ["Abbey", "Quiz"], 2: ["Aquarium"]}
    assert f"<problems>{violation}</problems>" in draft.prompt
    assert list(draft.day_schema) == ["day", "afternoon"]
    assert draft.day_schema["day"]["enum"] == [2]


def test_a_step_at_fault_cannot_come_back_unmended(draft):
    again = [activity("Visit the old abbey gardens", day=2, minutes=30, cost="$1")]
    assert by_day(revise(draft, ["Abbey gardens is outdoors."], again)) == {1: ["Abbey", "Quiz"]}


def test_it_can_come_back_cheaper_or_longer_if_that_was_the_fault(draft):
    violations = ["Abbey gardens is $10 over.", "Quiz is 30 minutes short."]
    again = [activity("Quiz", minutes=90), activity("Abbey gardens", day=2, cost="$20")]
    tasks = revise(draft, violations, again)
    assert minutes(tasks) == {"Abbey": 60, "Quiz": 90, "Abbey gardens": 60}
    assert tasks[-1].step.cost.amount == Decimal(20)


def test_a_fault_in_no_one_step_gets_a_whole_new_draft(draft):
    tasks = revise(draft, ["The plan has no music.", "Quiz is too loud."], ["Choir", "Quiz"])
    assert by_day(tasks) == {1: ["Choir"]}
    assert "Write a new plan" in draft.prompt
    first, second = draft.server.requests
    assert first["seed"] != second["seed"]
