"""The Day, Start, End and Duration cells of the standard table, as written or as edited since."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from planproof.formats import standard
from planproof.plan import DAY, HOUR, INFINITY, Number, Range, Span, exactly
from planproof.plan.span import AT_THE_EVENT
from planproof.plan.written import parse_clock, parse_weekday
from planproof.read.patterns import pattern
from planproof.read.values import length_of
from planproof.read.when.scan import read_when
from planproof.read.when.written import WrittenDay

_LONGEST = 36_500 * DAY


class CellError(Exception):
    """A cell that cannot be read: its text, and what it should look like."""


class Times(NamedTuple):
    start: Range | None
    end: Range | None
    duration: Range | None


# A long table has few days and few times.
_clock = lru_cache(maxsize=4096)(parse_clock)


@lru_cache(maxsize=4096)
def written_date(cell: str) -> WrittenDay | None:
    when, rest = read_when(cell)
    day = when.days[0] if len(when.days) == 1 and not (rest or when.timed) else None
    return day.first if day and day.single and day.first.dated else None


def day_in(cell: str, span: Span, dates: Mapping[WrittenDay, tuple[date, date]]) -> int:
    if span.first_date and (written := written_date(cell)):
        on = dates[written][0] if written in dates else date.fromisoformat(cell)
        return (on - span.first_date).days
    if number := pattern(r"day (-?[0-9]{1,6})").fullmatch(cell):
        return int(number[1]) - 1
    name, week = pattern(r"(?s)^(.*?)(?: of week ([0-9]{1,6}))?$").findall(cell)[0]
    weekday, first = parse_weekday(name), span.weekday_of(0)
    if weekday is None or first is None or (span.days > 7 and span.kind != "weekdays"):
        raise CellError(cell, "Write it like the other days, such as 2027-03-24 or Day 2.")
    return (weekday.number - first) % 7 + 7 * (int(week or 1) - 1)


def times_in(
    cells: Mapping[str, str],
    span: Span,
    dates: Mapping[WrittenDay, tuple[date, date]],
    *,
    all_day: bool,
) -> Times:
    def moment(text: str, day: int) -> Range:
        first, _, second = text.partition(" to ")
        low, high = minute(first, day, -INFINITY), minute(second or first, day, INFINITY)
        if high < low:
            raise CellError(text, "Put the earlier time first.")
        return Range(low, high)

    def minute(text: str, day: int, unbounded: Number) -> Number:
        if text == standard.OPEN:
            return unbounded
        if span.event is not None and (offset := _offset(text)) is not None:
            return span.event + offset
        plain = text.removesuffix(standard.AGAIN)
        other = pattern(r"(.+) ([0-9]{2}:[0-9]{2})").fullmatch(plain)
        clock = _clock(other[2] if other else plain)
        # The table uses the 24-hour clock, so "2:30" is at night.
        if clock is None or not (clock.sure or ":" in plain):
            raise CellError(text, "Write a time such as 09:30, 14:30 or 2:30 pm.")
        day = day_in(other[1], span, dates) if other else day
        at = span.at(day, clock.minute)
        later = (at + n for n in (HOUR // 2, HOUR, 2 * HOUR) if span.wall(at + n) == span.wall(at))
        return at if plain == text else next(later, at)

    opens, closes = cells.get("Start", ""), cells.get("End", "")
    duration = _duration(cells.get("Duration", ""))
    day, last = (
        day_in(cells[heading], span, dates) if cells.get(heading) else None
        for heading in ("Day", "End day")
    )
    if day is None and (opens or (closes and last is None)) and span.kind not in ("clock", "order"):
        raise CellError(opens or closes, "Give its day too.")
    if day is not None and not (opens or closes) and (all_day or last is not None):
        after = (day if last is None else last) + 1
        return Times(exactly(span.at(day)), exactly(span.at(after)), duration)
    part = standard.PARTS.get(opens.lower() or ("any time" if day is not None else ""))
    start, end = standard.sometime(span, day or 0, part, duration) if part else (None, None)
    if opens and not part:
        start = moment(opens, day or 0)
    if closes:
        end = moment(closes, (day or 0) if last is None else last)
    elif last is not None:
        end = Range(span.at(last) + 1, span.at(last + 1))
    return Times(start, end, duration)


def _offset(text: str) -> Number | None:
    """Minutes from the event, in a plan with no clock."""
    said = pattern("(.+) (before|after)").fullmatch(text)
    length = _duration(said[1]) if said else None
    if said and length:
        return -length.low if said[2].lower() == "before" else length.low
    return 0 if text.lower() == AT_THE_EVENT else None


def _duration(cell: str) -> Range | None:
    if not cell:
        return None
    ends = [length_of(side, None) for side in cell.removesuffix(" or more").split(" to ")]
    lengths = [length for pair in ends for length in pair or ()]
    minutes = [length.count * (DAY if length.unit == "days" else 1) for length in lengths]
    if None in ends or max(minutes) > _LONGEST or any(n.unit == "months" for n in lengths):
        raise CellError(cell, "Write a length such as 45 min, 1 hour 30 minutes or 2 days.")
    return Range(min(minutes), INFINITY if cell.endswith(" or more") else max(minutes))
