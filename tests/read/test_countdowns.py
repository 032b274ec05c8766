"""Times counted from an event or a step, the two ends of one step, and time zones."""

import pytest

from planproof import workflow
from tests.read.reading import read, summary, times, titles


def steps(text, name="plan.md"):
    plan = read(text, name)
    return [summary(plan, step) for step in plan.steps]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Serve at 7\n\nNight before: soak beans\n4 hours before: simmer",
            ["Serve | Day 2 19:00", "soak beans | Day 1 18:00~", "simmer | Day 2 15:00"],
        ),
        (
            "# Gala, Saturday 12 June 2027, 7pm\n## 2 weeks before\n- Invite\n## The night before\n"
            "- Chill\n## 3 hours before\n- Decorate\n## The next morning\n- Sweep",
            [
                "Invite | 2027-05-29T00:00~",
                "Chill | 2027-06-11T18:00~",
                "Decorate | 2027-06-12T16:00",
                "Sweep | 2027-06-13T05:00~",
            ],
        ),
        (
            "Race is Sunday at 7am.\n\n- 2 days before: pack\n- 8 hours before: sleep",
            ["pack | Fri 00:00~", "sleep | Sat 23:00"],
        ),
        (
            "Launch at 11:00\nT-1:30 Fuel\nT-5 Arm\nT-0 Launch\nT+20 min Fetch",
            ["Fuel | 09:30", "Arm | 10:55", "Launch | 11:00", "Fetch | 11:20"],
        ),
        (
            "9:00 Mix\n+15 min Fold\n+10 min Rest\nAn hour later: Bake",
            ["Mix | 09:00", "Fold | 09:15", "Rest | 09:25", "Bake | 10:25"],
        ),
        ("9:00 Mix\n+15 min Fold\n+45 min Rest", ["Mix | 09:00", "Fold | 09:15", "Rest | 09:45"]),
        (
            "8:00 Walk\nTake pill 30 min before lunch\n12:30-13:00 Lunch\n1 hour after lunch: Nap",
            ["Walk | 08:00", "Take pill | 12:00", "Lunch | 12:30 | 13:00", "Nap | 14:00"],
        ),
        (
            "Lesson, starts 10:00\n\n- 0–5 min: Quiz\n- 5–20 min: Reading",
            ["Quiz | 10:00 | 10:05", "Reading | 10:05 | 10:20"],
        ),
        (
            "Start: 7:00 AM\n\n| Elapsed | Step |\n|-|-|\n| 0:00 | Mix |\n| 0:30 | Fold |\n"
            "| 4:00 | Shape |",
            ["Mix | 07:00", "Fold | 07:30", "Shape | 11:00"],
        ),
        (
            "| When | Task |\n|-|-|\n| T-14 | Draft |\n| T-7 | Brief |\n| T+1 | Review |",
            ["Draft | Day 1 00:00~", "Brief | Day 8 00:00~", "Review | Day 16 00:00~"],
        ),
    ],
)
def test_times_are_counted_from_what_the_plan_states(text, expected):
    assert steps(text) == expected


def test_a_time_counted_from_something_else_is_left_open_and_reported():
    plan = read("Dinner is at 6pm.\n\n- 2 hours before: Roast\n- 10 min before sunset: Light lamps")
    assert times(plan) == [("18:00", None), ("16:00", None), (None, None)]
    assert any("not plain" in guess and "sunset" in guess for guess in plan.guesses)


