import pytest

from planproof import workflow


def flags(plan, *rules, kind):
    report = workflow.check(workflow.parse_plan(plan, "plan.txt"), rules=rules or "no smoking")
    return [flag.text for flag in report.plans[0].flags if flag.kind == kind]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("3 May 2027 to 9 May 2027: Fit the new toilet", "1 week, which seems long"),
        ("3 May 2027 to 9 May 2027: Toilet installation", "1 week, which seems long"),
        ("08:00-15:00 Team lunch at the quay", "7 hours, which seems long"),
        ("10:00-10:30 Roast the turkey", "30 minutes, which seems short"),
    ],
)
def test_a_length_that_would_surprise_anyone_is_flagged(line, said):
    (flag,) = flags(line, kind="duration")
    assert said in flag


@pytest.mark.parametrize(
    "line",
    [
        "3 May 2027 to 4 May 2027: Fit the new toilet",
        "08:00-16:00 Prepare dinner",
        "08:00-16:00 Dinner prep",
        "09:00-09:05 Book flight",
        "3 May 2027: Lunch",
        "09:00-21:00 Inventory",
    ],
)
def test_an_ordinary_length_is_not(line):
    assert flags(line, kind="duration") == []


def test_a_step_unlike_its_fellows_is_flagged():
    days = [f"{day} 09:00-09:30 Inventory" for day in ("Mon", "Tue", "Wed")]
    assert flags("\n".join([*days, "Thu 09:00-19:30 Inventory"]), kind="duration") == [
        '"Inventory" takes 10 hours 30 minutes, and elsewhere about 30 minutes.'
    ]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("the total cost is at most $200", "holds with no more than $4 to spare"),
        ("the total cost is at most $196", "is broken by no more than $3"),
        ('"yoga" ends by 10:00', "holds with no more than 5 minutes to spare"),
        ('"yoga" ends by 09:55', "is broken by no more than 5 minutes"),
        ("the total cost is at most $300", None),
        ("the total cost is at most $150", None),
        ('"yoga" ends by 09:30', None),
        ("nothing before 9am", None),
        ('there are at most 1 "yoga"', None),
    ],
)
def test_near_misses(rule, said):
    found = flags("09:00-09:57 Yoga ($20)\n12:00-13:00 Lunch ($178)", rule, kind="near miss")
    assert [said in flag for flag in found] == ([True] if said else [])
