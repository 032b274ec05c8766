"""From rules to a first plan or a conflict, and from there to the best plan, level by level."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from planproof.rules.core import Formula
from planproof.rules.patterns import Meaning
from planproof.rules.rule import Rule
from planproof.solve.board import Board
from planproof.solve.conflicts import find_conflict
from planproof.solve.encoder import Encoder, supports
from planproof.solve.linear import YES, Linear, Literal, count
from planproof.solve.model import Model
from planproof.solve.outcome import Outcome
from planproof.solve.search import Search, Solution
from planproof.solve.terms import term


@dataclass(frozen=True)
class Rulebook:
    """The rules that the solver can use, by what they ask of it."""

    hard: dict[int, Formula]
    defaults: list[Formula]
    wishes: list[Rule]
    unsupported: tuple[int, ...]
    # By phrase, in lower case: the titles and names that the user has said it means.
    meant: Mapping[str, tuple[str, ...]]
    # What the request's own data imply. Never part of a conflict.
    given: Callable[[Encoder], Iterable[Literal]] = lambda _: ()


def sort_rules(rules: Sequence[Rule]) -> Rulebook:
    unsupported = tuple(
        index for index, rule in enumerate(rules) if rule.formula and not supports(rule.formula)
    )
    usable = {index: rule for index, rule in enumerate(rules) if index not in unsupported}
    statements = [(index, rule, rule.formula) for index, rule in usable.items() if rule.formula]
    return Rulebook(
        hard={index: formula for index, rule, formula in statements if rule.hard},
        defaults=[formula for _, rule, formula in statements if rule.strength == "default"],
        wishes=[
            rule
            for rule in usable.values()
            if rule.objective or (rule.formula and not rule.hard and rule.strength != "default")
        ],
        unsupported=unsupported,
        meant={
            said.phrase.casefold(): said.titles
            for said in (rule.sentence for rule in rules)
            if isinstance(said, Meaning) and said.titles and said.answer(said.titles[0])
        },
    )


@dataclass(frozen=True)
class Start:
    """A board that keeps the hard rules, one solution of it, and what to make as small as can be
    before anything else: the rules that are only not broken, and the defaults that give way."""

    board: Board
    solution: Solution
    levels: list[Linear]


def keep_everything(board: Board, book: Rulebook, search: Search) -> None:
    """Every hard rule surely holds, and no default is broken."""
    encoder = Encoder(board, search, hopeful=False)
    board.model.require(board.model.all_of(book.given(encoder)))
    for formula in dict.fromkeys(book.hard.values()):
        require(encoder, formula)
    hopeful = Encoder(board, search, hopeful=True)
    for formula in dict.fromkeys(book.defaults):
        require(hopeful, formula)


def find_start(
    boards: Sequence[Callable[[], Board]], book: Rulebook, search: Search, *, any_plan: bool
) -> Start | Outcome:
    """`boards` make ever larger boards. With `any_plan`, a failure does not name a conflict."""
    for new_board in boards:
        board = new_board()
        keep_everything(board, book, search)
        # Most requests end here, with a model that is far easier for having nothing to trade off.
        strict = search.solve(board.model, share=0.5)
        if strict.solution is not None:
            return Start(board, strict.solution, [])
    board = boards[-1]()
    hopeful, cautious = Encoder(board, search, hopeful=True), Encoder(board, search, hopeful=False)
    board.model.require(board.model.all_of(book.given(hopeful)))
    switches = {index: board.model.boolean() for index in book.hard}
    for index, formula in book.hard.items():
        require(hopeful, formula, switches[index])
    relaxed = board.model.fork()
    for switch in switches.values():
        board.model.require(switch)
    loose = search.solve(board.model)
    if loose.solution is None:
        if not loose.proved:
            return Outcome(status="out of time")
        conflict, minimal = ((), False) if any_plan else find_conflict(relaxed, switches, search)
        return Outcome(status="impossible", conflict=conflict, minimal=minimal)
    if any_plan:
        return Start(board, loose.solution, [])
    levels = [
        breaches(cautious, dict.fromkeys(book.hard.values()), whole_first=True),
        count(~literal for literal in book.given(cautious)),
        breaches(hopeful, book.defaults),
    ]
    return Start(board, loose.solution, levels)


def require(encoder: Encoder, formula: Formula, *when: Literal) -> None:
    for clause in encoder.clauses(formula):
        encoder.model.require(*clause.literals, *(~literal for literal in when))


def breaches(encoder: Encoder, formulas: Iterable[Formula], whole_first: bool = False) -> Linear:
    """How many times the formulas are broken, or first how many of them are."""
    model, broken_rules, broken_parts = encoder.model, [], []
    for formula in formulas:
        parts = [
            ~model.any_of(clause.literals) for clause in encoder.clauses(formula, one_by_one=True)
        ]
        broken_parts += parts
        broken_rules.append(model.any_of(parts))
        # The scheduling constraints let the solver see when not all of the parts can hold.
        if broken_rules[-1] != YES:
            require(encoder, formula, ~broken_rules[-1])
    return count(broken_parts) + count(broken_rules) * (whole_first * len(broken_parts))


def preferences(board: Board, wishes: Sequence[Rule], search: Search) -> Iterator[Linear]:
    """Within one priority, the statements together and then each objective as listed."""
    hopeful, cautious = Encoder(board, search, hopeful=True), Encoder(board, search, hopeful=False)
    for priority in ("high", "medium", "low"):
        rules = [rule for rule in wishes if _priority(rule) == priority]
        formulas = [rule.formula for rule in rules if rule.formula]
        yield breaches(hopeful, formulas, whole_first=True)
        for objective in (rule.objective for rule in rules if rule.objective):
            more = objective.want == "high"
            yield term(cautious, objective.term, {}, more).finite * (-1 if more else 1)


def _priority(rule: Rule) -> str:
    return rule.strength if rule.strength in ("medium", "low") else "high"


@dataclass(frozen=True)
class Best:
    solution: Solution
    proved: bool


def optimise(
    model: Model, levels: Sequence[Linear], solution: Solution, search: Search, share: float
) -> Best:
    """Make each level in turn as small as it can be, and hold the model to that."""
    reserve = search.seconds_left * (1 - share)
    proved = True
    levels = [level for level in levels if level.terms]
    for number, level in enumerate(levels, 1):
        if level.value(solution) > model.bounds(level)[0]:
            left = search.seconds_left
            part = (left - reserve) / left * (1 if number == len(levels) else 0.6) if left else 0
            result = search.solve(model, minimise=level, hint=solution, share=part)
            solution = min(result.solution or solution, solution, key=level.value)
            proved = proved and result.proved
        model.require_at_most(level, level.value(solution))
    return Best(solution, proved)
