import random

import pytest
import stormpy

from planproof.rules.core import Temporal
from planproof.rules.ltl import Atom, Binary, Fixed, Unary
from planproof.rules.matches import Match, Matches
from planproof.storm import prism_property
from tests.storm.builders import eventually, hourly, outcomes, scene_of, step

A, B = Atom("a", is_tag=True), Atom("b", is_tag=True)


def random_formula(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return Atom(rng.choice("abcz"), is_tag=True)
    operator = rng.choice(["!", "X", "WX", "F", "G", "&", "|", "->", "<->", "U", "W", "R"])
    if operator in ("!", "X", "WX", "F", "G"):
        return Unary(operator, random_formula(rng, depth - 1))
    return Binary(operator, random_formula(rng, depth - 1), random_formula(rng, depth - 1))


def truths(formula, trace):
    """The formula's value at each position, from the textbook definitions."""
    if isinstance(formula, Atom):
        return [formula.text in tags for tags in trace]
    size = len(trace)
    if isinstance(formula, Unary):
        body = truths(formula.body, trace)
        return {
            "!": [not value for value in body],
            "X": [*body[1:], False],
            "WX": [*body[1:], True],
            "F": [any(body[n:]) for n in range(size)],
            "G": [all(body[n:]) for n in range(size)],
        }[formula.operator]
    a, b = truths(formula.left, trace), truths(formula.right, trace)
    at = {
        "&": lambda n: a[n] and b[n],
        "|": lambda n: a[n] or b[n],
        "->": lambda n: b[n] or not a[n],
        "<->": lambda n: a[n] == b[n],
        "U": lambda n: any(b[k] and all(a[n:k]) for k in range(n, size)),
        "W": lambda n: all(a[k] or any(b[n : k + 1]) for k in range(n, size)),
        "R": lambda n: all(b[k] or any(a[n:k]) for k in range(n, size)),
    }[formula.operator]
    return [at(n) for n in range(size)]


@pytest.mark.parametrize("length", [1, 2, 3, 5, 8, 13])
def test_every_random_formula_gets_the_textbook_verdict(storm, length):
    rng = random.Random(length)
    trace = ["".join(tag for tag in "abc" if rng.random() < 0.5) for _ in range(length)]
    formulas = [random_formula(rng, 4) for _ in range(200)]
    expected = ["holds" if truths(formula, trace)[0] else "broken" for formula in formulas]
    assert outcomes(storm, hourly(*trace), *map(Temporal, formulas)) == expected


def test_a_list_with_no_times_runs_in_its_order(storm):
    scene = scene_of(step(1, "b", position=7), step(2, "a", position=2))
    a_then_b, b_then_a = (Binary("&", x, Unary("X", y)) for x, y in ((A, B), (B, A)))
    assert outcomes(storm, scene, Temporal(a_then_b), Temporal(b_then_a)) == ["holds", "broken"]


def test_a_milestone_has_a_moment_of_its_own(storm):
    scene = scene_of(step(1, "a", 60, 60), step(2, "b", 60, 120))
    only_at_first = Binary("&", Binary("&", A, B), Unary("X", Binary("&", Unary("!", A), B)))
    assert outcomes(storm, scene, Temporal(only_at_first)) == ["holds"]


def test_an_unsure_match_matters_only_where_it_could_change_the_verdict(storm):
    matches = Matches({"meal": {"s1": Match(True), "s2": Match(None)}})
    scene = scene_of(step(1, "", 0, 60), step(2, "", 60, 120), matches=matches)
    meal = Atom("meal")
    formulas = [Unary("F", meal), Unary("G", Unary("!", meal)), Unary("G", meal)]
    assert outcomes(storm, scene, *map(Temporal, formulas)) == ["holds", "broken", "not supported"]


def test_a_plan_that_does_not_settle_its_order_is_not_supported(storm):
    [found] = storm.confirm(scene_of(step(1, "a"), step(2, "b")), [eventually("a")])
    assert found.outcome == "not supported"
    assert found.reason == "the plan does not settle the order of its steps"


def test_a_formula_that_never_looks_at_the_plan_is_not_counted_as_checked(storm):
    assert outcomes(storm, hourly("a"), Temporal(Fixed(True))) == ["not supported"]


@pytest.mark.parametrize(
    ("operator", "depth", "outcome"),
    [("U", 80, "holds"), ("U", 20_000, "not supported"), ("<->", 40, "not supported")],
)
def test_deep_nesting_is_checked_or_refused(storm, operator, depth, outcome):
    formula = A
    for _ in range(depth):
        formula = Binary(operator, B, formula)
    assert outcomes(storm, hourly("a"), Temporal(formula), eventually("a")) == [outcome, "holds"]


def test_the_property_for_any_plan_has_readable_labels():
    formula = Unary("G", Binary("->", Atom("Evening meal"), Unary("F", Atom("meds", is_tag=True))))
    assert prism_property(formula) == (
        '(P>=1 [G ((!"alive") | ((!"doing_evening_meal") | (P>=1 [F ("alive" & "tag_meds")])))])'
    )


def test_words_that_look_alike_or_like_prism_get_labels_of_their_own():
    formula = Fixed(True)
    for words in ("G", "X-ray", "x ray", '"; endmodule', "alive", "日本", "東京"):
        formula = Binary("U", Atom(words), formula)
    text = prism_property(formula)
    assert len(stormpy.parse_properties(text)) == 1
    assert len(set(text.split('"')[1::2])) == 8
