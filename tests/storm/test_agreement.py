"""Storm and the evaluator agree on generated rules and plans, and Storm really checks most."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from planproof.check import evaluate
from planproof.plan import Facts, Hours, Line, Span, WorkingTime
from planproof.rules import Assumption, Match, Rule, Scene
from planproof.rules.core import Neighbours, Not, walk
from planproof.storm import supports
from tests import strategies
from tests.storm.builders import lowered

WAYS = [("hall", "yard"), ("yard", "hall")]
facts = st.builds(
    Facts,
    starting_places=st.dictionaries(strategies.names, st.sampled_from(strategies.PLACES)),
    starting_times=st.dictionaries(strategies.names, st.sampled_from([0, 510])),
    travel=st.dictionaries(st.sampled_from(WAYS), st.sampled_from([0, 30, 90])),
    links=st.none() | st.frozensets(st.sampled_from(WAYS), min_size=1),
    working=st.sampled_from([(), (WorkingTime(Hours(540, 690)),)]),
)


@st.composite
def complete_plans(draw):
    """With facts, predecessors, parts of steps and steps that pause."""
    plan = draw(strategies.exact_plans(most_steps=7))
    extras = [{}] * 6 + [{"parent": "s1"}, {"after": ("s1",)}, {"pauses": True}]
    first, *rest = plan.steps
    steps = (first, *(replace(step, **draw(st.sampled_from(extras))) for step in rest))
    return replace(plan, steps=steps, facts=draw(facts))


@st.composite
def plans_with_gaps(draw):
    plan = draw(strategies.vague_plans)
    steps = plan.steps
    if draw(st.integers(0, 3)) == 0:
        # Numbered as they come, so the order may well contradict the times.
        steps = tuple(replace(step, position=n) for n, step in enumerate(steps))
    if draw(st.integers(0, 5)) == 0:
        steps = tuple(replace(step, who=()) for step in steps)
    lines = draw(st.sampled_from([()] * 5 + [(Line(9, "and 1 more", "unread"),)]))
    return replace(plan, steps=steps, lines=lines, facts=draw(facts))


def starts_only(plan):
    return replace(plan, steps=tuple(replace(step, end=None) for step in plan.steps))


def as_list(plan):
    steps = (replace(s, start=None, end=None, position=n) for n, s in enumerate(plan.steps))
    return replace(plan, steps=tuple(steps), span=Span())


def with_unsure(matches, pairs):
    unsure = {phrase: dict(row) for phrase, row in matches.steps.items()}
    for phrase, number in pairs:
        unsure.get(phrase, {})[f"s{number}"] = Match(None)
    return replace(matches, steps=unsure)


unsure_pairs = st.lists(
    st.tuples(st.sampled_from(strategies.TITLES), st.integers(1, 5)), max_size=2
)
# Generated sentences reach these too seldom.
ALWAYS = [
    lowered(sentence)
    for sentence in (
        "everyone can get from each step to the next",
        "every step waits for its predecessors",
        'every "swim" has its own earlier step',
        'every "swim" is directly followed by "lunch"',
        'every "talk" is followed by "lunch"',
        "the total cost is at most $30",
        'the total cost of "swim" is at most $15',
        "at most 1 person is on step at a time",
        "Ada and Ben are never in the same place without Cy",
    )
]


def compare_engines(storm, plan, sentences, unsure, strict, confirmed):
    formulas = [Rule(text="", sentence=sentence).formula for sentence in sentences]
    formulas += [*map(Not, formulas), *ALWAYS]
    matches = with_unsure(strategies.plain_matches(plan, *formulas), unsure)
    found = storm.confirm(Scene(plan, matches, () if strict else Assumption), formulas)
    for formula, second in zip(formulas, found, strict=True):
        first = evaluate(formula, plan, matches, strict).verdict
        assert supports(formula) or second.outcome == "not supported"
        allowed = {first, "not supported"}
        # Storm can tell that a claim fits whichever step is next, even if it cannot tell which is.
        if first == "unknown" and any(isinstance(part, Neighbours) for part in walk(formula)):
            allowed |= {"holds", "broken"}
        assert second.outcome in allowed, formula
        if first != "unknown" and formula not in ALWAYS:
            # Hypothesis repeats a sentence many times over. Each counts once, the first time.
            confirmed.setdefault(formula, second.outcome == first)


@pytest.mark.parametrize(
    ("plans", "unsure", "least_share"),
    [
        pytest.param(complete_plans(), st.just(()), 0.8, id="complete"),
        pytest.param(plans_with_gaps(), unsure_pairs, 0.7, id="gaps"),
        pytest.param(complete_plans().map(starts_only), st.just(()), 0.7, id="starts only"),
        pytest.param(complete_plans().map(as_list), unsure_pairs, 0.7, id="list"),
    ],
)
def test_storm_confirms_most_verdicts_and_contradicts_none(storm, plans, unsure, least_share):
    confirmed = {}

    # Shrinking a plan and five sentences at once takes minutes.
    @settings(max_examples=20, phases=[Phase.generate])
    @given(plans, st.lists(strategies.checkable, min_size=5, max_size=5), unsure, st.booleans())
    def agree(plan, sentences, unsure, strict):
        compare_engines(storm, plan, sentences, unsure, strict, confirmed)

    agree()
    assert len(confirmed) >= 10
    assert sum(confirmed.values()) / len(confirmed) >= least_share
