"""Listing the members of a set, without trying every step against every other."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from planproof.check.reach import reach
from planproof.plan import INFINITY, Number, Range, Step, exactly
from planproof.plan.ranges import ANYTHING
from planproof.rules import core, kleene
from planproof.rules.core import Each, Formula, Var
from planproof.rules.kleene import Truth, both, compare, negate
from planproof.rules.verdicts import Bindings, Value

if TYPE_CHECKING:
    from planproof.check.evaluator import Evaluator

_ZERO = exactly(0)


class Member(NamedTuple):
    """`sure` is True, or None for one that may not be in the set."""

    value: Value
    sure: Truth


@dataclass(frozen=True, slots=True)
class _Parts:
    """A set's conditions: about the member alone, about it and `people` (places and resources
    too), and the rest. Members that pass the first two kinds are remembered."""

    # Held so that its id stays its own.
    each: Each
    own: Formula
    people: tuple[Var, ...]
    with_people: Formula
    rest: Formula


class _Sorted:
    """Members by their earliest start. Those with no bounds are candidates for anything."""

    def __init__(self, members: list[Member], evaluator: Evaluator) -> None:
        self.loose: list[Member] = []
        self.longest: Number = 0
        timed = []
        for member in members:
            step = member.value
            extent = evaluator.timing.maybe_under_way(step) if isinstance(step, Step) else ANYTHING
            if extent[1] - extent[0] == INFINITY:
                self.loose.append(member)
            else:
                timed.append((extent[0], member))
                self.longest = max(self.longest, extent[1] - extent[0])
        timed.sort(key=lambda pair: pair[0])
        self.starts, self.members = [start for start, _ in timed], [member for _, member in timed]

    def near(self, minutes: Range, backwards: bool = False) -> Iterator[Member]:
        """Those that may have a start, an end or a minute in the range."""
        first = bisect_left(self.starts, minutes.low - self.longest)
        indexes = range(first, bisect_right(self.starts, minutes.high))
        yield from reversed(self.loose) if backwards else self.loose
        yield from (self.members[n] for n in (reversed(indexes) if backwards else indexes))


class Members:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._parts: dict[int, _Parts] = {}
        self._sorted: dict[tuple[object, ...], _Sorted] = {}

    def of(
        self, each: Each, env: Bindings, only: tuple[Formula, bool] | None = None
    ) -> Iterator[Member]:
        """With `only`, members for which that formula cannot have that truth may be left out."""
        parts = self._parts_of(each, env)
        known = self._known(parts, env)
        if isinstance(each.domain, core.Neighbours):
            return self._neighbours(each.domain, known, parts, env)
        minutes = ANYTHING
        if len(known.members) > 8:
            needs = [(parts.rest, True), *([only] if only else [])]
            found = [reach(*need, each.var, env, self.evaluator.timing) for need in needs]
            minutes = Range(max(low for low, _ in found), min(high for _, high in found))
        return self._passing(known.near(minutes), each.var, parts.rest, env)

    def domain(self, domain: core.Domain) -> list[Member]:
        scene = self.evaluator.scene
        if isinstance(domain, core.Periods):
            periods = scene.timeline.periods(domain)
            return [Member(p, p.known or not domain.skip_first or None) for p in periods]
        if domain in ("stops", "last stop"):
            stops = range(len(self.evaluator.stops or [None]))
            return [Member(stop, True) for stop in stops[-1 if domain == "last stop" else 0 :]]
        if domain in ("people", "places", "resources"):
            return [Member(*named) for named in getattr(scene, cast(str, domain))]
        doubtful = [Member(step, None) for step in scene.doubtful]
        return [Member(step, True) for step in scene.plan.steps] + doubtful

    def _passing(
        self, members: Iterable[Member], var: Var, condition: Formula, env: Bindings
    ) -> Iterator[Member]:
        if condition == core.TRUE:
            yield from members
            return
        for value, sure in members:
            passes = self.evaluator.truth(condition, {**env, var: value})
            if passes is not False:
                yield Member(value, both(sure, passes))

    def _parts_of(self, each: Each, env: Bindings) -> _Parts:
        if id(each) not in self._parts:
            kinds: list[list[Formula]] = [[], [], []]
            people: set[Var] = set()
            for part in each.where.parts if isinstance(each.where, core.And) else [each.where]:
                others = core.free_variables(part) - {each.var}
                kind = 0 if not others else 1 if all(isinstance(env[v], str) for v in others) else 2
                kinds[kind].append(part)
                people |= others if kind == 1 else set()
            own, with_people, rest = (core.all_of(*parts) for parts in kinds)
            self._parts[id(each)] = _Parts(each, own, tuple(sorted(people)), with_people, rest)
        return self._parts[id(each)]

    def _known(self, parts: _Parts, env: Bindings) -> _Sorted:
        each = parts.each
        alone, key = (id(each),), (id(each), *(env[var] for var in parts.people))
        if alone not in self._sorted:
            # Many rules are about the same steps, each under a name of its own.
            own = parts.own.phrase if isinstance(parts.own, core.Means) else (each.var, parts.own)
            alike = ("steps" if isinstance(each.domain, core.Neighbours) else each.domain, own)
            if alike not in self._sorted:
                members = self._passing(self.domain(each.domain), each.var, parts.own, env)
                self._sorted[alike] = _Sorted(list(members), self.evaluator)
            self._sorted[alone] = self._sorted[alike]
        if key not in self._sorted:
            all_of_them = self._sorted[alone].near(ANYTHING)
            members = self._passing(all_of_them, each.var, parts.with_people, env)
            self._sorted[key] = _Sorted(list(members), self.evaluator)
        return self._sorted[key]

    def _neighbours(
        self, domain: core.Neighbours, known: _Sorted, parts: _Parts, env: Bindings
    ) -> Iterator[Member]:
        timing, step = self.evaluator.timing, cast(Step, env[domain.step])
        ahead = domain.side == "next"
        near_edge: core.Edge = "start" if ahead else "end"
        far_edge: core.Edge = "end" if ahead else "start"

        def onward(one: Step, its: core.Edge, other: Step, how: core.Comparison) -> Truth:
            minutes = timing.between(one, its, other, near_edge)
            return compare(minutes, how, _ZERO) if ahead else compare(_ZERO, how, minutes)

        own = timing.timeline.edge(step, far_edge)
        minutes = Range(own.low, INFINITY) if ahead else Range(-INFINITY, own.high)
        pool = self._passing(known.near(minutes, not ahead), parts.each.var, parts.rest, env)
        found: list[tuple[Step, Truth]] = []
        # No step beyond a sure candidate can be the nearest.
        horizon: Number = INFINITY if ahead else -INFINITY
        for value, sure in pool:
            other = cast(Step, value)
            start, end = timing.maybe_under_way(other)
            beyond = start > horizon if ahead else start + known.longest < horizon
            if beyond and end - start < INFINITY:
                break
            candidate = other is not step and both(sure, onward(step, far_edge, other, ">="))
            if candidate is not False:
                found.append((other, candidate))
            if candidate:
                edge = timing.timeline.edge(other, near_edge)
                horizon = min(horizon, edge.high) if ahead else max(horizon, edge.low)
        for other, candidate in found:
            rivals = (both(sure, onward(rival, near_edge, other, ">")) for rival, sure in found)
            nearest = both(candidate, negate(kleene.some(rivals)))
            if nearest is not False:
                yield Member(other, nearest)
