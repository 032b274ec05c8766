import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planproof.plan import (
    WEEKDAYS,
    WEEKENDS,
    Date,
    DayNumber,
    DayRange,
    Length,
    Money,
    Weekday,
    written,
)
from planproof.plan.days import write_clock

SOURCES = [name for name in written.__all__ if isinstance(getattr(written, name), str)]
PARSERS = [getattr(written, name) for name in written.__all__ if name.startswith("parse_")]


def found(source, text):
    """What a search inside a sentence takes, which must be the whole value."""
    match = re.search(source, f"so, {text}, ok", re.IGNORECASE)
    return match and match[0]


@pytest.mark.parametrize("name", SOURCES)
def test_sources_have_no_groups(name):
    assert re.compile(getattr(written, name)).groups == 0


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "1,500": 1500,
        "1.5": Fraction(3, 2),
        "12,50": Fraction(25, 2),
        "1.234,50": Fraction(2469, 2),
        "1 1/2": Fraction(3, 2),
        "2½": Fraction(5, 2),
        "Twelve": 12,
        "seventeen": 17,
        "forty-five": 45,
        "a dozen": 12,
        "half a dozen": 6,
        "a couple of": 2,
        "two hundred and fifty": 250,
        "three thousand five hundred": 3500,
        "30k": 30_000,
        "1.2 million": 1_200_000,
    }.items(),
)
def test_numbers(text, number):
    assert found(written.NUMBER, text) == text
    assert written.parse_number(text) == number


def test_times_and_ordinals():
    assert [written.parse_times(t) for t in ("twice", "six times", "x4", "3x")] == [2, 6, 4, 3]
    assert [written.parse_ordinal(t) for t in ("third", "21st", "three")] == [3, 21, None]


@pytest.mark.parametrize(
    ("text", "clock", "sure"),
    [
        ("10am", "10:00", True),
        ("3:15 p.m.", "15:15", True),
        ("7.30pm", "19:30", True),
        ("930am", "09:30", True),
        ("12am", "00:00", True),
        ("12:30 PM", "12:30", True),
        ("15.30", "15:30", True),
        ("14h30", "14:30", True),
        ("0830", "08:30", True),
        ("07:30", "07:30", True),
        ("09:15:00", "09:15", True),
        ("noon", "12:00", True),
        ("12 noon", "12:00", True),
        ("midnight", "24:00", True),
        ("half past midnight", "00:30", True),
        ("3 in the afternoon", "15:00", True),
        ("eleven at night", "23:00", True),
        ("quarter to 12pm", "11:45", True),
        ("half past seven", "07:30", False),
        ("quarter to 6", "05:45", False),
        ("ten past 4", "04:10", False),
        ("seven thirty", "07:30", False),
        ("5 o'clock", "05:00", False),
        ("7:30", "07:30", False),
        ("10", "10:00", False),
    ],
)
def test_clocks(text, clock, sure):
    assert found(written.CLOCK, text) == text
    parsed = written.parse_clock(text)
    assert (write_clock(parsed.minute), parsed.sure) == (clock, sure)


def test_a_clock_without_am_or_pm_has_two_readings():
    three = written.parse_clock("3")
    assert (three.readings, three.likely) == ((180, 900), 900)
    assert found(written.SURE_CLOCK, "3 amazing talks") is None


@pytest.mark.parametrize(
    ("text", "hours"),
    {
        "9-5": "09:00 to 17:00",
        "6-2": "06:00 to 14:00",
        "2-4": "14:00 to 16:00",
        "12-1": "12:00 to 13:00",
        "9–11:30am": "09:00 to 11:30",
        "11-1pm": "11:00 to 13:00",
        "6 to 9pm": "18:00 to 21:00",
        "8am-6": "08:00 to 18:00",
        "10pm to 2am": "22:00 to 02:00",
        "6:00-22:00": "06:00 to 22:00",
        "9:00 to 10:30": "09:00 to 10:30",
        "8pm until midnight": "20:00 to 24:00",
        "midnight to 6am": "00:00 to 06:00",
    }.items(),
)
def test_clock_ranges(text, hours):
    assert found(written.CLOCK_RANGE, text) == text
    assert str(written.parse_clock_range(text)) == hours


def test_parts_of_the_day():
    assert str(written.parse_day_part("Afternoons")) == "12:00 to 18:00"
    assert written.parse_day_part("tonight") == written.DAY_PARTS["night"]


