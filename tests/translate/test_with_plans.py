"""What the plans at hand change about a reading."""

from fractions import Fraction

import pytest

from planproof.translate import translate
from tests.translate.tables import plan_of

CREW = plan_of(
    ("Rig lights", {"who": ("Osei",), "where": "North hall", "uses": {"Hoist": Fraction(1)}}),
    ("Tuning", {"who": ("Wren",), "where": "Annexe", "numbers": {"Decibels": Fraction(80)}}),
    ("Hire van", {"who": ("Osei",), "texts": {"Signed off by": "Wren"}}),
)
HOLIDAY = plan_of(
    *((title, {"day": day}) for day in range(3) for title in ("Swim", "Lunch", "Dinner")),
    ("Market", {"day": 1}),
    ("Stargazing", {"day": 2, "hour": 22}),
    days=3,
)
RIVER = plan_of(
    ("Row over", {"who": ("Farmer", "Hen"), "origin": "near bank", "destination": "far bank"}),
    ("Row back", {"who": ("Farmer",), "origin": "far bank", "destination": "near bank"}),
    ("Row over", {"who": ("Farmer", "Fox"), "origin": "near bank", "destination": "far bank"}),
)


@pytest.mark.parametrize(
    ("plan", "english", "sentence"),
    [
        (CREW, "Wren on Friday only", "every step with Wren is on Friday"),
        (HOLIDAY, "Wren on Friday only", 'every "wren" is on Friday'),
        (CREW, "nothing for osei after 4", "there is no step with Osei after 16:00"),
        (CREW, "Tuning in the annexe", '"tuning" is at "annexe"'),
        (CREW, "The north hall is closed on Monday", 'there is no step at "north hall" on Monday'),
        (CREW, "Never double-book the hoist", 'at most 1 "hoist" is in use at a time'),
        (CREW, "Rigging needs the hoist", 'every "rigging" uses "hoist"'),
        (CREW, "Nothing over 90 decibels", 'every step has at most 90 "Decibels"'),
        (
            CREW,
            "Hires must be signed off by Wren",
            'every "hire" says "Wren" under "Signed off by"',
        ),
        (HOLIDAY, "Swim before lunch", 'on each day, every "lunch" starts after "swim" ends'),
        (
            HOLIDAY,
            "The market has to be before lunch",
            'there is a "market" and (on each day, every "market" ends before any "lunch" starts)',
        ),
        (HOLIDAY, "Swim on Tuesday at 10", '"swim" on Tuesday starts at 10:00'),
        (HOLIDAY, "Market on Tuesday at 10", '"market" starts at 10:00 on Tuesday'),
        (HOLIDAY, "Stargazing at 10", '"stargazing" starts at 22:00'),
        (HOLIDAY, "At most 2 swims a week", 'there are at most 2 "swim"'),
        (HOLIDAY, "No swimming on the last day", 'there is no "swimming" on Day 3'),
        (
            RIVER,
            "The fox and the hen can't be together without the farmer",
            "Fox and Hen are never in the same place without Farmer",
        ),
        (RIVER, "Everyone must end up on the far bank", 'everyone ends at "far bank"'),
        (RIVER, "Everyone starts on the near bank", 'everyone starts at "near bank"'),
        (RIVER, "The near bank holds 2 people", 'at most 2 people are at "near bank" at a time'),
    ],
)
def test_the_plan_resolves_words(plan, english, sentence):
    assert str(translate(english, plans=[plan]).sentence) == sentence


def test_a_bare_hour_in_a_morning_plan_is_in_the_morning():
    dairy = plan_of(("Milk cows", {"hour": 5}), ("Bottle", {"hour": 7}))
    assert str(translate("Churning by 6:30", plans=[dairy]).sentence) == '"churning" ends by 06:30'
    assert str(translate("Churning by 6:30").sentence) == '"churning" ends by 18:30'
