import pytest

from planproof.plan import ALL_DAY, WEEKDAYS, Hours, InputError, Weekday, WorkingTime
from tests.read.request.reading import busy, days, read


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Plan Monday 14 to Wednesday 16 June": "2027-06-14 x3",
        "a trip between 30 December and 2 January": "2027-12-30 x4",
        "a two-day trip": "numbered x2",
        "three nights in Rome": "numbered x4",
        "5 days in Peru starting 3 May": "2027-05-03 x5",
        "plan a weekend": "2027-01-09 x2",
        "plan my week": "2027-01-11 x7",
        "plan next week": "2027-01-11 x7",
        "plan the week of 8 March": "2027-03-08 x7",
        "plan tomorrow": "2027-01-07 x1",
        "plan Saturday": "2027-01-09 x1",
        "plan Wednesday": "2027-01-13 x1",
        "plan next Friday": "2027-01-08 x1",
        "a reading plan for February": "2027-02-01 x28",
        "a budget for 2028": "2028-01-01 x366",
        "We can start on 1 March and it is due by 10 March": "2027-03-01 x10",
        "Monday: gym (1h)\nWednesday: swim (1h)": "2027-01-11 x3",
        "plan a party": "clock x1",
    }.items(),
)
def test_days(text, expected):
    assert days(read(text)) == expected


def test_a_day_that_was_worked_out_is_shown():
    assert read("plan Saturday").guesses == ("Took the day to be Sat 9 Jan 2027.",)
    assert read("plan 9 January 2027").guesses == ()
    assert read("plan Monday 9 January 2027").guesses == (
        "9 January 2027 is a Saturday, not a Monday. Went by the date.",
    )


def test_with_no_end_there_are_enough_days():
    request = read("We start on 1 March 2027. Jobs: dig (4 days), pour (1 day).")
    assert (days(request), request.open_ended) == ("2027-03-01 x12", True)
    assert request.guesses[0].startswith("No last day was given")


@pytest.mark.parametrize(
    ("text", "hours"),
    {
        "Start on 2027-03-01 at 00:00; work may run at any hour.": ALL_DAY,
        "We have the hall from 8:30 until 5.": Hours(510, 1020),
        "Doors open at 9 and we have to be out by 4.": Hours(540, 960),
        "I'm free from 7am.": Hours(420, 1440),
        "The window is 22:00 to 06:00.": Hours(1320, 360),
        "Film shoot, 3 to 5 May 2027, 7am-7pm each day. Rehearsal (1h).": Hours(420, 1140),
        "Guests leave by 10.": None,
        "Plan Saturday.": None,
    }.items(),
)
def test_hours(text, hours):
    assert read(text).span.hours == hours


def test_working_time():
    assert read("Office hours are Mon-Fri 9-5 and Saturdays 9 to 12.").facts.working == (
        WorkingTime(Hours(540, 1020), (WEEKDAYS,)),
        WorkingTime(Hours(540, 720), (Weekday(5),)),
    )


def test_arrival_and_departure_close_the_ends():
    request = read("3 days in Tokyo, arriving Friday 2 April at 3pm and leaving Sunday at 11am.")
    assert busy(request) == [
        (None, "04-02T00:00", "04-02T15:00"),
        (None, "04-04T11:00", "04-05T00:00"),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    {
        "plan 30 February 2027": "is not a date",
        "plan 3/6/2027": "is not a date that can be read in only one way",
        "plan 5 May 2027 to 1 May 2027": "before it starts",
        "plan 1 May 2027 to 1 May 2047": "would cover 7,306 days",
        "mop (1h) " * 4000: "longer than 30,000 characters",
    }.items(),
    ids=lambda value: value[:30],
)
def test_bad_requests(text, problem):
    with pytest.raises(InputError, match=problem):
        read(text)
