from dataclasses import replace
from decimal import Decimal

from planproof.plan import (
    DAY,
    WEEKDAYS,
    Busy,
    Facts,
    Hours,
    Money,
    Plan,
    Range,
    Span,
    Step,
    WorkingTime,
    exactly,
)
from planproof.solve import repair
from tests.solve.helpers import (
    clock,
    days,
    mended,
    plain_matches,
    rules_from,
    times,
    unsure,
    verdicts,
)


def step(title, start, end=None, **more):
    more.setdefault("id", title)
    return Step(title=title, start=exactly(clock(start)), end=end and exactly(clock(end)), **more)


def dated(title, day, **more):
    whole_day = Range(day * DAY, day * DAY + DAY - 1)
    return Step(id=title, title=title, start=whole_day, end=whole_day.plus(exactly(1)), **more)


def plan_of(*steps, span=None, stated_total=None, **facts):
    span = span or days()
    return Plan(
        name="plan", steps=steps, span=span, facts=Facts(**facts), stated_total=stated_total
    )


def smallest(plan, *rules):
    """The best repair's plan and changes, once it is seen to keep the rules."""
    candidate = mended(plan, *rules, count=1).candidates[0]
    assert verdicts(candidate, *rules) == ["holds"] * len(rules)
    return candidate.plan, summary(candidate)


def summary(candidate):
    return [(change.kind, (change.before or change.after).title) for change in candidate.changes]


def dollars(amount):
    return Money(Decimal(amount), "$")


DAY_OUT = plan_of(
    step("dentist", "10:00", "11:00"),
    step("lunch", "12:00", "13:00"),
    step("gym", "15:15", "16:15"),
)


def test_a_plan_that_breaks_nothing_is_returned_as_it_is():
    (candidate,) = mended(DAY_OUT, 'there is a "gym"').candidates
    assert (candidate.plan, candidate.changes) == (DAY_OUT, ())


def test_only_what_must_move_moves_and_alternatives_differ():
    outcome = mended(DAY_OUT, '"dentist" starts at 15:00')
    first, second, third = outcome.candidates
    assert outcome.optimal
    assert summary(first) == summary(second) == [("moved", "dentist"), ("moved", "gym")]
    assert [times(c.plan)["gym"][0] for c in (first, second)] == [clock("16:00"), clock("14:00")]
    assert "shortened" in dict(summary(third))
    assert first.plan.steps[0] == DAY_OUT.steps[1]


def test_a_moved_step_lands_on_a_round_time():
    plan, _ = smallest(DAY_OUT, '"dentist" starts after 10:30')
    assert times(plan)["dentist"][0] == clock("10:35")


def test_a_step_keeps_its_hour_on_another_day():
    plan, _ = smallest(replace(DAY_OUT, span=days(2)), 'there is no "lunch" on Monday')
    assert times(plan)["lunch"][0] == clock("1 12:00")


def test_pins_and_busy_times_are_left_alone():
    pinned = step("call", "11:00", "12:00", pinned=True)
    busy = (Busy(None, clock("12:00"), clock("14:00")),)
    before = plan_of(step("swim", "10:30", "11:30"), pinned, busy=busy)
    plan, _ = smallest(before, 'every "call" ends before any "swim" starts')
    assert times(plan)["swim"][0] == clock("14:00")
    outcome = mended(before, 'there is a "swim"', 'every "call" starts at 09:00')
    assert (outcome.status, outcome.conflict, outcome.minimal) == ("impossible", (1,), True)


def test_steps_that_wait_and_parts_move_along():
    before = plan_of(
        step("party", "14:00", "16:00"),
        step("toast", "14:00", "14:15", parent="party"),
        step("tidy", "16:00", "17:00", after=("party",), who=("Ben",)),
    )
    plan, _ = smallest(before, '"party" starts at 15:00')
    assert [start for start, _ in times(plan).values()] == [
        *map(clock, ("15:00", "15:00", "17:00"))
    ]


def test_the_night_is_used_before_anything_is_dropped():
    assert smallest(DAY_OUT, 'every "gym" starts after 22:30')[1] == [("moved", "gym")]


def test_people_and_places_change_when_moving_cannot_help():
    before = plan_of(
        step("swim", "09:00", "10:00", who=("Ada",), where="lake"),
        step("cook", "11:00", "12:00", who=("Ben",), where="pool"),
    )
    plan, changes = smallest(before, "there is no step with Ada", 'every "swim" is at "pool"')
    assert changes == [("reassigned", "swim"), ("relocated", "swim")]
    assert (plan.steps[0].who, plan.steps[0].where) == (("Ben",), "pool")


def test_someone_whom_only_a_rule_names_can_be_brought_in():
    plan, _ = smallest(plan_of(step("swim", "09:00", "10:00", who=("Ada",))), '"swim" includes Cy')
    assert plan.steps[0].who == ("Cy",)


def test_lengths_change_by_as_little_as_will_do():
    rules = ['"gym" lasts at most 45 minutes', '"lunch" lasts at least 90 minutes']
    plan, changes = smallest(DAY_OUT, *rules)
    assert changes == [("lengthened", "lunch"), ("shortened", "gym")]
    assert [end - start for start, end in times(plan).values()] == [60, 90, 45]


