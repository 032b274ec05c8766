"""Listing the members of a set, without trying every step against every other."""

from __future__ import annotations

import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, starmap
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, cast

from planproof.check.reach import reach
from planproof.check.timing import Timing
from planproof.plan import INFINITY, Number, Range, Step, exactly
from planproof.plan.ranges import ANYTHING
from planproof.rules import core, kleene
from planproof.rules.core import Each, Formula, Var
from planproof.rules.kleene import Truth, both, compare, negate
from planproof.rules.timeline import Period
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
    """A set's conditions: about the member alone, about it and the `setting` (people, places,
    resources and periods), and the rest. Members that pass the first two kinds are remembered."""

    # Held so that its id stays its own.
    each: Each
    setting: tuple[Var, ...]
    in_setting: Formula
    rest: Formula
    # Those that pass the first kind, and by the values of the setting, the second too.
    alone: _Sorted
    by_setting: dict[tuple[Value, ...], _Sorted]


class _Sorted:
    """Members by their earliest start. Those with no bounds are candidates for anything."""

    def __init__(self, members: Iterable[Member], timing: Timing) -> None:
        self.loose: list[Member] = []
        self.longest: Number = 0
        timed = []
        for member in members:
            step = member.value
            start, end = timing.maybe_under_way(step) if isinstance(step, Step) else ANYTHING
            if end - start == INFINITY:
                self.loose.append(member)
            else:
                timed.append((start, member))
                if end - start > self.longest:
                    self.longest = end - start
        timed.sort(key=itemgetter(0))
        self.starts, self.members = [start for start, _ in timed], [member for _, member in timed]

    def near(self, minutes: Range, backwards: bool = False) -> Iterator[Member]:
        """Those that may have a start, an end or a minute in the range."""
        first = bisect_left(self.starts, minutes.low - self.longest)
        indexes = range(first, bisect_right(self.starts, minutes.high))
        if backwards:
            return chain(reversed(self.loose), map(self.members.__getitem__, reversed(indexes)))
        return chain(self.loose, map(self.members.__getitem__, indexes))


class Members:
    def __init__(self, evaluator: Evaluator) -> None:
        # It owns this. With no cycle, all that is remembered here is freed as soon as it is.
        self.evaluator: Evaluator = weakref.proxy(evaluator)
        self._parts: dict[int, _Parts] = {}
        # Many rules are about the same steps, so sets that are alike share their members.
        self._alone: dict[Hashable, _Sorted] = {}
        self._by_setting: dict[Hashable, dict[tuple[Value, ...], _Sorted]] = {}

    def of(
        self, each: Each, env: Bindings, only: tuple[Formula, bool] | None = None
    ) -> Iterator[Member]:
        """With `only`, members for which that formula cannot have that truth may be left out."""
        parts = self._parts.get(id(each)) or self._split(each, env)
        known = self._in_setting(parts, env) if parts.setting else parts.alone
        if isinstance(each.domain, core.Neighbours):
            return self._neighbours(each.domain, known, parts, env)
        return self._among(known, each.var, parts.rest, env, only)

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

    def _among(
        self,
        known: _Sorted,
        var: Var,
        condition: Formula,
        env: Bindings,
        only: tuple[Formula, bool] | None = None,
    ) -> Iterator[Member]:
        if len(known.members) <= 8:
            return self._passing(known.loose + known.members, var, condition, env)
        timing = self.evaluator.timing
        minutes = ANYTHING if condition is core.TRUE else reach(condition, True, var, env, timing)
        if only:
            low, high = reach(*only, var, env, timing)
            minutes = Range(max(minutes.low, low), min(minutes.high, high))
        return self._passing(known.near(minutes), var, condition, env)

    def _passing(
        self, members: Iterable[Member], var: Var, condition: Formula, env: Bindings
    ) -> Iterator[Member]:
        if condition is core.TRUE:
            return iter(members)
        truth = self.evaluator.truth
        return (
            member if passes else Member(member.value, None)
            for member in members
            if (passes := truth(condition, {**env, var: member.value})) is not False
        )

    def _split(self, each: Each, env: Bindings) -> _Parts:
        kinds: list[list[Formula]] = [[], [], []]
        setting: set[Var] = set()
        for part in each.where.parts if isinstance(each.where, core.And) else [each.where]:
            others = core.free_variables(part) - {each.var}
            is_setting = all(isinstance(env[var], str | Period) for var in others)
            kind = 0 if not others else 1 if is_setting else 2
            kinds[kind].append(part)
            setting |= others if kind == 1 else set()
        own, in_setting, rest = (core.all_of(*parts) if parts else core.TRUE for parts in kinds)
        domain = "steps" if isinstance(each.domain, core.Neighbours) else each.domain
        alike = (domain, own.phrase if isinstance(own, core.Means) else (each.var, own))
        if alike not in self._alone:
            members = self._own(domain, each.var, own, env)
            self._alone[alike] = _Sorted(members, self.evaluator.timing)
        variables = tuple(sorted(setting))
        shared = self._by_setting.setdefault((alike, each.var, variables, in_setting), {})
        parts = _Parts(each, variables, in_setting, rest, self._alone[alike], shared)
        self._parts[id(each)] = parts
        return parts

    def _own(self, domain: core.Domain, var: Var, own: Formula, env: Bindings) -> list[Member]:
        if domain != "steps" or not isinstance(own, core.Means):
            return list(self._passing(self.domain(domain), var, own, env))
        scene = self.evaluator.scene
        doubtful = self._passing((Member(step, None) for step in scene.doubtful), var, own, env)
        return [*starmap(Member, scene.may_mean(own.phrase)), *doubtful]

    def _in_setting(self, parts: _Parts, env: Bindings) -> _Sorted:
        key = tuple([env[var] for var in parts.setting])
        known = parts.by_setting.get(key)
        if known is None:
            members = self._among(parts.alone, parts.each.var, parts.in_setting, env)
            known = parts.by_setting[key] = _Sorted(members, self.evaluator.timing)
        return known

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
