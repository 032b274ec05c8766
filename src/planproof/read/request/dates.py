"""Writes in full the dates that the rest of a request settles: "Thu 7/1/27", "Monday the 14th"."""

from __future__ import annotations

import re
from calendar import monthrange
from datetime import date, timedelta

from planproof.plan import Date, written
from planproof.plan.days import WEEKDAY_NAMES

_FIGURES = (
    rf"(?P<weekday>{written.WEEKDAY},? )?(?<![\w/])(?P<one>[0-9]{{1,2}})/(?P<two>[0-9]{{1,2}})"
    r"/(?P<year>(?:20)?[0-9]{2})(?![\w/])"
)
_NO_MONTH = (
    rf"({written.WEEKDAY}) (?:the )?([0-9]{{1,2}})(?:st|nd|rd|th)\b"
    rf"(?! (?:of )?{written.MONTH}|(?:{written.TO}|,? and |, )(?:{written.WEEKDAY}|the |[0-9]))"
)
_NTH = r"([0-9]{1,2})(?:st|nd|rd|th)\b"
_DAYS_ALONE = (
    rf"\b((?:on|by|until|before|after|from) )(the {_NTH}(?:(?:, | and | or | to )(?:the )?{_NTH})*)"
    r"(?= ?(?:[.;)]|$|, [a-z]| at [0-9]))"
)
_END_OF_MONTH = rf"\b((?:to|through|until|till|by) )the end of ({written.MONTH}) ({written.YEAR})"
_MONTH_OF_DAYS = 31


def with_full_dates(text: str) -> str:
    return _with_months(re.sub(_END_OF_MONTH, _last_day, _in_words(text), flags=re.IGNORECASE))


def _last_day(said: re.Match[str]) -> str:
    month, year = written.parse_month(said[2]) or 1, int(said[3])
    return f"{said[1]}{monthrange(year, month)[1]} {said[2]} {year}"


def _in_words(text: str) -> str:
    """Day first or month first: only one of them may fit all the dates and their weekdays."""
    found = list(re.finditer(_FIGURES, text, re.IGNORECASE))
    orders = [way for way in (True, False) if all(_date_of(one, day_first=way) for one in found)]
    if len(orders) != 1:
        return text

    def spelt(said: re.Match[str]) -> str:
        return (said["weekday"] or "") + _written(_date_of(said, day_first=orders[0]))

    return re.sub(_FIGURES, spelt, text, flags=re.IGNORECASE)


def _date_of(said: re.Match[str], *, day_first: bool) -> date | None:
    day, month = (int(said[part]) for part in ("one", "two")[:: 1 if day_first else -1])
    try:
        on = date(2000 + int(said["year"]) % 100, month, day)
    except ValueError:
        return None
    return on if not said["weekday"] or _falls_on(on, said["weekday"].strip(", ")) else None


def _written(on: date | None) -> str:
    return str(Date(on.month, on.day, on.year)) if on else ""


def _falls_on(on: date, weekday: str) -> bool:
    return WEEKDAY_NAMES[on.weekday()] == str(written.parse_weekday(weekday))


def _with_months(text: str) -> str:
    named = (written.parse_day(one[0]) for one in re.finditer(written.DATE, text, re.IGNORECASE))
    full = next((day for day in named if isinstance(day, Date) and day.year), None)
    if not (full and full.year and 1900 < full.year < 2200):
        return text
    known = date(full.year, full.month, full.day)
    near = [known + timedelta(n) for n in range(-_MONTH_OF_DAYS, _MONTH_OF_DAYS + 1)]

    def spelt(said: re.Match[str]) -> str:
        fits = [on for on in near if on.day == int(said[2]) and _falls_on(on, said[1])]
        in_range = re.search(rf"[0-9a-z]{written.TO}$", text[: said.start()][-12:])
        return f"{said[1]} {_written(fits[0])}" if len(fits) == 1 and not in_range else said[0]

    def nearest(said: re.Match[str]) -> str:
        fits = [on for on in near if on.day == int(said[1])]
        return _written(min(fits, key=lambda on: abs(on - known))) if fits else said[0]

    def all_spelt(said: re.Match[str]) -> str:
        return said[1] + re.sub(rf"(?i)(?:the )?{_NTH}", nearest, said[2])

    text = re.sub(_NO_MONTH, spelt, text, flags=re.IGNORECASE)
    return re.sub(_DAYS_ALONE, all_spelt, text, flags=re.IGNORECASE)
