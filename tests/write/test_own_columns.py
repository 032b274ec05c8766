"""A plan from a table goes back into that table, with only its changes."""

import io
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pytest

from planproof.plan import DAY, Money, Step, exactly
from planproof.read import parse_plan_bytes
from planproof.workflow import repair
from planproof.write.tables import as_table


def read(data, name="plan.csv", **options):
    data = data.encode() if isinstance(data, str) else data
    return parse_plan_bytes(data, name, today=date(2027, 1, 4), **options)


def written(plan, form=".csv"):
    data, notes = as_table(plan, form, read)
    assert notes == ()
    return data.decode("utf-8-sig")


def changed(plan, index, later=0, longer=0, **fields):
    steps = list(plan.steps)
    step = steps[index]
    start, end = (
        step.start.plus(exactly(later)),
        step.end and step.end.plus(exactly(later + longer)),
    )
    duration = step.duration and step.duration.plus(exactly(longer))
    steps[index] = replace(step, start=start, end=end, duration=duration, **fields)
    return replace(plan, steps=tuple(steps))


FETE = """\
Fete rota, draft 2;;;;;

Datum;Start;Finish;Task;Owner;Badge;Cost
24.04.2027;9:00;10:00;"Set up";Ada;A-7;1.200,50 €
;10:30;11:00;Raffle;Bo;;30,00 €
25.04.2027;9:00;13:00;Clear up;Ada, Bo;C;5,00 €
;;;Total;;;1.235,50 €
"""


def test_an_unchanged_table_is_written_as_it_was():
    assert written(read(FETE)) == FETE


def test_only_changed_cells_are_rewritten_and_rows_stay_in_order_of_time():
    plan = changed(read(FETE), 0, later=DAY + 300, who=("Cy",))
    assert written(plan).split("\n")[3:6] == [
        "24.04.2027;10:30;11:00;Raffle;Bo;;30,00 €",
        "25.04.2027;9:00;13:00;Clear up;Ada, Bo;C;5,00 €",
        "25.04.2027;14:00;15:00;Set up;Cy;A-7;1.200,50 €",
    ]


def test_added_and_dropped_rows_change_the_total():
    plan = read(FETE)
    price = Money(Decimal("7.25"), "EUR")
    tea = Step(id="n", title="Tea", start=exactly(900), end=exactly(930), who=("Bo",), cost=price)
    total = Money(Decimal("1212.75"), "EUR")
    plan = replace(plan, steps=(plan.steps[0], tea, plan.steps[2]), stated_total=total)
    assert written(plan).split("\n")[4:7] == [
        "24.04.2027;15:00;15:30;Tea;Bo;;7,25 €",
        "25.04.2027;9:00;13:00;Clear up;Ada, Bo;C;5,00 €",
        ";;;Total;;;1.212,75 €",
    ]


@pytest.mark.parametrize(
    ("header", "old", "new"),
    [
        ("Start,End", "4/30/2027 9:00 AM,4/30/2027 10:00 AM", "5/1/2027 1:00 PM,5/1/2027 2:30 PM"),
        ("Start,Minutes", "2027-04-30T09:00:00,60", "2027-05-01T13:00:00,90"),
        ("Date,Time", "Friday 30th April 2027,9–10am", "Saturday 1st May 2027,1pm–2:30pm"),
        ("Date,Time,Hours", "30-Apr-27,09:00,1", "1-May-27,13:00,1.5"),
        ("Day,From,To,Length", "FRI,0900,1000,1:00", "SAT,1300,1430,1:30"),
        ("Day,Time,Duration", "1,9.00 am,1h", "2,1.00 pm,1.5h"),
    ],
)
def test_a_changed_cell_is_written_the_way_it_was(header, old, new):
    plan = read(f"Task,{header}\nDig,{old}\nFill,{old}\n")
    plan = replace(changed(plan, 1, DAY + 240, 30), span=replace(plan.span, days=2))
    assert written(plan) == f"Task,{header}\nDig,{old}\nFill,{new}\n"


