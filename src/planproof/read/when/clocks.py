"""Morning or afternoon, for times written without am or pm; and times that follow midnight."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from planproof.plan import DAY, HOUR
from planproof.plan.days import write_clock
from planproof.plan.written import SURE_CLOCK, parse_clock
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.when.written import Time

NOON = 12 * HOUR
_EARLY = r"\b(?:(?<!wedding )breakfast|wake|alarm|get up|sunrise|morning|dawn)\b|^up$"
_LATE = r"\b(?:dinner|supper|evening|night|sunset|bed|bedtime|lights out)\b"


class Clocks(NamedTuple):
    """Minutes after the midnight that opens the step's day. A start may lie in the next day."""

    start: int | None = None
    end: int | None = None


def settle_clocks(reading: Reading) -> list[Clocks]:
    """For each entry. An end may be before its start: what that means depends on the days."""
    times = [time for e in reading.entries for time in (e.when.start, e.when.end) if time]
    military, padded = any(t.military for t in times), any(t.padded for t in times)
    settled: list[Clocks] = []
    told = False
    for _, group in groupby(reading.entries, lambda e: (e.when.days, e.texts.get("section"))):
        day = list(group)
        previous: int | None = None
        for index, entry in enumerate(day):
            start, end = entry.when.start, entry.when.end
            if start is None:
                until = None if end is None else end.minute if military else end.likely
                settled.append(Clocks(None, until))
                continue
            at = start.minute
            if index and entry.who != day[index - 1].who and _opens_with_person(entry):
                previous = None
            # "Afternoon (2–5)" is not at night, whichever clock the other lines use.
            plain = (military or (padded and at >= 10 * HOUR)) and not entry.when.part
            if not (start.sure or plain):
                at = _start(entry, start, previous, day[index + 1 : index + 30])
                if entry is reading.entries[0]:
                    at = _announced(entry, start, reading) or at
                if (at != start.minute or at < 7 * HOUR) and not told and not (end and end.sure):
                    told = True
                    reading.guess(
                        "Times with no am or pm were read from their order:"
                        f" line {entry.source.line} starts at {write_clock(at)}."
                    )
            until = None if end is None else _end(end, at, military and at == start.minute)
            if at == DAY and (previous is None or previous < NOON):
                at = 0
            if at < DAY and _follows_midnight(entry, at, previous):
                at, until = at + DAY, None if until is None else until + DAY
                reading.guess(f"Line {entry.source.line} was taken to be after midnight.")
            settled.append(Clocks(at, until))
            previous = at
    return settled


def likely_start(words: str, start: Time) -> int:
    """For a time that stands apart from the steps, as in "Serve at 7"."""
    late = pattern(rf"{_LATE}|\b(?:serv|party|show|curtain)").search(words)
    return start.readings[-1] if late and not pattern(_EARLY).search(words) else start.likely


def _announced(entry: Entry, start: Time, reading: Reading) -> int | None:
    """The opening lines may give the first step's time in full: "starting at 8 pm"."""
    above = "\n".join(reading.text[:2000].split("\n")[: (entry.source.line or 1) - 1])
    said = (parse_clock(found[0]) for found in pattern(SURE_CLOCK).finditer(above))
    return next((t.minute for t in said if t and t.sure and t.minute in start.readings), None)


def _opens_with_person(entry: Entry) -> bool:
    """Such a line starts that person's day, and does not follow on from the line above."""
    return bool(entry.who) and entry.source.text.lstrip("-*•|_ ").startswith(entry.who[0])


def _start(entry: Entry, start: Time, previous: int | None, later: list[Entry]) -> int:
    early, late = start.readings
    end, part = entry.when.end, entry.when.part
    if end and end.sure:
        return min(early, late, key=lambda at: (end.minute - at) % DAY or DAY)
    if part and (part.start <= early < part.end) != (part.start <= late):
        return early if early >= part.start else late
    if part and late >= part.end > part.start:
        return early if early >= HOUR else late
    is_early, is_late = (bool(pattern(words).search(entry.title)) for words in (_EARLY, _LATE))
    if early >= 4 * HOUR and is_early != is_late:
        return late if is_late else early
    past_midnight = end is not None and late + (end.minute - early) % NOON > DAY
    if past_midnight and early >= 4 * HOUR:
        return early
    if previous is not None and previous >= 21 * HOUR and early < 3 * HOUR:
        return early
    if previous is not None and previous >= NOON and late >= previous:
        return late
    if 5 * HOUR <= early < 7 * HOUR and any(_shows_morning(e.when.start, early) for e in later):
        return early
    return start.likely


def _shows_morning(later: Time | None, early: int) -> bool:
    """Whether a later step is still before the afternoon's end, so the day began early."""
    if later is None:
        return False
    return later.minute < early + NOON if later.sure else HOUR <= later.minute < early


def _end(end: Time, start: int, military: bool) -> int:
    if end.sure or military:
        return end.minute
    return min(end.readings, key=lambda at: (at - start) % DAY)


def _follows_midnight(entry: Entry, start: int, previous: int | None) -> bool:
    """The small hours, listed under the same heading straight after the evening."""
    own_day = entry.when.has_day and not entry.when.inherited
    if own_day or previous is None:
        return False
    if start >= 5 * HOUR:
        # The morning goes on from a night that has already passed midnight.
        return DAY <= previous <= start + DAY <= previous + 9 * HOUR
    return previous >= 19 * HOUR and start + DAY >= previous
