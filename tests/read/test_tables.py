from decimal import Decimal

import pytest

from planproof.plan import DAY, INFINITY, InputError, Money, Range, exactly
from tests.read.reading import read, times, titles


def table(text, **options):
    return read(text, "plan.csv", **options)


def test_titles_tags_and_sources_come_through_exactly():
    plan = table(
        "Task,Start,End,Tags\nStep 0,2027-03-01 08:00,2027-03-01 09:00,a; b\n"
        "Mon 9am **G** - Ana ($5),2027-03-01 09:00,2027-03-01 09:00,\n"
    )
    assert titles(plan) == ["Step 0", "Mon 9am **G** - Ana ($5)"]
    assert [step.tags for step in plan.steps] == [("a", "b"), ()]
    assert [(step.start, step.end) for step in plan.steps] == [
        (exactly(480), exactly(540)),
        (exactly(540), exactly(540)),
    ]
    assert (plan.steps[1].source.line, plan.guesses) == (3, ())


def test_a_bare_date_is_some_time_that_day_and_a_range_includes_its_last_day():
    (bare,) = table("Task,Date\nPay,2027-03-01").steps
    assert (bare.start, bare.end, bare.all_day) == (Range(0, DAY - 1), Range(1, DAY), False)
    for text in ("Start,End\nDig,2027-03-01,2027-03-03", "Start,Duration\nDig,2027-03-01,3 days"):
        plan = table(f"Task,{text}")
        (step,) = plan.steps
        assert (step.start, step.end, step.all_day) == (exactly(0), exactly(3 * DAY), True)
        assert plan.span.days == 3


def test_a_row_with_no_date_does_not_borrow_the_only_one():
    assert times(table("Task,Start\nDig,2027-03-01 08:00\nFill,"))[1] == (None, None)


def test_start_only_and_overnight():
    plan = table("Task,Day,Start,End\nWatch,Mon,22:00,06:00\nReport,Tue,07:00,")
    assert times(plan) == [("Mon 22:00", "Tue 06:00"), ("Tue 07:00", None)]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Dig,10:00,09:00", "ends before it starts"),
        ("Dig,14:00,13:00", "ends before it starts"),
        ("Dig,2027-03-02 22:00,2027-03-02 06:00", "ends before it starts"),
        ("Dig,2027-03-02,2027-03-01", "ends before it starts"),
        ("Dig,25:00,26:00", "not a date or a time"),
        ("Dig,2027-02-30,", "not a date"),
        ("Dig, then fill,09:00,10:00", "has 4 cells, but the header has 3"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(row, problem):
    with pytest.raises(InputError, match=problem) as refusal:
        table(f"Task,Start,End\n\n{row}\n")
    assert (refusal.value.file, refusal.value.line) == ("plan.csv", 3)


@pytest.mark.parametrize(
    ("cell", "cost"),
    [
        ("$1,200.50", Money(Decimal("1200.50"), "$")),
        ("1 200,50 €", Money(Decimal("1200.50"), "EUR")),
        ("(40)", Money(Decimal(-40))),
        ("£10-15", Money(Decimal(10), "GBP", Decimal(15))),
        ("from $20", Money(Decimal(20), "$", Decimal("inf"))),
        ("$20 each", Money(Decimal(20), "$", Decimal("inf"))),
        ("TBC", Money(Decimal(0), None, Decimal("inf"))),
        ("free", Money(Decimal(0))),
        ("—", None),
    ],
)
def test_prices(cell, cost):
    assert table(f'Task,Cost\nDig,"{cell}"').steps[0].cost == cost


def test_rates_and_unit_prices_are_multiplied_out():
    assert table("Task,Hours,Rate\nDig,2.5,$10").steps[0].cost.amount == 25
    assert table("Item,Qty,Unit price\nPegs,3,1.10").steps[0].cost.amount == Decimal("3.30")
    assert table("Item,Unit price\nPegs,2").steps[0].cost.range == (2, INFINITY)


def test_other_columns_become_fields_numbers_and_texts():
    plan = table(
        "Task,Who,Room,Equipment,Type,Guests,Signed by,Notes\n"
        "Dig,Ana (fitter); Bo,4,crane: 2; Van,Outdoor,12,Cy,mind the drain"
    )
    (step,) = plan.steps
    assert (step.who, step.where, step.tags) == (("Ana", "Bo"), "Room 4", ("Outdoor",))
    assert (step.uses, step.numbers) == ({"crane": 2, "van": 1}, {"guests": 12})
    assert (step.texts, step.notes) == ({"signed by": "Cy"}, ("mind the drain",))
    assert plan.facts.groups == {"fitter": ("Ana",)}


def test_every_line_has_its_role_and_a_row_with_no_title_is_unread():
    plan = table(
        "Fete costs,,\n\nTask,Start,Cost\nSet up,9:00,5\n,10:00,7\nTotal,,12\n* prices may change,,"
    )
    assert [(line.number, line.role) for line in plan.lines] == [
        (1, "heading"),
        (3, "heading"),
        (4, "step"),
        (5, "unread"),
        (6, "note"),
        (7, "chatter"),
    ]
    assert plan.stated_total == Money(Decimal(12))


def test_predecessors_are_found_by_id_or_title_and_a_stray_one_is_reported():
    plan = table("ID,Task,Predecessors\nA,Dig,\nB,Pour,A\nC,Build,Dig; B; Z")
    assert [step.after for step in plan.steps] == [(), ("s1",), ("s1", "s2")]
    assert [step.position for step in plan.steps] == [None] * 3
    assert 'comes after "Z"' in plan.guesses[0]


def test_ten_thousand_rows():
    rows = (f"Step {n},2027-03-{1 + n % 28:02} 08:00,1h" for n in range(10_000))
    plan = table("Task,Start,Duration\n" + "\n".join(rows))
    assert (len(plan.steps), plan.steps[-1].id, plan.span.days) == (10_000, "s10000", 28)


@pytest.mark.parametrize("title", ["Total", "Sum", "None", "Off", "Task", "Monday"])
def test_a_row_with_a_start_and_an_end_is_a_step_whatever_it_is_called(title):
    plan = table(f"Task,Start,End,Tags\n{title},9:00,10:00,none\nDig,10:00,11:00,")
    assert (titles(plan), plan.steps[0].tags) == ([title, "Dig"], ("none",))


def test_the_midnight_of_a_stored_date_is_not_the_start():
    plan = table("Date,Start,Task\n2027-03-01 00:00:00,9:30,Dig")
    assert times(plan) == [("2027-03-01T09:30", None)]


def test_a_row_of_units_day_numbers_and_a_full_stop_after_a_name():
    plan = table("Task,Start,Duration,Cost,Who\n,,h,€,-\nDig,46500.375,15,7.5E-01,Ada.\n")
    assert times(plan) == [("2027-04-23T09:00", "2027-04-24T00:00")]
    assert (plan.steps[0].cost, plan.steps[0].who) == (Money(Decimal("0.75"), "EUR"), ("Ada",))


def test_a_file_that_stops_within_a_row_is_refused():
    text = "Task,Start,Cost\nDig,9:00,5\nSow,10:00,7\nMow,11:00"
    with pytest.raises(InputError, match="line 4: This file seems cut off"):
        table(text)
    assert len(table(text + "\n").steps) == 3