def test_a_moved_row_goes_under_the_heading_of_its_new_day():
    plan = read("Time,Task\nMonday,\n9:00,Dig\n11:00,Fill\nTuesday,\n9:00,Sow\n")
    assert written(changed(plan, 1, DAY - 180)) == (
        "Time,Task\nMonday,\n9:00,Dig\nTuesday,\n8:00,Fill\n9:00,Sow\n"
    )


def test_a_day_left_empty_stays_in_the_plan():
    plan = changed(read("Day,Start,Task\nMon,9:00,Dig\nTue,9:00,Sow\n"), 1, 60 - DAY)
    assert written(plan) == "Day,Start,Task\nMon,9:00,Dig\nMon,10:00,Sow\nTue,,\n"


def test_a_dropped_step_is_no_longer_waited_for():
    plan = read("ID,Task,After\n1,Dig,\n2,Line,1\n3,Fill,1; 2\n")
    plan = replace(plan, steps=(plan.steps[0], replace(plan.steps[2], after=("s1",))))
    assert written(plan) == "ID,Task,After\n1,Dig,\n3,Fill,1\n"


def test_a_formula_among_the_users_own_cells_stays_text():
    assert written(read("Task,Start\n=SUM(A1),9:00\n")) == "Task,Start\n'=SUM(A1),9:00\n"


def test_columns_that_cannot_hold_the_change_give_way_to_the_standard_ones():
    plan = changed(read("Task,Start\nDig,9:00\n"), 0, who=("Ada",))
    data, notes = as_table(plan, ".csv", read)
    assert ("standard columns" in notes[0], read(data).steps[0].who) == (True, ("Ada",))


def test_a_workbook_keeps_its_sheet_and_its_number_formats():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Rota"
    book.active.append(["Job", "Date", "Start", "Fee", "Ref"])
    book.active.append(["Dig", datetime(2027, 5, 3), time(9), 12.5, "007"])
    book.active["B2"].number_format, book.active["D2"].number_format = "dd/mm/yy", "[$£-809]0.00"
    book.save(out)
    data, notes = as_table(changed(read(out.getvalue(), "p.xlsx"), 0, 90), ".xlsx", read)
    cells = openpyxl.load_workbook(io.BytesIO(data))["Rota"][2]
    assert [c.value for c in cells] == ["Dig", datetime(2027, 5, 3), time(10, 30), 12.5, "007"]
    assert (cells[1].number_format, cells[3].number_format) == ("dd/mm/yy", "[$£-809]0.00")
    (note,) = notes
    assert '"Rota"' in note
    assert "other sheets" in note


def test_a_repair_carries_the_table_over(tmp_path):
    (tmp_path / "plan.csv").write_text("Job,From,To,Badge\nswim,8:00 am,9:00 am,A\n")
    rules = 'every "swim" starts at 13:00'
    report = repair(tmp_path / "plan.csv", rules=rules)
    assert written(report.plans[0].plan) == "Job,From,To,Badge\nswim,1:00 pm,2:00 pm,A\n"


def test_a_table_in_markdown_keeps_its_columns_and_its_title():
    page = "# Monday 3 May 2027\n\n| Time | What | Badge |\n|---|---|---|\n| 9-10am | Dig | A |\n"
    assert written(changed(read(page, "plan.md"), 0, 60), ".md").split("\n")[::2] == [
        "# Monday 3 May 2027",
        "| Time      | What | Badge |",
        "| 10am-11am | Dig  | A     |",
    ]


def test_a_grid_comes_back_as_rows_and_that_is_said():
    data, notes = as_table(read("Time,Mon,Tue\n9:00,Dig,Sow\n"), ".csv", read)
    assert ("a row for each step" in notes[0], len(read(data).steps)) == (True, 2)


def test_dates_that_needed_their_order_to_be_given():
    plan = changed(read("Task,Date,Start\nDig,3/4/2027,9:00\n", date_order="mdy"), 0, 60)
    assert written(plan) == "Task,Date,Start\nDig,3/4/2027,10:00\n"