def test_an_unrelated_clock_time_is_not_the_event():
    plan = read("- 9am Shop\n- 4 hours before: Roast\n- 30 min before: Carve")
    assert [step.start for step in plan.steps[1:]] == [None, None]


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ('every "roast" starts at least 3 hours before "carve" starts', "holds"),
        ('every "roast" starts at least 4 hours before "carve" starts', "broken"),
        ('every "thaw" ends before any "brine" starts', "holds"),
        ('every "brine" ends before any "roast" starts', "holds"),
        ('every "brine" starts at least 12 hours before "carve" starts', "unknown"),
        ('every "roast" is between 9:00 and 17:00', "unknown"),
        ('"roast" starts at 0:00', "unknown"),
        ('there is no "roast" on Friday', "unknown"),
    ],
)
def test_with_no_time_for_the_event_only_order_and_gaps_are_known(rule, verdict):
    plan = read(
        "- 2 days before: Thaw\n- 1 day before: Brine\n- 4 hours before: Roast (3 hours)\n"
        "- 30 min before: Carve"
    )
    assert workflow.check(plan, rules=[rule]).plans[0].rules[0].verdict == verdict


def test_a_column_of_minutes_before():
    plan = read("Minutes before,Task\n90,Heat\n10,Dress", "plan.csv")
    assert plan.span.kind == "order"
    assert plan.steps[1].start.low - plan.steps[0].start.low == 80


def test_days_that_lie_ahead_are_dated_and_the_date_is_shown():
    plan = read("haircut next Friday at 10\nswim Monday 7pm")
    assert times(plan) == [("2027-01-08T10:00", None), ("2027-01-11T19:00", None)]
    assert '"Next Friday" was taken to be 8 January 2027.' in plan.guesses
    assert steps("Tomorrow\n9am dentist\n2pm post")[0] == "dentist | 2027-01-05T09:00"


def test_next_monday_follows_the_days_above_it():
    plan = read("Mon 9:00 Pack\nFri 9:00 Drive\nNext Monday 9:00 Return\nTue 9:00 Wash")
    assert [plan.span.day_of(step.start.low) for step in plan.steps] == [0, 4, 7, 8]


@pytest.mark.parametrize(
    ("first", "last", "title"),
    [
        ("Start marinating the tofu", "Finish marinating", "Marinating the tofu"),
        ("Quiz begins", "Quiz ends (prizes)", "Quiz"),
        ("Lamb in the oven", "Take lamb out of the oven", "Lamb in the oven"),
    ],
)
@pytest.mark.parametrize("name", ["plan.md", "plan.csv"])
def test_begin_and_end_rows_are_one_step(first, last, title, name):
    mark, header = (",", "Time,Task\n") if name.endswith("csv") else (" ", "")
    text = f"{header}10:00{mark}{first}\n11:00{mark}Walk\n12:30{mark}{last}"
    assert steps(text, name) == [f"{title} | 10:00 | 12:30", "Walk | 11:00"]


@pytest.mark.parametrize(
    "text",
    [
        "15:00 Check in\n18:00 Check out",
        "9:00 Start round 1\n10:00 End round 2",
        "9:00-10:00 Start essay\n15:00-16:00 Finish essay",
        "9:00 Start report (Ana)\n15:00 Finish report (Ben)",
        "- Start the fire\n- Stop the fire",
    ],
)
def test_rows_that_only_look_like_a_pair_stay_apart(text):
    assert len(read(text).steps) == 2


def test_other_zones_are_changed_to_the_plans_own():
    text = "All times ET\n- 9:00 Standup\n- 10:00–11:00 PT Call\n- 15:00 ET / 20:00 BST Review"
    assert steps(text) == ["Standup | 09:00", "Call | 13:00 | 14:00", "Review | 15:00"]
    flights = "3 May 2027\n- 10:00 EDT – 9:30 PDT Hop\n- 18:00 UTC Call"
    assert steps(flights) == ["Hop | 2027-05-03T10:00 | 12:30", "Call | 2027-05-03T14:00"]


def test_zones_on_some_times_only_are_reported():
    plan = read("- 10:00 ET – 13:00 PT Flight\n- 19:00 Dinner")
    assert times(plan) == [("10:00", "13:00..16:00"), ("19:00", None)]
    assert "several zones" in plan.guesses[0]


def test_a_scan_is_not_a_zone():
    assert titles(read("9:00 CT scan\n11:00 PT\n12:00 Lunch")) == ["CT scan", "PT", "Lunch"]
