"""Building plans from a request."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from planproof.plan import Request
from planproof.rules import core
from planproof.rules.matches import Match, Matches, names_in
from planproof.rules.rule import Rule
from planproof.solve.board import Board
from planproof.solve.levels import (
    Rulebook,
    Start,
    at_least,
    complete,
    find_start,
    optimise,
    preferences,
    sort_rules,
)
from planproof.solve.linear import Linear, count
from planproof.solve.model import Model
from planproof.solve.outcome import Candidate, Outcome, Progress
from planproof.solve.search import OutOfTimeError, Search, Solution
from planproof.solve.tasks import place_tasks, placed_steps
from planproof.solve.tidy import tidy
from planproof.solve.variety import differences

_PERSON = core.Var("traveller")
_EVERYONE_GETS_THERE = core.Every(core.Each(_PERSON, "people", core.TRUE), core.Route(_PERSON))


def build(
    request: Request,
    rules: Sequence[Rule],
    matches: Matches,
    *,
    count: int = 3,
    seconds: float = 10.0,
    progress: Callable[[Progress], None] | None = None,
    any_plan: bool = False,
) -> Outcome:
    """Up to `count` plans that keep the hard rules, best first, within `seconds`.

    With `any_plan`, just one that keeps them, neither optimised nor tidied, and no conflict.
    """
    search, book = Search(seconds, progress), sort_rules(rules)
    outcome = Outcome(status="out of time")
    try:
        for outcome in _better_and_better(request, rules, book, matches, search, count, any_plan):  # noqa: B007
            pass
    except OutOfTimeError:
        pass
    except KeyboardInterrupt:
        search.interrupted = True
    return replace(outcome, interrupted=search.interrupted, unsupported=book.unsupported)


def _better_and_better(
    request: Request,
    rules: Sequence[Rule],
    book: Rulebook,
    matches: Matches,
    search: Search,
    wanted: int,
    any_plan: bool,
) -> Iterator[Outcome]:
    """The last outcome is the answer, whenever the search is stopped."""
    facts = request.facts
    if facts.travel or facts.links is not None or facts.starting_times:
        book = replace(book, given=[_EVERYONE_GETS_THERE])
    matches = _with_choices(request, rules, matches)
    start = find_start(
        lambda: place_tasks(request, matches, search), book, search, any_plan=any_plan
    )
    if not isinstance(start, Start):
        yield start
        return
    board, model = start.board, start.board.model

    def solved(solutions: Sequence[Solution], optimal: bool) -> Outcome:
        plans = (replace(board.scene.plan, steps=placed_steps(board, s)) for s in solutions)
        candidates = tuple(Candidate(plan, matches) for plan in plans)
        return Outcome(status="solved", candidates=candidates, optimal=optimal)

    yield solved([start.solution], False)
    if any_plan:
        return
    levels = [*preferences(board, book.wishes, search), count(~s.present for s in board.slots)]
    solution = complete(model, start.solution, search)
    if solution is None:
        return
    # Alternatives may do worse on preferences, but not on common sense.
    sensible = optimise(model, start.levels, solution, search, 0.5)
    best_model = model.fork()
    best = optimise(best_model, levels, sensible.solution, search, 0.97 if wanted == 1 else 0.8)
    optimal = sensible.proved and best.proved
    yield solved([best.solution], optimal)
    found = [tidy(request, board, best_model, best.solution, search, [], 0)]
    yield solved(found, optimal)
    while len(found) < wanted:
        share = 0.8 / (wanted - len(found))
        other = _alternative(board, best_model, levels, found, search, share)
        if other is None:
            return
        fork, solution, far = other
        found.append(tidy(request, board, fork, solution, search, far, len(found)))
        # Out of time, a later plan can be the better one.
        ranked = sorted(found, key=lambda plan: [level.value(plan) for level in levels])
        yield solved(ranked, optimal)


def _alternative(
    board: Board,
    best_model: Model,
    levels: Sequence[Linear],
    found: Sequence[Solution],
    search: Search,
    share: float,
) -> tuple[Model, Solution, list[Linear]] | None:
    """A plan unlike those found, as good as the best if one is, with wishes to be far unlike."""
    for model in (best_model, board.model):
        fork, far = model.fork(), []
        for earlier in found:
            ways = differences(fork, board, earlier)
            fork.require(*ways)
            far.append(at_least(fork, ways, len(ways) // 3))
        solution = search.solve(fork, share=share / 2).solution
        if solution is not None:
            if model is not best_model:
                solution = optimise(fork, levels, solution, search, share).solution
            return fork, solution, far
    return None


def _with_choices(request: Request, rules: Sequence[Rule], matches: Matches) -> Matches:
    """The names on offer are not in the request's plan, so they may not have been matched.

    A rule that names one person or place exactly does not mean the others on offer.
    """
    plan = request.as_plan()
    offered = {
        "person": [name for task in request.tasks for name in task.choose_who],
        "place": [name for task in request.tasks for name in task.choose_where],
    }
    names = dict(matches.names)
    for kind, said in core.names(tuple(rule.formula or rule.objective for rule in rules)):
        if offered.get(kind):
            own = [*offered[kind], *names_in(plan, kind)]
            if said.casefold() in (name.casefold() for name in own):
                names[kind, said] = {
                    **dict.fromkeys(own, Match(False)),
                    **names.get((kind, said), {}),
                }
    return replace(matches, names=names)
