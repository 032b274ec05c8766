"""A plan's time line: elapsed minutes since the midnight that opens its first day (day 0)."""

from __future__ import annotations

import calendar
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo

from planproof.plan.days import (
    DAY,
    WEEKDAY_NAMES,
    Date,
    Day,
    DayNumber,
    DayRange,
    Days,
    Hours,
    Weekday,
    write_clock,
    write_minutes,
)

SpanKind: TypeAlias = Literal["dated", "weekdays", "numbered", "clock", "order"]
"""Dates; days named "Tuesday"; days named "Day 2"; clock times in one day; no clock."""

AT_THE_EVENT = "at the event"

_MINUTE = timedelta(minutes=1)


def write_offset(offset: int, write: Callable[[int], str] = write_minutes) -> str:
    """How far from a span's event: "4 hours before"."""
    return f"{write(abs(offset))} {'before' if offset < 0 else 'after'}" if offset else AT_THE_EVENT


@dataclass(frozen=True, slots=True)
class Span:
    """The days that a plan covers, empty ones too, and how they are named.

    `hours` is when things may be placed on each day, where the request says so. `zone` is an
    IANA name; with one, a day on which the clocks change is not 1,440 minutes long.
    """

    kind: SpanKind = "order"
    days: int = 1
    first_date: date | None = None
    first_weekday: int | None = None
    hours: Hours | None = None
    zone: str | None = None

    def __post_init__(self) -> None:
        if (self.kind == "dated") != (self.first_date is not None):
            raise ValueError("a span has a first date exactly when it is dated")
        if self.kind == "weekdays" and self.first_weekday is None:
            raise ValueError("a span of weekdays needs its first weekday")
        if self.days < 1:
            raise ValueError("a span has at least one day")

    @property
    def end(self) -> int:
        return self.at(self.days)

    @property
    def event(self) -> int | None:
        """With no clock, any times count from an event, which lies in the middle of the span.

        Its midnights are then made up, and only the minutes between two times mean anything.
        """
        return self.end // 2 if self.kind == "order" else None

    def at(self, day: int, clock: int = 0) -> int:
        """The minute at which the wall clock shows `clock` on `day`."""
        if self.zone is None or self.first_date is None:
            return day * DAY + clock
        wall = datetime.combine(self.first_date, time()) + timedelta(days=day, minutes=clock)
        return self.minute_of(wall.replace(tzinfo=ZoneInfo(self.zone)))

    def minute_of(self, moment: datetime) -> int:
        """Where a date and time lie on a dated span. A naive one is local wall time."""
        if self.first_date is None:
            raise ValueError("only a dated span can place a date")
        origin = datetime.combine(self.first_date, time())
        if self.zone is None:
            return (moment.replace(tzinfo=None) - origin) // _MINUTE
        zone = ZoneInfo(self.zone)
        aware = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        return (aware.astimezone(UTC) - origin.replace(tzinfo=zone).astimezone(UTC)) // _MINUTE

    def wall(self, minute: int) -> tuple[int, int]:
        """The day and the wall clock at a minute."""
        if self.zone is None or self.first_date is None:
            return divmod(minute, DAY)
        zone = ZoneInfo(self.zone)
        origin = datetime.combine(self.first_date, time(), zone).astimezone(UTC)
        local = (origin + minute * _MINUTE).astimezone(zone)
        return (local.date() - self.first_date).days, local.hour * 60 + local.minute

    def day_of(self, minute: int) -> int:
        return self.wall(minute)[0]

    def date_of(self, day: int) -> date | None:
        return None if self.first_date is None else self.first_date + timedelta(days=day)

    def weekday_of(self, day: int) -> int | None:
        first = self.first_weekday if self.first_date is None else self.first_date.weekday()
        return None if first is None else (first + day) % 7

    def add_months(self, day: int, months: int) -> int | None:
        """The same date some months on, or the end of that month if it is shorter."""
        start = self.date_of(day)
        if start is None:
            return None
        year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
        year = min(max(year, 1), 9999)
        last = calendar.monthrange(year, month + 1)[1]
        return day + (date(year, month + 1, min(start.day, last)) - start).days

    def find(self, named: Day) -> list[int] | None:
        """The days that a name could mean as a single day; None if this span cannot tell."""
        match named:
            case DayNumber(number):
                return None if self.kind == "order" else [number - 1]
            case Weekday(number):
                first = self.weekday_of(0)
                if first is None:
                    return None
                ahead = (number - first) % 7
                # Outside a short span, it may be the one just gone or the one to come.
                return list(range(ahead, self.days, 7)) or [ahead - 7, ahead]
            case Date():
                return self._find_date(named)

    def _find_date(self, named: Date) -> list[int] | None:
        if self.first_date is None:
            return None
        first = self.first_date
        nearby = range(max(first.year - 4, 1), min(first.year + self.days // 365 + 5, 10_000))
        found = [
            (date(year, named.month, named.day) - first).days
            for year in (nearby if named.year is None else [named.year])
            if named.day <= calendar.monthrange(year, named.month)[1]
        ]
        inside = [day for day in found if 0 <= day < self.days]
        return inside or [min(found, key=lambda day: max(-day, day - self.days + 1))]

    def is_among(self, day: int, days: Days) -> bool | None:
        """Whether a day is one of those named; None if this span cannot tell."""
        answers = [self._is(day, named) for named in days]
        return True if True in answers else None if None in answers else False

    def _is(self, day: int, named: Day | DayRange) -> bool | None:
        first, last = (named.first, named.last) if isinstance(named, DayRange) else (named, named)
        if isinstance(first, Weekday) and isinstance(last, Weekday):
            weekday = self.weekday_of(day)
            if weekday is None:
                return None
            return (weekday - first.number) % 7 <= (last.number - first.number) % 7
        if isinstance(first, Date) and isinstance(last, Date) and not (first.year or last.year):
            today = self.date_of(day)
            if today is None:
                return None
            low, now, high = ((d.month, d.day) for d in (first, today, last))
            return low <= now <= high if low <= high else not high < now < low
        if isinstance(first, Date) and isinstance(last, Date) and last.year and not first.year:
            wraps = (first.month, first.day) > (last.month, last.day)
            leap_day = (first.month, first.day) == (2, 29) and not calendar.isleap(
                last.year - wraps
            )
            first = Date(*((3, 1) if leap_day else (first.month, first.day)), last.year - wraps)
        starts, ends = self.find(first), self.find(last)
        if starts is None or ends is None:
            return None
        if starts[-1] <= day <= ends[0]:
            return True
        return None if starts[0] <= day <= ends[-1] else False

    def write_day(self, day: int) -> str:
        """A day for people to read: "Mon 14 Jun", "Tue", "Day 2", or nothing in a one-day plan."""
        weekday, on = self.weekday_of(day), self.date_of(day)
        name = "" if weekday is None else WEEKDAY_NAMES[weekday][:3]
        if on is not None:
            return f"{name} {on.day} {calendar.month_abbr[on.month]}"
        if self.kind == "weekdays":
            return name if self.days <= 7 else f"{name} (week {day // 7 + 1})"
        return f"Day {day + 1}" if self.kind == "numbered" else ""

    def write_time(self, minute: int) -> str:
        """A minute in the form that scripts depend on: ISO, "Tue 12:00", "Day 2 12:00", "12:00"."""
        day, clock = self.wall(minute)
        on, weekday = self.date_of(day), self.weekday_of(day)
        if on is not None:
            return f"{on.isoformat()}T{write_clock(clock)}"
        if self.kind == "weekdays" and weekday is not None:
            return f"{WEEKDAY_NAMES[weekday][:3]} {write_clock(clock)}"
        return f"{self.write_day(day)} {write_clock(clock)}".strip()
