"""The rows of a user's table after a repair: the order that they go in, and their totals."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from planproof.formats import Row
from planproof.plan import INFINITY, Number, Plan, Step
from planproof.plan.tables import SourceTable
from planproof.write.styles import figure_in, figure_like


@dataclass(frozen=True, slots=True)
class Placed:
    """A row, the steps in it now, and the number of blank rows above it."""

    row: Row
    steps: tuple[Step, ...] = ()
    gap: int = 0


def in_order(
    placed: list[Placed], old: list[Placed], plan: Plan, table: SourceTable
) -> list[Placed]:
    """A table that was in order of time, or that is only an order, is so again."""
    listed, span = all(step.position is not None for step in plan.steps), plan.span

    def key(step: Step) -> Number:
        return (step.position or 0) if listed else step.start.low if step.start else INFINITY

    def day(at: Number) -> int:
        return 0 if listed or at == INFINITY else span.day_of(int(at))

    firsts = {one.row.line: one.steps[0] for one in old if one.steps}
    lines, was = list(firsts), [key(step) for step in firsts.values()]
    grouped = any(s.parent or s.after or "section" in s.texts for s in firsts.values())
    if not listed and (grouped or was != sorted(was) or INFINITY in was):
        return placed

    def place(one: Placed) -> Number:
        """Between two days, a total closes the first and a heading opens the second."""
        if one.steps:
            return key(one.steps[0])
        below = bisect(lines, one.row.line)
        if one.row.line <= table.header or below == len(lines):
            return INFINITY if below else -INFINITY
        if below and (listed or day(was[below - 1]) == day(was[below])):
            return was[below]
        if below and one.row.line in table.totals:
            return span.at(day(was[below - 1]) + 1) - 1
        return -INFINITY if listed else span.at(day(was[below]))

    ordered = sorted(placed, key=place)
    if all(one is other for one, other in zip(ordered, placed, strict=True)):
        return placed
    # A blank row between two days stays between them.
    spaced = {
        day(key(firsts[one.row.line])) for one in placed if one.gap and one.row.line in firsts
    }
    return [
        replace(one, gap=int(day(place(one)) in spaced - {day(place(before))}))
        if one.steps and before.steps
        else one
        for before, one in pairwise([Placed(Row(0, ())), *ordered])
    ]


def new_totals(
    placed: list[Placed], old: list[Placed], totals: Sequence[int], columns: Sequence[int]
) -> dict[int, list[str]]:
    """A total changes by as much as the rows since the total before it, or as all the rows."""
    rows = {one.row.line: list(one.row.cells) for one in old if one.row.line in totals}
    for n in columns if rows else ():
        before, after = _sums(old, n, totals), _sums(placed, n, totals)
        for line, cells in rows.items():
            if (total := figure_in(cells[n])) is None:
                continue
            whole = int(line == totals[-1] and before[line][0] != total)
            if change := after[line][whole] - before[line][whole]:
                cells[n] = figure_like(cells[n], total + change)
    return rows


def _sums(placed: list[Placed], n: int, totals: Sequence[int]) -> dict[int, tuple[Fraction, ...]]:
    """At each total: the sum of a column since the total before, and since the top."""
    sums: dict[int, tuple[Fraction, ...]] = {}
    part = whole = Fraction()
    for one in placed:
        if one.steps and (figure := figure_in(one.row.cells[n])):
            part, whole = part + figure, whole + figure
        elif one.row.line in totals:
            sums[one.row.line], part = (part, whole), Fraction()
    return sums
