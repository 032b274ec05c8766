"""Requests told in whole sentences."""

import pytest

from tests.read.request.reading import busy, read, steps

WEEK = "Plan 1 to 5 March 2027."


@pytest.mark.parametrize(
    ("text", "titles"),
    {
        "I want 4 hours of Latin and 2 hours of art, all in 2-hour blocks.": "Latin|Latin|Art",
        "Two interviews, 20 min each: Ida Roy and Ben Lam.": (
            "Interview with Ida Roy|Interview with Ben Lam"
        ),
        "Film 2 adverts (1h each) and edit each one (2h).": (
            "Film advert|Film advert|Edit advert|Edit advert"
        ),
        "I have to see two clients (Ida and Ben), 1h each.": "See client (Ida)|See client (Ben)",
        "Warm-up 10 min, two rounds of 20 min.": "Warm-up|Round|Round",
        "Fitting for Ida (1h) and for Ben (1h).": "Fitting for Ida|Fitting for Ben",
        "I've a scan at 9 which takes 20 minutes.": "Scan",
        "Varnish (1h). The varnish needs 3 hours to dry between coats.": "Varnish",
        "\n- recycling, 20m, closes at 4\n- swim, 1h, preferably before 9am": "Recycling|Swim",
        "\n1. Audit - 2h - must be done by Tuesday\n2. Filing - 1h": "Audit|Filing",
    }.items(),
)
def test_tasks(text, titles):
    request = read(f"{WEEK} {text}")
    assert "|".join(task.step.title for task in request.tasks) == titles


@pytest.mark.parametrize(
    ("text", "count"),
    {
        "Choir on Tuesday evenings (1h).": 4,
        "Choir every other Tuesday (1h).": 2,
        "Choir is 8:30-9:30 Monday to Wednesday.": 12,
        "Choir (1h) on Monday. Breakfast and lunch every day.": 57,
        "Early shift 6-2 and late shift 2-10 each day, one person on each.": 56,
    }.items(),
)
def test_repeats(text, count):
    assert len(read(f"Plan 1 to 28 March 2027. {text}").tasks) == count


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Ben's playing golf Tuesday afternoon": [("03-02T12:00", "03-02T18:00")],
        "Ben does the mowing and he's away on the 4th": [("03-04T00:00", "03-05T00:00")],
        "Ben is off on Monday and only works afternoons on Friday": [
            ("03-01T00:00", "03-02T00:00"),
            ("03-05T00:00", "03-05T12:00"),
            ("03-05T18:00", "03-06T00:00"),
        ],
    }.items(),
)
def test_what_somebody_else_has_on(text, expected):
    request = read(f"{WEEK} Crew: Ida, Ben. Mow (1h), rake (1h). {text}.")
    assert (busy(request), len(request.tasks)) == ([("Ben", *times) for times in expected], 2)


def test_a_day_inside_the_plan_is_not_passed_over_in_silence():
    request = read(f"{WEEK} The inspector comes Wednesday morning. Mow (1h), rake (1h).")
    assert (request.span.hours, request.unused) == (
        None,
        ("The inspector comes Wednesday morning",),
    )


def test_my_own_regular_hours_are_busy_and_not_the_hours_of_the_plan():
    request = read(f"{WEEK} Marking (1h), filing (1h). I teach 9-3 every weekday.")
    assert (request.span.hours, busy(request)[0]) == (None, (None, "03-01T09:00", "03-01T15:00"))


def test_a_bare_hour_is_one_within_the_hours_of_the_plan():
    request = read("Plan 5 March 2027, 6pm to 11pm. Quiz (1h), raffle (5m). Ida is away until 7.")
    assert busy(request) == [("Ida", "03-05T00:00", "03-05T19:00")]


def test_headings_go_by_the_day_of_the_event():
    request = read(
        "The sale is on 5 March 2027. Before then we have to price things (2h). "
        "On the day: sell (3h). Start from 1 March."
    )
    assert steps(request, "Price things")[0].start.high < steps(request, "Sell")[0].start.low


def test_limits_on_one_task():
    request = read(f"{WEEK} Swim 1h either before 9 or after 6, a quiz (1h) at the end.")
    assert request.musts == ('there is no "Swim" between 09:00 and 18:00', '"Quiz" comes last')


def test_needing_another_task_is_waiting_for_it():
    request = read("The survey takes 2 days. The report takes 1 day and needs the survey.")
    assert [(task.step.after, task.step.uses) for task in request.tasks] == [
        ((), {}),
        (("s1",), {}),
    ]
