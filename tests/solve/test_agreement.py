"""The encoding against the evaluator, which defines what a rule means."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from planproof.check import evaluate
from planproof.plan import Facts, Range, Request, Span, Task
from planproof.rules import Rule, Scene, core
from planproof.solve import build, repair
from planproof.solve.board import Board, unplaced
from planproof.solve.encoder import Encoder
from planproof.solve.levels import require
from planproof.solve.model import Model
from planproof.solve.search import Search
from planproof.solve.tasks import place_tasks
from tests import strategies
from tests.solve.helpers import EXAMPLES


def can_be_kept(formula, plan, matches, hopeful):
    scene, search = Scene(plan, matches), Search(30, None)
    board = Board(Model(), scene, [unplaced(scene, step) for step in plan.steps])
    require(Encoder(board, search, hopeful=hopeful), formula)
    return search.solve(board.model).solution is not None


def as_list(plan):
    steps = (replace(s, start=None, end=None, position=n) for n, s in enumerate(plan.steps))
    return replace(plan, steps=tuple(steps), span=Span("order"))


@settings(max_examples=EXAMPLES * 2)
@given(strategies.statements, strategies.vague_plans | strategies.exact_plans().map(as_list))
def test_both_encodings_of_a_plan_with_gaps_give_the_evaluators_verdict(sentence, plan):
    formula = Rule(text="", sentence=sentence).formula
    matches = strategies.plain_matches(plan, formula)
    verdict = evaluate(formula, plan, matches).verdict
    assert can_be_kept(formula, plan, matches, hopeful=False) == (verdict == "holds")
    assert can_be_kept(formula, plan, matches, hopeful=True) == (verdict != "broken")


@settings(max_examples=EXAMPLES * 2)
@given(strategies.statements, strategies.exact_plans(4), st.booleans())
def test_pinned_variables_are_feasible_exactly_when_the_rule_holds(sentence, plan, negated):
    plan = replace(plan, span=replace(plan.span, days=4))
    formula = Rule(text="", sentence=sentence).formula
    formula = core.Not(formula) if negated else formula
    matches, search = strategies.plain_matches(plan, formula), Search(30, None)
    # Notes keep the tasks from being interchangeable, which would put them in order.
    tasks = [
        Task(replace(step, start=None, end=None, duration=Range(0, 240), notes=(step.id,)))
        for step in plan.steps
    ]
    board = place_tasks(Request(span=plan.span, tasks=tuple(tasks)), matches, search)
    require(Encoder(board, search, hopeful=False), formula)
    for slot, step in zip(board.slots, plan.steps, strict=True):
        board.model.require_equal(slot.start.low, step.start.low)
        board.model.require_equal(slot.end.low, step.end.low)
    feasible = search.solve(board.model).solution is not None
    assert feasible == (evaluate(formula, plan, matches).verdict == "holds")


@st.composite
def requests(draw):
    plan = draw(strategies.exact_plans(4))
    tasks = []
    for step in plan.steps:
        minutes = step.end.minus(step.start)
        lengths = draw(st.sampled_from([minutes, minutes, minutes.plus(Range(0, 60))]))
        choice = draw(st.sampled_from([(), (), tuple(strategies.PEOPLE)]))
        places = tuple(strategies.PLACES) if step.where and draw(st.booleans()) else ()
        step = replace(step, start=None, end=None, duration=lengths, who=() if choice else step.who)
        optional = draw(st.booleans())
        tasks.append(Task(step, choose_who=choice, choose_where=places, optional=optional))
    # One task is always there, so that the plan keeps its columns and its prices.
    tasks[0] = replace(tasks[0], optional=False, step=replace(tasks[0].step, uses={"van": 1}))
    return Request(span=plan.span, tasks=tuple(tasks), facts=Facts(people=tuple(strategies.PEOPLE)))


@settings(max_examples=EXAMPLES)
@given(st.lists(strategies.statements, min_size=1, max_size=2), requests())
def test_no_plan_that_is_built_breaks_a_rule(sentences, request):
    rules = [Rule(text="", sentence=sentence) for sentence in sentences]
    matches = strategies.plain_matches(request.as_plan(), *(rule.formula for rule in rules))
    outcome = build(request, rules, matches, count=2)
    assert outcome.status != "out of time"
    for candidate in outcome.candidates:
        for rule in rules:
            assert evaluate(rule.formula, candidate.plan, candidate.matches).verdict != "broken"


@settings(max_examples=EXAMPLES)
@given(
    strategies.statements,
    strategies.exact_plans(3) | strategies.vague_plans | strategies.exact_plans(3).map(as_list),
)
def test_no_repair_breaks_its_rule_or_changes_a_step_unsaid(sentence, plan):
    rule = Rule(text="", sentence=sentence)
    outcome = repair(plan, [rule], strategies.plain_matches(plan, rule.formula), count=2, seconds=2)
    for candidate in outcome.candidates:
        assert evaluate(rule.formula, candidate.plan, candidate.matches).verdict != "broken"
        changed = {(change.before or change.after).id for change in candidate.changes}
        assert {replace(s, position=None) for s in plan.steps if s.id not in changed} == {
            replace(s, position=None) for s in candidate.plan.steps if s.id not in changed
        }
