"""A calendar as the times at which someone is not free."""

from __future__ import annotations

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from planproof.formats import Calendar, Event, parse_calendar
from planproof.formats.text import decode_text
from planproof.plan import Busy, InputError, Span
from planproof.plan.days import counted


def read_busy(
    data: bytes, name: str, span: Span, who: str | None, zone: str | None = None
) -> tuple[tuple[Busy, ...], tuple[str, ...]]:
    """The busy times that touch a dated span, and notes on what was taken for free.

    A span with no time zone is taken to be in `zone`, or else in the calendar's own.
    """
    if span.first_date is None:
        problem = "The plan has no dates, so a calendar cannot be laid over it."
        raise InputError(problem, "Give the date of its first day with --start DATE.", file=name)
    days = span.first_date - timedelta(days=2), span.first_date + timedelta(days=span.days + 1)
    calendar = parse_calendar(decode_text(data, name), name, days)
    zone = span.zone or zone
    if calendar.zone and not (calendar.names_zone or zone):
        raise InputError(
            "This calendar gives its times in UTC, and the plan has no time zone.",
            "Say where the plan is, as in --zone Europe/Paris or --zone UTC.",
            file=name,
        )

    def minute(moment: datetime) -> int:
        local = moment.astimezone(ZoneInfo(zone)) if zone and moment.tzinfo else moment
        return span.minute_of(local)

    busy, free = [], {"marked as free": 0, "declined": 0, "taking no time": 0}
    for event in calendar.events:
        # Seconds count as a whole minute.
        start = minute(event.start)
        end = minute(event.end) + bool(event.end.second) if event.end else start
        if start >= span.end or max(end - 1, start) < 0:
            continue
        if why := _why_free(event, calendar, who, end - start):
            free[why] += 1
        else:
            busy.append(Busy(who, start, end, event.title))
    notes = [f"{name}: left out {counted(n, 'event')} {why}." for why, n in free.items() if n]
    if calendar.zone and not zone:
        notes.append(f"{name}: the plan was taken to be in its time zone, {calendar.zone}.")
    return tuple(busy), tuple(notes)


def _why_free(event: Event, calendar: Calendar, who: str | None, minutes: int) -> str | None:
    """Only its owner's no makes an event free, and a calendar is often named after its owner."""
    owner = {name.casefold() for name in (calendar.name, who) if name}
    if owner & {name.casefold() for name in event.declined}:
        return "declined"
    return "marked as free" if event.free else "taking no time" if minutes <= 0 else None
