import dataclasses
import json
import re
import typing
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings

from planproof.formats import tidy_text
from planproof.formats.plan_json import as_plan_json, dump_plan, load_plan, schema
from planproof.plan import DAY, Hours, InputError, Money, Plan, Span, Step, exactly
from planproof.plan.tables import SourceColumn, SourceRow, SourceTable
from planproof.read.objects import own_plan
from tests.write.any_plans import plans

HEAD = {"format": "planproof-plan", "version": 1}
PUBLISHED = json.loads((files("planproof.formats") / "plan.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(PUBLISHED)


def by_hand(*steps, **rest):
    return own_plan(json.dumps(HEAD | {"steps": list(steps)} | rest), "trip.json")


@given(plans())
@settings(max_examples=80)
def test_any_plan_reads_back_and_fits_the_schema(plan):
    assert load_plan(dump_plan(plan), "x.json") == plan
    VALIDATOR.validate(dump_plan(plan))
    assert load_plan(json.loads(tidy_text(as_plan_json(plan).decode())), "x.json") == plan


def test_the_published_schema_is_the_current_one():
    assert schema() == PUBLISHED, "run python docs/generate.py"
    jsonschema.Draft202012Validator.check_schema(PUBLISHED)


def records_in(hint):
    if dataclasses.is_dataclass(hint):
        yield hint
        hint = tuple[*typing.get_type_hints(hint).values()]
    for part in typing.get_args(hint):
        yield from records_in(part)


def keys_in(part):
    if isinstance(part, dict):
        yield set(part.get("properties", ())) - {"$schema", *HEAD}
    for inner in part.values() if isinstance(part, dict) else part if type(part) is list else ():
        yield from keys_in(inner)


def test_every_field_of_every_part_of_a_plan_is_in_the_form():
    written_as_text = {"Weekday", "Date", "DayNumber"}
    kinds = {kind for kind in records_in(Plan) if kind.__name__ not in written_as_text}
    assert {Step, Span, Money, SourceRow} <= kinds
    for kind in kinds:
        assert {field.name for field in dataclasses.fields(kind)} in list(keys_in(schema())), kind


def test_the_source_table_and_the_hours_are_kept():
    rows = (SourceRow(1, ("Task",), "Task"), SourceRow(2, ("Swim",), formats=("0.00",)))
    table = SourceTable(rows, 1, (3,), (SourceColumn("cost", "Fee", "EUR"),), ";", "May")
    span = Span("clock", hours=Hours(540, DAY))
    plan = Plan(name="p", steps=(Step(id="a", title="Swim"),), span=span, table=table)
    back = load_plan(dump_plan(plan), "p.json")
    assert (back, back.table) == (plan, table)


def test_it_is_written_as_a_person_would_write_it():
    span = Span("dated", 1, date(2027, 10, 31), zone="Europe/London")
    step = Step(
        id="s1",
        title="Night watch",
        start=exactly(30),
        end=exactly(150),
        cost=Money(Decimal("42.50"), "GBP"),
        uses={"van": Fraction(1, 3), "fuel": Fraction(1, 10)},
    )
    assert dump_plan(Plan(name="watch", span=span, steps=(step,))) == HEAD | {
        "name": "watch",
        "span": {"kind": "dated", "days": 1, "first_date": "2027-10-31", "zone": "Europe/London"},
        "steps": [
            {
                "id": "s1",
                "title": "Night watch",
                "start": "2027-10-31T00:30",
                "end": "2027-10-31T01:30+00:00",
                "cost": {"amount": "42.50", "currency": "GBP"},
                "uses": {"van": "1/3", "fuel": 0.1},
            }
        ],
    }


@pytest.mark.parametrize(
    ("first", "second", "span"),
    [
        ("2027-05-03T09:00", "2027-05-05 09:00:00", Span("dated", 3, date(2027, 5, 3))),
        ("Sat 09:00", "Mon 09:00", Span("weekdays", 3, first_weekday=5)),
        ("Day 1 9:00", "Day 3 09:00", Span("numbered", 3)),
        ("09:00", "10:00", Span("clock")),
        (None, None, Span()),
    ],
)
def test_the_span_and_the_ids_may_be_left_out(first, second, span):
    plan = by_hand({"title": "A", "start": first}, {"title": "B", "start": second, "after": ["s1"]})
    assert (plan.name, plan.span) == ("trip.json", span)
    assert plan.steps[0].start == (first and exactly(540))


def test_a_price_given_as_a_number_is_exact():
    text = json.dumps(HEAD)[:-1] + ', "steps": [{"title": "A", "cost": {"amount": 0.10}}]}'
    assert own_plan(text, "a.json").steps[0].cost == Money(Decimal("0.10"))


BERLIN = {"span": {"zone": "Europe/Berlin"}}


@pytest.mark.parametrize(
    ("step", "rest", "message"),
    [
        ({"wher": "x"}, {}, 'At steps[0]: "wher" is not a known key. Did you mean "where"?'),
        ({}, {"colour": 1}, '"colour" is not a known key.'),
        ({}, {"version": 2}, "newer planproof (its format is version 2). Upgrade"),
        ({}, {"version": "1"}, "At version: This should be a whole number"),
        ({"title": None}, {}, 'At steps[0]: "title" is missing.'),
        ({"who": "Ada"}, {}, 'At steps[0].who: This should be a list, but it is "Ada".'),
        ({"who": ["\ud800"]}, {}, "At steps[0].who[0]: This should be text"),
        ({"start": "2027-02-30T09:00"}, {}, "At steps[0].start: This should be a time such as"),
        ({"start": "2027-05-03"}, {}, 'a time such as "2027-05-03T09:00"'),
        ({"start": "2027-05-03T09:00", "end": "10:00"}, {}, "At steps[0].end:"),
        ({"start": "10:00", "end": "09:00"}, {}, 'At steps[0]: "A" ends before it starts.'),
        ({"start": "2027-05-03T09:00Z"}, {}, "the plan has no time zone"),
        ({"start": "2027-10-31T02:30"}, BERLIN, 'offset, as in "2027-10-31T02:30+02:00"'),
        ({"start": "2027-03-28T02:30"}, BERLIN, "twice or not at all"),
        ({}, {"span": {"zone": "../Mars"}}, "At span.zone: This should be a time zone"),
        ({}, {"span": {"kind": "dated"}}, "At span: This cannot be used"),
        ({"duration": -5}, {}, "At steps[0].duration: This should be whole minutes"),
        ({"duration": {"least": 9, "most": 5}}, {}, "the wrong way round"),
        ({"cost": {"amount": "1e999999999"}}, {}, "At steps[0].cost.amount:"),
        ({"cost": {"amount": 5, "most": 4}}, {}, '"most" is less than "amount"'),
        ({"uses": {"van": "1/0"}}, {}, "At steps[0].uses.van: This should be a number"),
        ({"after": ["s9"]}, {}, 'At steps[0]: No step has the id "s9".'),
        ({"parent": "s1"}, {}, "At steps[0].parent: A step cannot be a part of itself."),
        ({}, {"steps": []}, "This plan has no steps."),
    ],
)
def test_a_fault_is_refused_with_its_place(step, rest, message):
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        by_hand({"title": "A"} | step, **rest)
    assert raised.value.file == "trip.json"


def test_a_key_given_twice_and_a_cut_off_file_are_refused():
    text = json.dumps(HEAD | {"steps": [{"title": "A"}]}, indent=1)
    with pytest.raises(InputError, match='the key "title" twice'):
        own_plan(text.replace('"title"', '"title": "B", "title"'), "a.json")
    with pytest.raises(InputError, match="damaged or cut off"):
        own_plan(text[:-4], "a.json")


def test_other_json_is_left_to_the_other_readers():
    assert own_plan('[{"title": "A"}]', "a.json") is None
    assert own_plan('{"steps": [{"format": "planproof-plan"}]}', "a.json") is None


def test_a_file_is_named_after_itself():
    plan = Plan(name="old.md", steps=(Step(id="s1", title="A"),))
    assert own_plan(as_plan_json(plan).decode(), "in/new.json") == replace(plan, name="new.json")


def test_a_duration_that_the_times_contradict_is_reported():
    plan = by_hand({"title": "A", "start": "09:00", "end": "10:00", "duration": 90})
    assert "contradict" in plan.guesses[0]


def test_the_manuals_example_opens_with_or_without_its_code_fence():
    page = (Path(__file__).parents[2] / "docs/saving.md").read_text("utf-8")
    fenced, text = re.search(r"(```json(.*?)```)", page, re.DOTALL).groups()
    VALIDATOR.validate(json.loads(text))
    assert own_plan(fenced, "a.json") == own_plan(text.replace(": 1,", ": 1.0,"), "a.json")
    assert own_plan(text, "a.json").steps[1].after == ("swim",)
