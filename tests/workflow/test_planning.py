"""Building from task tables and requests, with defaults, facts and conflicts."""

import pytest

from planproof import workflow

MONDAY = "On Monday 3 May 2027."


@pytest.fixture
def plan(tmp_path):
    def plan(table, request=MONDAY, **options):
        (tmp_path / "tasks.csv").write_text(table)
        return workflow.plan(request, tasks=tmp_path / "tasks.csv", **{"count": 1} | options)

    return plan


def steps(report):
    found = workflow.as_json(report)["plans"][0]["steps"]
    return {step["title"]: step for step in found}


def last_end(report):
    return max(step["end"] for step in steps(report).values())[11:]


@pytest.mark.parametrize(
    ("column", "cells", "end"),
    [
        ("Notes", ("", "", ""), "09:00"),
        ("Who", ("Ann", "Ann", ""), "10:00"),
        ("Who", ("Ann or Bo", "Ann or Bo", "Ann or Bo"), "10:00"),
        ("Uses", ("van", "van", "van"), "11:00"),
        ("After", ("", "Sand", "Prime"), "11:00"),
    ],
)
def test_tasks_from_a_table_overlap_unless_something_is_shared(plan, column, cells, end):
    rows = [
        f"{title},1h,{cell}\n" for title, cell in zip(("Sand", "Prime", "Tile"), cells, strict=True)
    ]
    report = plan(f"Task,Duration,{column}\n" + "".join(rows), prefer="finish as early as possible")
    assert (report.verdict, last_end(report)) == ("holds", end)


def test_a_rule_about_a_resource_replaces_its_default(plan):
    table = "Task,Duration,Uses\nSand,1h,van\nPrime,1h,van\n"
    report = plan(table, rules="We have only 2 vans.", prefer="finish as early as possible")
    assert last_end(report) == "09:00"


def test_a_default_gives_way_to_a_hard_rule_but_not_to_a_preference(plan):
    table = "Task,Duration\nLunch,1h\n"
    assert steps(plan(table, prefer='"lunch" starts at 09:00'))["Lunch"]["start"][11:] >= "11:30"
    report = plan(table, rules='"lunch" starts at 09:00')
    assert (report.verdict, steps(report)["Lunch"]["start"][11:]) == ("holds", "09:00")
    assert [r.default for r in report.plans[0].rules if r.verdict == "broken"] == ["meals"]
    without = plan(table, prefer='"lunch" starts at 09:00', no_defaults=["meals"])
    assert steps(without)["Lunch"]["start"][11:] == "09:00"


def test_long_work_pauses_outside_working_hours(plan):
    rules = "working hours are 09:00 to 17:00 on weekdays"
    span = "From Friday 7 May 2027 to Tuesday 11 May 2027."
    report = plan(
        "Task,Duration\nPaint,12h\n", span, rules=rules, prefer="finish as early as possible"
    )
    paint = steps(report)["Paint"]
    assert (paint["start"], paint["end"]) == ("2027-05-07T09:00", "2027-05-10T13:00")
    assert report.verdict == "holds"


def test_hourly_pay_prices_the_steps_and_steers_the_choice_of_people(plan):
    pay = ["Ann is paid $30 per hour", "Bo is paid $20 per hour"]
    report = plan(
        "Task,Duration,Who\nSand,2h,Ann or Bo\n", rules=[*pay, "the total cost is at most $40"]
    )
    assert (report.verdict, steps(report)["Sand"]["who"]) == ("holds", ["Bo"])
    assert steps(report)["Sand"]["cost"] == "40.00"


def test_travel_times_are_one_way(plan):
    table = "Task,Duration,Who,Where\nSurvey,1h,Ann,Hilltop\nReport,1h,Ann,Harbour\n"
    rules = [
        'travel from "Hilltop" to "Harbour" takes 10 minutes',
        'travel from "Harbour" to "Hilltop" takes 2 hours',
    ]
    report = plan(table, rules=rules, prefer="finish as early as possible")
    assert (report.verdict, list(steps(report)), last_end(report)) == (
        "holds",
        ["Survey", "Report"],
        "10:10",
    )


def test_a_higher_preference_wins(plan):
    prefer = ['"sand" starts at 09:00 (low)', '"sand" starts at 15:00 (high)']
    assert steps(plan("Task,Duration\nSand,1h\n", prefer=prefer))["Sand"]["start"][11:] == "15:00"


def test_a_goal_among_the_hard_rules_is_a_preference(plan):
    report = plan("Task,Duration\nSand,1h\n", rules="finish as early as possible")
    goal = report.plans[0].rules[0]
    assert (goal.hard, goal.is_goal, goal.explanation) == (
        False,
        True,
        "The plan finishes at 09:00.",
    )
    assert report.verdict == "holds"


