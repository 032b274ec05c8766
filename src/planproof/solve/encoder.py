"""The core logic as literals of a model.

A formula may be unknown, so it has two encodings: a cautious one that is true where the formula
holds however the gaps are filled, and a hopeful one that is true where it is not broken. Each node
is also encoded for the way it is used. Where it is `wanted`, its literal implies it; where it is
not (under a negation), it implies its literal. Either way the literal can be set to the truth.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar, assert_never

from planproof.rules import core
from planproof.rules.core import Each, Formula, Var
from planproof.rules.kleene import Truth
from planproof.rules.timeline import Period, Stretch, is_open_ended
from planproof.solve import loads, pairing, routes, terms, timing
from planproof.solve.board import Board, Slot
from planproof.solve.linear import INFINITE, NO, YES, Bounds, Literal, literal_of
from planproof.solve.search import Search
from planproof.solve.stops import Stop, Whereabouts

Value: TypeAlias = Slot | Period | Stop | str
Bindings: TypeAlias = Mapping[Var, Value]
Members: TypeAlias = list[tuple[Value, Literal]]

_Kind = TypeVar("_Kind")


class Clause(NamedTuple):
    """One of the literals must be true, for a part of a formula with these bindings."""

    literals: tuple[Literal, ...]
    part: Formula
    bindings: Bindings

    def unless(self, literal: Literal) -> Clause:
        return self if literal == NO else self._replace(literals=(literal, *self.literals))


class Condition(NamedTuple):
    """One of a set's conditions, with the outer variables that it and those before it use."""

    formula: Formula
    outer: tuple[Var, ...]


def supports(formula: Formula) -> bool:
    """Everything but raw LTL, under any negation and nesting."""
    return not any(isinstance(part, core.Temporal) for part in core.walk(formula))


def bound(kind: type[_Kind], value: Value) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(f"a variable that should be a {kind.__name__} is {value!r}")
    return value


