"""Where the plan's titles, places and dates choose between readings."""

from dataclasses import replace
from datetime import date

import pytest

from planproof.plan import Span
from planproof.translate import translate
from tests.translate.tables import plan_of

ARCHIVE = plan_of(
    ("Put on gloves", {"hour": 6, "who": ("Ines",), "where": "Vault"}),
    ("Unroll maps", {"hour": 7, "who": ("Ines",), "where": "Vault"}),
    ("Put on gloves", {"hour": 11, "who": ("Kofi",), "where": "Room of Seals"}),
    ("Practice audit", {"hour": 12, "who": ("Kofi",), "where": "Room of Seals"}),
    ("Audit", {"day": 3, "who": ("Ines", "Kofi"), "where": "Vault"}),
    ("Petty cash balance", {"day": 3, "who": ("Kofi",), "where": "Vault"}),
    ("Shelving delivered", {"day": 4, "who": ("Kofi",), "where": "Vault"}),
    ("Label cabinets", {"day": 5, "who": ("Ines",), "where": "Vault"}),
    days=6,
)
DATED = replace(ARCHIVE, span=Span("dated", 6, first_date=date(2028, 3, 6)))


@pytest.mark.parametrize(
    ("english", "sentence"),
    [
        ("Gloves before the maps", 'every "map" is preceded by "glove"'),
        ("All gloves before the maps", 'every "map" starts after "glove" ends'),
        (
            "The practice comes before the audit",
            'every "audit" except "practice" starts after "practice" ends',
        ),
        ("The cash balance is on Thursday", '"cash balance" is on Thursday'),
        (
            "The shelving has to be on site before the labelling",
            'every "labelling" starts after "deliver shelving" ends',
        ),
        ("The maps get aired by 6.30", '"air map" ends by 06:30'),
        ("Nothing in the Room of Seals on Monday", 'there is no step at "Room of Seals" on Monday'),
        ("Kofi emcees all the audits", 'every "audit" includes Kofi'),
        ("On Thursday the audit is at 9", '"audit" on Thursday starts at 09:00'),
        ("Ines must never be on her own", "every step with Ines has at least 2 people"),
        ("The audit has to be in the last three days", '"audit" is on Day 4 to Day 6'),
        ("Keep it to $900 for the entire caper", "the total cost is at most $900"),
        (
            "My eyes can stand 2 hours of labelling a day",
            'on each day, the total duration of "labelling" is at most 2 hours',
        ),
        (
            "Give Kofi 10 minutes whenever he changes rooms",
            'every step with Kofi at "Vault" leaves at least 10 minutes before any later step with'
            ' Kofi at "Room of Seals" and every step with Kofi at "Room of Seals" leaves at least'
            ' 10 minutes before any later step with Kofi at "Vault"',
        ),
    ],
)
def test_the_plan_chooses_the_reading(english, sentence):
    assert str(translate(english, plans=[ARCHIVE]).sentence) == sentence


@pytest.mark.parametrize("written", ["3/9", "9/3", "Thu 9/3", "Thursday 9th"])
def test_a_date_in_figures_is_the_one_near_the_plan(written):
    rule = translate(f"The audit is on {written}", plans=[DATED])
    assert str(rule.sentence) == '"audit" is on 9 March'


def test_a_date_in_figures_that_is_far_from_the_plan_is_not_guessed():
    assert translate("The audit is on 7/8", plans=[DATED]).sentence is None
