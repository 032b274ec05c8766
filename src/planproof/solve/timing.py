"""When steps are: gaps, windows, overlaps and neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from planproof.rules import core
from planproof.rules.timeline import complement, intersect
from planproof.solve.board import Slot
from planproof.solve.linear import NO, YES, Linear, Literal, literal_of
from planproof.solve.terms import compare_sides, time_of
from planproof.solve.times import day_of, may_meet, meets, months_on, no_later

if TYPE_CHECKING:
    from planproof.solve.encoder import Bindings, Encoder, Members


def gap(encoder: Encoder, formula: core.Gap, bindings: Bindings, wanted: bool) -> Literal:
    model, span, length = encoder.model, encoder.board.span, formula.length
    if length.unit == "months" and span.kind != "dated":
        return literal_of(encoder.hope(wanted))

    def later(more: bool) -> Linear:
        minute = time_of(encoder, formula.later, bindings, encoder.hope(more))
        return minute if length.unit == "minutes" else day_of(model, span, minute)

    def earlier(more: bool) -> Linear:
        minute = time_of(encoder, formula.earlier, bindings, encoder.hope(more))
        if length.unit == "minutes":
            return minute + length.count
        day = day_of(model, span, minute)
        return (
            day + length.count
            if length.unit == "days"
            else months_on(model, span, day, length.count)
        )

    return compare_sides(encoder, later, formula.comparison, earlier, wanted)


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
        windows = intersect(windows, encoder.scene.timeline.working[hope])
    if hope or slot.exact:
        return may_meet(model, slot.start.low, slot.last.high, windows)
    outside = complement(windows)
    ways = [~may_meet(model, *edge, outside) for edge in (slot.start, slot.last)]
    if not slot.start.high.unbounded and not slot.last.low.unbounded:
        ways.append(meets(model, slot.start.high, slot.last.low, windows))
    return model.any_of(ways)


def overlap(encoder: Encoder, one: Slot, other: Slot, wanted: bool) -> Literal:
    hope = encoder.hope(wanted)
    if one is other:
        return YES
    return encoder.model.all_of(
        no_later(encoder.model, first.start[not hope], second.last[hope], hope)
        for first, second in ((one, other), (other, one))
    )


def ends_by(encoder: Encoder, first: Slot, second: Slot, hope: bool) -> Literal:
    """Whether one step has ended by the time the other starts."""
    return no_later(encoder.model, first.end[not hope], second.start[hope], hope)


def neighbours(
    encoder: Encoder, each: core.Each, domain: core.Neighbours, bindings: Bindings, wanted: bool
) -> Members:
    model, hope = encoder.model, encoder.hope(wanted)
    slot, forward = encoder.slot(domain.step, bindings), domain.side == "next"

    def on_that_side(wanted: bool) -> dict[Slot, Literal]:
        steps = [
            entry for entry in encoder.domain("steps", wanted) if encoder.separate(entry[0], slot)
        ]
        found = {}
        for other, member in encoder.filtered(steps, each, bindings, wanted):
            if isinstance(other, Slot):
                pair = (slot, other) if forward else (other, slot)
                found[other] = model.both(member, ends_by(encoder, *pair, encoder.hope(wanted)))
        return {other: literal for other, literal in found.items() if literal != NO}

    def distance(other: Slot, high: bool) -> Linear:
        return other.start[high] if forward else -other.end[not high]

    candidates, rivals = on_that_side(wanted), on_that_side(not wanted)
    if all(other.exact for other in (*candidates, *rivals)):
        far = max((model.bounds(distance(o, True))[1] for o in (*candidates, *rivals)), default=0)
        # Whatever lies beyond a sure rival cannot be the neighbour, or get in its way.
        far = min(
            [far, *(model.bounds(distance(o, True))[1] for o, r in rivals.items() if r == YES)]
        )
        near = [other for other in rivals if model.bounds(distance(other, True))[0] < far]
        nearest = model.least(
            [Linear(far), *(model.choose(rivals[o], distance(o, True), Linear(far)) for o in near)]
        )
        found = [
            (other, model.both(member, model.at_most(distance(other, True), nearest)))
            for other, member in candidates.items()
        ]
    else:
        found = [
            (
                other,
                model.both(
                    member,
                    model.all_of(
                        model.either(
                            ~in_play,
                            no_later(model, distance(other, not hope), distance(rival, hope), hope),
                        )
                        for rival, in_play in rivals.items()
                        if rival is not other
                    ),
                ),
            )
            for other, member in candidates.items()
        ]
    return [(other, member) for other, member in found if member != NO]
