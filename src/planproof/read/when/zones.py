"""Times that name their zone, in a plan that has more than one."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from planproof.plan import DAY, HOUR, Range, Span, exactly
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.when.timing import Timing
from planproof.read.when.written import ZONE

# People write EST all year round, so the letters name a region and the date gives its clock.
_REGIONS = {
    "E[SD]?T|Eastern": "America/New_York",
    "C[SD]?T|Central": "America/Chicago",
    "M[SD]?T|Mountain": "America/Denver",
    "P[SD]?T|Pacific": "America/Los_Angeles",
    "BST": "Europe/London",
    "CES?T": "Europe/Paris",
    "EES?T": "Europe/Athens",
    "IST": "Asia/Kolkata",
    "SGT|HKT": "Asia/Singapore",
    "JST|KST": "Asia/Tokyo",
    "AE[SD]T": "Australia/Sydney",
    "NZ[SD]T": "Pacific/Auckland",
}


def settle_zones(
    occasions: list[tuple[Entry, Timing]], span: Span, reading: Reading, today: date
) -> list[tuple[Entry, Timing]]:
    written = [_zones(entry) for entry, _ in occasions if entry.when.start]
    named = list(dict.fromkeys(zone for pair in written for zone in pair if zone))
    if not named:
        return occasions
    stated = pattern(rf"\btimes?\b[^\n0-9|,;]{{0,30}}?\b({ZONE})").search(reading.text[:100_000])
    own = stated[1] if stated else named[0]
    if len({_ahead(zone, span.first_date or today) for zone in (own, *named)}) == 1:
        return occasions
    # On a journey, a time with no zone is the local one, whichever that is.
    converts = bool(stated) or all(start for start, _ in written)
    reading.guess(
        f"Times in other zones were changed to {own}."
        if converts
        else f"This plan names several zones ({', '.join(named)}), but not for every time. Each"
        " start was left as written, so gaps across zones may be out. To have them changed, add a"
        f' line such as "All times are {own}".'
    )
    settled = []
    for entry, timing in occasions:
        first, last = _zones(entry)
        if timing.start and first:
            on = span.date_of(span.day_of(int(timing.start.low))) or today
            home = _ahead(own if converts else first, on)
            moves = (home - _ahead(first, on), home - _ahead(last, on))
            settled.append((entry, _moved(timing, timing.start, moves, converts)))
        else:
            settled.append((entry, timing))
    return settled


def _zones(entry: Entry) -> tuple[str, str]:
    """In "9:00–10:00 ET" the zone is that of both."""
    start, end = (clock.zone if clock else "" for clock in (entry.when.start, entry.when.end))
    return start or end, end or start


def _moved(timing: Timing, start: Range, moves: tuple[int, int], converts: bool) -> Timing:
    start = start.plus(exactly(moves[0]))
    if timing.end is None:
        return timing._replace(start=start)
    end = timing.end.plus(exactly(moves[1]))
    if moves[0] != moves[1] and end.low - start.low > DAY and timing.end.low - start.low < 2 * DAY:
        # The clock at the far end was behind, and no night had passed.
        end = end.minus(exactly(DAY))
    elif end.low < start.low:
        end = end.plus(exactly(DAY))
    if not converts:
        local = max(end.low - moves[1], start.low)
        end = Range(min(end.low, local), max(end.high, local))
    return Timing(start, end, timing.duration if moves[0] == moves[1] else None)


def _ahead(zone: str, on: date) -> int:
    """Minutes ahead of UTC."""
    for letters, region in _REGIONS.items():
        if pattern(letters).fullmatch(zone):
            offset = datetime.combine(on, time(12), ZoneInfo(region)).utcoffset()
            return (offset or timedelta()) // timedelta(minutes=1)
    figures = pattern(r"([+-])([0-9]{1,2}):?([0-9]{2})?$").search(zone)
    if figures is None:
        return 0
    return (int(figures[2]) * HOUR + int(figures[3] or 0)) * (1 if figures[1] == "+" else -1)
