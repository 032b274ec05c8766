"""One date as people type it, counted from today where it is not in full."""

from __future__ import annotations

import re
from datetime import date, timedelta

from planproof.plan import Date, Span, Weekday, written
from planproof.read.request.dates import with_full_dates
from planproof.workflow.templates.blanks import Blank

_NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_WEEKDAY = rf"(?:(this|next|coming|this coming) )?({written.WEEKDAY})"
_AHEAD = rf"(?:({written.WEEKDAY}),? )?(?:in (.+?)(?:['’]? time)?|(.+) from (?:now|today))"
_FURTHEST = 36_500


def read_date(blank: Blank, text: str, today: date) -> date:
    said = re.sub(r"^(?:on )?(?:the (?=day))?", "", text.casefold().rstrip("."))
    day = _counted(said, today) or _in_full(blank, text, said, today)
    if day < today:
        raise blank.error(f"{write_date(day)} is in the past.")
    if (day - today).days < int(blank.least):
        raise blank.error(f"{write_date(day)} is too soon.")
    if (day - today).days > int(blank.most):
        raise blank.error(f"{write_date(day)} is too far off.")
    return day


def write_date(day: date) -> str:
    return f"{Weekday(day.weekday())} {Date(day.month, day.day, day.year)}"


def months_after(day: date, count: int) -> date:
    return day + timedelta(Span("dated", first_date=day).add_months(0, count) or 0)


def _counted(said: str, today: date) -> date | None:
    if said in _NEAR:
        return today + timedelta(_NEAR[said])
    if named := re.fullmatch(_WEEKDAY, said):
        # As in a request, "Saturday" and "next Saturday" are both the first one after today.
        return _from(today + timedelta(named[1] != "this"), named[2])
    if named := re.fullmatch(rf"(?:({written.WEEKDAY}) (?:of )?)?next week", said):
        return _from(today + timedelta(7 - today.weekday()), named[1])
    if re.fullmatch(r"(?:the )?(?:start|beginning|first|1st) of next month", said):
        return months_after(today.replace(day=1), 1)
    ahead = re.fullmatch(_AHEAD, said)
    length = written.parse_length(ahead[2] or ahead[3]) if ahead else None
    if not ahead or not length or length.unit == "minutes" or length.count > _FURTHEST:
        return None
    months, days = (length.count, 0) if length.unit == "months" else (0, length.count)
    return _from(months_after(today, months) + timedelta(days), ahead[1])


def _from(day: date, weekday: str | None) -> date:
    """The first such weekday from this day on."""
    named = written.parse_weekday(weekday or "")
    return day + timedelta((named.number - day.weekday()) % 7) if named else day


def _in_full(blank: Blank, text: str, said: str, today: date) -> date:
    named = written.parse_day(with_full_dates(said))
    if not isinstance(named, Date):
        if written.parse_day(said, day_first=True):
            advice = 'Write it like "6 March 2027" or "2027-03-06".'
            raise blank.error(f'"{text}" could have the day first or the month first.', advice)
        raise blank.error(f'"{text}" is not a date.')
    if named.year:
        day = date(named.year, named.month, named.day)
    else:
        coming = (today + timedelta(n) for n in range(8 * 366))
        day = next(on for on in coming if (on.month, on.day) == (named.month, named.day))
    weekday = re.match(written.WEEKDAY, said)
    if weekday and _from(day, weekday[0]) != day:
        problem = f'"{text}" has the wrong weekday: it is {write_date(day)}.'
        raise blank.error(problem, "Correct the weekday or the date.")
    return day