def test_raw_ltl_is_checked_and_ranks_the_plans(plan):
    table = "Task,Duration,Who\nSand,1h,Ann\nPrime,1h,Ann\n"
    report = plan(table, rules='ltl: !"sand" U "prime"')
    assert (report.verdict, list(steps(report))) == ("holds", ["Prime", "Sand"])


def test_a_span_that_was_only_guessed_grows_before_anything_is_impossible(plan):
    rule = 'every "prime" starts at least 5 weeks after "sand" ends'
    report = plan("Task,Duration\nSand,1h\nPrime,1h\n", "Start on 3 May 2027.", rules=rule)
    assert report.verdict == "holds"


PRICED = 'Task,Duration,Cost\nSand,1h,"$3,000"\nPrime,1h,$640\n'


def test_the_least_budget_that_works_is_offered_with_its_plan(plan):
    conflict = plan(PRICED, rules=["nothing before 9am", "spend no more than $3,500"]).conflict
    (way,) = conflict.suggestions
    assert (conflict.rules, conflict.minimal) == (("spend no more than $3,500",), True)
    assert conflict.explanation == "This rule cannot hold for the 2 tasks on Mon 3 May."
    assert way.text == 'Raise the budget to $3,640, in place of "spend no more than $3,500"'
    assert (conflict.readings, way.gives_up) == (
        ("the total cost is at most $3,500",),
        "The total cost is $3,640: $140 over.",
    )
    assert (way.reading, way.plan.verdict) == ("the total cost is at most $3,640", "holds")


def test_lower_priorities_are_offered_first_and_critical_rules_and_facts_never(plan):
    rules = [
        "there is no step before 10:00 (high)",
        "there is no step after 14:00 (low)",
        "there is no step between 10:30 and 11:30 (critical)",
        "everyone is busy from 12:00 to 13:30",
    ]
    conflict = plan("Task,Duration\nSand,1h\n", rules=rules).conflict
    assert conflict.rules == tuple(rules)
    assert [way.reading for way in conflict.suggestions] == [
        "there is no step after 14:30",
        "there is no step before 09:30",
    ]


def test_a_second_conflict_is_named_and_left_aside(plan):
    rules = ["the total cost is at most $3,500", 'every "sand" lasts at most 45 minutes']
    conflict = plan(PRICED, rules=rules).conflict
    (other,) = set(rules) - set(conflict.rules)
    assert f'leave "{other}" aside' in conflict.explanation
    assert [r.text for r in conflict.suggestions[0].plan.rules if r.verdict == "broken"] == [other]


def test_tasks_that_do_not_fit_are_a_conflict_with_no_rule_to_blame(plan):
    report = plan("Task,Duration,After\nSand,20h,\nPrime,20h,Sand\n", no_defaults=["all"])
    assert (report.verdict, report.conflict.rules) == ("broken", ())


def test_out_of_time_is_not_impossible(plan):
    report = plan(PRICED, seconds=1e-9)
    assert (report.verdict, report.plans, report.conflict) == ("unknown", (), None)
    assert "That does not mean there is none." in report.notes[-1]


def test_two_appointments_that_clash_are_a_conflict():
    report = workflow.plan("On 3 May 2027: dentist at 10am (1 hour), yoga at 10:30am (1 hour)")
    assert report.conflict.rules == ("one thing at a time",)
    assert "overlaps" in report.conflict.suggestions[0].gives_up


@pytest.mark.parametrize(
    ("start", "end", "verdicts"),
    [
        ("2027-05-07 09:00", "2027-05-10 13:00", ["holds", "holds"]),
        ("2027-05-07 09:00", "2027-05-08 13:00", ["broken", "broken"]),
        ("2027-05-06 16:00", "2027-05-07 10:00", ["broken", "broken"]),
    ],
)
def test_a_given_step_pauses_only_from_one_working_day_to_a_later_one(start, end, verdicts):
    given = workflow.parse_plan(f"Task,Start,End\nPaint,{start},{end}\n", "job.csv")
    rules = [
        "working hours are 09:00 to 17:00 on weekdays",
        "the total duration is at most 12 hours",
    ]
    assert [rule.verdict for rule in workflow.check(given, rules=rules).plans[0].rules] == verdicts


def test_a_second_person_joins_only_where_a_rule_needs_one(plan):
    table = "Task,Duration,Who\nLift,1h,Ann or Bo or Cy\nSweep,1h,Ann or Bo or Cy\n"
    found = steps(plan(table, rules='"lift" has at least 2 people'))
    assert (len(found["Lift"]["who"]), len(found["Sweep"]["who"])) == (2, 1)


def test_an_optional_task_that_is_left_out_is_named(plan):
    table = "Task,Duration,Cost,Optional\nSand,1h,$10,\nWax,1h,$5,yes\nGild,1h,$90,yes\n"
    report = plan(table, rules="the total cost is at most $20")
    assert set(steps(report)) == {"Sand", "Wax"}
    assert "Plan 1 leaves out what was optional: Gild." in report.notes
