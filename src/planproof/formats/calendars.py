"""The events of an ICS file, with recurrences written out."""

from __future__ import annotations

import re
import warnings
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from planproof.plan import InputError

MOST_EVENTS = 50_000
_FAR = date(2199, 12, 31)
_ADVICE = "Export the calendar again."
_PERIODS = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600, "DAILY": 86_400, "WEEKLY": 604_800}


@dataclass(frozen=True, slots=True)
class Event:
    """One occurrence. A time is naive (local) or in the calendar's zone."""

    title: str
    start: datetime
    # None where the event gives neither an end nor a duration.
    end: datetime | None
    all_day: bool
    first_line: int
    last_line: int
    place: str = ""
    description: str = ""
    categories: tuple[str, ...] = ()
    attendees: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Calendar:
    events: tuple[Event, ...]
    # An IANA name.
    zone: str | None
    # The last day on which events that repeat for ever were written out, if there are any.
    cut_off: date | None
    # The first lines of cancelled events, and of to-dos and events that have no start.
    cancelled: tuple[int, ...]
    unread: tuple[int, ...]


def parse_calendar(text: str, file: str) -> Calendar:
    if not re.search(r"^END:VCALENDAR\s*\Z", text, re.MULTILINE | re.IGNORECASE):
        last = text.rstrip().count("\n") + 1
        raise InputError("This calendar is cut off.", _ADVICE, file=file, line=last)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(text, file)
    except InputError:
        raise
    except Exception as error:  # The two libraries raise many kinds for a damaged file.
        reason = str(error).split("\n")[0][:120]
        raise InputError(f"This calendar is damaged ({reason}).", _ADVICE, file=file) from None


def _read(text: str, file: str) -> Calendar:
    import icalendar

    # Outlook writes "BYDAY=MO, TU".
    text = re.sub(r"(?m)^RRULE:.*", lambda rule: rule[0].replace(" ", ""), text)
    # As bytes, since the library takes a one-line string for a path.
    calendars = icalendar.Calendar.from_ical(text.strip().encode(), multiple=True)
    components = [event for calendar in calendars for event in calendar.walk("VEVENT")]
    events, unread = [], [first for first, _ in _blocks(text, "VTODO")]
    for event, (first, last) in zip(components, _blocks(text, "VEVENT"), strict=True):
        if broken := [
            name
            for name, _ in event.errors
            if name and re.match("DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE", name)
        ]:
            raise InputError(
                f"This event's {broken[0]} cannot be read.", _ADVICE, file=file, line=first
            )
        if "DTSTART" not in event:
            unread.append(first)
            continue
        _check(event, file, first)
        event["X-LINES"] = f"{first} {last}"
        event.setdefault("UID", f"line-{first}")
        events.append(event)
    _part_twins(events)
    zone = _home_zone(calendars[0], events)
    found, cut_off = _occurrences(events, file)
    kept = [event for event in found if not _is_cancelled(event)]
    ends = {str(event["X-LINES"]) for event in events if "DTEND" in event or "DURATION" in event}
    written = [_event(event, zone, str(event["X-LINES"]) in ends) for event in kept]
    return Calendar(
        tuple(sorted(written, key=lambda e: (e.first_line, e.start.replace(tzinfo=None)))),
        zone.key if isinstance(zone, ZoneInfo) else None,
        cut_off,
        tuple(int(str(event["X-LINES"]).split()[0]) for event in events if _is_cancelled(event)),
        tuple(unread),
    )


def _blocks(text: str, name: str) -> list[tuple[int, int]]:
    lines = [line.rstrip().upper() for line in text.split("\n")]
    firsts, lasts = (
        [n for n, line in enumerate(lines, 1) if line == f"{word}:{name}"]
        for word in ("BEGIN", "END")
    )
    return list(zip(firsts, lasts, strict=True))


def _is_cancelled(event: Any) -> bool:
    return str(event.get("STATUS", "")).upper() == "CANCELLED"


def _check(event: Any, file: str, line: int) -> None:
    """The library would swap a start and an end that are the wrong way round."""
    start, end = _moment(event.start), _moment(event.end)
    if (start.tzinfo is None) != (end.tzinfo is None):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    if end < start:
        problem = f'"{event.get("SUMMARY", "")}" ends before it starts.'
        raise InputError(problem, "Correct its start or its end.", file=file, line=line)
    if not 1900 <= start.year <= end.year <= _FAR.year:
        raise InputError("This event's year cannot be used.", "Correct it.", file=file, line=line)


def _part_twins(events: list[Any]) -> None:
    """Hand-made files reuse one UID for different events; only a revision replaces another."""
    seen = set()
    for event in events:
        key = str(event["UID"]), str(event.get("SEQUENCE", 0))
        if "RECURRENCE-ID" not in event:
            if key in seen:
                event["UID"] = f"line-{event['X-LINES']}"
            seen.add(key)


