"""Open requests, through a scripted server that speaks the OpenAI protocol."""

import pytest

from planproof import workflow
from tests.models.server import Failure, ModelServer, activity, draft_reply

REQUEST = "a two-day family trip to Ghent"
RULES = ["nothing before 10am", 'there is no "church"']


def trip(*extra):
    return draft_reply([activity("Bike ride"), activity("Boat tour", day=2), *extra])


def titles(checked):
    return [step.title for step in checked.plan.steps]


def test_the_model_proposes_and_the_solver_sets_the_times(monkeypatch):
    replies = [trip(activity(title, part="afternoon")) for title in ("Zoo", "Swim", "Bowling")]
    with ModelServer(*replies) as server:
        report = workflow.plan(REQUEST, rules=RULES[:1], model=server.use(monkeypatch))
    assert report.verdict == "holds"
    assert len(server.requests) == 3
    assert [{"Zoo", "Swim", "Bowling"} & set(titles(plan)) for plan in report.plans] == [
        {"Zoo"},
        {"Swim"},
        {"Bowling"},
    ]
    assert all(s.start.low % 1440 >= 600 for plan in report.plans for s in plan.plan.steps)
    assert report.plans[0].rules[0].checked_by == ("evaluator", "storm")
    assert any("not verified" in note for note in report.notes)


def test_a_violation_goes_back_to_the_model(monkeypatch):
    first, second = (activity(title, part="afternoon") for title in ("Cathedral", "Bowling"))
    with ModelServer(trip(first), draft_reply([second])) as server:
        report = workflow.plan(REQUEST, rules=RULES, count=1, model=server.use(monkeypatch))
    assert len(server.prompts) == 2
    assert "The plan has Cathedral" in server.prompts[1]
    assert "Bowling" in titles(report.plans[0])
    assert "Cathedral" not in titles(report.plans[0])


def test_after_three_rounds_the_solver_leaves_out_what_is_still_at_fault(monkeypatch):
    replies = [
        trip(activity(t, part="afternoon")) for t in ("Cathedral", "Basilica", "Chapel", "Zoo")
    ]
    with ModelServer(*replies) as server:
        report = workflow.plan(REQUEST, rules=RULES, count=1, model=server.use(monkeypatch))
    assert len(server.prompts) == 3
    assert report.verdict != "broken"
    assert "Bike ride" in titles(report.plans[0])
    assert not {"Cathedral", "Basilica", "Chapel", "Zoo"} & set(titles(report.plans[0]))


def test_rules_that_no_draft_could_keep_are_shown_as_broken(monkeypatch):
    rules = ['"bike ride" starts at 09:00', "nothing before 10am"]
    with ModelServer(trip()) as server:
        report = workflow.plan(REQUEST, rules=rules, count=1, model=server.use(monkeypatch))
    assert report.verdict == "broken"


def test_plans_already_drafted_survive_a_failing_server(monkeypatch):
    with ModelServer(trip(), Failure(401)) as server:
        report = workflow.plan(REQUEST, rules=RULES[:1], model=server.use(monkeypatch))
    assert (len(report.plans), report.verdict) == (1, "holds")
    assert any(note.startswith("Drafting stopped after 1 plan.") for note in report.notes)


def test_a_key_in_the_environment_is_not_a_choice_of_model(monkeypatch):
    with ModelServer(trip()) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "not-a-real-key")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(workflow.ModelError, match="--model local"):
            workflow.plan(REQUEST)
    assert server.requests == []
