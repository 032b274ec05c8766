"""Numbers. Where more of a term is `wanted`, its expression is never above it; else never below."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, assert_never

from planproof.plan import HOUR, Range
from planproof.rules import core
from planproof.rules.scene import UNNAMED
from planproof.rules.timeline import Period
from planproof.solve.board import Slot
from planproof.solve.linear import (
    INFINITE,
    NO,
    ONE,
    YES,
    ZERO,
    Linear,
    Literal,
    count,
    number,
    total,
)
from planproof.solve.model import Model
from planproof.solve.times import no_later
from planproof.solve.timing import moment

if TYPE_CHECKING:
    from planproof.solve.encoder import Bindings, Encoder, Members, Value


def compare(encoder: Encoder, formula: core.Compare, bindings: Bindings, wanted: bool) -> Literal:
    def at_most(small: core.Term, large: core.Term, wanted: bool) -> Literal:
        sides = term(encoder, small, bindings, not wanted), term(encoder, large, bindings, wanted)
        return no_later(encoder.model, *sides, encoder.hope(wanted))

    left, comparison, right = formula.left, formula.comparison, formula.right
    match comparison:
        case "<=":
            return at_most(left, right, wanted)
        case ">=":
            return at_most(right, left, wanted)
        case "<":
            return ~at_most(right, left, not wanted)
        case ">":
            return ~at_most(left, right, not wanted)
        case "==":
            return encoder.model.both(at_most(left, right, wanted), at_most(right, left, wanted))
    assert_never(comparison)


def term(encoder: Encoder, node: core.Term, bindings: Bindings, wanted: bool) -> Linear:
    scene, high = encoder.scene, encoder.hope(wanted)
    match node:
        case core.Constant(value):
            return number(value)
        case core.Time(point):
            return moment(encoder, point, bindings).minute[high]
        case core.Duration(step):
            return encoder.lasting(encoder.slot(step, bindings)).duration[high]
        case core.Cost(step, currency):
            return _cost(encoder, encoder.slot(step, bindings), currency, high)
        case core.Amount(step, column):
            return number(scene.amount(encoder.slot(step, bindings).step, column)[high])
        case core.Used(step, thing, single):
            return number(scene.used(encoder.slot(step, bindings).step, thing, single)[high])
        case core.Headcount(step):
            return _headcount(encoder, encoder.slot(step, bindings), high)
        case core.Count(each):
            return total(
                encoder.model.choose(member, INFINITE if high and _stands_for_many(value) else ONE)
                for value, member in encoder.members(each, bindings, wanted)
            )
        case core.Total("sum", _, _):
            return _with_stated_total(encoder, node, bindings, wanted)
        case core.Total():
            return _extreme(encoder, node, bindings, wanted)
        case core.Scaled(inner, factor):
            return term(encoder, inner, bindings, wanted == (factor >= 0)) * factor
        case core.Plus(left, right):
            return term(encoder, left, bindings, wanted) + term(encoder, right, bindings, wanted)
    assert_never(node)


def _cost(encoder: Encoder, slot: Slot, currency: str | None, high: bool) -> Linear:
    scene, model, pay = encoder.scene, encoder.model, encoder.scene.plan.facts.pay
    paid = [name for name in slot.who if name in pay]
    if slot.step.cost is not None or not paid:
        return number(scene.cost(slot.step, currency)[high])
    minutes, wages = slot.duration[high], []
    for name in paid:
        rate = number(scene.in_currency(pay[name], currency)[high])
        wage = INFINITE if rate.unbounded else minutes * Fraction(rate.constant, HOUR)
        wages.append(model.choose(slot.who[name], wage))
    return total(wages)


def _headcount(encoder: Encoder, slot: Slot, high: bool) -> Linear:
    scene, people = encoder.scene, encoder.board.people(slot)
    if not slot.who:
        return number(scene.headcount(slot.step)[high])
    named = count(people.values())
    no_column = scene.columns("people") == ([], False)
    stated = number((Range(0, 0) if no_column else scene.amount(slot.step, "people"))[high])
    if stated.unbounded:
        return stated if high else named
    return encoder.model.greatest([stated, named])


def _stands_for_many(value: Value) -> bool:
    return value == UNNAMED or (isinstance(value, Period) and not value.known)


def _with_stated_total(
    encoder: Encoder, node: core.Total, bindings: Bindings, wanted: bool
) -> Linear:
    """What a stated total has over the prices is spent on some steps or other, whatever changes."""
    scene, found = encoder.scene, _sum(encoder, node, bindings, wanted)
    if scene.plan.stated_total is None or not isinstance(node.term, core.Cost):
        return found
    currency, high = node.term.currency, encoder.hope(wanted)
    stated = scene.in_currency(scene.plan.stated_total, currency)
    priced = sum(scene.cost(s.step, currency).low for s in encoder.board.slots if not s.spare)
    whole = node.each.where == core.TRUE and node.each.domain == "steps"
    if stated[high] <= priced or not (whole or high):
        return found
    unexplained = number(stated[high] - priced)
    if not (whole and high):
        return found + unexplained
    least = _sum(encoder, node, bindings, not wanted) + unexplained
    most = encoder.model.greatest([least.finite, found.finite])
    return Linear(most.constant, most.terms, least.unbounded + found.unbounded)


def _sum(encoder: Encoder, node: core.Total, bindings: Bindings, wanted: bool) -> Linear:
    model, high, parts = encoder.model, encoder.hope(wanted), []
    adding = dict(encoder.members(node.each, bindings, wanted))
    taking = dict(encoder.members(node.each, bindings, not wanted))
    if isinstance(node.term, core.Duration) and not high:
        wholes = dict(encoder.members(node.each, bindings, encoder.hopeful))
        adding = {
            value: model.both(member, ~_within_any(encoder, value, wholes))
            for value, member in adding.items()
        }
    for value in {**adding, **taking}:
        part = term(encoder, node.term, {**bindings, node.each.var: value}, wanted)
        counts, counts_if_negative = adding.get(value, NO), taking.get(value, NO)
        # What may or may not belong counts towards one bound only, and its sign says which.
        if counts != counts_if_negative:
            negative = (
                no_later(model, part, ZERO, not high)
                if part.unbounded
                else ~model.at_most(ZERO, part)
            )
            counts = model.either(
                model.both(negative, counts_if_negative), model.both(~negative, counts)
            )
        if _stands_for_many(value):
            grows = ~no_later(model, *((part, ZERO) if high else (ZERO, part)), False)
            part = model.choose(grows, INFINITE, part)
        parts.append(model.choose(counts, part))
    return total(parts)


def _within_any(encoder: Encoder, part: Value, wholes: Mapping[Value, Literal]) -> Literal:
    """The time of a part may already be in its whole, so beside it the part may not count."""
    if not isinstance(part, Slot) or part.step.parent is None:
        return NO
    return encoder.model.any_of(
        member
        for whole, member in wholes.items()
        if isinstance(whole, Slot) and encoder.scene.is_part_of(part.step, whole.step)
    )


def _extreme(encoder: Encoder, node: core.Total, bindings: Bindings, wanted: bool) -> Linear:
    """The least is the most of the opposites, so both are worked out as the most."""
    model, sign = encoder.model, 1 if node.kind == "most" else -1
    more = wanted == (sign > 0)
    high = encoder.hope(more)

    def values(members: Members) -> list[tuple[Literal, Linear]]:
        return [(member, amount(value) * sign) for value, member in members]

    def amount(value: Value) -> Linear:
        return term(encoder, node.term, {**bindings, node.each.var: value}, wanted)

    sure = values(encoder.members(node.each, bindings, not encoder.hopeful))
    possible = values(encoder.members(node.each, bindings, encoder.hopeful))
    some = model.any_of(member for member, _ in sure)
    main = _most(model, possible if high else sure, high)
    if some == YES:
        return main * sign
    # With no sure member the set may be empty, which gives zero, or hold any one of the others.
    if [member for member, _ in sure] == [member for member, _ in possible]:
        otherwise = ZERO
    elif high:
        otherwise = _most(model, [*possible, (YES, ZERO)], True)
    else:
        otherwise = -_most(model, [*((m, -value) for m, value in possible), (YES, ZERO)], True)
    return model.choose(some, main, otherwise) * sign


def _most(model: Model, values: list[tuple[Literal, Linear]], high: bool) -> Linear:
    """The greatest of the members' upper bounds, or of their lower bounds."""
    if not values:
        return ZERO
    floor = Linear(min(model.bounds(value)[0] for _, value in values))
    infinite = [model.both(member, model.any_of(value.unbounded)) for member, value in values]
    finite = [model.both(member, ~model.any_of(value.unbounded)) for member, value in values]
    most = model.greatest(
        [
            model.choose(counts, value.finite, floor)
            for counts, (_, value) in zip(finite, values, strict=True)
        ]
    )
    unbounded = (
        model.any_of(infinite)
        if high
        else model.both(model.any_of(infinite), ~model.any_of(finite))
    )
    return Linear(most.constant, most.terms, () if unbounded == NO else (unbounded,))