@pytest.mark.parametrize(
    ("text", "length"),
    {
        "45 min": Length(45),
        "1h30": Length(90),
        "1h 30m": Length(90),
        "an hour and a half": Length(90),
        "two and a half hours": Length(150),
        "half an hour": Length(30),
        "a half-hour": Length(30),
        "a quarter of an hour": Length(15),
        "three quarters of an hour": Length(45),
        "4 hours 15 minutes": Length(255),
        "2 hours and 5 minutes": Length(125),
        "2.5 hrs": Length(150),
        "forty-five minutes": Length(45),
        "90-minute": Length(90),
        "a couple of hours": Length(120),
        "1.5 days": Length(2160),
        "5 working days": Length(5, "days"),
        "3 weeks": Length(21, "days"),
        "a fortnight": Length(14, "days"),
        "6 months": Length(6, "months"),
        "a year": Length(12, "months"),
    }.items(),
)
def test_lengths(text, length):
    assert found(written.LENGTH, text) == found(written.LENGTH_RANGE, text) == text
    assert written.parse_length(text) == length


@pytest.mark.parametrize(
    ("text", "ends"),
    {
        "1-2 hours": (60, 120),
        "45 min to 1 hour": (45, 60),
        "two or three hours": (120, 180),
    }.items(),
)
def test_length_ranges(text, ends):
    assert found(written.LENGTH_RANGE, text) == text
    assert written.parse_length_range(text) == tuple(map(Length, ends))


@pytest.mark.parametrize(
    ("text", "money"),
    {
        "$1,800": Money(Decimal(1800), "$"),
        "€90": Money(Decimal(90), "EUR"),
        "12,50 €": Money(Decimal("12.5"), "EUR"),
        "1.500 €": Money(Decimal(1500), "EUR"),
        "30 quid": Money(Decimal(30), "GBP"),
        "fifty dollars": Money(Decimal(50), "$"),
        "USD 20": Money(Decimal(20), "USD"),
        "$20 CAD": Money(Decimal(20), "CAD"),
        "A$5": Money(Decimal(5), "AUD"),
        "$30k": Money(Decimal(30_000), "$"),
        "two grand": Money(Decimal(2000)),
        "$10-15": Money(Decimal(10), "$", Decimal(15)),
        "£10 to £15": Money(Decimal(10), "GBP", Decimal(15)),
        "10-15 euros": Money(Decimal(10), "EUR", Decimal(15)),
    }.items(),
)
def test_money(text, money):
    assert found(written.MONEY, text) == text
    assert written.parse_money(text) == money


def test_what_is_not_part_of_a_price():
    assert found(written.MONEY, "$20 - 2 hours") == "$20"
    assert found(written.MONEY, "Room 4 $20") == "$20"
    assert found(written.FREE, "gluten-free") is None
    assert written.parse_money("Free") == Money(Decimal(0))


@pytest.mark.parametrize(
    ("text", "days"),
    {
        "tues": [Weekday(1)],
        "6 March 2027": [Date(3, 6, 2027)],
        "the 6th of March": [Date(3, 6)],
        "Mar 6th": [Date(3, 6)],
        "2027-03-06": [Date(3, 6, 2027)],
        "25/03/2027": [Date(3, 25, 2027)],
        "6.3.2027": [Date(3, 6, 2027)],
        "Thursday Oct 7": [Date(10, 7)],
        "Monday, Feb. 1, 2027": [Date(2, 1, 2027)],
        "Day 2": [DayNumber(2)],
        "days 2-4": [DayRange(DayNumber(2), DayNumber(4))],
        "December 13-19": [DayRange(Date(12, 13), Date(12, 19))],
        "May 3-5, 2027": [DayRange(Date(5, 3, 2027), Date(5, 5, 2027))],
        "Sunday 30 to Wednesday 2 June 2027": [DayRange(Date(5, 30, 2027), Date(6, 2, 2027))],
        "Dec 30 through Jan 2, 2028": [DayRange(Date(12, 30, 2027), Date(1, 2, 2028))],
        "2027-03-06 - 2027-03-08": [DayRange(Date(3, 6, 2027), Date(3, 8, 2027))],
        "Mon-Fri": [WEEKDAYS],
        "Mon, Wed and weekends": [Weekday(0), Weekday(2), WEEKENDS],
    }.items(),
)
def test_days(text, days):
    assert found(written.DAYS, text) == text
    assert written.parse_days(text) == tuple(days)


def test_a_date_that_could_be_either_way_round_needs_telling():
    assert written.parse_day("3/6/2027") is None
    assert written.parse_day("3/6/2027", day_first=True) == Date(6, 3, 2027)


def test_impossible_values():
    assert written.parse_day("30 February") is None
    assert written.parse_clock("24:30") is written.parse_clock("15am") is None
    assert written.parse_money("$10 to €15") is None


PIECES = st.sampled_from(
    [*"0159-:.,/$€ hk½", "12", "30", " to ", "pm", "May ", "half ", "a ", "hour", "day ", "six "]
)


@given(st.one_of(st.text(max_size=20), st.lists(PIECES, max_size=8).map("".join)))
def test_parsers_never_raise(text):
    for parse in PARSERS:
        parse(text)


def test_a_rate_is_not_part_of_a_length():
    assert found(written.LENGTH, "2 hours a day") == "2 hours"
