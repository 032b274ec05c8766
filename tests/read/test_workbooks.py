"""Workbooks are built here as spreadsheet programs store them."""

import io
import zipfile
from datetime import datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

import openpyxl
import pytest
import xlsxwriter

from planproof.plan import DAY, INFINITY, InputError, Money, Request, exactly
from planproof.read import parse_plan_bytes, read_plan
from planproof.read.tasks import parse_tasks
from tests.read.reading import TODAY, summary, times, titles
from tests.read.workbooks import ods, saved, workbook, xlsx

MAY_3 = datetime(2027, 5, 3)


def read(data, name="plan.xlsx"):
    return parse_plan_bytes(data, name, today=TODAY)


def summaries(plan):
    return [summary(plan, step) for step in plan.steps]


@pytest.mark.parametrize("epoch", [datetime(1899, 12, 30), datetime(1904, 1, 1)])
def test_typed_cells_need_no_guess(epoch):
    book = workbook(
        Plan=[
            ["Task", "Date", "Start", "Duration", "Done", "Weight"],
            ["Cure", MAY_3, time(1, 30), timedelta(hours=26), (0.25, "0%"), 1.234],
        ]
    )
    book.epoch = epoch
    plan = read(saved(book))
    assert (times(plan), plan.guesses) == ([("2027-05-03T01:30", "2027-05-04T03:30")], ())
    assert plan.steps[0].numbers == {"done": 25, "weight": Fraction("1.234")}


@pytest.mark.parametrize(
    ("code", "currency"),
    [
        ('"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$"),
        ("[$£-809]#,##0", "GBP"),
        ("#,##0.00\\ [$€-407]", "EUR"),
        ('_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-', "EUR"),
        ("[$CHF]\\ #,##0.00", "CHF"),
        ('"R$"\\ #,##0.00', "BRL"),
        ("[$-409]#,##0.00", None),
    ],
)
def test_the_currency_is_in_the_number_format(code, currency):
    plan = read(xlsx(Plan=[["Task", "Cost"], ["Dig", (1.1 * 3, code)], ["Sow", (1.125, code)]]))
    assert [s.cost for s in plan.steps] == [Money(Decimal(n), currency) for n in ("3.3", "1.125")]


def test_a_workbook_is_told_by_its_content(tmp_path):
    (tmp_path / "plan.csv").write_bytes(xlsx(Plan=[["Task", "Start"], ["Dig", time(9)]]))
    assert titles(read_plan(tmp_path / "plan.csv")) == ["Dig"]
    assert titles(read(b"Task,Start\nDig,9:00\n", "export.xls")) == ["Dig"]


def test_merged_days_are_repeated_and_merged_prices_are_paid_once():
    book = workbook(
        Plan=[
            ["Day", "Start", "Task", "Who", "Cost"],
            ["Mon", "9:00", "Dig", "Ada", 40],
            [None, "11:00", "Sow"],
        ]
    )
    for column in "ADE":
        book.active.merge_cells(f"{column}2:{column}3")
    assert summaries(read(saved(book))) == ["Dig | Mon 09:00 | Ada | 40", "Sow | Mon 11:00 | Ada"]


def test_a_merged_cell_in_a_grid_lasts_through_its_slots():
    rows = [["Time", "Mon", "Tue"], [time(9), "Lab", "Art"], [time(10)], [time(11), "Lunch"]]
    book = workbook(Plan=rows)
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("B4:C4")
    assert summaries(read(saved(book))) == [
        "Lab | Mon 09:00 | 11:00",
        "Art | Tue 09:00",
        "Lunch | Mon 11:00",
        "Lunch | Tue 11:00",
    ]


def test_formulas_give_their_saved_values_and_faults_are_said():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("Plan")
        sheet.write_column("A1", ["Task", "Dig", "Sow", "Mow"])
        sheet.write("B1", "Cost")
        sheet.write_formula("B2", "=2*6", None, 12)
        sheet.write_formula("B3", "=1/0", None, "#DIV/0!")
        sheet.write_formula("B4", "=B2*2")
    plan = read(out.getvalue())
    assert [step.cost.range for step in plan.steps] == [(12, 12), (0, INFINITY), (0, INFINITY)]
    assert "errors count as not known: B3" in plan.guesses[0]
    assert "never worked out count as not known: B4" in plan.guesses[1]
    assert read(xlsx(Plan=[["Task", "Start"], ["Dig", "9:00"], ["=A2", "10:00"]])).unread


def test_hidden_rows_are_read_and_hidden_sheets_are_not():
    book = workbook(
        Plan=[["Task", "Start"], ["Dig", "9:00"]], Old=[["Task", "Start"], ["X", "8:00"]]
    )
    book["Plan"].row_dimensions[2].hidden = True
    book["Old"].sheet_state = "hidden"
    plan = read(saved(book))
    assert titles(plan) == ["Dig"]
    assert "hidden rows were read" in plan.guesses[0]
    assert '"Old" is hidden' in plan.guesses[1]


def test_a_sheet_for_each_day_beside_notes_and_people():
    head = ["Start", "Task"]
    plan = read(
        xlsx(
            Mon=[head, ["9:00", "Dig"]],
            Wed=[["Second day"], head, ["9:00", "Sow"]],
            Staff=[["Name", "Role"], ["Ada", "Gardener"]],
            Notes=[["Bring gloves"], ["Maybe weed at 4pm"]],
        )
    )
    assert summaries(plan) == ["Dig | Mon 09:00", "Sow | Wed 09:00"]
    assert (plan.steps[1].source.file, plan.steps[1].source.line) == ('plan.xlsx, sheet "Wed"', 3)
    assert [line.text for line in plan.unread] == ['Maybe weed at 4pm (sheet "Notes", row 2)']
    assert all(f'"{name}"' in " ".join(plan.guesses) for name in ("Mon", "Wed", "Staff", "Notes"))


def test_prices_on_a_sheet_that_gave_no_steps_are_unread():
    plan = read(
        xlsx(Plan=[["Start", "Task"], ["9:00", "Dig"]], Budget=[["Item", "Cost"], ["Seed", 40]])
    )
    assert (titles(plan), len(plan.unread)) == (["Dig"], 1)


def test_an_error_names_the_sheet_and_the_row():
    head = ["Task", "Start", "End"]
    with pytest.raises(InputError, match='xlsx, sheet "Tue", row 2: "Sow" ends before'):
        read(xlsx(Mon=[head, ["Dig", "9:00", "10:00"]], Tue=[head, ["Sow", "10:00", "09:00"]]))


def test_an_opendocument_sheet():
    plan = read(
        ods(
            [["Task", "Date", "Start", "Duration", "Cost"]],
            [
                "Cure",
                'office:value-type="date" office:date-value="2027-05-03"',
                'office:value-type="time" office:time-value="PT09H30M00S"',
                'office:value-type="time" office:time-value="PT26H00M00S"',
                'office:value-type="currency" office:currency="GBP" office:value="12.5"',
            ],
        ),
        "plan.ods",
    )
    assert summaries(plan) == ["Cure | 2027-05-03T09:30 | 11:30 | £12.50"]


def test_a_sign_shown_beside_a_plain_opendocument_number():
    data = ods([["Task", "Cost"]], ["Dig", 'office:value-type="float" office:value="6.5"|6,50 €'])
    assert read(data).steps[0].cost == Money(Decimal("6.5"), "EUR")


def repacked(data, **parts):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out, "w", 8, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name))
        for name, content in parts.items():
            new.writestr(name, content)
    return out.getvalue()


