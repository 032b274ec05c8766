"""Days, clock times and lengths of time as people name them, apart from any plan."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

HOUR = 60
DAY = 24 * HOUR
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


@dataclass(frozen=True, slots=True)
class Weekday:
    """Every day with this name. Monday is 0."""

    number: int

    def __str__(self) -> str:
        return WEEKDAY_NAMES[self.number]


@dataclass(frozen=True, slots=True)
class Date:
    """With no year, the one nearest to the plan."""

    month: int
    day: int
    year: int | None = None

    def __post_init__(self) -> None:
        date(2000 if self.year is None else self.year, self.month, self.day)

    def __str__(self) -> str:
        year = "" if self.year is None else f" {self.year}"
        return f"{self.day} {MONTH_NAMES[self.month - 1]}{year}"


@dataclass(frozen=True, slots=True)
class DayNumber:
    """Day 1 is the first day of the plan."""

    number: int

    def __str__(self) -> str:
        return f"Day {self.number}"


Day: TypeAlias = Weekday | Date | DayNumber


@dataclass(frozen=True, slots=True)
class DayRange:
    """Both ends are included. "Friday to Monday" wraps over the weekend."""

    first: Day
    last: Day

    def __str__(self) -> str:
        named = {WEEKDAYS: "weekdays", WEEKENDS: "weekends"}
        return named.get(self) or f"{self.first} to {self.last}"


WEEKDAYS = DayRange(Weekday(0), Weekday(4))
WEEKENDS = DayRange(Weekday(5), Weekday(6))

Days: TypeAlias = tuple[Day | DayRange, ...]
"""Any of these days."""


@dataclass(frozen=True, slots=True)
class Hours:
    """Wall-clock minutes from `start` up to `end`. An end by the start is on the next day."""

    start: int
    end: int

    def __str__(self) -> str:
        return f"{write_clock(self.start)} to {write_clock(self.end)}"


ALL_DAY = Hours(0, DAY)

LengthUnit: TypeAlias = Literal["minutes", "days", "months"]


@dataclass(frozen=True, slots=True)
class Length:
    """Minutes are elapsed time; days and months are differences of dates."""

    count: int
    unit: LengthUnit = "minutes"

    def __str__(self) -> str:
        if self.unit == "minutes":
            return write_minutes(self.count)
        if self.unit == "days" and self.count and self.count % 7 == 0:
            return counted(self.count // 7, "week")
        return counted(self.count, self.unit.removesuffix("s"))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def write_clock(minute: int) -> str:
    return f"{minute // HOUR:02}:{minute % HOUR:02}"


def write_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, HOUR)
    if not hours:
        return counted(rest, "minute")
    return counted(hours, "hour") + (f" {counted(rest, 'minute')}" if rest else "")
