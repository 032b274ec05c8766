"""Each paper's scenario, from the request to a refined plan."""

import json

from planproof.store import Store
from planproof.workflow import workspace as w
from tests.models.server import ModelServer

VENICE = """Help me create a two-day family trip to Venice for Mom, Dad, Bob and Susan.
Every meal must be followed by medication. Nothing before 9am.
We would like it to feel adventurous."""


def step(title, day, start, minutes=60):
    return {"title": title, "day": day, "start": start, "minutes": minutes, "tags": []}


PILLS = step("Medication", 1, "13:30", 5)


def trip(outing, *, pills=True):
    steps = [step(outing, 1, "10:00"), step("Lunch", 1, "12:30"), step("Rialto stroll", 2, "10:00")]
    return json.dumps({"steps": steps + [PILLS] * pills, "drop": []})


def planner_and_judge(request):
    """The first draft forgets the medication until it is told."""
    asked, prompt = json.dumps(request), request["messages"][-1]["content"]
    if '"tastes"' in asked:
        lively = "Kayaking" in prompt
        taste = {"steps": ["Kayaking" if lively else "Rialto stroll"], "reason": "It decides."}
        taste |= {"level": "met" if lively else "not met", "suggestion": "Add Kayaking on Day 2"}
        return json.dumps({"tastes": [taste], "stars": 5 if lively else 2})
    if '"steps"' not in asked:
        return json.dumps({"rules": []})
    if "Gondola ride" in prompt:
        return json.dumps({"steps": [PILLS], "drop": []})
    for number, outing in enumerate(("Gondola ride", "Kayaking", "Lace shopping"), 1):
        if f"this is number {number}" in prompt:
            return trip(outing, pills=number > 1)
    raise AssertionError(prompt)


def titles(checked):
    return [own.title for own in checked.plan.steps]


def test_u_define_a_family_trip_with_hard_and_soft_rules(monkeypatch):
    with (
        ModelServer(planner_and_judge) as server,
        w.Engines(server.use(monkeypatch, capable=True)) as engines,
        Store() as store,
    ):
        # Definition: the rules are found, read back and ticked.
        space = w.start("venice", VENICE, engines=engines)
        cards = [w.describe_rule(space, saved.id) for saved in space.rules]
        assert [(card.state, card.strength) for card in cards] == [
            ("proposed", "hard"),
            ("proposed", "hard"),
            ("proposed", "medium"),
        ]
        assert all(card.words in VENICE for card in cards)
        assert cards[0].reading == 'every "meal" is followed by "medication"'
        space = w.confirm_rule(w.accept_rules(space, ["r1", "r2", "r3"]), "r1")

        # Verification: three candidates, one of them after a round of feedback.
        space = w.make_plans(space, engines)
        (failed,) = [version for version in space.versions if not version.offered]
        assert [r.rule_id for r in failed.records if r.verdict == "broken"] == ["r1"]
        report = w.review(space, engines)
        assert [(plan.verdict, plan.stars) for plan in report.plans] == [
            ("holds", 5),
            ("holds", 2),
            ("holds", 2),
        ]
        assert "Kayaking" in titles(report.plans[0])
        assert report.plans[0].rules[0].checked_by == ("evaluator", "storm")

        # Feedback: a plan that is not the first is picked, and the judge's suggestion taken.
        chosen = next(plan for plan in report.plans if "Gondola ride" in titles(plan))
        assert space.version(chosen.id).parent == failed.id
        (suggestion,) = w.suggestions(space, chosen.id, engines)
        space = w.revise(w.pick(space, chosen.id), chosen.id, suggestion, engines)
        store.create(space)

        space = store.open("venice").workspace
        difference = w.compare(space, chosen.id, space.picked, engines)
        assert [(c.step.title, c.kinds) for c in difference.changes] == [("Kayaking", ("added",))]
        assert (difference.after.verdict, difference.after.stars) == ("holds", 5)


CLINIC = """P1, P2, P3 and P4 all start in the waiting room. The other room is the counselling room.
Give me a list of moves."""
ESCORT_RULES = [
    "every step includes P1",
    "every step has at most 2 people",
    "P2 and P3 are never in the same place without P1",
    "P3 and P4 are never in the same place without P1",
    'everyone ends at "counselling room"',
    "there are at most 5 steps",
]


def test_veriplan_escorting_a_family_with_a_rule_made_flexible():
    with w.Engines("none") as engines:
        space = w.add_rules(w.start("clinic", CLINIC, engines=engines), ESCORT_RULES, engines)
        assert {w.describe_rule(space, saved.id).coverage for saved in space.rules} == {"proved"}

        # With every slider at 100 there is no plan, and the conflict says why.
        space = w.make_plans(space, engines)
        conflict = w.review(space, engines).conflict
        assert "every step has at most 2 people" in conflict.rules
        assert conflict.suggestions

        # One slider goes to 50: the plan is valid, and the broken soft rule is reported.
        space = w.make_plans(w.set_strictness(space, "r2", 50), engines)
        best = w.review(space, engines).plans[0]
        verdicts = {rule.id: rule.verdict for rule in best.rules}
        assert (best.verdict, verdicts["r2"]) == ("holds", "broken")
        assert "r2" in w.ask(space, "which rules are broken?", engines, best.id).rule_ids

        # The protocol matters more than haste after all.
        space = w.switch_off(w.set_strictness(space, "r2", 100), ["r6"])
        assert w.review(space, engines, [best.id]).verdict == "broken"
        final = w.review(w.make_plans(space, engines), engines).plans[0]
        assert (final.verdict, len(final.plan.steps)) == ("holds", 7)
