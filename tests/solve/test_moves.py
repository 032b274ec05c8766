from dataclasses import replace

from planproof.plan import Facts, Plan, Request, Step
from planproof.solve import build
from tests.solve.helpers import mended, plain_matches, rules_from, verdicts

PEOPLE = ("P1", "P2", "P3", "P4")
ESCORT = [
    'every "move" includes P1',
    'every "move" has at most 2 people',
    "P2 and P3 are never in the same place without P1",
    "P3 and P4 are never in the same place without P1",
    'everyone ends at "L2"',
]


def search(*sentences, places=("L1", "L2"), links=None, count=1):
    facts = Facts(starting_places=dict.fromkeys(PEOPLE, "L1"), links=links)
    rules = rules_from(*sentences)
    template = Plan(name="", steps=(Step(id="move", title="move"),), facts=facts)
    asked = Request(moves_between=places, facts=facts)
    return build(asked, rules, plain_matches(template, rules), count=count, seconds=60)


def test_the_escort_takes_seven_moves_in_two_ways():
    outcome = search(*ESCORT, count=2)
    first, second = (candidate.plan for candidate in outcome.candidates)
    assert (len(first.steps), len(second.steps), outcome.optimal) == (7, 7, True)
    assert first.steps != second.steps
    assert first.steps[0].title == "P1 and P3 go from L1 to L2"
    assert first.span.kind == "order"
    assert verdicts(outcome.candidates[0], *ESCORT) == ["holds"] * 5


def test_moves_follow_one_way_links():
    links = frozenset({("L1", "L3"), ("L3", "L2"), ("L2", "L1")})
    plan = search('P1 ends at "L2"', places=("L1", "L2", "L3"), links=links).candidates[0].plan
    assert [(step.who, step.destination) for step in plan.steps] == [
        *((("P1",), "L3"), (("P1",), "L2"))
    ]


def test_too_few_moves_conflict_with_the_whole_puzzle():
    outcome = search(*ESCORT, 'there are at most 4 "move"')
    assert (outcome.status, outcome.conflict, outcome.minimal) == ("impossible", (0, 1, 4, 5), True)


def test_a_list_of_moves_is_repaired_by_keeping_what_it_can():
    good = search(*ESCORT).candidates[0].plan
    steps = tuple(replace(step, title=f"move {step.id}") for step in good.steps[:5])
    candidate = mended(replace(good, steps=steps), *ESCORT).candidates[0]
    assert [change.kind for change in candidate.changes] == ["added", "added"]
    assert candidate.plan.steps[:5] == steps
    assert verdicts(candidate, *ESCORT) == ["holds"] * 5
