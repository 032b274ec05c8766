"""Tiny cases, against trying everything."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from planproof.check import evaluate
from planproof.plan import HOUR, Hours, Plan, Step, exactly
from tests.solve.helpers import (
    EXAMPLES,
    built,
    days,
    mended,
    plain_matches,
    request,
    rules_from,
    task,
    times,
)

# Every length and limit is whole hours, so if any plan exists, one exists on the hour.
SPAN = days(hours=Hours(9 * HOUR, 13 * HOUR))
STARTS = range(9 * HOUR, 13 * HOUR, HOUR)
TITLES = ("a", "b", "c")
FORMS = [
    'every "{0}" ends before any "{1}" starts',
    '"{0}" starts at {2}:00',
    '"{0}" ends by {2}:00',
    '"{0}" never overlaps "{1}"',
    'every "{0}" is during some "{1}"',
    'every "{0}" starts at least 1 hour after "{1}" ends',
    'there is no "{0}" before {2}:00',
    "at most 2 step are under way at a time",
    "step never overlaps step",
]
sentences = st.builds(
    lambda form, titles, hour: form.format(*titles[:2], hour),
    st.sampled_from(FORMS),
    st.permutations(TITLES),
    st.integers(10, 12),
)


def placed(starts):
    steps = (
        Step(id=title, title=title, start=exactly(start), end=exactly(start + HOUR), who=(title,))
        for title, start in zip(TITLES, starts, strict=True)
    )
    return Plan(name="plan", steps=tuple(steps), span=SPAN)


def kept_by_each_plan(texts):
    rules = rules_from(*texts)
    matches = plain_matches(placed(STARTS[:3]), rules)
    return {
        starts: {
            index
            for index, rule in enumerate(rules)
            if evaluate(rule.formula, placed(starts), matches).verdict == "holds"
        }
        for starts in product(STARTS, repeat=3)
    }


@settings(max_examples=EXAMPLES // 2)
@given(st.lists(sentences, min_size=3, max_size=5))
def test_impossible_is_so_and_its_conflict_is_minimal(texts):
    kept = kept_by_each_plan(texts).values()

    def possible(rules):
        return any(rules <= some for some in kept)

    outcome = built(request(*map(task, TITLES), span=SPAN), *texts, count=1)
    assert (outcome.status == "solved") == possible(set(range(len(texts))))
    if outcome.status == "impossible":
        conflict = set(outcome.conflict)
        assert outcome.minimal
        assert not possible(conflict)
        assert all(possible(conflict - {rule}) for rule in conflict)


@settings(max_examples=EXAMPLES // 2)
@given(st.lists(sentences, min_size=1, max_size=3), st.tuples(*[st.sampled_from(STARTS)] * 3))
def test_a_repair_moves_the_fewest_steps_the_least_distance(texts, before):
    def size(starts):
        shifts = [abs(new - old) for new, old in zip(starts, before, strict=True)]
        return sum(map(bool, shifts)), sum(shifts)

    good = [starts for starts, kept in kept_by_each_plan(texts).items() if len(kept) == len(texts)]
    if good:
        candidate = mended(placed(before), *texts, count=1).candidates[0]
        assert {change.kind for change in candidate.changes} <= {"moved"}
        found = size([times(candidate.plan)[title][0] for title in TITLES])
        # Off the hour, a repair can do better still.
        assert found <= min(map(size, good))