class Encoder:
    def __init__(self, board: Board, search: Search, *, hopeful: bool) -> None:
        self.board = board
        self.model = board.model
        self.scene = board.scene
        self.search = search
        self.hopeful = hopeful
        self.whereabouts = Whereabouts(board)
        # By id, since hashing a tree is slow. Each entry keeps its node alive.
        self._conditions: dict[int, tuple[Each, list[Condition]]] = {}
        self._free: dict[int, tuple[Formula, tuple[Var, ...]]] = {}
        self._truths: dict[tuple[object, ...], Literal] = {}
        self._members: dict[tuple[object, ...], Members] = {}
        self._lasting: dict[Slot, Slot] = {}
        self._routes: dict[tuple[str, bool], Literal] = {}

    def hope(self, wanted: bool) -> bool:
        """What an unknown counts as."""
        return wanted == self.hopeful

    def slot(self, var: Var, bindings: Bindings) -> Slot:
        return bound(Slot, bindings[var])

    def lasting(self, slot: Slot) -> Slot:
        """A slot as evidence of how long it lasts. An assumed end can only show a rule broken."""
        if self.hopeful or slot.exact or not is_open_ended(slot.step):
            return slot
        if slot not in self._lasting:
            end, last, lasts = (
                Bounds(b.low, INFINITE) for b in (slot.end, slot.last, slot.duration)
            )
            self._lasting[slot] = replace(slot, end=end, last=last, duration=lasts)
        return self._lasting[slot]

    def clauses(self, formula: Formula, *, one_by_one: bool = False) -> Iterator[Clause]:
        """The formula is true if every clause is.

        With `one_by_one` there is a clause for each way of breaking it, even where one scheduling
        constraint could stand for many.
        """
        found = self._clauses(formula, {}, True, one_by_one)
        return (clause for clause in found if YES not in clause.literals)

    def _clauses(
        self, formula: Formula, bindings: Bindings, want: bool, one_by_one: bool
    ) -> Iterator[Clause]:
        match formula:
            case core.Note(body):
                yield from self._clauses(body, bindings, want, one_by_one)
            case core.Not(body):
                yield from self._clauses(body, bindings, not want, one_by_one)
            case core.And(parts) | core.Or(parts) if want == isinstance(formula, core.And):
                for part in parts:
                    yield from self._clauses(part, bindings, want, one_by_one)
            case core.If(condition, then) if want:
                if (applies := self.truth(condition, bindings, False)) != NO:
                    for clause in self._clauses(then, bindings, True, one_by_one):
                        yield clause.unless(~applies)
            case core.Every(each, body) | core.Some(each, body) if want == isinstance(
                formula, core.Every
            ):
                if others := loads.kept_apart(each, body, want):
                    for literals, pair in loads.apart(self, each, others, bindings, one_by_one):
                        yield Clause(literals, core.TRUE if pair else formula, {**bindings, **pair})
                    return
                if want and (whole := loads.over_all_days(self, each, body)):
                    yield from self._clauses(whole, bindings, want, one_by_one)
                    return
                for value, member in self.members(each, bindings, False):
                    self.search.check()
                    inner = {**bindings, each.var: value}
                    for clause in self._clauses(body, inner, want, one_by_one):
                        yield clause.unless(~member)
            case core.Load() if want and one_by_one:
                for literal in loads.excesses(self, formula, bindings):
                    yield Clause((literal,), formula, bindings)
            case _:
                literal = self.truth(formula, bindings, want)
                yield Clause((literal if want else ~literal,), formula, bindings)

    def truth(self, formula: Formula, bindings: Bindings, wanted: bool) -> Literal:
        model, scene = self.model, self.scene
        match formula:
            case core.Means(step, phrase):
                return self._known(scene.means(self.slot(step, bindings).step, phrase), wanted)
            case core.And(parts):
                return model.all_of(self.truth(part, bindings, wanted) for part in parts)
            case core.Or(parts):
                return model.any_of(self.truth(part, bindings, wanted) for part in parts)
            case core.Not(body):
                return ~self.truth(body, bindings, not wanted)
            case core.Note(body):
                return self.truth(body, bindings, wanted)
            case core.Separate(one, other):
                return literal_of(self.separate(bindings[one], bindings[other]))
            case core.Involves(step, role, var):
                slot, name = self.slot(step, bindings), bound(str, bindings[var])
                return self.board.involves(slot, role, name, self.hope(wanted))
            case core.Gap():
                return timing.gap(self, formula, bindings, wanted)
            case core.At():
                return timing.at(self, formula, bindings, wanted)
            case core.Touches():
                return timing.touches(self, formula, bindings, wanted)
            case core.Overlap(one, other):
                pair = self.slot(one, bindings), self.slot(other, bindings)
                return timing.overlap(self, *pair, wanted)
            case core.If(condition, then):
                applies = self.truth(condition, bindings, not wanted)
                if applies == NO:
                    return YES
                return model.either(~applies, self.truth(then, bindings, wanted))
            case core.Every() | core.Some():
                return self._quantified(formula, bindings, wanted)
            case core.Compare():
                return terms.compare(self, formula, bindings, wanted)
            case core.HasTag(step, tag):
                return self._known(scene.has_tag(self.slot(step, bindings).step, tag), wanted)
            case core.IsCalled(var, kind, said):
                return self._known(scene.is_called(bound(str, bindings[var]), kind, said), wanted)
            case core.Says(step, column, value):
                says = scene.says(self.slot(step, bindings).step, column, value)
                return self._known(says, wanted)
            case core.WaitsFor(step, earlier):
                later, first = (self.slot(var, bindings).step for var in (step, earlier))
                return literal_of(first.id in later.after)
            case core.PeriodOn(period, _, within):
                outer = None if within is None else bound(Period, bindings[within])
                on = scene.timeline.period_on(formula, bound(Period, bindings[period]), outer)
                return self._known(on, wanted)
            case core.Paired():
                return pairing.paired(self, formula, bindings, wanted)
            case core.Load():
                return loads.load(self, formula, bindings, wanted)
            case core.IsAt(person, place, stop):
                names = bound(str, bindings[person]), bound(str, bindings[place])
                at = bound(Stop, bindings[stop])
                return self.whereabouts.is_at(*names, at, self.hope(wanted))
            case core.Route(person):
                key = bound(str, bindings[person]), wanted
                if key not in self._routes:
                    self._routes[key] = routes.route(self, *key)
                return self._routes[key]
            case core.Temporal():
                raise ValueError("the solver does not support raw LTL")
        assert_never(formula)

    def _quantified(
        self, formula: core.Every | core.Some, bindings: Bindings, wanted: bool
    ) -> Literal:
        if id(formula) not in self._free:
            self._free[id(formula)] = formula, tuple(core.free_variables(formula))
        key = (id(formula), wanted, *(bindings[var] for var in self._free[id(formula)][1]))
        if key not in self._truths:
            self.search.check()
            model, each, body = self.model, formula.each, formula.body
            every = isinstance(formula, core.Every)
            cases = (
                (member, self.truth(body, {**bindings, each.var: value}, wanted))
                for value, member in self.members(each, bindings, wanted != every)
            )
            if every:
                self._truths[key] = model.all_of(
                    model.either(~member, is_so) for member, is_so in cases
                )
            else:
                self._truths[key] = model.any_of(model.both(*case) for case in cases)
        return self._truths[key]

    def _known(self, truth: Truth, wanted: bool) -> Literal:
        return literal_of(self.hope(wanted) if truth is None else truth)

    def separate(self, one: Value, other: Value) -> bool:
        if isinstance(one, Slot) and isinstance(other, Slot):
            is_part = self.scene.is_part_of
            return not (
                one is other or is_part(one.step, other.step) or is_part(other.step, one.step)
            )
        return one != other

    def members(self, each: Each, bindings: Bindings, wanted: bool) -> Members:
        """Those that may belong, each with whether it does."""
        if not isinstance(each.domain, core.Neighbours):
            return self.passing(each, bindings, wanted)
        outer = (each.domain.step, *self.conditions_of(each)[-1].outer)
        key = (id(each), "neighbours", wanted, *(bindings[var] for var in outer))
        if key not in self._members:
            self._members[key] = timing.neighbours(self, each, each.domain, bindings, wanted)
        return self._members[key]

    def passing(self, each: Each, bindings: Bindings, wanted: bool, stage: int = -1) -> Members:
        """Those that meet the set's conditions, up to one of them.

        Each stage is remembered, so that a person's steps are not found again for every day.
        """
        conditions = self.conditions_of(each)
        stage %= len(conditions)
        condition, outer = conditions[stage]
        key = (id(each), stage, wanted, *(bindings[var] for var in outer))
        if key not in self._members:
            self.search.check()
            pool = (
                self.passing(each, bindings, wanted, stage - 1)
                if stage
                else self._all(each, wanted)
            )
            found, inner = [], dict(bindings)
            for value, member in pool:
                inner[each.var] = value
                if member != NO and (passes := self.truth(condition, inner, wanted)) != NO:
                    found.append((value, self.model.both(member, passes)))
            self._members[key] = found
        return self._members[key]

    def conditions_of(self, each: Each) -> list[Condition]:
        if id(each) not in self._conditions:
            conditions, outer = [Condition(core.TRUE, ())], frozenset[Var]()
            parts = each.where.parts if isinstance(each.where, core.And) else (each.where,)
            for part in parts:
                outer |= core.free_variables(part) - {each.var}
                if len(outer) == len(conditions[-1].outer):
                    part = core.all_of(conditions.pop().formula, part)
                conditions.append(Condition(part, tuple(sorted(outer))))
            self._conditions[id(each)] = each, conditions
        return self._conditions[id(each)][1]

    def _all(self, each: Each, wanted: bool) -> Members:
        board, domain, hope = self.board, each.domain, self.hope(wanted)
        if isinstance(domain, core.Periods):
            return list(board.periods(domain, hope))
        if isinstance(domain, core.Neighbours) or domain == "steps":
            doubtful = board.doubtful if hope else ()
            return [(slot, slot.present) for slot in (*board.slots, *doubtful)]
        if domain in ("stops", "last stop"):
            return list(self.whereabouts.stops(last=domain == "last stop"))
        return list(board.names(domain, hope))

    def windows(
        self, times: core.Times, bindings: Bindings, hope: bool, in_span: bool = False
    ) -> list[Stretch]:
        """The minutes that may be in a set of times if `hope`, else those that surely are."""
        period = None if times.period is None else bound(Period, bindings[times.period])
        windows = self.scene.timeline.windows(times, period, in_span)
        return windows.possible if hope else windows.sure
