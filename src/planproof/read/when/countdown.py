"""Times counted from an event or from another step: "4 hours before", "T-30", "an hour later"."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from planproof.plan import DAY, Length, Range, Span, exactly
from planproof.plan.days import write_clock
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.when.anchors import (
    could_name,
    is_event,
    leave_unplaced,
    names,
    opening_times,
    stems,
)
from planproof.read.when.clocks import NOON, likely_start, settle_clocks
from planproof.read.when.elapsed import find_offsets, trailing_offsets
from planproof.read.when.written import ABOVE, NO_TIME, PLUS, Offset, Stretch, WrittenDay

# How many steps either side are searched for the one that a time is counted from.
_NEAR = 60
# A step keeps its own words under a name that stays true when it is moved.
_WRITTEN = "written as"


def settle_countdown(reading: Reading) -> None:
    """Give each such step its `starts`. With no clock time to count from, the plan floats."""
    find_offsets(reading)
    trailing = trailing_offsets(reading.entries)
    if trailing or any(entry.when.offset for entry in reading.entries):
        _Countdown(reading, trailing).settle()


def _past_midnight(entry: Entry) -> None:
    """Eight hours before 7:00 is on the day before."""
    days = entry.when.days
    if not entry.starts or 0 <= entry.starts.low < DAY or days[1:] or entry.when.daily:
        return
    shift, words = int(entry.starts.low // DAY), entry.texts.get(_WRITTEN, "")
    own = days[0].first if days else WrittenDay(shift=0, origin="")
    if own.shift is None:
        day = WrittenDay(words, under=own, shift=shift, origin="")
    else:
        day = own._replace(text=words, shift=own.shift + shift)
    entry.when = replace(entry.when, days=(Stretch(day),))
    entry.starts = entry.starts.minus(exactly(shift * DAY))


class _Countdown:
    def __init__(self, reading: Reading, trailing: dict[Entry, tuple[str, Offset]]) -> None:
        self._reading, self._trailing = reading, trailing
        self._offsets = {e: e.when.offset for e in reading.entries if e.when.offset}
        self._offsets |= {entry: offset for entry, (_, offset) in trailing.items()}
        first = reading.entries[0]
        if (start := first.when.start) and not start.sure and is_event(first.title):
            # "Serve at 7" above a countdown has no earlier step to tell its half of the day.
            minute = likely_start(first.title, start)
            first.when = replace(first.when, start=replace(start, minute=minute, sure=True))
        self._starts: dict[Entry, Range] = {}
        self._ends: dict[Entry, int] = {}
        for entry, clocks in zip(reading.entries, settle_clocks(reading), strict=True):
            if clocks.start is not None:
                self._starts[entry] = exactly(clocks.start)
                if clocks.end is not None:
                    self._ends[entry] = clocks.start + (clocks.end - clocks.start) % DAY
        self._clocked = set(self._starts)
        # "+0, +15, +45" count from the start; "+15, +10, +30" each count from the last.
        added = [offset.low for offset in self._offsets.values() if offset.of == PLUS]
        self._cumulative = len(added) > 1 and all(a < b for a, b in pairwise(added))
        self._event: tuple[str, int] | None = None
        self._event_days: tuple[Stretch, ...] = ()
        # As they stood, since some are dropped on the way.
        self._all = reading.entries

    def settle(self) -> None:
        reading = self._reading
        self._event = self._stated_event()
        if self._counts_days():
            return
        reading.floats = not (self._event or self._clocked) and self._can_float()
        if reading.floats:
            self._float_event()
        if self._event:
            self._place_event(*self._event)
        for index, entry in enumerate(self._all):
            offset = self._offsets.get(entry)
            if offset and entry not in self._clocked:
                self._place(entry, offset, index)
            entry.when = replace(entry.when, offset=None)
        if reading.floats:
            self._float()
        for entry in () if reading.floats else reading.entries:
            _past_midnight(entry)

    def _counts_days(self) -> bool:
        """ "T-30" is minutes, unless the plan has no clock and counts by weeks or by days."""
        bare = [abs(offset.low) for offset in self._offsets.values() if offset.bare]
        if not any(bare):
            return False
        dated = any(d.first.shift for e in self._reading.entries for d in e.when.days)
        weekly = bool({7, 14, 21} & {*bare}) or dated
        days = weekly and not self._event and len(bare) == len(self._offsets)
        self._reading.guess(
            f'Figures such as "T-{max(bare)}" were read as {"days" if days else "minutes"}.'
        )
        for entry, offset in self._offsets.items() if days else ():
            day = Stretch(WrittenDay(offset.text, shift=offset.low, origin=""))
            entry.when = replace(entry.when, days=(day,), offset=None)
        return days

    def _stated_event(self) -> tuple[str, int] | None:
        """The one clock time in the opening lines, as in "Dinner is at 6", with its words."""
        reading = self._reading
        for entry, offset in self._offsets.items():
            if entry in self._clocked and not offset.of:
                # "T-0 is 22:00" and "T-0 = 22:00" only set the clock.
                if pattern(r"(?:is|=|T-?0)?").fullmatch(entry.title):
                    self._drop(entry)
                return offset.text, int(self._starts[entry].low) - offset.low
        first = min(entry.source.line or 0 for entry in self._offsets)
        found = {}
        for number, (text, when) in opening_times(reading, first).items():
            if when.start:
                found[number] = text, likely_start(text, when.start)
                self._event_days = self._event_days or when.days[:1]
        named = {number: event for number, event in found.items() if is_event(event[0])} or found
        if len({minute for _, minute in named.values()}) != 1:
            return None
        for number in named:
            reading.roles[number] = "note"
        return next(iter(named.values()))

    def _drop(self, entry: Entry) -> None:
        self._reading.entries = [other for other in self._reading.entries if other is not entry]
        self._reading.roles[entry.source.line or 0] = "note"

    def _can_float(self) -> bool:
        """Whether all is counted from one event, and nothing has a day or a time of its own."""
        events = {frozenset(stems(offset.of)) for offset in self._offsets.values()} - {frozenset()}
        days = [d.first for entry in self._reading.entries for d in entry.when.days]
        fixed = any(day.shift is None or day.origin == ABOVE for day in days)
        hours = any(e.when.part and not e.when.days for e in self._reading.entries)
        return (
            len(events) <= 1 and not (fixed or hours) and len(self._offsets) > len(self._trailing)
        )

    def _float_event(self) -> None:
        of = next((offset.of for offset in self._offsets.values() if stems(offset.of)), "")
        self._event = of, 0

    def _place_event(self, words: str, minute: int) -> None:
        """A step with no time, among those counted from the event, may be that event."""
        entries = self._all
        spare = [e for e in entries if e not in self._offsets and not e.when]
        named = [e for e in spare if names(words, e.title) or names(e.title, words)]
        named = named or [
            e for e in spare if is_event(e.title) and could_name(e.title, words or e.title)
        ]
        entry, offset = next(iter(self._offsets.items()))
        if self._reading.floats and offset.of in (ABOVE, PLUS) and offset.low:
            named = entries[: entries.index(entry)][-1:]
        if len(named) == 1:
            named[0].starts = self._starts[named[0]] = exactly(minute)
            named[0].listed = False

    def _place(self, entry: Entry, offset: Offset, index: int) -> None:
        base, other = self._base(entry, offset, index)
        if base is None:
            if entry not in self._trailing:
                self._reading.guess(leave_unplaced(entry, offset.text))
            return
        entry.starts = self._starts[entry] = base.plus(Range(offset.low, offset.high))
        entry.listed = False
        # With no clock, a time counted from the event is shown as it was written.
        if other or not self._reading.floats:
            entry.texts[_WRITTEN] = offset.text
        entry.title = self._trailing.get(entry, (entry.title,))[0]
        if offset.lasts:
            entry.length = Length(offset.lasts), Length(offset.lasts)
        if not other and self._event_days and self._event_days[0].single:
            entry.when = replace(entry.when, days=self._event_days)
        if other and other.when.has_day:
            entry.when = replace(entry.when, days=other.when.days, daily=other.when.daily)
        if other in self._clocked and other and not offset.low and names(other.title, entry.title):
            # "Launch at 11:00" above the list, and "T-0 Launch" in it, are one step.
            self._drop(other)

    def _base(self, entry: Entry, offset: Offset, index: int) -> tuple[Range | None, Entry | None]:
        """The time that it counts from, and the step whose time that is."""
        entries, guess = self._all, self._reading.guess
        near = [e for e in entries[max(index - _NEAR, 0) : index + _NEAR] if e in self._starts]
        near = [e for e in near if not entry.when.days or e.when.days in ((), entry.when.days)]
        above = [e for e in reversed(entries[max(index - _NEAR, 0) : index]) if e in near]
        below = [e for e in near if e not in above]
        if offset.of == PLUS and self._cumulative:
            guess('Times such as "+15 min" were all counted from the start.')
            above = [e for e in above if e not in self._offsets or not self._offsets[e].of]
            if above and not self._event:
                return self._starts[above[0]], above[0]
        elif offset.of in (ABOVE, PLUS) and index:
            # Steps under one heading share its time.
            last = entries[index - 1]
            if self._offsets.get(last) == offset and offset.text not in entry.source.text:
                start = self._starts.get(last)
                return start and Range(start.low - offset.low, start.high - offset.high), last
            return self._after(last, offset) if last in self._starts else None, last
        sides = (*below, *above) if offset.low < 0 else (*above, *below)
        if other := next((e for e in sides if names(offset.of, e.title)), None):
            return self._starts[other] if offset.low < 0 else self._after(other, offset), other
        if self._event:
            words, minute = self._event
            if not could_name(offset.of, words):
                return None, None
            if not self._reading.floats:
                guess(
                    f"Times before and after were counted from {write_clock(minute)}"
                    f' ("{words[:60]}").'
                )
            return exactly(minute), None
        clocked = [e for e in near if e in self._clocked and could_name(offset.of, e.title)]
        facing = [e for e in clocked if (e in below) == (offset.low < 0) and len(clocked) == 1]
        events = [e for e in clocked if is_event(e.title)] or facing
        if len(events) == 2 and self._starts[events[0]] == self._starts[events[1]]:
            # It is announced above the plan, and comes again in its place.
            self._drop(events.pop(0))
        if len(events) != 1:
            return None, None
        guess(f'Times before and after were counted from "{events[0].title}".')
        return self._starts[events[0]], events[0]

    def _after(self, step: Entry, offset: Offset) -> Range:
        """ "After" a step is after its end. "Later" is from its start, unless it says its end."""
        start, lasts = self._starts[step], step.length
        if step in self._ends:
            edge, at = "end", exactly(self._ends[step])
        elif (
            lasts
            and lasts[1].unit == "minutes"
            and (stems(offset.of) or offset.low < lasts[0].count)
        ):
            edge, at = "end", start.plus(Range(lasts[0].count, lasts[1].count))
        else:
            edge, at = "start", start
        self._reading.guess(f'"{offset.text}" was counted from the {edge} of "{step.title}".')
        return at

    def _float(self) -> None:
        """The event is at no known time, so a day before it is known only to within a day."""
        reading = self._reading
        timed = [entry.starts for entry in reading.entries if entry.starts]
        lead = min(int(-min([0, *(starts.low for starts in timed)])), DAY - 2)
        by_day = [e for e in reading.entries if e.when.days and not e.starts]
        for entry in by_day:
            first, last = entry.when.days[0]
            low, high = first.shift or 0, (last or first).shift or 0
            entry.starts = Range((low - 1) * DAY, (high + 1) * DAY - lead - 1)
            entry.texts[_WRITTEN] = first.text
        in_order = all(a.starts <= b.starts for a, b in pairwise(by_day) if a.starts and b.starts)
        ranges = [entry.starts for entry in reading.entries if entry.starts]
        reach = max((max(-starts.low, starts.high) for starts in ranges), default=0)
        reading.stated_length = 2 * int((reach + NOON) // DAY) + 1
        event = exactly(Span("order", reading.stated_length).event or 0)
        for entry in reading.entries:
            entry.listed = in_order and entry in by_day
            entry.starts, entry.when = entry.starts and entry.starts.plus(event), NO_TIME
        reading.stated_days = []
        reading.guess(
            "The time of the event is not given, so only the order of the steps and the gaps"
            ' between them are known. Add a first line such as "Starts at 18:00" to fix the times.'
        )
