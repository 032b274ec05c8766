"""Making plans in a workspace: attempts, conflicts and ways out."""

from dataclasses import replace

import pytest

from planproof import draft
from planproof.plan import InputError, ModelError, Source
from planproof.workflow.defining import define
from planproof.workflow.drafting import improve
from planproof.workflow.engines import Engines
from planproof.workflow.settings import Settings
from planproof.workflow.workspace.conflicts import take_way_out
from planproof.workflow.workspace.context import check_version, request_of, rules_of
from planproof.workflow.workspace.making import make_plans
from planproof.workflow.workspace.value import File, SavedRule, Workspace
from tests.models.server import Failure, ModelServer, activity, draft_reply
from tests.workflow.test_whole_drafts import LATE, REQUEST, number_of, reply, step

CHORES = "On Saturday: mow the lawn (2 hours), wash the car (1 hour)"


def workspace(request, *texts, **settings):
    made = Workspace(name="test", request=request, settings=Settings(judge=False, **settings))
    for text in texts:
        rule = define(Source(text=text), "hard", ())
        made = made.with_rule(SavedRule(id=made.next_rule_id, rule=rule))
    return made


@pytest.fixture(scope="module")
def engines():
    with Engines("none") as started:
        yield started


@pytest.fixture
def drafted(monkeypatch):
    def make(given, *replies, capable=True, on_change=None):
        with ModelServer(*replies) as server, Engines(server.use(monkeypatch, capable)) as own:
            return make_plans(given, own, on_change)

    return make


def verdicts(made, engines):
    checks = engines.verifier()
    return [check_version(made, v.id, checks, confirm=False).verdict for v in made.candidates]


def stubborn(request):
    starts = {1: "11:00", 2: "09:00", None: "09:30"}
    return reply(step("Zoo", starts[number_of(request)], id=None if number_of(request) else "s1"))


def test_every_attempt_is_kept_and_each_candidate_is_shown_when_it_is_there(drafted, engines):
    seen = []
    made = drafted(workspace(REQUEST, LATE, count=2, rounds=2), stubborn, on_change=seen.append)
    assert [(v.id, v.made_by, v.parent, v.round, v.offered) for v in made.versions] == [
        ("p1", "drafted", None, 0, True),
        ("p2", "drafted", None, 0, False),
        ("p3", "drafted", "p2", 1, False),
        ("p4", "drafted", "p3", 2, False),
        ("p5", "repaired", "p4", 2, True),
    ]
    assert {(v.batch, v.model) for v in made.versions} == {(1, "openai-compatible:scripted")}
    assert [v.records[0].verdict for v in made.versions] == ["holds", *["broken"] * 3, "holds"]
    assert [len(one.candidates) for one in seen] == [1, 2]
    assert verdicts(made, engines) == ["holds", "holds"]


def test_a_small_models_own_draft_is_kept_beside_the_repair(drafted, engines):
    made = drafted(workspace(REQUEST, LATE, count=1), draft_reply(["Swim"]), capable=False)
    own, placed = made.versions
    assert (own.made_by, own.offered, own.records[0].verdict) == ("drafted", False, "broken")
    assert (placed.made_by, placed.parent) == ("repaired", own.id)
    assert verdicts(made, engines) == ["holds"]


def test_ctrl_c_keeps_the_plans_so_far_even_unfinished_ones(drafted):
    def answer(request):
        return reply(step("Zoo", "09:00" if number_of(request) == 1 else "11:00"))

    def interrupt(so_far):
        if len(so_far.candidates) == 1:
            raise KeyboardInterrupt

    made = drafted(workspace(REQUEST, LATE), answer, on_change=interrupt)
    assert [v.records[0].verdict for v in made.candidates] == ["holds", "broken"]
    assert "Drafting stopped after 2 plans." in made.notes


def test_a_model_that_gives_nothing_is_an_error(drafted, engines):
    with pytest.raises(ModelError, match="HTTP 401"):
        drafted(workspace(REQUEST), Failure(401))
    with pytest.raises(ModelError, match="lists no tasks"):
        make_plans(workspace(REQUEST), engines)
    with pytest.raises(InputError, match="no request"):
        make_plans(workspace(" "), engines)


