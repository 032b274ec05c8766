"""Ways in which a price or a step could go missing, and a rule then hold."""

import json
from decimal import Decimal

from planproof import workflow
from planproof.read import parse_plan


def test_a_nightly_price_beside_the_steps_is_unread():
    text = "Day 1\n- 10:00-12:00 Fort (€30)\n- 13:00-14:00 Lunch (€40)\n\nHotel: €140 per night\n"
    assert [line.number for line in parse_plan(text, "trip.md").unread] == [5]


def test_all_columns_of_prices_are_added_and_each_keeps_its_name():
    text = "Task,Date,Fitting,Timber\nStrip,2027-05-03,£100,£250\nClad,2027-05-04,£300,\n"
    strip, clad = parse_plan(text, "job.csv").steps
    assert (strip.cost.amount, clad.cost.amount) == (Decimal(350), Decimal(300))
    assert strip.numbers == {"fitting": 100, "timber": 250}


def test_a_parent_column_that_names_rows_links_steps():
    text = "Task,Start,End,Parent\nGala,18:00,22:00,\nToast,19:00,19:15,Gala\n"
    gala, toast = parse_plan(text, "gala.csv").steps
    assert (toast.parent, toast.who) == (gala.id, ())


def test_the_first_plan_of_our_own_json_reads_back():
    text = "Task,Start,End,Who,Cost\nVet,2027-05-03 11:00,2027-05-03 12:00,Ann,$9\n"
    printed = workflow.as_json(workflow.repair(parse_plan(text, "a.csv"), rules="vet is at 3pm"))
    again = workflow.show(parse_plan(json.dumps(printed, indent=2), "saved.json"))
    (before,), (after,) = (made["plans"][0]["steps"] for made in (printed, workflow.as_json(again)))
    assert after == before | {"line": after["line"]}


FERRY = """\
Start,End,Task,From,To,Who
08:00,08:10,Cross,North,South,Ada; Ben
08:10,08:20,Moor,South,South,Ada
"""


def test_a_row_from_a_place_to_itself_is_at_that_place():
    moor = parse_plan(FERRY, "ferry.csv").steps[1]
    assert (moor.where, moor.origin, moor.destination) == ("South", None, None)


def test_someone_whom_timed_moves_never_mention_may_have_been_left_behind():
    rules = ["Ben and Cy are never in the same place without Ada", 'everyone ends at "South"']
    checked = workflow.check(parse_plan(FERRY, "ferry.csv"), rules=rules).plans[0]
    assert [rule.verdict for rule in checked.rules] == ["unknown", "unknown"]
