"""Compares planproof's reading of a sentence with the sentence's label."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count, groupby, islice, pairwise, product

from benchmarks.temporal.formulas import TEMPORAL, Formula, from_infix
from benchmarks.temporal.traces import Automaton, Moment, Trace, difference, moments
from planproof.check import Checker
from planproof.plan import Plan, Span, Step, exactly
from planproof.rules import Match, Matches, Sentence, Statement, core
from planproof.rules.sentence import Scope

_SHORT_TRACES, _MOVES = 300, 1200
_ELSEWHERE = "something else"


def proposition_for(phrase: str, propositions: Sequence[str]) -> str:
    """The one proposition among a phrase's words, or else the phrase itself."""
    named = set(re.findall(r"\w+", phrase.lower())).intersection(propositions)
    return named.pop() if len(named) == 1 else phrase


def ltl_form(reading: Sentence, label: Formula) -> Formula | None:
    form = reading.as_ltl() if isinstance(reading, Statement) else None
    if form is None:
        return None
    return from_infix(str(form)).renamed(
        lambda head: proposition_for(head, label.propositions) if head[0] == '"' else head
    )


def with_weak_next(label: Formula) -> Formula:
    return label.renamed(lambda head: "WX" if head == "X" else head)


@cache
def can_hold(label: Formula, one_at_a_time: bool) -> bool:
    alphabet = moments(label.propositions, one_at_a_time=one_at_a_time)
    return difference(label, Formula("false"), alphabet) is not None


@cache
def means(reading: Sentence, label: Formula, one_at_a_time: bool) -> bool:
    """Exact if the reading has an LTL form. If not, whether they agree on the traces tried."""
    alphabet = moments(label.propositions, one_at_a_time=one_at_a_time)
    if form := ltl_form(reading, label):
        return difference(form, label, alphabet) is None
    if not isinstance(reading, Statement):
        return False
    rule, automaton = reading.lower(Scope()), Automaton(label)
    return all(
        _verdict(rule, trace, label) == ("holds" if automaton.verdicts(trace)[0] else "broken")
        for trace in _traces(automaton, alphabet)
    )


def _traces(automaton: Automaton, alphabet: Sequence[Moment]) -> Iterator[Trace]:
    """The shortest ones, and those that take the label's automaton through its moves."""
    short = (trace for length in count(1) for trace in product(alphabet, repeat=length))
    moves = [trace for trace, _ in automaton.explore(alphabet)]
    for trace in chain(islice(short, _SHORT_TRACES), moves[:: 1 + len(moves) // _MOVES]):
        # A stay is one step, so a plan has no two such moments in a row.
        if not any(a and a == b for a, b in pairwise(trace)):
            yield trace


def plan_of(trace: Trace) -> Plan:
    """A minute a moment. Each stay of a proposition is a step, and so is each empty moment."""
    stays = [(n, n + 1, _ELSEWHERE) for n, moment in enumerate(trace) if not moment]
    for name in frozenset().union(*trace):
        held = (n for n, moment in enumerate(trace) if name in moment)
        for _, stay in groupby(enumerate(held), lambda pair: pair[1] - pair[0]):
            minutes = [minute for _, minute in stay]
            stays.append((minutes[0], minutes[-1] + 1, name))
    steps = (
        Step(id=f"s{n}", title=title, start=exactly(start), end=exactly(end))
        for n, (start, end, title) in enumerate(sorted(stays))
    )
    return Plan(name="trace", steps=tuple(steps), span=Span(kind="clock", days=1))


def _verdict(rule: core.Formula, trace: Trace, label: Formula) -> str:
    plan = plan_of(trace)
    meant = {phrase: proposition_for(phrase, label.propositions) for phrase in core.phrases(rule)}
    rows = {
        phrase: {step.id: Match(step.title == name, "user") for step in plan.steps}
        for phrase, name in meant.items()
    }
    return Checker(plan, Matches(rows)).verdict(rule)


def similarity(one: str, other: str) -> float:
    """1 less the Levenshtein distance over the longer length."""
    row = list(range(len(other) + 1))
    for n, a in enumerate(one, 1):
        above, row = row, [n]
        for m, b in enumerate(other):
            row.append(min(above[m] + (a != b), above[m + 1] + 1, row[m] + 1))
    return 1 - row[-1] / max(len(one), len(other), 1)


def error_kinds(form: Formula | None, label: Formula) -> list[str]:
    """The papers' three kinds, by what the two formulas are made of. There may be several."""
    if form is None:
        return ["no LTL form"]
    ours, theirs = (Counter(one.head for one in f.walk() if one.parts) for f in (form, label))
    differing = (ours - theirs) + (theirs - ours)
    kinds = {
        "operator": any(head in TEMPORAL for head in differing),
        "predicate": form.propositions != label.propositions,
        "symbol": any(head not in TEMPORAL for head in differing),
    }
    return [kind for kind, found in kinds.items() if found] or ["arrangement"]
