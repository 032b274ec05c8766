from decimal import Decimal

import pytest

from planproof.plan import ALL_DAY, DAY, InputError, Money, Range
from planproof.read.tasks import read_tasks
from tests.read.request.reading import busy, days, minutes, read, times


@pytest.fixture
def table(tmp_path):
    def read_table(rows, text=""):
        path = tmp_path / "tasks.csv"
        path.write_text(rows, encoding="utf-8")
        return read_tasks(path, read(text))

    return read_table


def test_a_project_with_resources(table):
    request = table(
        "Task,Duration,After,Uses\nJob 2,8 min,,crane: 4\nJob 3,4 min,,\n"
        "Job 4,6 min,Job 2; Job 3,crane: 1; mixer: 2\n",
        "Start on 2027-03-01 at 00:00; work may run at any hour.",
    )
    assert minutes(request) == [("Job 2", 8), ("Job 3", 4), ("Job 4", 6)]
    assert request.tasks[2].step.after == ("s1", "s2")
    assert request.tasks[2].step.uses == {"crane": 1, "mixer": 2}
    assert (days(request), request.span.hours) == ("2027-03-01 x1", ALL_DAY)
    assert request.from_table
    assert request.musts == request.unused == request.guesses == ()


def test_other_headings_and_a_spreadsheet_round_the_table(table):
    request = table(
        "Autumn jobs;;;;;;\nNo;Activity;Hours;Depends on;Price (EUR);Weight;Colour\n"
        "1;Rake;1,5;;12,50;40;red\n2;Burn;1-2;1;;;\n;Total;;;12,50;;\n"
    )
    rake, burn = (task.step for task in request.tasks)
    assert (rake.duration, burn.duration) == (Range(90, 90), Range(60, 120))
    assert (rake.cost, burn.after) == (Money(Decimal("12.5"), "EUR"), ("s1",))
    assert (rake.numbers, rake.texts) == ({"weight": 40}, {"colour": "red"})
    assert request.unused == ("Autumn jobs", "Total 12,50")


@pytest.mark.parametrize(
    ("cell", "who", "choice"),
    [
        ("Ana; Bob", ("Ana", "Bob"), None),
        ("Ana or Bob", (), (1, "Ana", "Bob")),
        ("2 of Ana; Bob; Cy", (), (2, "Ana", "Bob", "Cy")),
        ("Cy; Ana or Bob", ("Cy",), (1, "Ana", "Bob")),
        ("anyone", (), (1, "Di")),
        ("everyone", ("Di",), None),
        ("", (), None),
    ],
)
def test_who(table, cell, who, choice):
    task = table(f"Task,Duration,Who\nMop,5 min,{cell}\nDust,5 min,Di").tasks[0]
    assert task.step.who == who
    assert ((task.need, *task.choose_who) if task.choose_who else None) == choice


def test_places(table):
    talk, drive = table("Task,Where,From,To\nTalk,Hall or Annex,,\nDrive,,Home,Work").tasks
    assert talk.choose_where == ("Hall", "Annex")
    assert (drive.step.origin, drive.step.destination) == ("Home", "Work")


@pytest.mark.parametrize(
    ("cell", "required", "optional"),
    [("3", 3, 0), ("2-4", 2, 2), ("daily", 7, 0), ("each weekday", 5, 0), ("twice a day", 14, 0)],
)
def test_repeat(table, cell, required, optional):
    request = table(f"Task,Duration,Repeat\nRun,30 min,{cell}", "plan next week")
    assert [task.optional for task in request.tasks] == [False] * required + [True] * optional


def test_days_and_times(table):
    request = table(
        "Task,Duration,Date,Start,End,Earliest,Deadline,Optional,Part of\n"
        "Fair,,02/03/2027,14:00,17:00,,,,\nRaffle,10 min,,,,,,yes,Fair\n"
        "Print,1h,,,,2027-03-01 10:00,24/03/2027,,\n"
    )
    fair, raffle, printing = (task.step for task in request.tasks)
    assert days(request) == "2027-03-01 x24"
    assert (times(request, fair.start)[1], fair.duration.low) == ("03-02T14:00", 180)
    assert [task.step.pinned for task in request.tasks] == [True, False, False]
    assert (raffle.parent, request.tasks[1].optional) == ("s1", True)
    assert times(request, (printing.start.low, printing.end.high)) == ("03-01T10:00", "03-25T00:00")


def test_a_task_between_two_dates(table):
    step = table("Task,Start,End\nDig,2027-03-01,2027-03-03").tasks[0].step
    assert (step.duration.low, step.all_day, step.start) == (3 * DAY, True, Range(0, 0))


def test_an_open_end_grows_with_the_table_and_so_do_busy_times(table):
    rows = "Task,Duration,Who\nDig,4 days,Ana"
    request = table(rows, "Start on 1 March 2027. Ana is off on Fridays.")
    assert days(request) == "2027-03-01 x10"
    assert busy(request) == [("Ana", "03-05T00:00", "03-06T00:00")]
    assert days(table(rows, "Plan 1 to 5 March 2027.")) == "2027-03-01 x5"


def test_a_row_may_follow_a_task_of_the_request(table):
    request = table("Task,Duration,After\nDry,1h,wash", "I need to wash (40 min)")
    assert [(t.step.id, t.step.after) for t in request.tasks] == [("s1", ()), ("s2", ("s1",))]


@pytest.mark.parametrize(
    ("rows", "line", "message"),
    [
        ("Task,After\nWash,\nDry,Wosh", 3, 'is not a task in this table. Did you mean "Wash"?'),
        ("Task,After\nWash,Dry\nDry,Wash", 2, "in a circle: Wash → Dry → Wash."),
        ("Task,After\nWash,Wash", 2, '"Wash" waits for itself.'),
        ("Task,Duration\nWash,soon", 2, '"soon" (under Duration) cannot be read. Write a length'),
        ("Task,Duration\nWash,2", 1, "could be minutes, hours or days."),
        ("Task,Cost\nWash,lots", 2, "Write an amount"),
        ("Task,Who\nWash,3 of Ana; Bo", 2, "Write names"),
        ("Task,Repeat\nWash,often", 2, "Write a count"),
        ("Task,Date\nWash,03/04/2027", 2, "the day first or the month first."),
        ("Task,Duration\nWash, dry,1h", 2, "3 cells, but the header has 2."),
        ("Task,Duration\n,1h", 2, "no task name."),
        ("Task,Duration\n", 1, "no tasks."),
        ("Wash,1h\nDry,1h", 1, "No row of this table names its columns."),
    ],
)
def test_bad_tables(table, rows, line, message):
    with pytest.raises(InputError) as error:
        table(rows)
    assert message in str(error.value)
    assert (error.value.file[-9:], error.value.line) == ("tasks.csv", line)
