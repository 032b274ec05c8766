"""Steps from the events of a calendar."""

from __future__ import annotations

from datetime import timedelta

from planproof.formats import Event, parse_calendar
from planproof.plan import HOUR, Source
from planproof.read.entries import Entry, Reading, StatedDays
from planproof.read.text.details import Details
from planproof.read.text.kept import read_kept_texts
from planproof.read.when.written import Stretch, Time, When, WrittenDay


def read_events(reading: Reading) -> None:
    calendar = parse_calendar(reading.text, reading.file)
    reading.zone = calendar.zone
    details = Details(reading)
    for event in calendar.events:
        reading.roles.update(dict.fromkeys(range(event.first_line, event.last_line + 1), "note"))
        entry = _entry(event, reading.file)
        for line in filter(None, map(str.strip, event.description.split("\n"))):
            details.add(entry, line, timed=False)
        reading.add(entry)
    details.settle()
    read_kept_texts(reading.entries, reading)
    reading.roles.update(dict.fromkeys(calendar.unread, "unread"))
    for number in calendar.cancelled:
        reading.guess(f"The event on line {number} is cancelled, and was left out.")
    if calendar.zone == "UTC":
        reading.guess("The calendar names no time zone, so its times were read as UTC.")
    if last := calendar.cut_off:
        reading.stated_days.append(StatedDays(Stretch(WrittenDay.of(last)), 1, heading=True))
        reading.guess(f"Events that repeat for ever were read up to {last.day} {last:%B %Y}.")


def _entry(event: Event, file: str) -> Entry:
    start, end = event.start, event.end
    last = end - timedelta(days=1) if end and event.all_day else start
    return Entry(
        Source(file, event.first_line, event.title),
        title=event.title or "(no title)",
        when=When(
            days=(Stretch(WrittenDay.of(start.date())),),
            end_day=WrittenDay.of(last.date()) if event.all_day else None,
            start=None if event.all_day else Time(start.hour * HOUR + start.minute),
            all_day=event.all_day,
        ),
        moments=(start, end) if end else None,
        who=event.attendees,
        where=event.place or None,
        tags=event.categories,
    )
