"""Plans come back from CSV, workbooks and Markdown as they went in, field by field."""

import csv
import io
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import partial

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from planproof.plan import (
    DAY,
    INFINITY,
    WEEKDAYS,
    Facts,
    Hours,
    InputError,
    Line,
    Money,
    Plan,
    Range,
    Source,
    Span,
    Step,
    WorkingTime,
    exactly,
)
from planproof.read import parse_plan_bytes
from planproof.write.tables import as_table, in_standard_columns, left_out
from tests.strategies import vague_plans

as_csv, as_xlsx, as_markdown = (
    partial(in_standard_columns, form=form) for form in (".csv", ".xlsx", ".md")
)
WRITERS = {"plan.csv": as_csv, "plan.xlsx": as_xlsx, "plan.md": as_markdown}
AWKWARD = [
    *("=SUM(A1)", "+1", "@x", "-", "- a", "'=1", "<b>bold</b>", "a | b", "*a* and **b**", "a\nb"),
    *('say "hi"', "a; b", "Lee, Kim", "C:\\new\\", "\\|", "<br>", "&amp;", "`x`", "$1 or $2", "_"),
    *(
        "Total",
        "Monday",
        "9:00",
        "007",
        "About this plan",
        "[a](b)",
        "Ünï 日本",
        "1.500",
        "_x000D_",
    ),
]
texts = st.sampled_from(AWKWARD) | st.text("ab1 ;,|\\*\"'=\n:(<", min_size=1, max_size=6).map(
    lambda text: f"{text.strip()}x"
)
lists = st.lists(texts, max_size=3, unique=True).map(tuple)
figures = st.sampled_from(["0", "3", "-2", "12.5", "1.234", "1/3", "1000000"]).map(Fraction)
amounts = st.sampled_from(["0", "12.5", "-40", "1234.567", "0.01"]).map(Decimal)
prices = st.builds(
    lambda amount, currency, more: Money(amount, currency, more and amount + more),
    amounts,
    st.sampled_from([None, "$", "USD", "EUR", "CHF", "XOF"]),
    st.sampled_from([None, None, Decimal(5), Decimal("inf")]),
)
SPANS = [
    Span("dated", 9, date(2027, 12, 27)),
    # The clocks go back in the first night.
    Span("dated", 3, date(2027, 10, 31), zone="Europe/Berlin"),
    Span("weekdays", 10, first_weekday=4),
    Span("numbered", 4),
    Span("numbered", 4, first_weekday=2),
    Span("clock"),
    Span("order"),
]


@st.composite
def timings(draw, span):
    day = draw(st.integers(0, span.days - 1))
    at = span.at(day) + draw(st.sampled_from([0, 150, 210, 540, 1380]))
    length = draw(st.sampled_from([0, 45, 60, 600, DAY]))
    vague, opens, closes = Range(at, at + 30), span.at(day), span.at(day + 1)
    untimed = [{}, {"duration": exactly(length)}, {"duration": Range(length, INFINITY)}]
    timed = [
        {"start": exactly(at)},
        {"end": exactly(at)},
        {"start": exactly(at), "end": exactly(at + length)},
        {"start": vague, "end": vague.plus(Range(5, 90)), "duration": Range(5, 90)},
        {"start": Range(at, at + 2 * DAY), "end": Range(at, INFINITY)},
        {"start": Range(opens, closes - 1), "end": Range(opens + 1, closes)},
        {"start": exactly(opens), "end": exactly(span.at(day + 1 + length % 2)), "all_day": True},
        {"start": exactly(at), "end": exactly(at + DAY), "duration": exactly(90), "pauses": True},
    ]
    return draw(st.sampled_from(untimed + timed * (span.kind != "order")))


@st.composite
def plans(draw, span):
    steps = []
    names = st.sampled_from(["guests", "cost", "a (b)"])
    optional = {
        **dict.fromkeys(("who", "tags", "notes"), lists),
        **dict.fromkeys(("where", "origin", "destination"), texts),
        "cost": prices,
        "uses": st.dictionaries(texts, figures, max_size=2),
        "numbers": st.dictionaries(names, figures),
        "texts": st.dictionaries(names, texts),
        "pinned": st.booleans(),
        "unverified": st.just(("where", "cost")),
    }
    listed = draw(st.booleans())
    for n in range(1, draw(st.integers(2, 4))):
        fields = draw(st.fixed_dictionaries({}, optional=optional)) | draw(timings(span))
        if steps and draw(st.booleans()):
            fields |= {"parent": "s1", "after": tuple(step.id for step in steps)}
        steps.append(Step(id=f"s{n}", title=draw(texts), position=n if listed else None, **fields))
    starts = draw(st.dictionaries(texts, texts, max_size=2))
    facts = Facts(
        people=tuple(sorted(starts)),
        default_who=draw(lists),
        groups=draw(st.dictionaries(texts, lists, max_size=2)),
        starting_places=starts,
        working=draw(st.sampled_from([(), (WorkingTime(Hours(480, DAY), (WEEKDAYS,)),)])),
    )
    lines = tuple(Line(n, text, "unread") for n, text in enumerate(draw(lists), 1))
    total = draw(st.none() | prices)
    return Plan(
        name="p", steps=tuple(steps), span=span, facts=facts, stated_total=total, lines=lines
    )