def test_a_missing_response_is_added_with_no_price():
    before = plan_of(step("dinner", "19:00", "20:00", cost=dollars(40)))
    plan, changes = smallest(before, 'every "dinner" is followed by "medication" within 15 minutes')
    assert changes == [("added", "Medication")]
    assert (plan.steps[1].start, plan.steps[1].cost) == (exactly(clock("20:00")), None)


def test_a_copy_is_added_where_there_is_a_step_to_copy():
    before = plan_of(step("lunch out", "12:30", "13:15", cost=dollars(9)), span=days(2))
    plan, _ = smallest(before, 'on each day, there is a "lunch"')
    copy = plan.steps[1]
    assert (copy.title, copy.start.low, copy.cost) == ("lunch out", clock("1 12:30"), dollars(9))


def test_a_new_step_is_added_where_a_copy_would_break_another_rule():
    before = plan_of(step("tennis sport", "15:00", "16:00"))
    rules = ['"tennis" starts at 15:00', 'there are at least 2 "sport"', "step never overlaps step"]
    assert smallest(before, *rules)[1] == [("added", "Sport")]


def test_a_trigger_is_never_dropped_to_satisfy_its_response():
    rules = ['every "lunch" is followed by "nap"', 'there is no "nap"']
    outcome = mended(DAY_OUT, *rules)
    assert (outcome.status, outcome.conflict) == ("impossible", (0, 1))
    assert smallest(DAY_OUT, *rules, 'there is no "lunch"')[1] == [("dropped", "lunch")]


def test_a_budget_drops_a_step_and_the_stated_total_follows():
    steps = [replace(s, cost=dollars(n)) for s, n in zip(DAY_OUT.steps, (80, 15, 20), strict=True)]
    before = plan_of(*steps, stated_total=dollars(120))
    plan, changes = smallest(before, "the total cost is at most $100", 'there is a "dentist"')
    assert (changes, plan.stated_total) == ([("dropped", "gym")], dollars(100))


def test_start_times_alone_stay_so():
    before = plan_of(step("paint", "09:00"), step("sand", "10:00"))
    plan, changes = smallest(before, 'every "sand" ends before any "paint" starts')
    assert len(changes) == 1
    assert [(s.id, s.end) for s in plan.steps] == [("sand", None), ("paint", None)]


def test_bare_dates_move_by_whole_days_and_beyond_the_span_if_they_must():
    before = plan_of(dated("permit", 0), dated("dig", 5, pinned=True), span=days(6))
    plan, _ = smallest(before, 'every "dig" starts at least 10 days after "permit" ends')
    assert plan.steps[0] == dated("permit", -5)


def test_all_day_ranges_move_and_shrink_by_days():
    roof = step("roof", "0 00:00", "5 00:00", all_day=True)
    rules = ['"roof" lasts at most 3 days', '"roof" starts on Thursday']
    plan, _ = smallest(plan_of(roof, span=days(9)), *rules)
    assert times(plan)["roof"] == (3 * DAY, 6 * DAY)


def test_a_step_that_pauses_ends_when_its_work_is_done():
    paint = step("paint", "08:00", "1 11:00", pauses=True, duration=exactly(720))
    office = (WorkingTime(Hours(clock("08:00"), clock("17:00")), (WEEKDAYS,)),)
    plan, _ = smallest(plan_of(paint, span=days(9), working=office), '"paint" starts on Friday')
    assert times(plan)["paint"] == (clock("4 08:00"), clock("7 11:00"))


def test_a_list_is_reordered():
    titles = ["tile", "grout", "paint", "drain"]
    steps = [Step(id=title, title=title, position=n) for n, title in enumerate(titles)]
    plan, changes = smallest(plan_of(*steps, span=Span()), '"drain" comes first')
    assert changes == [("moved", "drain")]
    assert [(s.id, s.position) for s in plan.steps] == [
        *(("drain", 0), ("tile", 1), ("grout", 2), ("paint", 3))
    ]


def test_a_rule_that_is_unknown_is_left_so():
    before = plan_of(step("talk", "09:00"), step("walk", "10:00"), step("nap", "21:00"))
    rules = ["step never overlaps step", '"nap" starts at 14:00']
    candidate = mended(before, *rules).candidates[0]
    assert (summary(candidate), verdicts(candidate, *rules)) == (
        *([("moved", "nap")], ["unknown", "holds"]),
    )


def test_a_rule_that_is_broken_however_a_match_is_settled_is_repaired():
    rules = rules_from('"tennis" starts at 17:00')
    matches = unsure(plain_matches(DAY_OUT, rules), "tennis", "gym")
    candidate = repair(DAY_OUT, rules, matches, count=1).candidates[0]
    assert summary(candidate) == [("moved", "gym"), ("added", "Tennis")]


def test_a_large_plan_is_repaired_near_its_faults():
    steps = [
        step("work", f"{day} {hour}:00", f"{day} {hour + 1}:00", id=f"{day}/{hour}")
        for day in range(14)
        for hour in range(9, 14 + (day == 3) - (day == 5))
    ]
    outcome = mended(
        plan_of(*steps, span=days(14)), "on each day, there are at most 5 step", count=1
    )
    (candidate,) = outcome.candidates
    assert summary(candidate) == [("moved", "work")]
    assert sum(step.start.low // DAY == 5 for step in candidate.plan.steps) == 5
    assert (outcome.optimal, outcome.stopped_early) == (False, True)
