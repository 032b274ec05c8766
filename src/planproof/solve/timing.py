"""When steps are: gaps, windows, overlaps and neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, assert_never

from planproof.plan import DAY, HOUR, exactly
from planproof.rules import core
from planproof.rules.kleene import compare
from planproof.rules.timeline import complement, intersect
from planproof.solve.board import Board, Slot
from planproof.solve.linear import (
    INFINITE,
    NO,
    YES,
    ZERO,
    Bounds,
    Linear,
    Literal,
    bounds_of,
    literal_of,
)
from planproof.solve.times import day_of, may_meet, meets, months_on, no_later

if TYPE_CHECKING:
    from planproof.solve.encoder import Bindings, Encoder, Members


class Moment(NamedTuple):
    """An edge of a slot or, with no slot, a minute of the span."""

    minute: Bounds
    slot: Slot | None = None
    edge: core.Edge = "start"


def edge_of(slot: Slot, edge: core.Edge) -> Moment:
    return Moment(slot.edge(edge), slot, edge)


def moment(encoder: Encoder, point: core.Point, bindings: Bindings) -> Moment:
    if isinstance(point, core.Instant):
        return Moment(bounds_of(encoder.scene.timeline.instant(point)))
    return edge_of(encoder.slot(point.step, bindings), point.edge)


def gap(encoder: Encoder, formula: core.Gap, bindings: Bindings, wanted: bool) -> Literal:
    earlier, later = (moment(encoder, p, bindings) for p in (formula.earlier, formula.later))
    one, other = earlier.slot, later.slot
    first, second = earlier.minute, later.minute
    settled = first.exact and second.exact and not (first.low.terms or second.low.terms)
    if settled and formula.length.unit == "minutes":
        minutes = exactly(second.low.constant - first.low.constant)
        return literal_of(bool(compare(minutes, formula.comparison, exactly(formula.length.count))))
    if one is None or other is None:
        return _gap(encoder, formula, earlier, later, wanted)
    # Nested rules ask about the same pair many times, and exact times need only one encoding.
    plain = ("minutes",) if encoder.board.span.kind == "order" else ("minutes", "days")
    exact = one.exact and other.exact and formula.length.unit in plain
    way = None if exact else (encoder.hopeful, wanted)
    key = (one, earlier.edge, other, later.edge, formula.comparison, formula.length, way)
    return encoder.model.once(key, lambda: _gap(encoder, formula, earlier, later, wanted))


def _gap(
    encoder: Encoder, formula: core.Gap, earlier: Moment, later: Moment, wanted: bool
) -> Literal:
    if earlier.slot is not None and earlier.slot is later.slot:
        slot = encoder.lasting(earlier.slot)
        earlier, later = edge_of(slot, earlier.edge), edge_of(slot, later.edge)
    in_days = formula.length.unit != "minutes"
    shortest, longest = _length(encoder, formula, earlier)

    def at_least(extra: int, hope: bool) -> Literal:
        if hope:
            return ~surely_apart(encoder.board, later, earlier, -shortest - (extra - 1), in_days)
        return surely_apart(encoder.board, earlier, later, longest + extra, in_days)

    hope = encoder.hope(wanted)
    match formula.comparison:
        case ">=" | ">":
            return at_least(formula.comparison == ">", hope)
        case "<" | "<=":
            return ~at_least(formula.comparison == "<=", not hope)
        case "==":
            return encoder.model.both(at_least(0, hope), ~at_least(1, not hope))
    assert_never(formula.comparison)


def _length(encoder: Encoder, formula: core.Gap, earlier: Moment) -> Bounds:
    """In minutes or in days."""
    model, span, count = encoder.model, encoder.board.span, formula.length.count
    if formula.length.unit != "months":
        return Bounds(Linear(count), Linear(count))
    first, last = (day_of(model, span, minute) for minute in earlier.minute)
    if span.kind != "dated" or first.unbounded or last.unbounded or not first.same_as(last):
        return Bounds(Linear(28 * count), Linear(31 * count))
    days = months_on(model, span, first, count) - first
    return Bounds(days, days)


def surely_apart(
    board: Board, earlier: Moment, later: Moment, least: Linear = ZERO, in_days: bool = False
) -> Literal:
    """Whether one moment is surely so many minutes or dates after another, or more."""
    model, span = board.model, board.span
    first, second = earlier.minute.high, later.minute.low
    if in_days and span.kind == "order":
        # With no clock, midnight could fall anywhere.
        least, in_days = least * DAY, False
    if in_days:
        first, second = day_of(model, span, first), day_of(model, span, second)
    by_time = no_later(model, first + least, second, False)
    one, other = earlier.slot, later.slot
    if one is None or other is None or (one.exact and other.exact):
        return by_time
    if one is other:
        in_turn = YES
        minutes = ZERO if earlier.edge == later.edge else _into(later, 0) - _into(earlier, 1)
    elif one.position is not None and other.position is not None:
        in_turn = model.at_most(one.position + 1, other.position)
        lasts = one.duration.low
        rest = {"start": lasts, "last": model.least([lasts, Linear(1)]), "end": ZERO}[earlier.edge]
        minutes = rest + _into(later, 0)
    else:
        return by_time
    if in_days:
        slack = HOUR if span.zone else 0
        enough = model.either(
            no_later(model, least * DAY + slack, minutes, False),
            model.both(model.at_most(least, 0), no_later(model, ZERO, minutes, False)),
        )
    else:
        enough = no_later(model, least, minutes, False)
    return model.either(by_time, model.both(in_turn, enough))


def _into(edge: Moment, side: int) -> Linear:
    """The least (0) or the most (1) minutes from a step's start to one of its edges."""
    if edge.slot is None or edge.edge == "start":
        return ZERO
    lasts = INFINITE if side and edge.slot.step.pauses else edge.slot.duration[side]
    return lasts if edge.edge == "end" or not (lasts.terms or lasts.constant) else lasts - 1


