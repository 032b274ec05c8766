"""A plan put back into the table that it was read from. Only changed cells are rewritten."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from planproof.formats import Row
from planproof.plan import Plan, Span, Step, exactly
from planproof.plan.tables import SourceColumn, SourceTable
from planproof.write.cells import write_figure, write_price
from planproof.write.placed import Placed, in_order, new_totals
from planproof.write.styles import (
    TimeStyle,
    days_of,
    figure_in,
    figure_like,
    length_like,
    minutes_of,
)

_TIMES = ("when", "start", "end")
_NOTHING = Step(id="", title="")


class OwnColumns:
    """`original` is the plan that the table held, and has the same ids as `plan`."""

    def __init__(self, plan: Plan, original: Plan, table: SourceTable) -> None:
        self._plan, self._table = plan, table
        self._was = {step.id: step for step in original.steps}
        self._held: dict[int | None, list[Step]] = defaultdict(list)
        for step in original.steps:
            self._held[step.source.line].append(step)
        width = len(table.columns)
        self._rows = [
            replace(r, cells=(*r.cells, *[""] * (width - len(r.cells)))) for r in table.rows
        ]
        stepped = [row for row in self._rows if row.line in self._held]
        self._timed = [n for n, column in enumerate(table.columns) if column.kind in _TIMES]
        samples = [(r.cells[n], self._held[r.line][0]) for r in stepped[:500] for n in self._timed]
        self._style = TimeStyle.of(samples, plan.span)
        # For each column, a row whose cell shows how to fill a blank one.
        self._models = [
            next((row for row in stepped if re.search("[0-9]", row.cells[n])), None)
            or next((row for row in stepped if row.cells[n]), stepped[0])
            for n in range(width)
        ]
        # Under Crew there may be a head count, and no names.
        self._staffed = [
            n
            for n, column in enumerate(table.columns)
            if column.kind == "who" and not self._models[n].cells[n].isdigit()
        ]
        self._labels = self._labelled(stepped)
        self._renumbered = [s.id for s in plan.steps if s.id in self._was] != [*self._was]

    def rows(self) -> list[Placed]:
        now = {step.id: step for step in self._plan.steps}
        placed: list[Placed] = []
        for before, row in pairwise([Row(0, ()), *self._rows]):
            gap = row.line - before.line - 1 - before.text.count("\n")
            held = self._held.get(row.line, [])
            steps = tuple(now[step.id] for step in held if step.id in now)
            rows = [self._edited(row, self._was[s.id], s, shared=len(held) > 1) for s in steps]
            if not held or (
                len(steps) == len(held) and all(map(_is_same, held, steps)) and held[1:]
            ):
                placed.append(Placed(row, steps, gap))
            else:
                placed += [
                    Placed(r, (s,), gap * (s is steps[0])) for r, s in zip(rows, steps, strict=True)
                ]
        end = max((n + 1 for n, one in enumerate(placed) if one.steps), default=len(placed))
        placed[end:end] = self._added()
        old = [Placed(row, tuple(self._held.get(row.line, ()))) for row in self._rows]
        placed = in_order(placed, old, self._plan, self._table)
        return self._with_totals(self._with_days(placed), old)

    def _labelled(self, rows: Sequence[Row]) -> dict[str, str]:
        """What the table calls each step: its id, if there is a column of them."""
        at = next((n for n, c in enumerate(self._table.columns) if c.kind == "id"), None)
        if at is None:
            return {step.id: step.title for step in self._plan.steps}
        labels = {step.id: row.cells[at] for row in rows for step in self._held[row.line]}
        last = max(labels.values(), key=lambda label: figure_in(label) or 0)
        for n, step in enumerate((s for s in self._plan.steps if s.id not in labels), 1):
            labels[step.id] = figure_like(last, (figure_in(last) or Fraction()) + n)
        return labels

    def _added(self) -> list[Placed]:
        """New steps, and a row for the first or the last day if nothing is left on it."""
        span, width = self._plan.span, len(self._table.columns)
        blank = Row(0, ("",) * width)
        new = [step for step in self._plan.steps if step.id not in self._was]
        added = [Placed(self._edited(blank, _NOTHING, step), (step,)) for step in new]
        had, has = (
            {day for step in steps for day in days_of(step, span)}
            for steps in (self._was.values(), self._plan.steps)
        )
        for day in sorted({0, span.days - 1} & (had - has)):
            empty = _whole_day(day, span)
            added.append(Placed(self._edited(blank, _NOTHING, empty, only_times=True), (empty,)))
        return added

    def _edited(
        self, row: Row, old: Step, new: Step, *, shared: bool = False, only_times: bool = False
    ) -> Row:
        cells = list(row.cells)
        moved = shared or (old.start, old.end) != (new.start, new.end)
        joining = [name for name in new.who if name not in old.who]
        for n, column in enumerate(self._table.columns):
            if column.kind in _TIMES:
                cells[n] = (
                    self._time(n, "" if shared else cells[n], old, new) if moved else cells[n]
                )
            elif n in self._staffed:
                cells[n] = self._people(n, cells[n], old, new, joining)
            elif not only_times:
                cells[n] = self._cell(n, column, cells[n], old, new)
        return self._with_cells(row, cells)

    def _with_cells(self, row: Row, cells: Sequence[str]) -> Row:
        if tuple(cells) == row.cells:
            return row
        formats = tuple(
            "".join(row.formats[n : n + 1]) or "".join(model.formats[n : n + 1])
            for n, model in enumerate(self._models)
        )
        return replace(row, cells=tuple(cells), text="", formats=formats)

    def _time(self, n: int, cell: str, old: Step, new: Step) -> str:
        column = self._table.columns[n]

        def written(step: Step) -> str:
            like = cell or self._models[n].cells[n]
            closing, of_days = column.kind == "end", column.name.startswith("day")
            return self._style.rewritten(like, step, closing=closing, of_days=of_days)

        return cell if cell and written(old) == written(new) else written(new)

    def _people(self, n: int, cell: str, old: Step, new: Step, joining: list[str]) -> str:
        """Those who join take the places of those who leave; the last column takes the rest."""
        if old.who == new.who:
            return cell
        here = [name for name in old.who if re.search(rf"\b{re.escape(name)}\b", cell, re.I)]
        names = [name if name in new.who else joining.pop(0) if joining else "" for name in here]
        if n == self._staffed[-1]:
            names += joining if here or not cell else new.who
        if names == here:
            return cell
        joints = (
            re.search(r" ?[;,/&+] ?| and ", row.cells[n])
            for row in self._rows
            if row.line in self._held
        )
        return next((joint[0] for joint in joints if joint), "; ").join(filter(None, names))

    def _cell(self, n: int, column: SourceColumn, cell: str, old: Step, new: Step) -> str:
        like, kind = cell or self._models[n].cells[n], column.kind
        minutes, cost = minutes_of(new), new.cost
        if kind == "duration" and minutes is not None and minutes != minutes_of(old):
            return length_like(like, minutes, column.unit)
        if kind == "cost" and cost != old.cost:
            plain = cost and cost.most is None and figure_in(like) is not None
            return figure_like(like, Fraction(cost.amount)) if cost and plain else write_price(cost)
        by_number = self._renumbered and not any(c.kind == "id" for c in self._table.columns)
        if kind == "after" and (old.after != new.after or (by_number and cell[:1].isdigit())):
            return "; ".join(self._labels[other] for other in new.after)
        if kind == "id" and old is _NOTHING:
            return self._labels[new.id]
        before, after = (_plain(column, step) for step in (old, new))
        return cell if before == after else after

    def _with_days(self, placed: list[Placed]) -> list[Placed]:
        """A blank day is the day above, so it is filled in where that is no longer its day."""
        done = placed[:1]
        for before, one in pairwise(placed):
            row, span = one.row, self._plan.span
            first = before.row.line == self._table.header or before.steps
            if one.steps and first and self._day(before.steps) != self._day(one.steps):
                step, cells = one.steps[0], list(row.cells)
                for n in self._timed:
                    if self._table.columns[n].kind == "when" and not cells[n] and step.start:
                        day = _whole_day(self._day(one.steps) or 0, span)
                        cells[n] = self._time(n, "", _NOTHING, day)
                row = self._with_cells(row, cells)
            done.append(replace(one, row=row))
        return done

    def _day(self, steps: Sequence[Step]) -> int | None:
        return days_of(steps[0], self._plan.span)[0] if steps else None

    def _with_totals(self, placed: list[Placed], old: list[Placed]) -> list[Placed]:
        totalled = [
            n for n, c in enumerate(self._table.columns) if c.kind not in ("title", "id", *_TIMES)
        ]
        cells = new_totals(placed, old, self._table.totals, totalled)
        return [
            replace(one, row=self._with_cells(one.row, cells.get(one.row.line, one.row.cells)))
            for one in placed
        ]


def _whole_day(day: int, span: Span) -> Step:
    return replace(
        _NOTHING, start=exactly(span.at(day)), end=exactly(span.at(day + 1)), all_day=True
    )


def _is_same(old: Step, new: Step) -> bool:
    return (old.start, old.end, old.who, old.where) == (new.start, new.end, new.who, new.where)


def _plain(column: SourceColumn, step: Step) -> str:
    number = step.numbers.get(column.name)
    uses = (name if n == 1 else f"{name}: {write_figure(n)}" for name, n in step.uses.items())
    return {
        "title": step.title,
        # Under Room, "4" was read as Room 4.
        "where": re.sub(rf"(?i)^{re.escape(column.name)} (?=\w?[0-9]*\w$)", "", step.where or ""),
        "origin": step.origin or "",
        "destination": step.destination or "",
        "tags": "; ".join(step.tags),
        "notes": "; ".join(step.notes),
        "uses": "; ".join(uses),
        "pinned": "yes" * step.pinned,
        "all day": "yes" * step.all_day,
        "other": step.texts.get(column.name, "" if number is None else write_figure(number)),
    }.get(column.kind, "")
