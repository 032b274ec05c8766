"""How big a repair is: how many steps change in each way, and then by how much."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from planproof.plan import DAY, Span
from planproof.solve.attempts import Table
from planproof.solve.edits import Edit, goes_by_days
from planproof.solve.linear import ZERO, Linear, count, indicator, is_true, total
from planproof.solve.model import Model
from planproof.solve.search import Solution
from planproof.solve.tidy import QUARTER
from planproof.solve.times import day_of, wall_minute

A_WEEK = 7 * DAY
_ROUND = 5
# Keeps the weights within 64 bits. So many changes of one kind outweigh one of the next.
_MOST_OF_A_KIND = 63


def counts_of_changes(table: Table) -> list[Linear]:
    """From the gravest kind to the slightest. Dropping, the gravest of all, is counted apart."""
    model, edits = table.board.model, table.edits
    own = [edit for edit in edits if not edit.slot.spare]
    added = count(edit.slot.present for edit in edits if edit.slot.spare)
    if table.of_moves:
        return [added + count(~edit.slot.present for edit in own)]
    return [
        added,
        count(edit.slot.present for edit in edits if edit.slot.step.id in table.invented),
        count(~model.equal(edit.growth, 0) for edit in own),
        count(~model.at_most(edit.new_people + edit.new_place, 0) for edit in own),
        count(edit.moved for edit in own),
    ]


def in_order(model: Model, counts: Sequence[Linear]) -> Linear:
    """One number that is least where each count in turn is."""
    combined = ZERO
    for level in counts:
        low, high = model.bounds(level)
        combined = combined * (min(high - low, _MOST_OF_A_KIND) + 1) + level
    return combined


def is_changed(edit: Edit, solution: Solution) -> bool:
    if edit.slot.spare or not is_true(edit.slot.present, solution):
        return is_true(edit.slot.present, solution) == edit.slot.spare
    return any(amount.value(solution) for amount in edit.amounts)


def extent_of_changes(
    model: Model, table: Table, free: Collection[Edit], solution: Solution
) -> Linear:
    """In minutes of moving. The steps that are not `free` are held as they are in the solution."""
    sizes = []
    for edit in table.edits:
        if edit in free:
            sizes.append(_distance(model, table.board.span, edit))
            sizes.append(model.distance(edit.places_moved, 0))
            sizes.append(model.distance(edit.growth, 0) * DAY)
            sizes.append((edit.new_people + edit.new_place) * A_WEEK)
        else:
            for value in (indicator(edit.slot.present), *edit.amounts):
                model.require_equal(value, value.value(solution))
    return total(sizes)


def _distance(model: Model, span: Span, edit: Edit) -> Linear:
    """Days and clock minutes apart, so that a step keeps its hour on another day. A start that
    is not round counts as a little further. An added step has no day to keep near."""
    step, spare = edit.slot.step, edit.slot.spare
    anchor, day_weight = step.start or step.end, 1 if spare else DAY
    if anchor is None or not edit.shift.terms:
        return ZERO
    if goes_by_days(step):
        return model.distance(model.quotient(edit.shift, DAY), 0) * day_weight
    minute, (own_day, own_clock) = edit.shift + int(anchor.low), span.wall(int(anchor.low))
    day = day_of(model, span, minute)
    clock = model.remainder(wall_minute(model, span, minute), DAY)
    grid = QUARTER if spare else _ROUND
    odd = model.both(~model.equal(model.remainder(minute, grid), 0), ~model.equal(edit.shift, 0))
    apart = model.distance(day, own_day) * day_weight + model.distance(clock, own_clock)
    return apart + indicator(odd) * grid