def said(plan):
    steps = [replace(step, source=Source()) for step in plan.steps]
    return steps, plan.span, plan.facts, plan.stated_total, [line.text for line in plan.unread]


@pytest.mark.parametrize("some", [*map(plans, SPANS), vague_plans])
@settings(max_examples=20)
@given(st.data())
def test_a_plan_reads_back_the_same(some, data):
    plan = data.draw(some)
    for name, write in WRITERS.items():
        assert said(parse_plan_bytes(write(plan), name)) == said(plan), name


def test_a_whole_day_in_a_plan_of_one_day_keeps_its_times():
    plan = parse_plan_bytes(b"Task,Start\nFair,all day\nTalk,9:00\n", "plan.csv")
    for name, write in WRITERS.items():
        assert said(parse_plan_bytes(write(plan), name))[0] == said(plan)[0], name


def lunch(*titles, **fields):
    steps = (
        Step(id=f"s{n}", title=title, start=exactly(720), end=exactly(780), **fields)
        for n, title in enumerate(titles, 1)
    )
    return Plan(name="p", steps=tuple(steps), span=Span("dated", 1, date(2027, 5, 3)))


def test_titles_stay_text_in_a_spreadsheet_and_a_markdown_viewer():
    plan = lunch(*AWKWARD)
    cells = [cell for row in csv.reader(io.StringIO(as_csv(plan).decode())) for cell in row]
    assert [cell for cell in cells if cell[1:] and cell[0] in "=+-@"] == []
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(plan))).active
    assert {cell.data_type for cell in sheet["D"]} == {"s"}
    tokens = MarkdownIt("commonmark").enable("table").parse(as_markdown(plan).decode())
    shown = [token.children for token in tokens if token.type == "inline"][7::4][: len(AWKWARD)]
    assert ["".join(part.content for part in parts) for parts in shown] == [
        title.replace("\n", "<br>") for title in AWKWARD
    ]
    assert [p.content for parts in shown for p in parts if p.type != "text"] == ["<br>"]


def test_a_workbook_has_real_dates_times_and_prices_under_a_frozen_header():
    data = as_xlsx(lunch("Lunch", cost=Money(Decimal("12.50"), "EUR")))
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    day, start, _, _, cost = sheet[2]
    assert (day.value.date(), start.value.hour, cost.value) == (date(2027, 5, 3), 12, 12.5)
    assert ("€" in cost.number_format, sheet.freeze_panes) == (True, "A2")


def test_a_plain_plan_is_a_plain_csv_but_unread_lines_and_empty_days_are_kept():
    plan = lunch("Lunch")
    data, notes = as_table(plan, ".csv", parse_plan_bytes)
    assert (data, notes) == (b"Day,Start,End,Step\n2027-05-03,12:00,13:00,Lunch\n", ())
    for more in (
        {"lines": (Line(9, "PS swim at 4", "unread"),)},
        {"span": replace(plan.span, days=3)},
    ):
        data, _ = as_table(replace(plan, **more), ".csv", parse_plan_bytes)
        assert said(parse_plan_bytes(data, "p.csv")) == said(replace(plan, **more))


def test_what_a_table_cannot_hold_is_said():
    plan = replace(lunch("Lunch"), facts=Facts(travel={("a", "b"): 5}))
    assert "travel times" in left_out(plan)[0]
    assert left_out(lunch("Lunch")) == ()


def edited(old, new, write=as_csv, name="p.csv"):
    text = write(lunch("Lunch", who=("Ada",))).decode()
    assert old in text
    return parse_plan_bytes(text.replace(old, new, 1).encode(), name)


def test_a_written_table_can_be_edited_by_hand():
    plan = edited("Lunch,Ada\n", 'Lunch,Ada\n1 May 2027,9am,2:30 pm,Swim,"ada, Bo"\n')
    assert (plan.span.first_date, plan.span.days) == (date(2027, 5, 1), 3)
    swim = plan.steps[1]
    assert (swim.start, swim.end, swim.who) == (exactly(540), exactly(870), ("Ada", "Bo"))
    assert edited("Who", "Owner").steps[0].who == ("Ada",)


def test_a_step_added_outside_the_table_is_unread():
    assert edited("Timed by", "2027-05-03,15:00,Swim\nTimed by").unread
    assert edited("\n\n", "\n\n- 15:00 Swim\n\n", as_markdown, "p.md").unread


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("12:00", "lunchtime", 'line 2: "lunchtime" cannot be read'),
        ("13:00", "11:00", "line 2: .* ends before it starts"),
        ("2027-05-03,12", ",12", "line 2: .* Give its day too"),
        ("table 1", "table 2", "later version"),
        ("Number of days,1", "Number of days,x", 'line 7: "x" cannot be read'),
        ("2027-05-03,12:00,13:00,Lunch,Ada\n", "", "No steps"),
    ],
)
def test_a_bad_edit_is_refused(old, new, problem):
    with pytest.raises(InputError, match=problem):
        edited(old, new)
