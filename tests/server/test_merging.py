"""What a job makes, brought into a workspace that the user has changed meanwhile."""

from dataclasses import replace

import pytest

from planproof.read import parse_plan
from planproof.workflow import workspace as operations
from planproof.workflow.workspace.merging import OVERTAKEN, Merger
from planproof.workflow.workspace.remembering import Lasting, LastingEngines
from tests.server.client import PLAN


@pytest.fixture(scope="module")
def engines():
    lasting = Lasting()
    yield LastingEngines(lasting)
    lasting.storm.close()


@pytest.fixture
def base(engines):
    started = operations.start("mine", engines=engines)
    return operations.bring_plan(started, parse_plan(PLAN, "plan"), engines)


def moved(workspace, engines, plan_id, start):
    return operations.edit_step(workspace, plan_id, "Swim", {"start": start}, engines)


def test_its_rules_and_plans_take_free_ids_and_its_notes_follow(base, engines):
    made = operations.revise(base, "p1", "nothing before 10am", engines).noting("r1 gave p2.")
    now = moved(operations.add_rules(base, ["no nap"], engines), engines, "p1", "2pm")
    merged, _ = Merger(seen=base).merged(made, now)
    assert [saved.rule.text for saved in merged.rules] == ["no nap", "nothing before 10am"]
    revised = merged.version("p3")
    assert (revised.parent, revised.plan.steps) == ("p1", made.version("p2").plan.steps)
    assert [record.rule_id for record in revised.records] == ["r2"]
    assert (merged.picked, merged.notes) == ("p2", ("r2 gave p3.", OVERTAKEN))


def test_a_conflict_is_kept_only_if_the_rules_are_still_the_same(base, engines):
    base = operations.add_rules(base, ["yoga starts at 7am", "nothing before 9am"], engines)
    made = operations.fix(base, "p1", engines)
    merged, _ = Merger(seen=base).merged(
        made, operations.pick(moved(base, engines, "p1", "2pm"), "p1")
    )
    ways = [merged.version(way.plan_id).made_by for way in merged.conflict.ways_out]
    assert set(ways) == {"loosened"} and OVERTAKEN not in merged.notes
    merged, _ = Merger(seen=base).merged(made, operations.switch_off(base, ["r1"]))
    assert merged.conflict is None


def test_a_plan_that_was_undone_comes_back_as_a_parent_only(base, engines):
    made = moved(base, engines, "p1", "2pm")
    undone = replace(base, versions=(), picked=None, plans_undone=1)
    merged, _ = Merger(seen=base).merged(made, undone)
    assert [(own.id, own.parent, own.offered) for own in merged.versions] == [
        ("p2", None, False),
        ("p3", "p2", True),
    ]


def test_a_second_run_that_differs_offers_no_more_than_was_asked_for(base, engines):
    now, first = Merger(seen=base).merged(moved(base, engines, "p1", "1pm"), base)
    again = moved(moved(now, engines, "p1", "2pm"), engines, "p1", "3pm")
    second = Merger(seen=now, batch=first.batch, earlier=["p2"], most=2)
    assert [own.id for own in second.merged(again, now)[0].candidates] == ["p2", "p3"]
