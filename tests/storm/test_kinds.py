"""Each kind of rule at its edge, with verdicts worked out apart from the evaluator."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest

from planproof.plan import DAY, Facts, Hours, Line, Money, Range, Span, WorkingTime, exactly
from planproof.rules import Match, Matches, Scene
from planproof.rules.core import TRUE, Each, Every, Not, Var
from planproof.rules.matches import names_in
from planproof.storm import supports
from tests.storm.builders import eventually, lowered, outcomes, scene_of, step

UNDECIDED = "not supported"


def at(day, hour, minute=0):
    return day * DAY + hour * 60 + minute


def dollars(amount):
    return Money(Decimal(amount), "$")


def named(scene):
    """With each of the plan's names meaning only itself."""
    kinds = ("person", "place", "resource", "column")
    own = {kind: names_in(scene.plan, kind) for kind in kinds}
    names = {(k, said): dict.fromkeys(own[k], Match(False)) for k in kinds for said in own[k]}
    return Scene(scene.plan, replace(scene.matches, names=names))


def assert_verdict(storm, scene, sentence, verdict):
    formula = lowered(sentence)
    reverse = {"holds": "broken", "broken": "holds"}.get(verdict, verdict)
    assert outcomes(storm, scene, formula, Not(formula)) == [verdict, reverse]


ANN, BEN, BOTH = ("Ann",), ("Ben",), ("Ann", "Ben")
VAN = {"van": Fraction(3, 2)}
# Monday 1 March to Thursday 4 March. Nothing starts on Wednesday.
WEEK = named(
    scene_of(
        step(1, "a", at(0, 9), at(0, 10), who=ANN, where="hall", cost=dollars("0.10"), uses=VAN),
        step(2, "b", at(0, 10), at(0, 11), who=BOTH, where="hall", cost=dollars("0.10")),
        step(
            3, "c", at(0, 9, 59), at(0, 12), who=BEN, where="yard", cost=dollars("0.10"), uses=VAN
        ),
        step(4, "a", at(1, 9), at(1, 10), who=ANN, where="hall", cost=dollars("0.30")),
        step(5, "b", at(1, 10, 30), at(1, 11), who=ANN, where="yard"),
        step(6, "n", at(1, 22), at(2, 6), who=BEN, where="hall"),
        step(7, "m", at(3, 12), at(3, 12), who=ANN, where="hall"),
        span=Span("dated", 4, date(2027, 3, 1)),
    )
)


@pytest.mark.parametrize(
    ("holds", "broken"),
    [
        ("there is a tag:c", "there is a tag:z"),
        ("there is no tag:z", "there is no tag:a on Tuesday"),
        ("there are at most 2 tag:a", "there are at most 1 tag:a"),
        ("there are at most 0 tag:z", "there are at least 1 tag:z"),
        ("on each day, there are at most 3 step", "on each day, there is a step"),
        ("every tag:b ends before any tag:n starts", "every tag:a ends before any tag:b starts"),
        ("every tag:a ends before any tag:z starts", "every tag:a ends before tag:z starts"),
        ("tag:a comes first", "tag:n comes last"),
        (
            "every tag:a is followed by tag:b within 30 minutes",
            "every tag:a is followed by tag:b within 29 minutes",
        ),
        ("every tag:c is followed by tag:m", "every tag:a is followed by tag:m"),
        ("every tag:a is directly followed by tag:b", "every tag:b is directly followed by tag:a"),
        ("every tag:m is directly preceded by tag:n", "every tag:m is directly preceded by tag:b"),
        (
            "every tag:b has its own earlier tag:a on the same day",
            "every (tag:n or tag:m) has its own earlier tag:c",
        ),
        (
            "every tag:m starts at least 3 days after tag:c ends",
            "every tag:m starts at least 1 month after tag:c ends",
        ),
        ("tag:a never overlaps tag:b", "tag:a never overlaps tag:c"),
        ("some tag:b is during some tag:c", "some tag:a is during some tag:c"),
        ("every tag:n is between 22:00 and 06:00", "every tag:n is between 22:00 and 05:59"),
        ("tag:m starts at 12:00 on Thursday", "tag:m starts at 12:01 on Thursday"),
        ("every tag:b lasts at least 30 minutes", "every tag:b lasts at least 31 minutes"),
        ("the total cost of step on Monday is at most $0.30", "the total cost is at most $0.59"),
        (
            "the total cost of tag:a on Tuesday is at most 50% of the total cost",
            "the total cost of tag:a is at most 66% of the total cost",
        ),
        ("the highest cost is at most $0.30", "the lowest cost of tag:a is at least $0.11"),
        (
            "the time spanned by tag:a is at most 25 hours",
            "the time spanned by tag:a is at most 24 hours",
        ),
        ("at most 2 step are under way at a time", "at most 1 step is under way at a time"),
        (
            'the total "van" never exceeds 3 at a time',
            'the total "van" never exceeds 2.9 at a time',
        ),
        ("at most 1 person is on tag:a at a time", "at most 1 person is on tag:b at a time"),
        (
            "at least 1 person is on step from 09:00 to 12:00 on Monday",
            "at least 1 person is on step from 09:00 to 12:01 on Monday",
        ),
        (
            "for each person, there are at most 5 step",
            "for each person, step never overlaps step",
        ),
        ("every tag:b includes Ann", "every tag:b includes Ben"),
        ('every tag:a is at "hall"', 'every tag:b is at "hall"'),
        ("tag:a is on at most 2 days in a row", "tag:a is on at most 1 day in a row"),
        (
            "the number of people in tag:a is at most 1",
            "the number of places of tag:b is at most 1",
        ),
        (
            "if there is a tag:z then there is no tag:a",
            "if there is a tag:c then there is no tag:a",
        ),
    ],
)
def test_a_complete_plan(storm, holds, broken):
    assert_verdict(storm, WEEK, holds, "holds")
    assert_verdict(storm, WEEK, broken, "broken")
    assert supports(lowered(holds))