def _rules(event: Any) -> list[Any]:
    rules = event.get("RRULE", [])
    return rules if isinstance(rules, list) else [rules]


def _occurrences(events: list[Any], file: str) -> tuple[list[Any], date | None]:
    """A series with no end runs as far as the other events do, and for at least a week."""
    endless = {
        str(event["UID"])
        for event in events
        if any("COUNT" not in rule and "UNTIL" not in rule for rule in _rules(event))
    }
    series = [event for event in events if str(event["UID"]) in endless]
    found = _between([e for e in events if str(e["UID"]) not in endless], _FAR, file)
    if not series:
        return found, None
    days = [_moment(event.start).date() for event in (*found, *series)]
    days += [_moment(e["RECURRENCE-ID"].dt).date() for e in series if "RECURRENCE-ID" in e]
    latest = max(_moment(event.start).date() for event in series if "RRULE" in event)
    last = max(*days, latest + timedelta(days=6 if found else 27))
    return found + _between(series, last, file), last


def _between(events: list[Any], last: date, file: str) -> list[Any]:
    import icalendar
    import recurring_ical_events

    if sum(_most_times(event, last) for event in events) > MOST_EVENTS:
        raise InputError(
            f"This calendar has more than {MOST_EVENTS:,} events once repeats are counted.",
            "Export a shorter stretch of it, or end its repeats sooner.",
            file=file,
        )
    calendar = icalendar.Calendar()
    calendar.subcomponents = events
    first = min((_moment(event.start).date() for event in events), default=last)
    query = recurring_ical_events.of(calendar)
    return list(query.between(first - timedelta(days=1), last + timedelta(days=1)))


def _most_times(event: Any, last: date) -> int:
    """Roughly, without writing them out."""
    times = 0
    for rule in _rules(event):
        until = _moment(rule["UNTIL"][0]).date() if "UNTIL" in rule else last
        seconds = ((min(until, last) - _moment(event.start).date()).days + 1) * 86_400
        frequency = str(rule["FREQ"][0]).upper()
        interval = int(rule.get("INTERVAL", [1])[0])
        if interval < 1:
            raise ValueError("an event repeats with no time between")
        most = seconds // (_PERIODS.get(frequency, 28 * 86_400) * interval) + 1
        for part in ("BYHOUR", "BYMINUTE", "BYSECOND", "BYMONTHDAY"):
            most *= len(rule.get(part, [0]))
        most *= len(rule.get("BYDAY", [0])) if frequency != "DAILY" else 1
        times += min(most, int(rule["COUNT"][0])) if "COUNT" in rule else most
    return max(times, 1)


def _home_zone(calendar: Any, events: list[Any]) -> tzinfo | None:
    """The calendar's own zone, or else the one that most events are in."""
    from icalendar.timezone import tzid_from_tzinfo
    from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

    zones = [zone for event in events if (zone := _moment(event.start).tzinfo)]
    if not zones:
        return None
    names = [tzid_from_tzinfo(zone) or "" for zone in zones]
    usual = max(dict.fromkeys(names), key=lambda name: (name != "UTC", names.count(name)))
    for name in (str(calendar.get("X-WR-TIMEZONE", "")), usual):
        try:
            return ZoneInfo(WINDOWS_TO_OLSON.get(name, name))
        except (KeyError, ValueError, OSError):
            continue
    return zones[names.index(usual)]


def _moment(value: date) -> datetime:
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _event(event: Any, zone: tzinfo | None, has_end: bool) -> Event:
    def local(value: date) -> datetime:
        moment = _moment(value)
        if zone and moment.tzinfo:
            return moment.astimezone(zone)
        return moment.replace(tzinfo=None)

    def listed(name: str) -> list[Any]:
        values = event.get(name, [])
        return values if isinstance(values, list) else [values]

    def text(name: str) -> str:
        return "\n".join(map(str, listed(name))).strip()

    start, end = event["DTSTART"].dt, event["DTEND"].dt
    all_day = not isinstance(start, datetime)
    if all_day:
        end = max(_moment(end).date(), start + timedelta(days=1))
    first_line, last_line = map(int, event["X-LINES"].split())
    people = [
        str(person.params.get("CN") or re.sub("(?i)^mailto:", "", person))
        for person in listed("ATTENDEE")
        if person.params.get("PARTSTAT") != "DECLINED"
        and person.params.get("CUTYPE") not in ("ROOM", "RESOURCE")
    ]
    return Event(
        title=text("SUMMARY"),
        start=local(start),
        end=local(end) if has_end or all_day else None,
        all_day=all_day,
        first_line=first_line,
        last_line=last_line,
        place=", ".join(text("LOCATION").split("\n")),
        description=text("DESCRIPTION"),
        categories=tuple(str(name) for names in listed("CATEGORIES") for name in names.cats),
        attendees=tuple(people),
    )
