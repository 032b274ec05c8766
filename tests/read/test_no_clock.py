"""A countdown to an event at no stated time: no clock is shown, and none decides a verdict."""

import re
from dataclasses import replace
from datetime import date

import pytest

from planproof import workflow
from planproof.explain import day_and_time
from planproof.plan import exactly
from planproof.read.plans import parse_plan_bytes
from planproof.rules.timeline import Timeline
from planproof.workflow.saving import render
from tests.read.reading import read

FEAST = """\
- 3 days before: Thaw
- 30 hours before: Brine (2 hours)
- 4 hours before: Roast (3 hours)
- 30 min before: Carve
- Serve
"""


def whens(plan):
    timeline = Timeline(plan, assume_ends=False)
    return [" ".join(day_and_time(step, timeline)).strip() for step in plan.steps]


def shifted(plan, minutes):
    def later(edge):
        return edge and edge.plus(exactly(minutes))

    steps = (replace(step, start=later(step.start), end=later(step.end)) for step in plan.steps)
    return replace(plan, steps=tuple(steps))


def test_times_are_shown_from_the_event():
    assert whens(read(FEAST)) == [
        "3 days before",
        "30 hours before, for 2 hours",
        "4 hours before, for 3 hours",
        "30 minutes before",
        "at the event",
    ]


VERDICTS = {
    'every "brine" starts at least 1 day before "carve" starts': "holds",
    'every "brine" starts at least 2 days before "carve" starts': "unknown",
    'every "brine" starts at least 3 days before "carve" starts': "broken",
    'every "roast" starts at least 1 day before "carve" starts': "unknown",
    'every "brine" starts at least 1 month before "carve" starts': "broken",
    'every "roast" is followed by "carve" within 1 day': "holds",
    'every "brine" is followed by "carve" within 1 day': "unknown",
}


@pytest.mark.parametrize("minutes", [0, -719, 300, 735, 900])
def test_no_verdict_depends_on_where_the_event_falls(minutes):
    rules = workflow.check(shifted(read(FEAST), minutes), rules=[*VERDICTS]).plans[0].rules
    assert {rule.text: rule.verdict for rule in rules} == VERDICTS
    assert all("storm" in rule.checked_by for rule in rules if rule.verdict != "unknown")


def test_a_repair_leaves_whole_days_and_says_so_from_the_event():
    rule = 'every "roast" starts at least 2 days before "carve" starts'
    plan = read("- 4 hours before: Roast (3 hours)\n- 30 min before: Carve\n- 4 days before: Shop")
    plan = replace(plan, steps=(plan.steps[0], replace(plan.steps[1], pinned=True), plan.steps[2]))
    best = workflow.repair(plan, rules=[rule]).plans[0]
    assert [one.verdict for one in best.rules if one.default is None] == ["holds"]
    (moved,) = best.changes
    assert moved.before == "4 hours before, for 3 hours"
    assert re.fullmatch(r"(4[89]|5\d) hours.* before, for 3 hours", moved.after)


@pytest.mark.parametrize("ending", [".md", ".csv", ".xlsx", ".json", ".ics"])
def test_it_is_saved_and_read_back(ending):
    plan = read(FEAST)
    start = date(2027, 5, 3) if ending == ".ics" else None
    again = parse_plan_bytes(render(workflow.show(plan), ending, start=start), f"saved{ending}")
    assert [step.start for step in again.steps] == [step.start for step in plan.steps]
    assert start or whens(again) == whens(plan)


@pytest.mark.parametrize("ending", [".md", ".html"])
def test_a_saved_page_has_no_clock(ending):
    text = render(workflow.show(read(FEAST)), ending).decode()
    assert "30 minutes before" in text
    assert not re.search(r"Day \d|\b\d\d:\d\d\b", text.partition("Add a first line")[0])