def test_listed_tasks_need_no_model_and_a_proposed_rule_does_not_apply(engines):
    given = workspace(CHORES, LATE, "no car washing", count=2)
    given = given.with_rule(replace(given.rule("r2"), state="proposed"))
    made = make_plans(make_plans(given, engines), engines)
    assert [(v.id, v.made_by, v.batch) for v in made.candidates] == [
        ("p3", "built", 2),
        ("p4", "built", 2),
    ]
    assert verdicts(made, engines) == ["holds", "holds"]
    assert any(note.startswith("Not applied: 1 proposed rule (r2).") for note in made.notes)


def test_a_table_with_a_choice_of_people_checks_as_it_was_built(engines):
    table = File(name="jobs.csv", data=b"Task,Duration,Who\nSand,1h,Ana or Ben\nPaint,1h,Ana\n")
    made = make_plans(replace(workspace("", LATE, count=1), tasks=table), engines)
    assert verdicts(made, engines) == ["holds"]


def test_moves_are_searched_by_the_solver(engines):
    request = (
        "Ana and Ben start in the hall. The other room is the studio. Give me a list of moves."
    )
    made = make_plans(workspace(request, 'everyone ends at "studio"', count=1), engines)
    assert made.candidates[0].plan.steps[-1].destination == "Studio"
    assert verdicts(made, engines) == ["holds"]


def test_a_way_out_loosens_its_rule_and_offers_its_plan(engines):
    stuck = make_plans(workspace(CHORES, LATE, "everything ends by 12:00"), engines)
    assert (stuck.candidates, stuck.conflict.rules[:2]) == ((), (LATE, "everything ends by 12:00"))
    later, overlap = stuck.conflict.ways_out[1], stuck.conflict.ways_out[-1]
    assert (later.rule_id, later.reading) == ("r2", "every step ends by 13:00")

    taken = take_way_out(stuck, 2, engines)
    assert (taken.conflict, taken.rule("r2").rule.text) == (None, later.reading)
    assert taken.rule("r1") == stuck.rule("r1")
    assert taken.candidates[0].plan.steps == stuck.version(later.plan_id).plan.steps
    assert verdicts(taken, engines) == ["holds"]

    assert (overlap.rule_id, overlap.default) == (None, "overlap")
    taken = take_way_out(stuck, len(stuck.conflict.ways_out), engines)
    assert (taken.settings.no_defaults, verdicts(taken, engines)) == (("overlap",), ["holds"])
    assert make_plans(taken, engines).conflict is None

    with pytest.raises(InputError, match="no way out number 9"):
        take_way_out(stuck, 9, engines)
    with pytest.raises(InputError, match="no conflict"):
        take_way_out(taken, 1, engines)


def test_a_way_out_that_drops_a_rule_switches_it_off(engines):
    stuck = make_plans(workspace(CHORES, 'there is no "mow the lawn"'), engines)
    taken = take_way_out(stuck, 1, engines)
    assert (taken.rule("r1").state, verdicts(taken, engines)) == ("off", ["holds"])


def test_a_small_models_changes_are_fitted_in_and_repaired(drafted, engines, monkeypatch):
    first = draft_reply(["Swim", activity("Bowling", part="afternoon")])
    made = drafted(workspace(REQUEST, LATE, count=1), first, capable=False)
    before, request = made.candidates[0].plan, request_of(made)
    changes = """{"drop": ["Day 1: Bowling", "Day 1: Nothing"], "add": [
        {"day": 1, "part": "morning", "activity": "Tennis (45 min)"},
        {"day": 1, "part": "evening", "activity": "Swim (30 min)"}]}"""
    with ModelServer(changes) as server, Engines(server.use(monkeypatch)) as own:
        drop, add = draft.propose_changes(before, "tennis, not bowling", request, own.model)
        revised = draft.with_changes(before, drop, add)
        tries = list(
            improve(revised, request, rules_of(made), own.model, engines.verifier(), made.settings)
        )
    assert [(one.made_by, one.checked.verdict, one.offered) for one in tries] == [
        ("revised", "broken", False),
        ("repaired", "holds", True),
    ]
    assert len(server.requests) == 1
    assert {s.title for s in tries[1].plan.steps} == {"Swim", "Tennis", "Lunch", "Dinner"}
    assert tries[1].note == "Revised by the model, then repaired by the solver. It moved Tennis."
