"""Tables whose days or headings are not where a plain table has them."""

import pytest

from tests.read.reading import read, summary


def said(text, name="rota.csv"):
    plan = read(text, name)
    return [summary(plan, step) for step in plan.steps]


ROWS = "{},Duty,Time,Who\n9 Jan 2027,Gate,9:00-10:00,Ada\n16 Jan 2027,Tea,10:00-11:00,Ben\n"
GRID = "{},Front gate,Tea urn\n9 Jan 2027,Ada,Ben\n16 Jan 2027,Ben,Ada\n"


@pytest.mark.parametrize("heading", ["Saturday", "Sat", "Saturdays"])
@pytest.mark.parametrize("table", [ROWS, GRID])
def test_a_weekday_over_dates_heads_the_column_of_dates(table, heading):
    assert said(table.format(heading)) == said(table.format("Date"))


def test_people_under_dates_are_each_on_their_own_date():
    assert said("Duty,9 Jan 2027,16 Jan 2027\nGate,Ada,Ben\nTea,Ben,Ada\n") == said(
        "Duty,Date,Who\nGate,9 Jan 2027,Ada\nGate,16 Jan 2027,Ben\n"
        "Tea,9 Jan 2027,Ben\nTea,16 Jan 2027,Ada\n"
    )


def test_every_column_of_names_is_a_duty():
    plan = read("Date,Front gate,Coffee,Creche,Usher\n9 Jan 2027,Ada,Ben,Cleo,Dan\n", "rota.csv")
    assert [step.who for step in plan.steps] == [("Ada",), ("Ben",), ("Cleo",), ("Dan",)]


def test_headings_down_the_side():
    turned = (
        "Duty,Gate,Tea\nDate,9 Jan 2027,16 Jan 2027\nTime,9:00-10:00,10:00-11:00\nWho,Ada,Ben\n"
    )
    assert said(turned) == said(ROWS.format("Date"))
