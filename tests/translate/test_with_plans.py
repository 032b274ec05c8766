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


FAIR = plan_of(
    "Make the punch",
    "Chill the punch",
    "Put up gazebo",
    "Take down gazebo",
    "Post office run",
    "Return urn",
    ("Parade", {"numbers": {"Materials": Fraction(40)}}),
)
NIGHTS = plan_of(*(("Sorting", {"day": day, "hour": 21}) for day in range(3)), days=4)
DAWN = plan_of(("Milking", {"hour": 6}), ("Mucking out", {"hour": 8}))


@pytest.mark.parametrize(
    ("plan", "english", "sentence"),
    [
        (
            FAIR,
            "Make the punch, then chill the punch",
            'every "chill punch" starts after "make punch" ends',
        ),
        (
            FAIR,
            "Make the punch before you chill it",
            'every "chill punch" starts after "make punch" ends',
        ),
        (FAIR, "Put up the gazebo by 10am", '"put up gazebo" ends by 10:00'),
        (FAIR, "Materials under £300", 'the total "Materials" is less than 300'),
        (FAIR, "The punch has to be out by 2pm", '"punch" starts by 14:00'),
        (FAIR, "The urn must go back to the hall by 5pm", '"return urn" ends by 17:00'),
        (FAIR, "I have to be home by 4pm", "every step ends by 16:00"),
        (FAIR, "Children in bed by 8:30pm", "there is no step between 20:30 and 04:00"),
        (FAIR, "The parade goes off at noon", '"parade" starts at 12:00'),
        (FAIR, "Parade: 3pm, prepaid", '"parade" starts at 15:00'),
        (CREW, "The plumber only works Mondays", 'every step with "plumber" is on Monday'),
        (CREW, "Osei can't get here before 2pm", "there is no step with Osei before 14:00"),
        (CREW, "Tuning needs both Osei and Wren there", 'every "tuning" includes Osei and Wren'),
        (CREW, "Wren finishes at 2 on Mondays", "every step with Wren on Monday ends by 14:00"),
        (NIGHTS, "Everything finished by 5am", "there is no step between 05:00 and 08:00"),
        (DAWN, "All done by nine", "every step ends by 09:00"),
        (
            RIVER,
            "The raft holds Farmer and one more",
            "every step with Farmer has at most 2 people",
        ),
    ],
)
def test_the_plan_shows_what_is_a_step(plan, english, sentence):
    assert str(translate(english, plans=[plan]).sentence) == sentence


def test_a_load_limits_the_moves_and_not_the_steps_that_go_nowhere():
    rest = ("Rest", {"who": ("Farmer", "Hen", "Fox"), "origin": "isle", "destination": "isle"})
    row = ("Row", {"who": ("Farmer", "Hen"), "origin": "shore", "destination": "isle"})
    rule = translate("The raft holds Farmer and one more", plans=[plan_of(row, rest)])
    assert str(rule.sentence) == (
        'every step with Farmer going to "isle" except (step going from "isle")'
        " has at most 2 people"
    )