def at(encoder: Encoder, formula: core.At, bindings: Bindings, wanted: bool) -> Literal:
    hope = encoder.hope(wanted)
    low, high = encoder.slot(formula.point.step, bindings).edge(formula.point.edge)
    windows = encoder.windows(formula.times, bindings, hope)
    if low is high:
        return encoder.model.inside(low, windows)
    if hope:
        return may_meet(encoder.model, low, high, windows)
    return ~may_meet(encoder.model, low, high, complement(windows))


def touches(encoder: Encoder, formula: core.Touches, bindings: Bindings, wanted: bool) -> Literal:
    model, hope, slot = encoder.model, encoder.hope(wanted), encoder.slot(formula.step, bindings)
    windows = encoder.windows(formula.times, bindings, hope)
    if slot.step.pauses:
        working = encoder.scene.timeline.working
        windows = intersect(windows, working.possible if hope else working.sure)
    if hope or slot.exact:
        return may_meet(model, slot.start.low, slot.last.high, windows)
    outside = complement(windows)
    ways = [~may_meet(model, *edge, outside) for edge in (slot.start, slot.last)]
    if not slot.start.high.unbounded and not slot.last.low.unbounded:
        has_core = model.at_most(slot.start.high, slot.last.low)
        if has_core != NO:
            ways.append(model.both(has_core, meets(model, slot.start.high, slot.last.low, windows)))
    return model.any_of(ways)


def overlap(encoder: Encoder, one: Slot, other: Slot, wanted: bool) -> Literal:
    if one is other:
        return YES
    hope, one, other = encoder.hope(wanted), encoder.lasting(one), encoder.lasting(other)

    def starts_by_end_of(first: Slot, second: Slot) -> Literal:
        start, last = edge_of(first, "start"), edge_of(second, "last")
        if not encoder.hopeful:
            # The order of a list is no evidence that steps keep apart.
            start, last = Moment(first.start), Moment(second.last)
        if hope:
            return ~surely_apart(encoder.board, last, start, Linear(1))
        return surely_apart(encoder.board, start, last)

    return encoder.model.all_of(starts_by_end_of(*pair) for pair in ((one, other), (other, one)))


def neighbours(
    encoder: Encoder, each: core.Each, domain: core.Neighbours, bindings: Bindings, wanted: bool
) -> Members:
    model, slot = encoder.model, encoder.slot(domain.step, bindings)
    ahead = domain.side == "next"
    near_edge: core.Edge = "start" if ahead else "end"

    def onward(one: Moment, other: Slot, least: int, hope: bool) -> Literal:
        first, second = (one, edge_of(other, near_edge))[:: 1 if ahead else -1]
        if hope:
            return ~surely_apart(encoder.board, second, first, Linear(1 - least))
        return surely_apart(encoder.board, first, second, Linear(least))

    def on_that_side(wanted: bool) -> dict[Slot, Literal]:
        own = edge_of(slot, "end" if ahead else "start")
        found = {
            other: model.both(member, onward(own, other, 0, encoder.hope(wanted)))
            for other, member in encoder.passing(each, bindings, wanted)
            if isinstance(other, Slot) and other is not slot
        }
        return {other: literal for other, literal in found.items() if literal != NO}

    candidates, rivals = on_that_side(wanted), on_that_side(not wanted)
    if all(other.exact for other in (*candidates, *rivals)):
        distances = {o: o.start.low if ahead else -o.end.low for o in (*candidates, *rivals)}
        nearest = _nearest(encoder, distances, rivals)
        unbeaten = {other: model.at_most(distances[other], nearest) for other in candidates}
    else:
        unbeaten = {
            other: ~model.any_of(
                model.both(
                    in_play, onward(edge_of(rival, near_edge), other, 1, encoder.hope(not wanted))
                )
                for rival, in_play in rivals.items()
                if rival is not other
            )
            for other in candidates
        }
    found = [(other, model.both(member, unbeaten[other])) for other, member in candidates.items()]
    return [(other, member) for other, member in found if member != NO]


def _nearest(
    encoder: Encoder, distances: dict[Slot, Linear], rivals: dict[Slot, Literal]
) -> Linear:
    model = encoder.model
    limits = {slot: model.bounds(distance) for slot, distance in distances.items()}
    sure = [limits[slot][1] for slot, in_play in rivals.items() if in_play == YES]
    # Whatever lies beyond a sure rival cannot be the neighbour, or get in its way.
    far = Linear(min(sure, default=max((high for _, high in limits.values()), default=0)))
    near = [slot for slot in rivals if limits[slot][0] < far.constant]
    return model.least([far, *(model.choose(rivals[s], distances[s], far) for s in near)])
