import pytest

from planproof.translate import translate
from planproof.translate.corrections import corrections

PILLS, CALLS = "pills 30 minutes after every meal", "no calls before 9"
TYPED = 'every "meal" is followed by "pill" within 30 minutes'


def corrected(text, feedback):
    return [one.sentence for one in corrections(translate(text), feedback, (), lambda *_: False)]


@pytest.mark.parametrize(
    ("text", "feedback", "meant"),
    [
        (PILLS, "not 30, 45 minutes", "pills 45 minutes after every meal"),
        (PILLS, "45 rather than 30", "pills 45 minutes after every meal"),
        (PILLS, "Sorry, make it an hour.", "pills 1 hour after every meal"),
        (PILLS, "before, not after", "pills 30 minutes before every meal"),
        (PILLS, "at least", "pills at least 30 minutes after every meal"),
        ("pills after every meal", "within 20 minutes", TYPED.replace("30", "20")),
        ("pills after every meal", "directly after", "pills directly after every meal"),
        ("pills after lunch", "every meal, not just lunch", "pills after every meal"),
        ("paint before plaster", "the other way round", "paint after plaster"),
        (CALLS, "only on weekdays", "no calls before 9 on weekdays"),
        (CALLS, "except Friday", "no calls before 9 except Friday"),
        (CALLS, "10:30am", "no calls before 10:30"),
        (CALLS, "change calls to meetings", "no meetings before 9"),
        (CALLS, "I meant no calls after 4pm", "no calls after 4pm"),
        ("no calls between 7 and 9", "between 8 and 10", "no calls between 8 and 10"),
        ("no calls on Monday", "also on Friday", "no calls on Monday and no calls on Friday"),
        ("gym on Monday at 6pm", "Tuesday at 7pm", "gym on Tuesday at 7pm"),
        ("call at 19:00", "8", "call at 8pm"),
        ("Ada does the cooking", "I meant Sam", "Sam does the cooking"),
        ("Ada and Ben never work together", "Cy, not Ben", "Ada and Cy never work together"),
        ("two tours", "at most", "at most 2 tours"),
        ("at most 2 tours a day", "per week", "at most 2 tours a week"),
        ("at most 2 tours a day", "in total", "at most 2 tours"),
        ("spend at most $500", "600", "spend at most $600"),
        ("spend at most $500", "per person", "spend at most $500 per person"),
        ("homework before 5", "start, not finish", '"homework" starts by 17:00'),
        ("keep it relaxed", "at most 3 things a day", "at most 3 things a day"),
        (TYPED, "45 min", TYPED.replace("30", "45")),
        (TYPED, "only on weekdays", TYPED.replace('"meal"', '"meal" on weekdays')),
        (TYPED, "except breakfast", TYPED.replace('"meal"', '"meal" except "breakfast"')),
        ('there are at most 2 "tour"', "per day", "at most 2 tours a day"),
    ],
)
def test_a_correction_gives_the_rule_that_was_meant(text, feedback, meant):
    assert corrected(text, feedback) == [translate(meant).sentence]


@pytest.mark.parametrize(
    "feedback", ["that is wrong", "bananas", "no", '"', "x " * 400, "not 8, 10"]
)
def test_what_is_no_correction_changes_nothing(feedback):
    assert corrected(CALLS, feedback) == []


def test_a_name_never_takes_the_place_of_a_step():
    assert corrected("Soundcheck ends an hour before doors", "I meant Sam") == []


def test_feedback_that_fits_two_parts_gives_both():
    assert corrected("no calls before 9am and no naps after 3pm", "1pm") == [
        translate("no calls before 1pm and no naps after 3pm").sentence,
        translate("no calls before 9am and no naps after 1pm").sentence,
    ]