def crossing(number, who, origin, destination):
    return step(number, position=number, who=who, origin=origin, destination=destination)


FERRY = named(
    scene_of(
        crossing(1, ("Farmer", "Hen"), "near", "far"),
        crossing(2, ("Farmer",), "far", "near"),
        crossing(3, ("Farmer", "Fox"), "near", "far"),
        span=Span(),
        facts=Facts(starting_places=dict.fromkeys(("Farmer", "Hen", "Fox"), "near")),
    )
)
LIST = scene_of(*(step(n, tag, position=n) for n, tag in enumerate("abcb")), span=Span())
STARTS_ONLY = scene_of(step(1, "a", at(0, 9)), step(2, "b", at(0, 11)), step(3, "c", at(0, 15)))
BARE_DATES = scene_of(
    *(
        step(day, tag, Range(at(day, 0), at(day, 23, 59)), Range(at(day, 0, 1), at(day, 24)))
        for day, tag in ((0, "a"), (2, "b"))
    ),
    span=Span("dated", 3, date(2027, 3, 1)),
)
PRICE_MISSING = scene_of(
    step(1, "a", cost=dollars(70)), step(2, "b", cost=Money(Decimal(0), "$", Decimal("Infinity")))
)
UNSURE = scene_of(
    step(1, "", 0, 60),
    step(2, "", 60, 90),
    matches=Matches({"meal": {"s1": Match(True), "s2": Match(None)}}),
)
UNREAD = scene_of(step(1, "a", 0, 60), lines=(Line(2, "something else", "unread"),))
PAUSING = scene_of(
    step(1, "a", at(0, 15), at(1, 11), duration=exactly(240), pauses=True),
    span=Span("numbered", 2),
    facts=Facts(working=(WorkingTime(Hours(at(0, 9), at(0, 17))),)),
)


@pytest.mark.parametrize(
    ("scene", "sentence", "verdict"),
    [
        (FERRY, "Fox and Hen are never in the same place without Farmer", "holds"),
        (FERRY, "Fox and Hen are never in the same place", "broken"),
        (FERRY, "Hen is never left alone", "broken"),
        (FERRY, 'everyone ends at "far"', "holds"),
        (FERRY, 'at most 2 people are at "near" at a time', "broken"),
        (LIST, "every tag:a ends before any tag:b starts", "holds"),
        (LIST, "every tag:b ends before any tag:c starts", "broken"),
        (LIST, "every tag:c is directly followed by tag:b", "holds"),
        (LIST, "every tag:b has its own earlier tag:a", "broken"),
        (LIST, "tag:a comes first", "holds"),
        (LIST, "every tag:a is followed by tag:b within 1 hour", UNDECIDED),
        (LIST, "tag:a never overlaps tag:b", UNDECIDED),
        (STARTS_ONLY, "every tag:a ends before any tag:b starts", "holds"),
        (STARTS_ONLY, "every tag:a is directly followed by tag:c", "broken"),
        (STARTS_ONLY, "there is no step before 10:00", "broken"),
        (STARTS_ONLY, "every tag:a lasts at least 1 hour", UNDECIDED),
        (BARE_DATES, "every tag:b starts at least 2 days after tag:a ends", "holds"),
        (BARE_DATES, "every tag:b is on Tuesday", "broken"),
        (BARE_DATES, "there is no step before 10:00", UNDECIDED),
        (PRICE_MISSING, "the total cost is at most $69.99", "broken"),
        (PRICE_MISSING, "the total cost is at least $70", "holds"),
        (PRICE_MISSING, "the total cost is at most $1,000,000", UNDECIDED),
        (UNSURE, 'there are at most 2 "meal"', "holds"),
        (UNSURE, 'every "meal" lasts at most 45 minutes', "broken"),
        (UNSURE, 'every "meal" lasts at least 45 minutes', UNDECIDED),
        (UNREAD, "there is a tag:a", "holds"),
        (UNREAD, "there is no tag:b", UNDECIDED),
        (PAUSING, "every tag:a is between 09:00 and 17:00", "holds"),
        (PAUSING, "every tag:a lasts at least 5 hours", "broken"),
    ],
)
def test_other_plans(storm, scene, sentence, verdict):
    assert_verdict(storm, scene, sentence, verdict)


