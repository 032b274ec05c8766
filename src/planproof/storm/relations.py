"""Ties between steps that the plan states: part and whole, and what waits for what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from planproof.plan import Step
from planproof.storm import expressions as ex
from planproof.storm.expressions import Claim
from planproof.storm.model import Row


class Relation:
    """Pairs of steps, each given by its index."""

    def __init__(self, pairs: Iterable[tuple[int, int]]) -> None:
        self._seconds: dict[int, set[int]] = defaultdict(set)
        self._firsts: dict[int, set[int]] = defaultdict(set)
        for first, second in pairs:
            self._seconds[first].add(second)
            self._firsts[second].add(first)

    def holds(self, first: Row[Step], second: Row[Step]) -> Claim:
        if first.index is not None and second.index is not None:
            return ex.known(second.index in self._seconds[first.index])
        if first.index is not None:
            indexes = self._seconds[first.index]
        elif second.index is not None:
            indexes = self._firsts[second.index]
        else:
            indexes = {index for index, others in self._seconds.items() if index in others}
        return ex.any_of(ex.exact(f"(step = {index + 1})") for index in sorted(indexes))


def same(steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    return ((index, index) for index in range(len(steps)))


def same_or_part(steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    yield from same(steps)
    index_of = {step.id: index for index, step in enumerate(steps)}
    for part, step in enumerate(steps):
        seen = set()
        while step.parent is not None and step.parent not in seen:
            seen.add(step.parent)
            whole = index_of[step.parent]
            yield from ((part, whole), (whole, part))
            step = steps[whole]


def waits_for(steps: Sequence[Step]) -> Iterator[tuple[int, int]]:
    index_of = {step.id: index for index, step in enumerate(steps)}
    return ((n, index_of[earlier]) for n, step in enumerate(steps) for earlier in step.after)
