"""Where each step goes in a picture of a plan: day by day, or as the bars of a long project."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from planproof.plan import DAY, Plan, Span, Step
from planproof.rules.timeline import Timeline

MOST_DRAWN = 500
_MOST_DAYS, _MOST_LANES, _MOST_TICKS = 42, 6, 8
# A minute, and 1 for the far side of what happens in that very instant.
_Edge = tuple[int, int]


class Block(NamedTuple):
    """Grid lines, counted from 1."""

    step: Step
    rows: tuple[int, int]
    columns: tuple[int, int]
    open_ended: bool


@dataclass(frozen=True, slots=True)
class DayChart:
    """A row lies between each start or end and the next, so text never has to be cut to fit."""

    label: str
    # Steps of that day with no clock time.
    loose: list[Step]
    blocks: list[Block]
    row_minutes: list[int]
    lanes: int


class Bar(NamedTuple):
    """In hundredths of the chart's width."""

    step: Step
    left: float
    width: float
    vague: bool


@dataclass(frozen=True, slots=True)
class Chart:
    kind: Literal["days", "bars", "list", "none"]
    days: list[DayChart] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    ticks: list[tuple[float, str]] = field(default_factory=list)
    # Steps that have no place in time.
    unplaced: list[Step] = field(default_factory=list)


def chart_of(plan: Plan) -> Chart:
    timeline, span = Timeline(plan, assume_ends=False), plan.span
    if len(plan.steps) > MOST_DRAWN:
        return Chart("none")
    placed = [(s, *_reach(s, timeline)) for s in plan.steps if timeline.extent(s).start.bounded]
    unplaced = [step for step in plan.steps if not timeline.extent(step).start.bounded]
    if not placed:
        return Chart("list", unplaced=unplaced)
    first = min(0, *(span.day_of(start) for _, start, _ in placed))
    last = max(span.days - 1, *(span.day_of(max(start, end - 1)) for _, start, end in placed))
    long = sum(end - start > DAY + 60 for _, start, end in placed)
    drawn: Sequence[int] = range(first, last + 1)
    if len(drawn) > _MOST_DAYS and not long:
        # A few days scattered over months are shown without the empty ones between.
        drawn = sorted({span.day_of(at) for _, s, e in placed for at in (s, max(s, e - 1))})
    if len(drawn) <= _MOST_DAYS and 4 * long < len(placed):
        days = [_day(day, placed, timeline) for day in drawn]
        if all(day.lanes <= _MOST_LANES for day in days):
            return Chart("days", days=days, unplaced=unplaced)
    opens, closes = span.at(first), span.at(last + 1)
    if first == last:
        opens = min(start for _, start, _ in placed) // 60 * 60
        closes = max(end for _, _, end in placed) // 60 * 60 + 60
    scale = 100 / (closes - opens)
    bars = [
        Bar(step, (start - opens) * scale, (end - start) * scale, not _is_fixed(step, timeline))
        for step, start, end in sorted(placed, key=lambda one: one[1])
    ]
    ticks = [((minute - opens) * scale, label) for minute, label in _ticks(span, opens, closes)]
    return Chart("bars", bars=bars, ticks=ticks, unplaced=unplaced)


def _reach(step: Step, timeline: Timeline) -> tuple[int, int]:
    """From its earliest start to its latest end, or to its start if no end is known."""
    start, end, _ = timeline.extent(step)
    return int(start.low), int(end.high if end.bounded else start.high)


def _is_fixed(step: Step, timeline: Timeline) -> bool:
    start, end, _ = timeline.extent(step)
    return start.exact and end.exact


def _day(day: int, placed: list[tuple[Step, int, int]], timeline: Timeline) -> DayChart:
    span = timeline.span
    opens, closes = span.at(day), span.at(day + 1)
    loose, timed = [], list[tuple[_Edge, _Edge, Step]]()
    for step, start, end in placed:
        if start >= closes or max(end - 1, start) < opens:
            continue
        if not timeline.extent(step).start.exact:
            loose += [step] * (start >= opens)
        elif step.all_day:
            loose.append(step)
        else:
            timed.append(((max(start, opens), 0), (min(end, closes), start == end), step))
    timed.sort(key=lambda one: (one[0], -one[1][0]))
    edges = sorted({edge for top, bottom, _ in timed for edge in (top, bottom)})
    line = {edge: number for number, edge in enumerate(edges, 1)}
    lanes: list[list[tuple[_Edge, _Edge]]] = []
    own = []
    for top, bottom, _ in timed:
        own.append(next((n for n, lane in enumerate(lanes) if lane[-1][1] <= top), len(lanes)))
        lanes += [[]] * (own[-1] == len(lanes))
        lanes[own[-1]].append((top, bottom))
    blocks = []
    for (top, bottom, step), lane in zip(timed, own, strict=True):
        beside = (
            n
            for n in range(lane + 1, len(lanes))
            if any(a < bottom and top < b for a, b in lanes[n])
        )
        columns = lane + 1, next(beside, len(lanes)) + 1
        blocks.append(
            Block(step, (line[top], line[bottom]), columns, not _is_fixed(step, timeline))
        )
    minutes = [later[0] - earlier[0] for earlier, later in pairwise(edges)]
    return DayChart(span.write_day(day), loose, blocks, minutes, max(len(lanes), 1))


def _ticks(span: Span, opens: int, closes: int) -> list[tuple[int, str]]:
    """At some hours, days, weeks or months, whichever suits the length."""
    days = range(span.day_of(opens), span.day_of(closes - 1) + 1)
    dates = {day: on for day in days if (on := span.date_of(day))}
    if len(days) == 1:
        ticks = [(at, f"{span.wall(at)[1] // 60:02}:00") for at in range(opens, closes, 60)]
    elif len(dates) > 16 * 7:
        ticks = [(span.at(day), f"{on:%b %Y}") for day, on in dates.items() if on.day == 1]
    else:
        weekday = span.weekday_of(days.start) or 0
        ticks = [
            (span.at(day), f"{dates[day].day} {dates[day]:%b}" if dates else span.write_day(day))
            for day in (days[-weekday % 7 :: 7] if len(days) > 16 else days)
        ]
    return ticks[:: math.ceil(len(ticks) / _MOST_TICKS)]
