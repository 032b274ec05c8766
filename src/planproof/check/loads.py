"""How much is under way at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from planproof.check.timing import Timing
from planproof.plan import INFINITY, Number, Range, Step
from planproof.rules import core
from planproof.rules.kleene import Truth
from planproof.rules.timeline import Stretch, clip, merge
from planproof.rules.verdicts import Bindings


class Burden(NamedTuple):
    step: Step
    sure: Truth
    weight: Range


class Excess(NamedTuple):
    """From `minute` on (None: whenever that step is), the load is surely this far or further."""

    minute: int | None
    load: Number
    steps: tuple[Step, ...]


def keeps_load(
    load: core.Load, burdens: list[Burden], timing: Timing, env: Bindings
) -> tuple[Truth, list[Excess]]:
    """Whether the bound is kept, and the first few places where it surely is not."""
    ceiling = load.comparison == "<="
    windows = timing.windows(load.times, env, in_span=not ceiling)
    weigh = _people if load.weight == "people" else _weights

    def beyond(most: bool, stretches: list[Stretch]) -> Iterator[tuple[Number, Number]]:
        for start, end, level in _levels(weigh(burdens, timing, most)):
            wrong = level > load.bound if ceiling else level < load.bound
            yield from ((low, level) for low, _ in (clip(stretches, start, end) if wrong else ()))

    if next(beyond(ceiling, windows.possible), None) is None:
        return True, []
    excesses = []
    for minute, level in beyond(not ceiling, windows.sure):
        there = (b.step for b in burdens if b.sure and b.weight.low and _covers(timing, b, minute))
        excesses.append(Excess(None if minute == -INFINITY else int(minute), level, tuple(there)))
        if len(excesses) == 20:
            break
    if ceiling and not excesses and load.times == core.Times():
        alone = [b for b in burdens if b.sure and b.weight.low > load.bound]
        if all(burden.weight.low >= 0 for burden in burdens):
            excesses = [Excess(None, b.weight.low, (b.step,)) for b in alone]
    return (False if excesses else None), excesses


def _covers(timing: Timing, burden: Burden, minute: Number) -> bool:
    start, end = timing.surely_under_way(burden.step)
    return start <= minute < end


def _weights(burdens: list[Burden], timing: Timing, most: bool) -> Iterator[tuple[Stretch, Number]]:
    """The most that the load can be in each minute, or the least."""
    for step, sure, (low, high) in burdens:
        weight = high if most else low
        if (weight > 0) == most:
            yield timing.maybe_under_way(step), weight
        elif sure:
            yield timing.surely_under_way(step), weight


def _people(burdens: list[Burden], timing: Timing, most: bool) -> Iterator[tuple[Stretch, Number]]:
    stretches: dict[str, list[Stretch]] = defaultdict(list)
    for step, sure, _ in burdens:
        # With nobody named, "one person" would make any head count hold or fail.
        who = None if timing.scene.names_nobody else timing.scene.who(step)
        if most and who is None:
            yield timing.maybe_under_way(step), INFINITY
        for person in who or () if most or sure else ():
            stretches[person].append(
                timing.maybe_under_way(step) if most else timing.surely_under_way(step)
            )
    yield from ((stretch, 1) for own in stretches.values() for stretch in merge(own))


def _levels(weighted: Iterable[tuple[Stretch, Number]]) -> Iterator[tuple[Number, Number, Number]]:
    """The sum of the weights from each change to the next, over all of time."""
    # Infinite weights are counted apart, since one cannot be taken off again.
    changes: dict[Number, list[Number]] = defaultdict(lambda: [0, 0])
    for (start, end), weight in weighted:
        if start < end and weight:
            kind, size = (1, 1 if weight > 0 else -1) if abs(weight) == INFINITY else (0, weight)
            changes[start][kind] += size
            changes[end][kind] -= size
    finite: Number = 0
    infinite: Number = 0
    for start, end in pairwise(sorted({-INFINITY, *changes, INFINITY})):
        finite, infinite = finite + changes[start][0], infinite + changes[start][1]
        yield start, end, infinite * INFINITY if infinite else finite