@pytest.mark.parametrize(
    ("order", "verdict"), [("ab" * 7, "holds"), ("abab" + "baab" * 3, "broken")]
)
def test_pairing_in_a_set_too_large_to_try_every_group(storm, order, verdict):
    scene = scene_of(*(step(n, tag, n * 10, n * 10 + 10) for n, tag in enumerate(order)))
    assert_verdict(storm, scene, "every tag:b has its own earlier tag:a", verdict)


def reason(storm, scene, sentence):
    [found] = storm.confirm(scene, [lowered(sentence)])
    assert found.outcome == "not supported"
    return found.reason


def test_large_sums_are_exact_or_refused(storm):
    large = scene_of(*(step(n, cost=dollars("400000000.01")) for n in range(3)))
    assert_verdict(storm, large, "the total cost is at most $1,200,000,000.03", "holds")
    assert_verdict(storm, large, "the total cost is at most $1,200,000,000.02", "broken")
    huge = scene_of(step(1, cost=dollars(2**64)))
    assert "too large" in reason(storm, huge, "the total cost is at most $5")


def test_too_much_work_is_refused_and_costs_no_other_rule(storm):
    scene = scene_of(*(step(n, "a", n, n + 1) for n in range(500)))
    rules = ["every tag:a is followed by tag:a", "every tag:a lasts at most 1 minute"]
    assert outcomes(storm, scene, *map(lowered, rules)) == ["not supported", "holds"]
    thousands = scene_of(*(step(n, "a", n, n + 1) for n in range(5000)))
    assert "too large" in reason(storm, thousands, "tag:a never overlaps tag:a")


def test_a_rule_that_is_settled_without_the_steps_is_not_counted_as_checked(storm):
    assert "nothing to work out" in reason(storm, WEEK, 'the group "all" is Ann and Ben')


def journey(arrival, **facts):
    steps = (
        step(1, "", at(0, 9), at(0, 10), who=ANN, where="hall"),
        step(2, "", arrival, at(0, 12), who=ANN, where="yard"),
    )
    return scene_of(*steps, facts=Facts(**facts))


@pytest.mark.parametrize(
    ("scene", "verdict"),
    [
        (journey(at(0, 10, 20), travel={("hall", "yard"): 20}), "holds"),
        (journey(at(0, 10, 19), travel={("hall", "yard"): 20}), "broken"),
        (journey(at(0, 11), travel={("yard", "hall"): 20}), UNDECIDED),
        (journey(at(0, 11), links=frozenset({("hall", "yard")})), "holds"),
        (journey(at(0, 11), links=frozenset({("yard", "hall")})), "broken"),
        (FERRY, "holds"),
        (scene_of(*FERRY.plan.steps[::2], span=Span()), "broken"),
    ],
)
def test_routes(storm, scene, verdict):
    assert_verdict(storm, scene, "everyone can get from each step to the next", verdict)


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("the total cost is at most $99", "broken"),
        ("the total cost is at most $100", "holds"),
        ("the total cost of tag:a is at most $89", UNDECIDED),
        ("the total cost of tag:a is at most $90", "holds"),
    ],
)
def test_a_stated_total_is_a_lower_bound(storm, sentence, verdict):
    steps = step(1, "a", cost=dollars(70)), step(2, "b", cost=dollars(10))
    assert_verdict(storm, scene_of(*steps, stated_total=dollars(100)), sentence, verdict)


@pytest.mark.parametrize(
    "sentence",
    [
        "tag:a never overlaps tag:b",
        "at most 1 step is under way at a time",
        "every tag:a lasts at most 3 hours",
    ],
)
def test_an_assumed_end_never_shows_that_a_rule_about_lasting_holds(storm, sentence):
    assert outcomes(storm, STARTS_ONLY, lowered(sentence)) == [UNDECIDED]


def test_what_is_supported_does_not_depend_on_a_plan():
    each = Each(Var("step"), "steps", TRUE)
    assert supports(eventually("a"))
    assert not supports(Every(each, eventually("a")))
    assert not supports(lowered("everyone is paid $18 per hour"))
