"""Decides LTL on finite, non-empty traces, with an automaton that reads a trace from its end.

What is true at a moment depends only on that moment and on what is true at the next one. So the
truths of all subformulas are a state, there are finitely many, and a search reaches them all.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from benchmarks.temporal.formulas import TEMPORAL, Formula

Moment = frozenset[str]
Trace = tuple[Moment, ...]
# Empty beyond the end of the trace.
Truths = tuple[bool, ...]


def moments(propositions: Sequence[str], *, one_at_a_time: bool) -> list[Moment]:
    most = 1 if one_at_a_time else len(propositions)
    return [frozenset(one) for n in range(most + 1) for one in combinations(propositions, n)]


class Automaton:
    def __init__(self, *formulas: Formula) -> None:
        index = {one: n for n, one in enumerate({p: 0 for f in formulas for p in f.walk()})}
        self._nodes = [(one.head, [index[part] for part in one.parts]) for one in index]
        self._roots = [index[formula] for formula in formulas]
        # Only these are looked at from the moment before.
        self._carried = [
            parts[0] if head in ("X", "WX") else n
            for n, (head, parts) in enumerate(self._nodes)
            if head in TEMPORAL
        ]

    def verdicts(self, trace: Trace) -> list[bool]:
        truths: Truths = ()
        for moment in reversed(trace):
            truths = self._before(truths, moment)
        return [truths[root] for root in self._roots]

    def explore(self, alphabet: Sequence[Moment]) -> Iterator[tuple[Trace, list[bool]]]:
        """A trace for every move of the automaton, shortest first, with each formula's truth."""
        waiting: list[tuple[Trace, Truths]] = [((), ())]
        seen = set()
        for rest, later in waiting:
            for moment in alphabet:
                trace, truths = (moment, *rest), self._before(later, moment)
                yield trace, [truths[root] for root in self._roots]
                if (state := tuple(truths[n] for n in self._carried)) not in seen:
                    seen.add(state)
                    waiting.append((trace, truths))

    def _before(self, later: Truths, moment: Moment) -> Truths:
        now: list[bool] = []
        for n, (head, parts) in enumerate(self._nodes):
            if not parts:
                now.append(head == "true" or head in moment)
                continue
            a, b = now[parts[0]], now[parts[-1]]
            # What is asked of the next moment; at the end, the weak operators are content.
            asked = parts[0] if head in ("X", "WX") else n
            then = later[asked] if later else head in ("WX", "G", "W", "R")
            now.append(_truth(head, a, b, then))
        return tuple(now)


def _truth(operator: str, a: bool, b: bool, then: bool) -> bool:
    match operator:
        case "!":
            return not a
        case "&":
            return a and b
        case "|":
            return a or b
        case "->":
            return b or not a
        case "<->":
            return a == b
        case "X" | "WX":
            return then
        case "F":
            return a or then
        case "G":
            return a and then
        case "U" | "W":
            return b or (a and then)
        case "R" | "M":
            return b and (a or then)
    raise ValueError(f"{operator} is no operator")


def difference(one: Formula, other: Formula, alphabet: Sequence[Moment]) -> Trace | None:
    """A shortest trace on which they differ. None proves that there is none, of any length."""
    return next(
        (trace for trace, (a, b) in Automaton(one, other).explore(alphabet) if a != b), None
    )
