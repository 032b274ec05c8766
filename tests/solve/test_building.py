import os
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from planproof.plan import (
    DAY,
    WEEKDAYS,
    Busy,
    Hours,
    InputError,
    Money,
    Range,
    Span,
    WorkingTime,
    exactly,
)
from planproof.solve import build, supports
from tests.solve.helpers import (
    built,
    clock,
    days,
    plain_matches,
    request,
    rules_from,
    task,
    times,
    unsure,
    verdicts,
)

ONE_AT_A_TIME = ("default", "for each person, step never overlaps step")
WAKING = ("default", "every step is between 07:00 and 22:00")
EARLY = ("high", "finish as early as possible")
OFFICE = (WorkingTime(Hours(clock("08:00"), clock("17:00")), (WEEKDAYS,)),)


def best(*arguments):
    return built(*arguments, count=1).candidates[0].plan


def errands():
    return request(task("post", 45), task("shop"), task("lunch", 45))


def test_three_plans_keep_the_rules_and_look_like_a_persons():
    rules = ["there is no step before 10:00", 'every "shop" ends before any "lunch" starts']
    outcome = built(errands(), ONE_AT_A_TIME, WAKING, *rules)
    assert (outcome.status, outcome.optimal, len(outcome.candidates)) == ("solved", True, 3)
    for candidate in outcome.candidates:
        steps = candidate.plan.steps
        assert verdicts(candidate, *rules) == ["holds", "holds"]
        assert all(step.start.low % 15 == 0 for step in steps)
        assert all(later.start.low >= step.end.low + 15 for step, later in pairwise(steps))


def test_candidates_differ_in_order_or_part_of_day():
    def outline(plan):
        return [(step.id, step.start.low >= clock("12:00")) for step in plan.steps]

    plans = [candidate.plan for candidate in built(errands(), ONE_AT_A_TIME).candidates]
    assert all(outline(one) != outline(other) for one, other in combinations(plans, 2))


def test_the_same_request_gives_the_same_plans():
    assert built(errands(), ONE_AT_A_TIME, WAKING) == built(errands(), ONE_AT_A_TIME, WAKING)


def test_a_few_minutes_of_slack_are_not_another_plan():
    outcome = built(request(task("call")), 'every "call" is between 09:00 and 10:30')
    assert len(outcome.candidates) == 1


