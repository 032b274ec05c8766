"""Money, missing data, and the assumptions that a verdict must own up to."""

from dataclasses import replace
from decimal import Decimal

import pytest

from planproof.plan import Line, Money
from planproof.rules import Assumption
from tests.contract.verdicts import checked, expect, read


def test_money_is_exact():
    expect(
        "Task,Cost\nStamp,$0.10\nEnvelope,$0.10\nLabel,$0.10",
        holds=["the total cost is exactly $0.30"],
        broken=["the total cost is less than $0.30"],
    )


def test_two_currencies_are_never_added():
    expect(
        "Task,Cost\nFerry,€60\nHostel,£30",
        unknown=["the total cost is at most €100", "the total cost is at most 100"],
        broken=["the total cost is at most €50"],
        holds=['"ferry" costs at most €60'],
    )


def test_a_budget_in_another_currency_is_unknown():
    expect("Task,Cost\nFerry,£60", unknown=["the total cost is at most €100"])


def test_a_stated_total_is_a_lower_bound():
    expect(
        "- 09:00-10:00 Ferry ($60)\n- 10:00-12:00 Kayak\n\nTotal: $150",
        broken=["the total cost is at most $100"],
        unknown=['the total cost of "kayak" is at most $50'],
    )


def test_a_stated_total_does_not_hide_prices_that_come_to_more():
    expect(
        "- 09:00-10:00 Ferry ($60)\n- 10:00-12:00 Kayak ($70)\n\nTotal: $90",
        broken=["the total cost is at most $100"],
    )


@pytest.mark.parametrize(
    "total", [Money(Decimal(50), "$", most=Decimal(200)), Money(Decimal(900), "EUR")]
)
def test_a_stated_total_that_may_be_over_budget_is_unknown(total):
    plan = replace(read("Task,Cost\nFerry,$60"), stated_total=total)
    expect(plan, unknown=["the total cost is at most $100"])


def test_a_vague_price_is_a_range():
    expect(
        "Task,Cost\nFerry,$40-60\nHostel,$30",
        holds=["the total cost is at most $90"],
        unknown=["the total cost is at most $80"],
        broken=["the total cost is at most $69"],
    )


def test_costs_over_budget_are_broken_even_with_one_missing():
    expect(
        "Task,Cost\nFerry,$60\nHostel,TBC",
        broken=["the total cost is at most $50"],
        unknown=["the total cost is at most $500"],
    )


def test_with_no_prices_a_budget_is_unknown():
    expect("09:00-10:00 Ferry", unknown=["the total cost is at most $500"])


def test_pay_reaches_the_members_of_a_group():
    expect(
        "Task,Start,End,Who\nDrill,09:00,12:00,Crew",
        given=["the group Crew is Ines and Omar", "Crew is paid $20 per hour"],
        holds=["the total cost is exactly $120"],
        broken=["the total cost is at most $100"],
    )


def test_pay_for_someone_whom_no_step_names_does_not_make_the_plan_free():
    expect(
        "09:00-12:00 Drill",
        given=["Ines is paid $20 per hour"],
        unknown=["the total cost is at most $10"],
    )


def test_someone_with_no_rate_is_free_only_by_assumption():
    plan = "Task,Start,End,Who\nDrill,09:00,12:00,Ines; Omar"
    result = checked(plan, "Ines is paid $20 per hour", "the total cost is at most $60")
    assert (result.verdict, result.assumptions) == ("holds", (Assumption.FREE.value,))


@pytest.mark.parametrize(
    ("assumption", "plan", "rule"),
    [
        (Assumption.FREE, "Task,Cost\nFerry,$60\nStroll,", "the total cost is at most $60"),
        (Assumption.OPEN_END, "09:00 Yoga\n11:00-12:00 Choir", "every step ends by 12:00"),
        (
            Assumption.ONE_PERSON,
            "09:00-10:00 Yoga\n11:00-12:00 Choir",
            "for each person, there are at least 2 step",
        ),
        (
            Assumption.PLAIN_WORDS,
            "09:00-10:00 Fernwick\n11:00-12:00 Oxlade",
            'there is no "Fernwick" after 10:00',
        ),
    ],
)
def test_an_assumption_is_listed_and_strict_makes_it_unknown(assumption, plan, rule):
    result = checked(plan, rule)
    assert (result.verdict, result.assumptions) == ("holds", (assumption.value,))
    assert checked(plan, rule, strict=True).verdict == "unknown"


def test_strict_leaves_alone_what_needs_no_assumption():
    expect(
        "09:00-10:00 Yoga\n11:00 Choir",
        strict=True,
        holds=["every step starts at or after 09:00"],
        broken=["there is no step after 10:30"],
    )


def test_an_assumed_end_never_shows_that_steps_are_apart_or_short():
    expect(
        "09:00 Yoga\n10:00 Choir\n11:00-12:00 Pottery",
        unknown=[
            '"yoga" never overlaps "choir"',
            "at most 1 step is under way at a time",
            '"yoga" lasts at most 1 hour',
            '"yoga" lasts at least 1 hour',
            "the total duration is at most 3 hours",
            'not ("yoga" overlaps some "choir")',
        ],
    )


def test_an_unread_line_makes_unknown_only_the_rules_it_could_change():
    plan = read("09:00-10:00 Yoga ($10)\n11:00-12:00 Choir ($10)")
    plan = replace(plan, lines=(*plan.lines, Line(3, "yoga again at 25 o'clock", "unread")))
    expect(
        plan,
        holds=['there is a "choir"'],
        broken=["there is no step before 10:00"],
        unknown=[
            'there is at most 1 "yoga"',
            "there is no step after 18:00",
            "the total cost is at most $100",
            'ltl: G("yoga" -> F "choir")',
        ],
    )


def test_a_rule_that_nothing_triggered_says_so():
    result = checked(
        "09:00-10:00 Yoga", '"dive" means nothing here', 'every "dive" is followed by "yoga"'
    )
    assert result.verdict == "holds"
    assert "nothing" in result.explanation.lower()


def test_a_phrase_that_names_nothing_is_not_a_silent_pass():
    result = checked("09:00-10:00 Fernwick", 'there is no "water activity"')
    assert result.verdict == "unknown"
    assert "Fernwick" in result.questions[0]


def test_a_phrase_is_looked_for_in_the_notes():
    expect(
        "- 18:00-19:00 Dinner\n  - walnut salad\n- 20:00-21:00 Choir", broken=['there is no "nuts"']
    )


def test_an_unsure_match_that_cannot_matter_leaves_the_verdict_definite():
    expect("09:00-10:00 Fernwick", holds=['every "water activity" ends by 12:00'])


def test_a_partly_understood_rule_can_be_broken_but_never_hold():
    rule = "Nothing before 9am, and keep the whole thing feeling breezy"
    assert checked("10:00-11:00 Yoga", rule).verdict == "unknown"
    assert checked("08:00-09:00 Yoga", rule).verdict == "broken"


def test_a_rule_that_is_not_understood_is_unknown():
    assert checked("10:00-11:00 Yoga", "Keep it feeling breezy").verdict == "unknown"
