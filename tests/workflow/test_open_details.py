"""What is the planner's to decide gives way to the rules, and facts do not."""

from dataclasses import replace

import pytest

from planproof import workflow
from planproof.read import parse_plan
from planproof.workflow.rule_reader import TaskTable

DAY = "Plan Saturday 6 March 2027. "
QUICK = {"count": 1, "seconds": 30, "model": "none"}


def by_title(report):
    return {step.title: step for step in report.plans[0].plan.steps}


def repaired(text, *rules):
    return workflow.repair(parse_plan(text, "plan.csv"), rules=list(rules), **QUICK)


def test_a_guessed_length_gives_way_to_a_rule_and_a_stated_one_does_not():
    rules = ['every "quiz" lasts at most 25 minutes']
    report = workflow.plan(DAY + "We need: a quiz, a raffle (10 min).", rules=rules, **QUICK)
    assert (report.verdict, by_title(report)["Quiz"].duration.low) == ("holds", 25)
    assert 'The rules set the length of "Quiz".' in report.notes
    assert workflow.plan(DAY + "Quiz (1 hour), raffle (10 min).", rules=rules, **QUICK).conflict


def test_a_task_with_no_length_lasts_as_long_as_what_it_must_cover():
    request = DAY + "We need: first aid cover, two matches (2 hours each)."
    report = workflow.plan(request, rules=['every "match" is covered by "first aid"'], **QUICK)
    assert report.verdict == "holds"
    assert by_title(report)["First aid cover"].duration.low >= 240


def test_guessed_lengths_are_shortened_before_a_conflict_is_reported():
    request = DAY + "We have the hall from 2pm to 4pm. We need: a quiz, a raffle, bingo (90 min)."
    report = workflow.plan(request, **QUICK)
    assert (report.verdict, by_title(report)["Bingo"].duration.low) == ("holds", 90)
    assert any("made shorter" in note for note in report.notes)


def test_a_task_with_no_place_is_held_outside_the_room_that_a_rule_limits():
    request = DAY + "Talk (1 hour, Room 2, 9 guests), tea (20 min, Foyer), ramble (1 hour)."
    report = workflow.plan(
        request, rules=['every step at "Room 2" has at most 9 "guests"'], **QUICK
    )
    assert (report.verdict, by_title(report)["Ramble"].where) == ("holds", "Elsewhere")


def test_the_rules_choose_between_two_priced_tasks():
    request = DAY + "We need a quiz (1 hour, $10), a picnic ($20) or a barbecue ($50)."
    report = workflow.plan(request, rules=["the total cost is at most $40"], **QUICK)
    assert (report.verdict, set(by_title(report))) == ("holds", {"Quiz", "Picnic"})


def test_a_task_listed_once_is_repeated_as_often_as_the_rules_need():
    request = "Plan 8 to 10 March 2027. Jobs: lunches (1 hour, $5), audit (2 hours)."
    rules = ['on each day, there is a "lunch"', 'there is an "audit"']
    report = workflow.plan(request, rules=rules, **QUICK)
    titles = sorted(step.title for step in report.plans[0].plan.steps)
    assert (report.verdict, titles) == ("holds", ["Audit", *["Lunches"] * 3])
    assert 'Plan 1 repeats "Lunches", as often as the rules need.' in report.notes
    assert workflow.plan(request, rules=[*rules, "the total cost is at most $10"], **QUICK).conflict


def test_a_conflict_across_new_year_gives_the_years():
    request = "Plan 30 December 2027 to 2 January 2028. Sweep (1 hour), mop (1 hour)."
    report = workflow.plan(request, rules=['every "mop" lasts at most 5 minutes'], **QUICK)
    assert "Thu 30 Dec 2027 to Sun 2 Jan 2028" in report.conflict.explanation


def test_the_people_of_a_rota_with_fixed_starts_can_be_changed_and_its_times_cannot():
    table = "Task,Start,Duration,Who\nEarly,8:00,4 hours,Ana or Bo\nLate,14:00,4 hours,Ana or Bo"
    rota = workflow.plan(DAY, tasks=TaskTable(table, "t.csv"), **QUICK).plans[0].plan
    other = ({"Ana", "Bo"} - set(rota.steps[0].who)).pop()
    rule = [f'every "early" includes {other}']
    report = workflow.repair(rota, rules=rule, **QUICK)
    assert (report.verdict, by_title(report)["Early"].start) == ("holds", rota.steps[0].start)
    assert workflow.repair(rota, rules=['"early" starts at 09:00'], **QUICK).conflict
    by_hand = replace(rota, steps=tuple(replace(step, tags=()) for step in rota.steps))
    assert workflow.repair(by_hand, rules=rule, **QUICK).conflict


def test_breakfast_stays_in_the_morning():
    report = repaired(
        "Task,Start,End\nBreakfast,9:00,9:30\nHike,10:00,12:00",
        'every "hike" ends before any "breakfast" starts',
    )
    assert report.verdict == "holds"
    assert by_title(report)["Breakfast"].start.low <= 10 * 60 + 30


@pytest.mark.parametrize(
    ("last", "rule", "field"),
    [
        ("Sweep,15:00,,Bo", '"sweep" ends by 17:00', "end"),
        ("Sweep,15:00,16:00,", "every step with Ana ends by 12:00", "who"),
    ],
)
def test_a_repair_fills_the_blank_that_keeps_a_rule_unknown(last, rule, field):
    text = f"Task,Start,End,Who\nDig,8:00,9:00,Ana\nSow,11:00,12:00,Bo\n{last}"
    report = repaired(text, '"dig" starts at 09:00', rule)
    assert (report.verdict, bool(getattr(by_title(report)["Sweep"], field))) == ("holds", True)
    assert [(c.step.title, c.kinds) for c in report.plans[0].changes][-1] == (
        "Sweep",
        ("completed",),
    )


def test_a_repair_makes_up_no_price():
    text = "Task,Start,End\nDig,8:00,9:00\nSow,11:00,12:00"
    report = repaired(text, '"dig" starts at 09:00', "the total cost is at most $10")
    assert [rule.verdict for rule in report.plans[0].rules] == ["holds", "unknown"]
