"""Days counted from another: "2 days before", "the next morning", "tomorrow", "next Friday"."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta

from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.when.anchors import leave_unplaced, names
from planproof.read.when.written import ABOVE, NO_TIME, NOW, Stretch, WrittenDay

_THE_DAY = WrittenDay("the day", shift=0)
# Each "next Monday" is counted from the one before, so a long run of them is not followed.
_MOST_HOPS = 60


def settle_shifts(reading: Reading, today: date) -> None:
    """Afterwards such a day is `shift` days from the day that it is `under`, or from day 0."""
    if any(_is_counted(days.first) for entry in reading.entries for days in entry.when.days):
        _Shifts(reading, today).settle()
    reading.stated_days = [s for s in reading.stated_days if not _is_counted(s.days.first)]


def _is_counted(day: WrittenDay) -> bool:
    return day.origin is not None or (day.under is not None and _is_counted(day.under))


def _is_named(day: WrittenDay) -> bool:
    """Whether it can be placed as it stands, as "Friday 3 May (the day before)" can."""
    return day.dated or day.number is not None or (day.weekday is not None and day.origin != NOW)


class _Shifts:
    def __init__(self, reading: Reading, today: date) -> None:
        self._reading, self._today = reading, today
        self._named = [
            entry for entry in reading.entries if any(_is_named(d.first) for d in entry.when.days)
        ]
        stated = (s.days.first for s in reading.stated_days if not s.heading)
        self._stated = list(dict.fromkeys(day for day in stated if _is_named(day) and day.single))
        self._own = list(dict.fromkeys(e.when.days[0].first for e in self._named))
        # The day of the step above, and where the days after "next Monday" are counted from.
        self._above: WrittenDay | None = None
        self._week: WrittenDay | None = None
        self._hops = 0
        self._events: dict[str, WrittenDay | None] = {}

    def settle(self) -> None:
        first = next(
            d.first for e in self._reading.entries for d in e.when.days if _is_counted(d.first)
        )
        the_day = (
            None
            if self._named
            else self._base(first._replace(origin=NOW if first.origin == NOW else ""))
        )
        written: object = None
        days: tuple[Stretch, ...] | None = ()
        for entry in self._reading.entries:
            when = entry.when
            # The steps under one "Next day" share it.
            if when.days != written or not when.inherited:
                written, days = when.days, self._placed(when.days)
            if days is None:
                self._reading.guess(leave_unplaced(entry, when.days[0].first.text))
                entry.when, entry.starts = replace(when, days=()) if when.clocked else NO_TIME, None
            elif days:
                vague = days[0].last is not None and days[0].first.shift is not None
                entry.when = replace(when, days=days, inherited=when.inherited or vague)
                self._above = days[0].first
            elif the_day and not when.has_day and _is_on_the_day(entry):
                entry.when, entry.undated = replace(when, days=(Stretch(the_day),)), False
                self._above = the_day

    def _placed(self, days: tuple[Stretch, ...]) -> tuple[Stretch, ...] | None:
        placed = []
        for first, last in days:
            if (day := self._day(first)) is None:
                return None
            placed.append(Stretch(day, last and (last if last.shift is None else self._day(last))))
        return tuple(placed)

    def _day(self, day: WrittenDay) -> WrittenDay | None:
        if _is_named(day) or day.origin is None:
            bare = day.weekday is not None and not (day.dated or day.number or day.week)
            under = None if day.under and _is_counted(day.under) else day.under
            return day._replace(
                shift=None, origin=None, under=under or (self._week if bare else None)
            )
        if day.weekday is not None:
            return self._coming(day, day.weekday)
        base = self._base(day)
        if base is None:
            return None
        if base.shift is not None:
            return base._replace(text=day.text, shift=base.shift + (day.shift or 0))
        return WrittenDay(day.text, under=base, shift=day.shift)

    def _coming(self, day: WrittenDay, weekday: int) -> WrittenDay | None:
        """The first such weekday after the day above, or after the plan's own day, or today."""
        if since := self._above or next(iter(self._stated), None):
            self._hops += 1
            if self._hops > _MOST_HOPS:
                return None
            after = WrittenDay(since.text, under=since, shift=1)
            self._week = WrittenDay(day.text, weekday, under=after)
            return self._week
        on = self._today + timedelta(days=(weekday - self._today.weekday() - 1) % 7 + 1)
        self._reading.guess(f'"Next {on:%A}" was taken to be {on.day} {on:%B %Y}.')
        return WrittenDay.of(on)

    def _base(self, day: WrittenDay) -> WrittenDay | None:
        of = day.origin or ""
        if of == ABOVE and self._above:
            return self._above
        if day.under and _is_named(day.under):
            return day.under._replace(shift=None, origin=None)
        if of not in self._events:
            self._events[of] = self._event(of, day.text)
        return self._events[of]

    def _event(self, of: str, words: str) -> WrittenDay | None:
        reading, on = self._reading, self._today
        if of == NOW and not self._stated:
            reading.guess(f'"Today" was taken to be {on:%A} {on.day} {on:%B %Y}.')
            return WrittenDay.of(on)
        titled = [e.when.days[0].first for e in self._named if names(of, e.title)]
        known = list(dict.fromkeys(titled)) or self._stated or self._own
        if len(known) == 1:
            reading.guess(f'"{words}" and the like were counted from {known[0].text}.')
            return known[0]._replace(shift=None, origin=None)
        if not known:
            reading.guess("No date is given, so the days are numbered from the first with a step.")
        return None if known else _THE_DAY


def _is_on_the_day(entry: Entry) -> bool:
    headed = pattern(r"\bday\b").search(entry.texts.get("section", ""))
    return bool(headed) or ((entry.when.timed or entry.starts is not None) and not entry.undated)
