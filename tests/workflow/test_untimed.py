"""Matches that are remembered while a plan is edited."""

import random

from planproof import workflow
from planproof.workflow import workspace as w
from planproof.workflow.facts import match_rules
from planproof.workflow.workspace.context import check_version, plan_of, rules_of

PLAN = """Date,Start,End,Activity,Who,Where,Cost
2027-05-03,09:00,10:00,Swim,Ana,Pool,$5
2027-05-03,12:00,13:00,Lunch,Bo,Cafe,$20
2027-05-04,09:00,10:00,Museum visit,Ana,Town,
2027-05-04,18:00,19:00,Dinner,Bo,Home,$9"""
RULES = (
    'there is no "water activity" on Tuesday',
    'on each day, there are at most 1 "meal"',
    'every "swim" includes Ana',
    'every "meal" is at "cafe"',
    'every "swim" ends before any "lunch" starts',
)
VALUES = {
    "start": (480, 700, 2000, 2400),
    "duration": (30, 200),
    "title": ("Kayak tour", "Swim", "Breakfast", "Zorblax"),
    "who": ("Ana", "Bo", "Cy"),
    "where": ("Cafe", "Pool"),
    "cost": ("$1", "$70"),
}


def test_after_random_edits_the_verdicts_are_those_of_a_fresh_match():
    chance = random.Random(6)
    with w.Engines("none") as engines:
        space = w.add_rules(w.start("week", engines=engines), RULES, engines)
        space = w.bring_plan(space, workflow.parse_plan(PLAN, "week.csv"), engines)
        checks, rules = engines.verifier(), rules_of(space)
        assert all(rule.formula for rule in rules)
        for _ in range(80):
            field, step = chance.choice(list(VALUES)), f"s{chance.randint(1, 4)}"
            edit = {field: chance.choice(VALUES[field])}
            space = w.edit_step(space, space.picked, step, edit, engines)
            plan = plan_of(space, space.version(space.picked).plan)
            fresh = checks.evaluate(plan, rules, match_rules(plan, rules))
            assert check_version(space, space.picked, checks, confirm=False).rules == fresh.rules
