"""Whole files: the scenarios, and plans in many other styles (model-written, model-labelled)."""

import json
from pathlib import Path

import pytest

from planproof.read import read_plan
from tests.read.reading import TODAY, read, summary

HERE = Path(__file__).parent
CASES = HERE.parent / "cases"
EXPECTED = json.loads((HERE / "plans.json").read_text(encoding="utf-8"))


def name_of(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", sorted(CASES.glob("*/plan-*")), ids=name_of)
def test_the_scenarios_are_read_with_nothing_left_over(path):
    plan = read_plan(path, today=TODAY)
    expected = json.loads((path.parent / "expected.json").read_text(encoding="utf-8"))
    assert len(plan.steps) == expected["steps"][plan.name]
    assert plan.unread == ()
    assert [guess for guess in plan.guesses if "working days" not in guess] == []


@pytest.mark.parametrize("path", sorted(CASES.glob("*/plan-*")), ids=name_of)
def test_the_text_alone_tells_the_form(path):
    named, unnamed = read_plan(path, today=TODAY), read(path.read_text(encoding="utf-8"), "input")
    assert [summary(unnamed, s) for s in unnamed.steps] == [summary(named, s) for s in named.steps]


@pytest.mark.parametrize(
    ("path", "number", "step"),
    [
        ("bathroom-renovation/plan-1.txt", 10, "Lay electric radiant mat | Suki | $650"),
        ("cafe-shifts/plan-1.md", 3, "Mid shift | 2027-02-09T09:30 | 13:30 | Dov | $60"),
        (
            "clinic-escort/plan-3.csv",
            6,
            "Waiting room to Therapy room | Dana+Arlo+Bea | Waiting room > Therapy room",
        ),
        (
            "club-fair/plan-1.txt",
            7,
            "sensory-friendly hour | 2027-09-09T12:00 | 13:00 | Tamsin | gym floor",
        ),
        ("dinner-party/plan-1.txt", 14, "Guests arrive | 2027-03-10T00:00~"),
        ("site-schedule/plan-3.md", 10, "Roofing | 2027-04-10T00:00 | 00:00 | Ridgeway"),
        ("wedding-weekend/plan-1.md", 6, "Shuttle out | 2027-05-22T15:00 | 15:30 | Priya | $300"),
        ("wedding-weekend/plan-3.txt", 6, "Shuttle out | 2027-05-22T15:30 | Priya"),
        ("welcome-week/plan-2.md", 3, "Lunch | 2027-08-23T12:00 | 13:00 | Sam | Atrium | $480"),
    ],
)
def test_times_people_places_and_costs_in_the_scenarios(path, number, step):
    plan = read_plan(CASES / path, today=TODAY)
    assert summary(plan, plan.steps[number - 1]) == step


@pytest.mark.parametrize("name", EXPECTED)
def test_other_styles(name):
    plan = read_plan(HERE / "plans" / name, today=TODAY)
    unread = [f"unread: {line.text}" for line in plan.unread]
    assert [*(summary(plan, step) for step in plan.steps), *unread] == EXPECTED[name]
