"""Tables in the shapes that project tools export."""

from datetime import datetime

from openpyxl.styles import Alignment

from planproof.read import parse_plan_bytes
from tests.read.reading import read, times, titles
from tests.read.workbooks import saved, workbook, xlsx


def links(plan):
    return [(step.parent, step.after) for step in plan.steps]


def test_outline_levels_links_summed_costs_and_a_sheet_of_assignments():
    first, last = "May 3, 2027 8:00 AM", "May 4, 2027 5:00 PM"
    tasks = [
        ["ID", "Name", "Duration", "Start", "Finish", "Predecessors", "Outline Level", "Cost"],
        [1, "Shed", "2 days", first, last, None, 1, 300],
        [2, "Base", "1 day?", first, "May 3, 2027 5:00 PM", None, 2, 100],
        [3, "Walls", "1 day", "May 4, 2027 8:00 AM", last, "2FS+1 hr", 2, 200],
        [4, "Photos", "2 days", first, last, "2SS,3FF", 1, 5],
    ]  # fmt: skip
    data = xlsx(
        Task_Table=tasks,
        Resource_Table=[["ID", "Name", "Type", "Standard Rate"], [1, "Ada", "Work", "$10.00/hr"]],
        Assignment_Table=[["Task Name", "Resource Name", "Work"], ["Base", "Ada", "8 hrs"]],
    )
    plan = parse_plan_bytes(data, "project.xlsx")
    assert links(plan) == [(None, ()), ("s1", ()), ("s1", ("s2",)), (None, ())]
    assert [step.cost.amount for step in plan.steps] == [0, 100, 200, 5]
    assert (plan.steps[1].who, plan.unread) == (("Ada",), ())
    assert all(f'"{link}"' in " ".join(plan.guesses) for link in ("2FS+1 hr", "2SS", "3FF"))


def test_indents_and_links_by_row_number():
    day = datetime(2027, 5, 3)
    rows = [
        ["Task Name", "Start", "Finish", "Predecessors"],
        ["Shed", day, day],
        ["Base", day, day],
    ]
    book = workbook(Plan=[*rows, ["Walls", day, day, "2FS -1d"], ["Roof", day, day, 3]])
    for cell in ("A3", "A4"):
        book.active[cell].alignment = Alignment(indent=1)
    plan = parse_plan_bytes(saved(book), "sheet.xlsx")
    assert links(plan) == [(None, ()), ("s1", ()), ("s1", ()), (None, ("s3",))]


def test_outline_numbers():
    plan = read(
        "WBS #,Name / Title,Type,Start Date,End Date,Resources,Predecessors\n"
        "1,Shed,group,2027-05-03,2027-05-05,,\n"
        "1.1,Base,task,2027-05-03,2027-05-04,Ada,\n"
        "1.2,Walls,task,2027-05-05,2027-05-05,Ben,1.1\n",
        "plan.csv",
    )
    assert links(plan) == [(None, ()), ("s1", ()), ("s1", ("s2",))]
    assert (titles(plan), plan.steps[1].who) == (["Shed", "Base", "Walls"], ("Ada",))


def test_a_task_list_with_dates_of_record():
    plan = read(
        "Task ID,Created At,Completed At,Last Modified,Name,Section/Column,Assignee,Assignee Email,"
        "Start Date,Due Date,Tags,Notes,Projects,Parent task,Blocked By (Dependencies)\n"
        "1201,2027-01-02,,2027-01-03,Base,To do,Ada Li,a@x.test,2027-05-03,2027-05-04,,,Shed,,\n"
        "1202,2027-01-02,,2027-01-03,Level,,Bo Yu,b@x.test,,2027-05-03,,,,Base,\n"
        "1203,2027-01-02,,2027-01-03,Walls,To do,,,2027-05-05,2027-05-06,,,Shed,,1201\n",
        "plan.csv",
    )
    assert links(plan) == [(None, ()), ("s1", ()), (None, ("s1",))]
    assert (plan.span.days, plan.steps[0].who) == (4, ("Ada Li",))


def test_bar_columns_are_no_steps_and_give_the_days_where_nothing_else_does():
    days = "2027-05-03,2027-05-04,2027-05-05,2027-05-06"
    bars = read(f"Task,Owner,{days}\nBase,Ada,x,x,,\nWalls,Bo,,,█,█\n", "plan.csv")
    both = read(
        f"Task,Owner,Start,End,Status,{days}\n"
        "Base,Ada,2027-05-03,2027-05-04,Open,1,1,,\nWalls,Bo,2027-05-05,2027-05-06,Open,,,1,1\n",
        "plan.csv",
    )
    midnights = [f"2027-05-0{day}T00:00" for day in (3, 5, 7)]
    assert times(bars) == times(both) == [tuple(midnights[:2]), tuple(midnights[1:])]


def test_links_that_name_both_their_ends():
    plan = read("ID,Name,Links\n1.1,Base,11FS12\n1.2,Walls,1.2SS1.3\n1.3,Roof,\n", "plan.csv")
    assert [step.after for step in plan.steps] == [(), ("s1",), ()]
    assert '"1.2SS1.3"' in plan.guesses[0]


def test_a_day_number_beside_a_time_is_no_time():
    assert times(read("Day,Time,Task\n1,9:00,Dig\n", "plan.csv")) == [("Day 1 09:00", None)]


def test_a_summary_that_costs_more_than_its_parts_may_or_may_not_include_them():
    plan = read("WBS,Task,Cost\n1,Shed,500\n1.1,Base,100\n", "plan.csv")
    assert plan.steps[0].cost.range == (400, 500)
