from datetime import date

import pytest

from planproof.plan import InputError
from tests.read.reading import read, times


def days(*cells, **options):
    plan = read("Task,Date\n" + "\n".join(f'Job,"{cell}"' for cell in cells), "p.csv", **options)
    return [str(plan.span.date_of(plan.span.day_of(step.start.low))) for step in plan.steps]


@pytest.mark.parametrize(
    "cell",
    ["24/4/2027", "4/24/27", "24.04.2027", "24-Apr-27", "Sat, April 24th", "24 Apr", "2027/4/24"],
)
def test_ways_to_write_a_date(cell):
    assert days(cell) == ["2027-04-24"]


def test_one_date_settles_the_order_for_all():
    assert days("2/5/2027", "24/4/2027") == ["2027-05-02", "2027-04-24"]
    assert days("2/5/2027", "4/24/2027") == ["2027-02-05", "2027-04-24"]
    assert days("Fri 2/5/2027") == ["2027-02-05"]


def test_an_order_that_stays_open_is_asked_for():
    with pytest.raises(InputError, match=r"2 May or 5 February.*--date-order dmy"):
        days("2/5/2027")
    assert days("2/5/2027", date_order="dmy") == ["2027-05-02"]


def test_orders_that_contradict_are_refused():
    with pytest.raises(InputError, match=r"line 3.*different orders"):
        days("24/4/2027", "4/25/2027")
    with pytest.raises(InputError, match="cannot be read month first"):
        days("24/4/2027", date_order="mdy")


def test_a_list_runs_on_into_the_new_year():
    assert days("Dec 30", "Jan 2") == ["2027-12-30", "2028-01-02"]


def test_a_weekday_that_contradicts_its_date_is_reported():
    plan = read("Mon 2 March 2027 9am Dig\nWed 3 March 2027 9am Fill")
    assert plan.span.first_date == date(2027, 3, 2)
    assert plan.guesses == (
        'Line 1 has "Mon 2 March 2027", but 2 March 2027 is a Tuesday.'
        " The date was used, not the weekday.",
    )


def test_the_span_has_the_empty_days_that_a_title_or_heading_states():
    plan = read("# Week of 1–7 March 2027\n\n## Wednesday\n- 9am Dig")
    assert (plan.span.first_date, plan.span.days) == (date(2027, 3, 1), 7)
    assert times(plan) == [("2027-03-03T09:00", None)]
    assert read("Day 1\n- 9am Dig\n\nDay 2\n\nDay 3").span.days == 3


def test_a_weekday_that_comes_round_again_is_in_the_next_week():
    names = ("Fri", "Sun", "Tue", "Thu", "Fri")
    plan = read("\n".join(f"## {name}\n- 9am Swim" for name in names))
    assert [plan.span.day_of(step.start.low) for step in plan.steps] == [0, 2, 4, 6, 7]


@pytest.mark.parametrize(
    "title", ["Morning run", "May Day parade", "Sun salutation", "Book a table for 7pm", "1:1 chat"]
)
def test_words_of_time_in_a_title_are_left_there(title):
    plan = read(f"1. {title}\n2. Tidy\n3. Rest")
    assert (plan.steps[0].title, plan.span.kind) == (title, "order")
