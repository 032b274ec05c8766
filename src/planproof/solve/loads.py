"""How much is under way at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from planproof.plan import INFINITY
from planproof.rules import core
from planproof.rules.timeline import Stretch, clip
from planproof.solve.board import Slot
from planproof.solve.linear import (
    INFINITE,
    NO,
    YES,
    ZERO,
    Linear,
    Literal,
    count,
    number,
    total,
)
from planproof.solve.model import Interval
from planproof.solve.terms import term
from planproof.solve.times import no_later
from planproof.solve.timing import overlap

if TYPE_CHECKING:
    from planproof.solve.encoder import Bindings, Encoder

_LONG_SPAN_DAYS = 14


def apart(
    encoder: Encoder, each: core.Each, others: core.Each, bindings: Bindings, one_by_one: bool
) -> Iterator[tuple[tuple[Literal, ...], Bindings]]:
    """Clauses for "none of these overlaps another of those", each with the pair that it is about.

    Unless they are wanted one by one, one scheduling constraint covers the steps in both sets.
    """
    model = encoder.model
    these, those = (
        {s: member for s, member in encoder.members(e, bindings, False) if isinstance(s, Slot)}
        for e in (each, others)
    )
    wholes = {slot.step.parent for slot in these}
    in_both = {
        slot: member
        for slot, member in these.items()
        if slot.exact and those.get(slot) == member and slot.step.id not in wholes
    }
    if one_by_one or not any(slot.start.low.terms for slot in in_both):
        in_both = {}
    yield (model.never_overlap([_interval(*entry) for entry in in_both.items()]),), {}
    reach = {slot: _reach(encoder, slot) for slot in (*these, *those)}
    rest = [slot for slot in those if slot not in in_both]
    for one, member in these.items():
        encoder.search.check()
        first, last = reach[one]
        for other in rest if one in in_both else those:
            near = reach[other][0] <= last and first <= reach[other][1]
            if near and encoder.separate(one, other):
                clash = overlap(encoder, one, other, False)
                yield (~member, ~those[other], ~clash), {each.var: one, others.var: other}


def _reach(encoder: Encoder, slot: Slot) -> Stretch:
    """The first and the last minute in which a slot could ever be under way."""
    first, last, bounds = slot.start.low, encoder.lasting(slot).last.high, encoder.model.bounds
    return (
        -INFINITY if first.unbounded else bounds(first)[0],
        INFINITY if last.unbounded else bounds(last)[1],
    )


def kept_apart(each: core.Each, body: core.Formula, want: bool) -> core.Each | None:
    """If a formula about each of a set says that it overlaps none of a second set, that set,
    without its condition of being separate from the first."""
    match body, want:
        case (core.Every(others, core.Not(core.Overlap() as pair)), True) | (
            core.Some(others, core.Overlap() as pair),
            False,
        ):
            both = {each.var, others.var}
            conditions = (
                others.where.parts if isinstance(others.where, core.And) else [others.where]
            )
            rest = [
                part
                for part in conditions
                if not (isinstance(part, core.Separate) and {part.one, part.other} == both)
            ]
            second = core.Each(others.var, others.domain, core.all_of(*rest))
            fits = {pair.one, pair.other} == both and len(rest) < len(conditions)
            if fits and others.domain == "steps" and each.var not in core.free_variables(second):
                return second
    return None


def over_all_days(encoder: Encoder, each: core.Each, body: core.Formula) -> core.Load | None:
    """A limit on each day of a long plan as one limit, which is as strict and far smaller."""
    slots = encoder.board.slots
    if not (
        isinstance(body, core.Load)
        and body.comparison == "<="
        and body.times == core.Times(period=each.var)
        and each == core.Each(each.var, core.Periods("day"), core.TRUE)
        and encoder.board.span.days > _LONG_SPAN_DAYS
        and all(slot.exact for slot in slots)
        and any(slot.start.low.terms for slot in slots)
    ):
        return None
    whole = replace(body, times=core.Times())
    return None if each.var in core.free_variables(whole) else whole


def _interval(slot: Slot, present: Literal) -> Interval:
    return Interval(slot.start.low, slot.last.low + 1, present)


def load(encoder: Encoder, formula: core.Load, bindings: Bindings, wanted: bool) -> Literal:
    if wanted and (loads := _scheduled(encoder, formula, bindings)) is not None:
        return _limit(encoder, formula, bindings, loads)
    return encoder.model.all_of(_minute_by_minute(encoder, formula, bindings, wanted))


def excesses(encoder: Encoder, formula: core.Load, bindings: Bindings) -> list[Literal]:
    """One is false for each step that must be left out of the count, or each moment at fault."""
    model, loads = encoder.model, _scheduled(encoder, formula, bindings)
    if loads is None:
        return list(_minute_by_minute(encoder, formula, bindings, True))
    counted = [model.boolean() for _ in loads]
    kept = [
        (interval._replace(present=model.both(interval.present, literal)), weight)
        for (interval, weight), literal in zip(loads, counted, strict=True)
    ]
    model.require(_limit(encoder, formula, bindings, kept))
    return counted


def _scheduled(
    encoder: Encoder, formula: core.Load, bindings: Bindings
) -> list[tuple[Interval, Linear]] | None:
    """Intervals and weights, if the limit can be a cumulative constraint."""
    if formula.comparison != "<=" or formula.weight == "people" or formula.bound < 0:
        return None
    loads = []
    for slot, member in encoder.members(formula.each, bindings, False):
        weight = term(encoder, formula.weight, {**bindings, formula.each.var: slot}, False)
        if not isinstance(slot, Slot) or weight.unbounded or encoder.model.bounds(weight)[0] < 0:
            return None
        if weight.terms or weight.constant:
            if not slot.exact:
                return None
            loads.append((_interval(slot, member), weight))
    return loads


def _limit(
    encoder: Encoder,
    formula: core.Load,
    bindings: Bindings,
    loads: list[tuple[Interval, Linear]],
) -> Literal:
    model = encoder.model
    most = sum(model.bounds(weight)[1] for _, weight in loads)
    if most <= formula.bound:
        return YES
    first = min(model.reach(interval.start)[0] for interval, _ in loads)
    stop = max(model.reach(interval.end)[1] for interval, _ in loads)
    windows = clip(encoder.windows(formula.times, bindings, encoder.hope(False)), first, stop)
    if windows == [(first, stop)]:
        return model.within_capacity(loads, formula.bound)
    # There is room for everything, but in the windows all of it above the limit is taken up.
    spare = Linear(most - formula.bound)
    taken = [(Interval(number(low), number(end), YES), spare) for low, end in windows]
    return model.within_capacity(loads + taken, most)


def _minute_by_minute(
    encoder: Encoder, formula: core.Load, bindings: Bindings, wanted: bool
) -> Iterator[Literal]:
    """Whether the limit is kept at each minute at which the load can turn for the worse."""
    model, at_least = encoder.model, formula.comparison == ">="
    more = wanted == at_least
    high = encoder.hope(more)
    windows = encoder.windows(formula.times, bindings, encoder.hope(not wanted), at_least)
    weights: dict[Slot, tuple[Literal, Linear]] = {}
    for slot, member in encoder.members(formula.each, bindings, more):
        inner = {**bindings, formula.each.var: slot}
        weight = (
            Linear(1) if formula.weight == "people" else term(encoder, formula.weight, inner, more)
        )
        if isinstance(slot, Slot) and (weight.terms or weight.constant or weight.unbounded):
            weights[slot] = member, weight
    negative = any(model.bounds(weight)[0] < 0 for _, weight in weights.values())
    if not at_least and not high and not negative and formula.times == core.Times():
        # A step that is too much by itself is so whenever it happens.
        for member, weight in weights.values() if formula.weight != "people" else ():
            yield model.either(~member, no_later(model, weight, number(formula.bound), True))
    rises = [slot.start[not high] for slot in weights]
    falls = [encoder.lasting(slot).last[high] + 1 for slot in weights]
    turns = rises + falls if negative else falls if at_least else rises
    for minute in _minutes(encoder, turns, windows, [*rises, *falls]):
        encoder.search.check()
        counts = model.inside(minute, windows)
        if counts != NO:
            under_way = {
                slot: model.both(member, _under_way(encoder, slot, minute, high))
                for slot, (member, _) in weights.items()
            }
            if formula.weight == "people":
                amount = _people(encoder, under_way, high)
            else:
                amount = total(model.choose(under_way[s], w) for s, (_, w) in weights.items())
            sides = (number(formula.bound), amount) if at_least else (amount, number(formula.bound))
            yield model.either(~counts, no_later(model, *sides, encoder.hope(wanted)))


def _minutes(
    encoder: Encoder, turns: list[Linear], windows: list[Stretch], edges: list[Linear]
) -> Iterator[Linear]:
    """The turns and the openings of the windows. One with no opening opens before every edge."""
    yield from (turn for turn in turns if not turn.unbounded)
    for low, end in windows:
        if low > -INFINITY:
            yield number(low)
        else:
            lows = (encoder.model.reach(edge)[0] for edge in edges if not edge.unbounded)
            yield number(min([end, 0, *lows]) - 1)


def _under_way(encoder: Encoder, slot: Slot, minute: Linear, hope: bool) -> Literal:
    model = encoder.model
    return model.all_of(
        no_later(model, *pair, hope)
        for pair in ((slot.start[not hope], minute), (minute, encoder.lasting(slot).last[hope]))
    )


def _people(encoder: Encoder, under_way: dict[Slot, Literal], high: bool) -> Linear:
    model, board = encoder.model, encoder.board
    ways: dict[str, list[Literal]] = {}
    blank = []
    for slot, on in under_way.items():
        if on != NO:
            people = {} if board.scene.names_nobody else board.people(slot)
            blank += [] if people else [on]
            for person, takes_part in people.items():
                ways.setdefault(person, []).append(model.both(on, takes_part))
    named = count(model.any_of(literals) for literals in ways.values())
    return named + model.choose(model.any_of(blank), INFINITE if high else ZERO)