def far_corner():
    book = workbook(Plan=[["Task"], ["Dig"]])
    book.active["XFD1048576"] = 1
    return saved(book)


SMALL = [["Task", "Start"], ["Dig", "9:00"]]
REPEATED = 'office:value-type="float" office:value="1" table:number-columns-repeated="99999999"'


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (far_corner, "reaches to cell XFD1048576"),
        (lambda: ods(SMALL, [REPEATED]), "more than 3,000,000 cells"),
        (lambda: repacked(xlsx(Plan=SMALL), filler=bytes(151 * 2**20)), "larger than 150 MB"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: xlsx(Plan=SMALL)[:-200], "damaged or cut off"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or cut off"),
        (lambda: repacked(b"PK\x05\x06" + bytes(18), word="x"), "no workbook"),
        (lambda: saved(openpyxl.Workbook()), "is empty"),
        (lambda: xlsx(Plan=SMALL[:1]), "No steps"),
    ],
)
def test_a_workbook_that_cannot_be_used_is_refused(make, problem):
    with pytest.raises(InputError, match=problem):
        read(make())


def test_tasks_from_a_workbook():
    rows = [["Task", "Duration", "After"], ["Dig", time(1, 30)], ["Cure", timedelta(1), "Dig"]]
    request = parse_tasks(xlsx(Notes=[["Hello"]], Tasks=rows), "t.xlsx", Request(today=TODAY))
    dig, cure = (task.step for task in request.tasks)
    assert (dig.duration, cure.duration, cure.after) == (exactly(90), exactly(DAY), (dig.id,))
    assert any('"Notes"' in guess for guess in request.guesses)


def test_untimed_tasks_on_another_sheet_and_a_time_across_the_table_are_unread():
    rows = [["Task", "Start"], ["Dig", "9:00"], ["Lunch (12:00)"], ["Sow", "14:00"]]
    book = workbook(Plan=rows, Later=[["Task", "Owner"], ["Swim", "Ada"]])
    book["Plan"].merge_cells("A3:B3")
    assert [line.text.split()[0] for line in read(saved(book)).unread] == ["Lunch", "Swim"]
