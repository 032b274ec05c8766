"""The span of a file, and where each written day lies on it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain
from typing import TypeAlias

from planproof.plan import Span
from planproof.read.entries import Reading
from planproof.read.when.dates import settle_dates
from planproof.read.when.written import WEEK_END, DateOrder, Stretch, WrittenDay

# The first and last of some days in a row, counted from any origin.
Run: TypeAlias = tuple[int, int]


@dataclass(slots=True)
class Placed:
    """The days on which a step starts (several if it repeats) and, if stated, ends."""

    runs: list[Run]
    end_day: int | None = None
    # No step names a day, so the plan's days are those of its title.
    title_day: bool = False


class Calendar:
    """Days are counted as date ordinals, or from Day 1, or from the first Monday."""

    def __init__(self, reading: Reading, today: date, order: DateOrder | None) -> None:
        self._reading = reading
        self._own = _own_days(reading)
        self._written = _written_days(reading, self._own)
        self._dates = settle_dates(self._written, reading, today, order)
        titles = {stated.days.first for stated in reading.stated_days if not stated.heading}
        self._numbered = any(
            day.number is not None for day in self._written.keys() - (titles - self._own.keys())
        )
        self._day_one = self._find_day_one()
        self._first_weekday = self._find_first_weekday()
        # The latest day placed, from which a bare weekday is counted.
        self._latest: int | None = None
        self._by_line: dict[int, int] = {}
        self.placed = self._place_all()
        self.origin, last = self._extent()
        self.days = last - self.origin + 1

    def span(self, *, timed: bool, zone: str | None) -> Span:
        if self._reading.floats:
            return Span("order", self._reading.stated_length)
        if self._day_one is not None:
            return Span("dated", self.days, date.fromordinal(self.origin), zone=zone)
        weekday = None if self._first_weekday is None else (self._first_weekday + self.origin) % 7
        if self._numbered or (weekday is None and self.days > 1):
            return Span("numbered", self.days, first_weekday=weekday)
        if weekday is not None:
            return Span("weekdays", self.days, first_weekday=weekday)
        return Span("clock" if timed else "order")

    def _find_day_one(self) -> int | None:
        """The date from which "Day 2" and "Tuesday" are counted; None if the plan is not dated."""
        for day, (first, _) in self._dates.items():
            if day.number is not None and day.under is None and self._numbered:
                return first.toordinal() - day.number + 1
        own = [self._dates.get(day) for day in self._own]
        titles = [
            self._dates.get(s.days.first) for s in self._reading.stated_days if s.days.first.single
        ]
        counted = [
            self._dates.get(day.under) for day in self._own if day.under and day.shift is not None
        ]
        firsts = [found[0] for found in (*titles[:1], *own) if found] or [
            found[0] for found in (*titles, *counted) if found
        ]
        if firsts:
            return min(firsts).toordinal()
        # "Monday 14th" is dated by a title that names only the month.
        nth = next((day.day for day in self._written if day.day and not day.dated), None)
        month = next((found[0] for found in self._dates.values()), None)
        return month.toordinal() + nth - 1 if nth and month else None

    def _find_first_weekday(self) -> int | None:
        """The weekday of day 0 in a plan with no dates."""
        for day in self._written:
            if day.number is not None and day.weekday is not None and self._numbered:
                return (day.weekday - day.number + 1) % 7
        own = [day.weekday for day in self._own]
        headed = [s.days.first.weekday for s in self._reading.stated_days if s.heading]
        names = [*dict.fromkeys(day for day in (*headed, *own) if day is not None)]
        if not names:
            return next((day.weekday for day in self._written if day.weekday is not None), None)
        ahead = [(name - names[0]) % 7 for name in names]
        if ahead == sorted(ahead) and (names == sorted(names) or ahead[1] <= 4):
            return names[0]
        # Out of order: the week starts on Monday, unless Sunday or a weekend plainly opens it.
        return names[0] if names[0] == 6 or (names[0] >= 4 and max(ahead) <= 3) else min(names)

    def _place_all(self) -> list[Placed]:
        headings = [stated for stated in self._reading.stated_days if stated.heading]
        self._count_weeks([(stated.line, stated.days.first) for stated in headings])
        placed = []
        for entry in self._reading.entries:
            when, line = entry.when, entry.source.line or 0
            runs = [self._run(stretch, line) for stretch in when.days]
            end_day = None
            if when.end_day:
                end_day = self._place(when.end_day, line, runs[0][0] if runs else None)[1]
            if any(last < first for first, last in runs):
                raise entry.error(
                    f'"{entry.title}" ends before it starts.', "Correct its start or its end."
                )
            if runs and when.days[0].first.dated:
                self._latest = runs[0][0]
            placed.append(Placed(runs, end_day))
        return placed

    def _count_weeks(self, headings: list[tuple[int, WrittenDay]]) -> None:
        """Find where bare weekdays run on into another week: Friday, ..., Thursday, Friday."""
        entries = self._reading.entries
        rows = [
            (e.source.line or 0, e.when.days[0].first) for e in entries if len(e.when.days) == 1
        ]
        named = [(line, day.weekday) for line, day in headings or rows if _is_bare_weekday(day)]
        if (
            len(named) < len(headings or rows)
            or not named
            or any("section" in e.texts and e.who for e in entries)
        ):
            return
        weeks, passed, previous = {}, 0, named[0][1] or 0
        for line, weekday in named:
            hop = ((weekday or 0) - previous) % 7
            if hop > (3 if headings else 1):
                return
            passed, previous = passed + hop, weekday or 0
            weeks[line] = passed // 7
        laps = [e for e in entries if weeks.get(e.source.line or 0)]
        # One person's week and then the next person's are the same week.
        first_lap = {name for e in entries if weeks.get(e.source.line or 0) == 0 for name in e.who}
        if passed < 7 or any(set(e.who) - first_lap for e in laps):
            return
        week = 0
        for line in range(named[0][0], self._reading.text.count("\n") + 2):
            week = self._by_line[line] = weeks.get(line, week)
        self._reading.guess("A weekday that comes round again was taken to be in the next week.")

    def _run(self, stretch: Stretch, line: int) -> Run:
        first, last = self._place(stretch.first, line)
        return first, self._place(stretch.last, line, first)[1] if stretch.last else last

    def _place(self, day: WrittenDay, line: int, since: int | None = None) -> Run:
        """`since` is a day that this one cannot be before, such as the start of its range."""
        if found := self._dates.get(day):
            return found[0].toordinal(), found[1].toordinal()
        base = self._day_one or 0
        above = day.under and self._place(day.under, line)[0]
        if day.shift is not None:
            at = (base if above is None else above) + day.shift
            return at, at
        if day.week is not None:
            above = base + 7 * (day.week - 1)
            if not day.single:
                return above, above + 6
        if day.number is not None:
            # "Day 2" counts within its week; "Day 9" counts from the start.
            weekly = day.week is not None or (day.under and day.under.week)
            at = (
                (above if weekly and above is not None and day.number <= 7 else base)
                + day.number
                - 1
            )
            return at, at
        start = next(n for n in (since, above, self._latest, base) if n is not None)
        if day.day and self._day_one is not None:
            on = date.fromordinal(start if since or above else base)
            at = next(
                later.toordinal()
                for later in (on + timedelta(days=n) for n in range(63))
                if later.day == day.day
            )
            return at, at
        if day.weekday is None:
            return (start + 6, start + 6) if day == WEEK_END else (start, start)
        weekday = (start - 1) % 7 if self._day_one else ((self._first_weekday or 0) + start) % 7
        weeks = self._by_line.get(line, 0) if since is None else 0
        at = start + (day.weekday - weekday) % 7 + 7 * weeks
        return at, at

    def _extent(self) -> Run:
        runs = [run for placed in self.placed for run in placed.runs]
        runs += [(p.end_day, p.end_day) for p in self.placed if p.end_day is not None]
        self._latest = None
        stated = [
            (stated, self._run(stated.days, stated.line))
            for stated in self._reading.stated_days
            if stated.days.first.single and self._can_place(stated.days.first)
        ]
        runs += [run for named, run in stated if named.heading and run[0] <= run[1]]
        if not runs:
            runs = [run for _, run in stated if run[0] <= run[1]][:1] or [(self._day_one or 0,) * 2]
        first, last = min(run[0] for run in runs), max(run[1] for run in runs)
        for named, (low, high) in stated:
            if named.days.last and not named.days.first.dated and low > last:
                low, high = low - 7, high - 7
            if named.days.last == WEEK_END and not named.heading and last - low < 5:
                # "Week of 3 May" over working days alone does not say that the rest is empty.
                high = last
            if named.days.last and low <= last and high >= first:
                first, last = min(first, low), max(last, high)
        if self._numbered:
            base = self._day_one or 0
            if any(day.number == 0 for day in self._written):
                self._reading.guess("The plan starts at Day 0, which rules must call Day 1.")
            first = min(first, base)
            last = max(last, first + self._reading.stated_length - 1)
        return first, last

    def _can_place(self, day: WrittenDay) -> bool:
        return (
            day.dated
            if day.number is not None and not self._numbered
            else self._day_one is not None or not day.dated
        )


def _is_bare_weekday(day: WrittenDay) -> bool:
    return day == WrittenDay(day.text, day.weekday)


def _own_days(reading: Reading) -> dict[WrittenDay, int]:
    """Every day that a step names, with its first line."""
    days: dict[WrittenDay, int] = {}
    for entry in reading.entries:
        for day in chain(*entry.when.days, [entry.when.end_day]):
            if day and day not in days:
                days[day] = entry.source.line or 0
    return days


def _written_days(reading: Reading, own: dict[WrittenDay, int]) -> dict[WrittenDay, int]:
    """With the days of headings and titles too, in the order of the lines."""
    found = [(s.line, day) for s in reading.stated_days for day in s.days if day]
    found += [(line, day) for day, line in own.items()]
    days: dict[WrittenDay, int] = {}
    for line, day in sorted(found, key=lambda pair: pair[0]):
        above: WrittenDay | None = day
        while above and above not in days:
            days[above] = line
            above = above.under
    return days
