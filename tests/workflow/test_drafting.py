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


def planned(monkeypatch, *replies, **options):
    with ModelServer(*replies) as server:
        report = workflow.plan(REQUEST, count=1, model=server.use(monkeypatch), **options)
    return report.plans[0], server.prompts


def test_with_no_rounds_and_no_repair_the_user_gets_what_the_model_gave(monkeypatch):
    reply = trip(activity("Cathedral", minutes=47), activity("Bike ride", part="evening"))
    plan, [prompt] = planned(monkeypatch, reply, rules=RULES, rounds=0, repair=False)
    write = plan.plan.span.write_time
    assert [(write(s.start.low), s.title, s.duration.low) for s in plan.plan.steps] == [
        ("Day 1 09:00", "Bike ride", 60),
        ("Day 1 10:15", "Cathedral", 47),
        ("Day 1 18:30", "Bike ride", 60),
        ("Day 2 09:00", "Boat tour", 60),
    ]
    assert [rule.verdict for rule in plan.rules[:2]] == ["broken", "broken"]
    assert plan.notes == ("Drafted by the model.",)
    assert 'there is no "church"' in prompt


def test_an_overfull_draft_is_shown_running_over_and_not_overlapping(monkeypatch):
    reply = draft_reply([activity(title, minutes=480) for title in ("Swim", "Tennis")])
    plan, _ = planned(monkeypatch, reply, rounds=0, repair=False)
    assert [(s.start.low // 60, s.end.low // 60) for s in plan.plan.steps] == [(8, 16), (16, 24)]


def test_without_repair_a_violation_goes_back_to_the_model(monkeypatch):
    first = draft_reply([activity("Swim"), activity("Cathedral", part="afternoon")])
    second = draft_reply([activity("Bowling", part="afternoon")])
    plan, prompts = planned(monkeypatch, first, second, rules=RULES[1:], repair=False)
    assert len(prompts) == 2
    assert "The plan has Cathedral" in prompts[1]
    assert (titles(plan), plan.verdict) == (["Swim", "Bowling"], "holds")
    assert plan.notes == ("Drafted by the model, after 1 round of feedback.",)


def test_with_repair_what_a_rule_bans_goes_at_once_and_is_never_mentioned(monkeypatch):
    reply = draft_reply([activity("Swim", cost="$9"), activity("Cathedral", part="afternoon")])
    plan, [prompt] = planned(monkeypatch, reply, rules=RULES)
    assert "church" not in prompt
    assert (titles(plan), plan.verdict) == (["Swim", "Lunch", "Dinner"], "holds")
    assert [step.unverified for step in plan.plan.steps] == [("cost",), (), ()]
    assert plan.notes == ("Drafted by the model, then repaired by the solver.",)


SURE = [activity(title, day=2) for title in ("Swim", "Bowling", "Stroll along the Leie")]
UNSURE = [activity(f"Visit the {name}") for name in ("Gravensteen", "Prinsenhof", "Rabot")]


def test_a_step_that_leaves_a_rule_unknown_is_left_out(monkeypatch):
    plan, prompts = planned(monkeypatch, draft_reply([*UNSURE[:1], *SURE]), rules="no museums")
    assert (plan.verdict, plan.rules[0].assumptions, len(prompts)) == ("holds", (), 1)
    assert "Visit the Gravensteen" not in titles(plan)


def test_many_such_steps_go_back_to_the_model_first(monkeypatch):
    replies = draft_reply([*UNSURE, *SURE]), draft_reply(["Climb the belfry", "Tennis"])
    plan, prompts = planned(monkeypatch, *replies, rules="no museums")
    assert 'Does "museum" mean "Visit the Rabot"?' in prompts[1]
    assert (plan.verdict, len(prompts)) == ("holds", 2)
    assert {"Tennis", "Swim"} <= set(titles(plan))
    plan, _ = planned(monkeypatch, *replies, rules="no museums", rounds=0)
    assert plan.verdict == "holds"
    assert "Tennis" not in titles(plan)


def test_a_plan_is_not_stripped_bare_to_settle_a_question(monkeypatch):
    plan, _ = planned(monkeypatch, draft_reply([*UNSURE, SURE[0]]), rules="no museums", rounds=0)
    assert plan.verdict == "unknown"
    assert "Visit the Rabot" in titles(plan)


def test_a_step_in_doubt_loses_its_details_if_that_is_enough(monkeypatch):
    reply = draft_reply(["Bowling", "Tennis", activity("Lunch at Museum Cafe", part="lunch")])
    plan, _ = planned(monkeypatch, reply, rules="no museums")
    assert (titles(plan)[1:4], plan.verdict) == (["Bowling", "Tennis", "Lunch"], "holds")


def test_the_models_order_is_kept_around_a_fixed_time(monkeypatch):
    order = ["Quiz", "Swim", "Tennis", "Bowling"]
    reply = draft_reply([activity(title, part="afternoon") for title in order])
    plan, _ = planned(monkeypatch, reply, rules='"swim" starts at 17:00')
    assert [title for title in titles(plan) if title in order] == order
    assert not any(step.after for step in plan.plan.steps)


def test_rules_that_no_draft_could_keep_are_shown_as_broken(monkeypatch):
    rules = ['"bike ride" starts at 09:00', "nothing before 10am"]
    with ModelServer(trip()) as server:
        report = workflow.plan(REQUEST, rules=rules, count=1, model=server.use(monkeypatch))
    assert report.verdict == "broken"
    # The first round brought nothing, so there was no second.
    assert len(server.prompts) == 2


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