def test_repeats_are_spread_over_the_days():
    runs = [task("run", id=f"run{number}") for number in range(3)]
    plan = best(request(*runs, span=days(6)))
    assert [step.start.low // DAY for step in plan.steps] == [0, 2, 4]


def test_times_are_only_as_round_as_the_objective_allows():
    chain = request(task("a", 7), task("b", 4, after=("a",)), task("c", 3, after=("b",)))
    assert times(best(chain, EARLY)) == {"a": (0, 7), "b": (7, 11), "c": (11, 14)}


def test_capacity_is_shared_by_amount():
    jobs = [
        task(f"job{n}", 10, uses={"crane": Fraction(use)}) for n, use in enumerate([2, 2, 1, 1])
    ]
    plan = best(request(*jobs, from_table=True), 'at most 3 "crane" are in use at a time', EARLY)
    assert max(end for _, end in times(plan).values()) == 20


def test_an_ideal_start_gives_way_only_to_rules():
    tea = request(task("tea", ideal_start=clock("16:00")))
    assert times(best(tea))["tea"][0] == clock("16:00")
    assert times(best(tea, ("low", '"tea" ends by 15:00')))["tea"][0] == clock("14:00")


def test_a_default_gives_way_only_where_it_must():
    plan = best(errands(), WAKING, ONE_AT_A_TIME, '"post" starts at 23:00', EARLY)
    assert times(plan)["post"][0] == clock("23:00")
    assert all(clock("07:00") <= step.start.low < clock("21:00") for step in plan.steps[:2])


def test_a_default_outweighs_a_preference():
    assert best(errands(), WAKING, EARLY).steps[0].start.low == clock("07:00")


def test_a_higher_preference_outweighs_any_number_of_lower_ones():
    lower = [("medium", '"post" starts at 11:00'), ("low", '"post" starts at 11:00')]
    plan = best(errands(), *lower, ("high", '"post" starts at 15:00'))
    assert times(plan)["post"][0] == clock("15:00")


def test_optional_tasks_are_included_as_far_as_the_rules_allow():
    prices = {"zoo": 30, "pool": 20, "park": 15}
    outings = [task(t, optional=True, cost=Money(Decimal(n), "$")) for t, n in prices.items()]
    assert set(times(best(request(*outings), "the total cost is at most $40"))) == {"pool", "park"}
    needed = best(request(*outings), "the total cost is at most $40", 'there is a "zoo"')
    assert set(times(needed)) == {"zoo"}


def test_people_are_chosen_around_busy_times_and_pay():
    shift = task("shift", 240, choose_who=("Ada", "Ben", "Cy"), start=exactly(clock("09:00")))
    pay = {name: Money(Decimal(rate), "$") for name, rate in [("Ada", 10), ("Ben", 20), ("Cy", 30)]}
    busy = (Busy("Ada", clock("12:00"), clock("14:00")),)
    plan = best(request(shift, pay=pay, busy=busy), "the total cost is at most $80")
    assert plan.steps[0].who == ("Ben",)


def test_two_of_a_group_and_a_place_are_chosen():
    round_ = task("round", choose_who=("nurses",), need=2, choose_where=("east", "west"))
    asked = request(round_, groups={"nurses": ("Ada", "Ben", "Cy")})
    step = best(asked, "there is no step with Ada", 'every "round" is at "west"').steps[0]
    assert (step.who, step.where) == (("Ben", "Cy"), "west")


def test_shifts_cover_the_day_and_are_shared():
    shifts = [task("shift", 240, id=f"s{n}", choose_who=("Ada", "Ben")) for n in range(4)]
    cover = 'at least 1 person is on "shift" from 09:00 to 17:00'
    outcome = built(request(*shifts, span=days(2)), cover, ("low", 'share "shift" evenly'), count=1)
    assert verdicts(outcome.candidates[0], cover) == ["holds"]
    assert sorted(step.who[0] for step in outcome.candidates[0].plan.steps) == [
        *("Ada", "Ada", "Ben", "Ben")
    ]


@pytest.mark.parametrize("length", [720, Range(720, 900)])
def test_long_work_pauses_overnight_and_over_the_weekend(length):
    paint = task("paint", length, pauses=True, start=Range(clock("4 08:00"), clock("9 00:00")))
    plan = best(request(paint, span=days(10), working=OFFICE), EARLY)
    assert times(plan)["paint"] == (clock("4 08:00"), clock("7 11:00"))
    assert plan.steps[0].duration == exactly(720)


def test_all_day_tasks_take_whole_working_days():
    dig = task("dig", 4 * DAY, all_day=True, pauses=True)
    pour = task("pour", 2 * DAY, all_day=True, pauses=True, after=("dig",))
    plan = best(request(dig, pour, span=days(14), working=OFFICE), EARLY)
    assert times(plan) == {"dig": (0, 4 * DAY), "pour": (4 * DAY, 8 * DAY)}


def test_clock_rules_follow_the_wall_clock_when_it_changes():
    span = Span("dated", 3, date(2027, 3, 27), zone="Europe/Berlin")
    rules = ['"a" starts at 09:00 on 27 March', '"b" starts at 09:00 on 28 March']
    rules.append('every "b" starts exactly 1 day after "a" starts')
    found = times(best(request(task("a"), task("b"), span=span), *rules))
    assert found["b"][0] - found["a"][0] == 23 * 60


def test_a_part_lies_inside_its_whole_and_hours_are_kept():
    span = days(hours=Hours(clock("13:00"), clock("16:00")))
    asked = request(task("party", 180), task("toast", 10, parent="party"), span=span)
    found = times(best(asked, ONE_AT_A_TIME, ("low", '"toast" starts as late as possible')))
    assert found == {
        "party": (clock("13:00"), clock("16:00")),
        "toast": (clock("15:50"), clock("16:00")),
    }


def test_as_many_visits_as_travel_allows():
    def visit(place, opens, closes):
        window = Range(clock(opens), clock(closes))
        return task(place, 60, where=place, who=("Ada",), optional=True, start=window, end=window)

    ways = {("home", "a"): 30, ("home", "b"): 10, ("home", "c"): 10, ("a", "b"): 90, ("a", "c"): 15}
    ways[("b", "c")] = 40
    asked = request(
        visit("a", "09:00", "10:30"),
        visit("b", "09:00", "10:30"),
        visit("c", "10:00", "11:45"),
        travel={way: minutes for (x, y), minutes in ways.items() for way in [(x, y), (y, x)]},
        starting_places={"Ada": "home"},
        starting_times={"Ada": clock("09:00")},
    )
    assert times(best(asked, ("high", "as many step as possible"))) == {
        "a": (clock("09:30"), clock("10:30")),
        "c": (clock("10:45"), clock("11:45")),
    }


def test_one_way_links_set_the_order():
    stays = [task(city, DAY, all_day=True, where=city) for city in ("rome", "oslo", "bern")]
    links = frozenset({("bern", "rome"), ("rome", "oslo")})
    outcome = built(request(*stays, span=days(3), links=links))
    assert [[step.id for step in c.plan.steps] for c in outcome.candidates] == [
        ["bern", "rome", "oslo"]
    ]


def test_travel_time_is_left_even_if_another_task_has_no_place():
    asked = request(task("a", where="x"), task("call"), task("b", where="y", after=("a",)))
    asked = replace(asked, facts=replace(asked.facts, travel={("x", "y"): 200}))
    found = times(best(asked, EARLY))
    assert found["b"][0] - found["a"][1] == 200


def test_an_unsure_match_is_planned_for_both_ways_if_it_can_be():
    def outcome(asked):
        rules = rules_from('every "lunch" starts after 15:00')
        return build(asked, rules, unsure(plain_matches(asked.as_plan(), rules), "lunch", "post"))

    assert times(outcome(errands()).candidates[0].plan)["post"][0] > clock("15:00")
    pinned = request(task("post", start=exactly(clock("09:00"))), task("lunch"))
    assert times(outcome(pinned).candidates[0].plan)["lunch"][0] > clock("15:00")


def test_a_conflict_names_only_the_rules_in_it():
    rules = ['"lunch" starts at 12:00', "there is no step before 08:00", WAKING]
    rules += ['every "shop" ends before any "lunch" starts', '"shop" starts after 11:30']
    outcome = built(errands(), *rules)
    assert (outcome.status, outcome.conflict, outcome.minimal) == ("impossible", (0, 3, 4), True)
    assert built(errands(), *rules, any_plan=True).conflict == ()


def test_tasks_that_do_not_fit_blame_no_rule():
    asked = request(task("a", 900), task("b", 900, after=("a",)))
    outcome = built(asked, '"a" starts at 09:00', '"a" starts at 10:00')
    assert (outcome.status, outcome.conflict, outcome.minimal) == ("impossible", (), True)


def test_out_of_time_is_not_impossible():
    assert built(errands(), '"a" starts at 09:00', seconds=0).status == "out of time"


def test_raw_ltl_is_reported_and_left_out():
    outcome = built(errands(), 'there is a "shop"', 'ltl: G(!"shop")')
    assert (outcome.status, outcome.unsupported) == ("solved", (1,))
    assert [supports(rule.formula) for rule in rules_from('there is a "a"', 'ltl: F "a"')] == [
        *(True, False)
    ]


def test_a_number_beyond_the_solver_is_bad_input():
    dear = [task(t, optional=True, cost=Money(Decimal(10**19 + n))) for n, t in enumerate("ab")]
    with pytest.raises(InputError, match="too large"):
        built(request(*dear), "the total cost is as high as possible")


def test_ctrl_c_keeps_the_best_plan_so_far():
    # Sharing these out evenly is a partition problem that takes far longer than the test waits.
    jobs = [task(f"job{n}", 61 + n * n * 37 % 400, choose_who=tuple("ABCDE")) for n in range(40)]
    rules = ["for each person, step never overlaps step", EARLY]
    seen = []

    def interrupt(progress):
        seen.append(progress)
        if progress.plans_found > 1:
            os.kill(os.getpid(), signal.SIGINT)

    outcome = built(request(*jobs, span=days(9)), *rules, seconds=600, progress=interrupt)
    assert (outcome.status, outcome.interrupted, outcome.optimal) == ("solved", True, False)
    assert verdicts(outcome.candidates[0], rules[0]) == ["holds"]
    assert seen[-1].seconds > 0


def test_importing_does_not_load_or_tools():
    code = "import sys, planproof.solve; sys.exit('ortools' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
