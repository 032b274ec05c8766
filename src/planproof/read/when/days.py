"""The days named at one place in a line: "Tue 4 May", "3/6", "Week 2", "Mon–Fri"."""

from __future__ import annotations

import re
from collections.abc import Callable

from planproof.plan import DayNumber
from planproof.plan.written import (
    DATE,
    DAY_NUMBER,
    MONTH,
    TO,
    WEEKDAY,
    YEAR,
    parse_day,
    parse_month,
    parse_weekday,
)
from planproof.read.patterns import pattern
from planproof.read.when.written import WEEK_END, Stretch, WrittenDay

_NO_UNIT = (
    r"(?![\w%/]|[:.][0-9]|\s?(?:[ap]\.?m|h|hrs?|hours?|min(?:ute)?s?|people|cups?|tsp|tbsp|of"
    r"|in|inch|miles?|km|lbs?|days?)\b)"
)
_WEEKDAY_FIRST = rf"(?:(?P<weekday>{WEEKDAY})\.?,?\s*)?"
_ISO = r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])"
_FIGURES = r"([0-9]{1,2})(?P<mark>[-/.])([0-9]{1,2})(?P=mark)([0-9]{4}|[0-9]{2})(?!:?[0-9])"
_SHORT_FIGURES = rf"([0-9]{{1,2}})(?:/([0-9]{{1,2}}){_NO_UNIT}|\.([0-9]{{1,2}})\.(?![0-9]))"
_SPREADSHEET = rf"([0-9]{{1,2}})[-/]({MONTH})[-/]([0-9]{{2}})(?!:?[0-9])"
_NTH = rf"(?:the\s+)?([0-9]{{1,2}})(st|nd|rd|th)?{_NO_UNIT}"
_WEEK = r"(?:week|wk)\.?\s*#?([0-9]{1,2})(?!:?[0-9])"
_WEEK_OF = r"(?:week\s+(?:of|commencing|beginning|starting)|w/c|wc)\s*:?\s*"
# Most figures are plainly something else, which spares trying each form.
_NO_DAY = r"[0-9]+(?::|\s*(?:[(),;]|[ap]m\b|$))"
_LIST = r"\s*(?:,\s*(?:and\s+|&\s*)?|and\s+|[&/+]\s*)"


def days_at(text: str, at: int) -> tuple[tuple[Stretch, ...], int] | None:
    """The day, range or list of days that starts at `at`, and where it ends."""
    found = None if pattern(_NO_DAY).match(text, at) else _stretch_at(text, at)
    if found is None:
        return None
    stretches, end = [found[0]], found[1]
    while (joint := pattern(_LIST).match(text, end)) and (more := _stretch_at(text, joint.end())):
        if stretches[-1].first.joined(more[0].first) or not stretches[-1].first.single:
            break
        stretches.append(more[0])
        end = more[1]
    return tuple(stretches), end


def _stretch_at(text: str, at: int) -> tuple[Stretch, int] | None:
    if named := pattern(r"week-?(day|end)s?\b").match(text, at):
        ends = (0, 4) if named[1].lower() == "day" else (5, 6)
        return Stretch(*(WrittenDay(named[0], weekday) for weekday in ends)), named.end()
    if (week := pattern(_WEEK_OF).match(text, at)) and (found := day_at(text, week.end())):
        return Stretch(found[0], WEEK_END), found[1]
    if counted := pattern(rf"(day|week)s?\s*([0-9]{{1,3}}){TO}([0-9]{{1,3}}){_NO_UNIT}").match(
        text, at
    ):
        first, last = (day_at(f"{counted[1]} {counted[n]}", 0) for n in (2, 3))
        if first and last and int(counted[2]) < int(counted[3]) and not _spaced(counted[0]):
            return Stretch(first[0], last[0]), counted.end()
    found = day_at(text, at)
    # In "Mon 19 to Tue 20 April" the first day has the month of the second.
    nth = _nth_at(text, at) if found and not found[0].dated else None
    joint = pattern(TO).match(text, nth[1]) if nth else None
    if joint and (later := day_at(text, joint.end())) and later[0].day:
        found = nth
    start = found or _nth_at(text, at)
    if start is None:
        return None
    day, end = start
    if joint := pattern(TO).match(text, end):
        other = day_at(text, joint.end())
        if other is None and day.day and not day.year:
            other = _nth_at(text, joint.end())
            if other and pattern(rf"{TO}[0-9]").match(text, other[1]):
                other = None
            if other and (other[0].day or 0) <= day.day and _spaced(text[end : other[1]]):
                other = None
        if other and (stretch := _range(day, other[0])):
            return stretch, other[1]
    if found or pattern(r"(?:st|nd|rd|th)$").search(day.text):
        return Stretch(day), end
    return None


def _spaced(text: str) -> bool:
    """In "Day 1 - 3 museums" the dash parts a heading from its title."""
    return bool(pattern(r"\s[-–—]\s").search(text)) and not text.lower().startswith(("days", "we"))


def _range(first: WrittenDay, last: WrittenDay) -> Stretch | None:
    """None for two names of one day, as in "Day 1 – Monday"."""
    if first.day and last.day:
        if not (first.month or last.month):
            ordinals = all(day.text[-1].isalpha() for day in (first, last))
            return Stretch(first, last) if first.weekday is not None or ordinals else None
        wraps = first.day > last.day
        if first.month is None and last.month:
            first = first._replace(month=(last.month - 1 - wraps) % 12 + 1)
        elif last.month is None and first.month:
            last = last._replace(month=(first.month - 1 + wraps) % 12 + 1)
    elif _kind(first) != _kind(last):
        return None
    if first.month and last.month:
        new_year = first.month > last.month
        if last.year and not first.year:
            first = first._replace(year=last.year - new_year)
        elif first.year and not last.year:
            last = last._replace(year=first.year + new_year)
    return Stretch(first, last)


def _kind(day: WrittenDay) -> tuple[bool, ...]:
    return day.dated, day.day is None, day.number is None, day.week is None


def _nth_at(text: str, at: int) -> tuple[WrittenDay, int] | None:
    """A day of a month that is named elsewhere: the "8" of "May 4–8, 2027"."""
    found = pattern(rf"{_WEEKDAY_FIRST}{_NTH}(?:,?\s+({YEAR}))?").match(text, at)
    if not found or not 1 <= int(found[2]) <= 31:
        return None
    year = int(found[4]) if found[4] else None
    return WrittenDay(found[0], _weekday(found), year, day=int(found[2])), found.end()


def day_at(text: str, at: int) -> tuple[WrittenDay, int] | None:
    for source, read in _FORMS:
        if found := pattern(source).match(text, at):
            day = read(found)
            if day:
                return day._replace(text=found[0].strip()), found.end()
    return None


def _weekday(found: re.Match[str]) -> int | None:
    weekday = parse_weekday(found["weekday"]) if found["weekday"] else None
    return weekday.number if weekday else None


def _iso(found: re.Match[str]) -> WrittenDay:
    return WrittenDay("", _weekday(found), int(found[2]), int(found[3]), int(found[4]))


def _figures(found: re.Match[str]) -> WrittenDay:
    year = int(found[5]) + (2000 if len(found[5]) == 2 else 0)
    return WrittenDay("", _weekday(found), year, figures=(int(found[2]), int(found[4])))


def _short_figures(found: re.Match[str]) -> WrittenDay | None:
    figures = int(found[2]), int(found[3] or found[4])
    if not (1 <= min(figures) <= 12 and max(figures) <= 31) or found[0] == "24/7":
        return None
    return WrittenDay("", _weekday(found), figures=figures)


def _spreadsheet(found: re.Match[str]) -> WrittenDay:
    return WrittenDay(
        "", _weekday(found), 2000 + int(found[4]), parse_month(found[3]), int(found[2])
    )


def _date(found: re.Match[str]) -> WrittenDay | None:
    """A date that does not exist is kept as it is, to be refused with its line."""
    month = pattern(MONTH).search(found[0])
    figures = [int(digits) for digits in re.findall("[0-9]+", found[0])]
    if month is None:
        return None
    year = figures[1] if figures[1:] else None
    return WrittenDay("", _weekday(found), year, parse_month(month[0]), figures[0])


def _number(found: re.Match[str]) -> WrittenDay | None:
    day = parse_day(found[0])
    return WrittenDay(number=day.number) if isinstance(day, DayNumber) else None


def _month(found: re.Match[str]) -> WrittenDay:
    return WrittenDay(year=int(found[2]) if found[2] else None, month=parse_month(found[1]))


def _weekday_and_nth(found: re.Match[str]) -> WrittenDay | None:
    nth = int(found[2])
    return WrittenDay(weekday=_weekday(found), day=nth) if 1 <= nth <= 31 else None


_FORMS: tuple[tuple[str, Callable[[re.Match[str]], WrittenDay | None]], ...] = (
    (_WEEKDAY_FIRST + _ISO, _iso),
    (_WEEKDAY_FIRST + _FIGURES, _figures),
    (_WEEKDAY_FIRST + _SPREADSHEET, _spreadsheet),
    (rf"(?={_WEEKDAY_FIRST}){DATE}", _date),
    (_WEEKDAY_FIRST + _SHORT_FIGURES, _short_figures),
    (rf"{DAY_NUMBER}(?!/[0-9])", _number),
    (_WEEK, lambda found: WrittenDay(week=int(found[1]))),
    (
        rf"(?P<weekday>{WEEKDAY})\.?,?\s+(?:the\s+)?([0-9]{{1,2}})"
        r"(?:(?:st|nd|rd|th)\b|(?=\s*(?:$|[|)]|:\s|:$)))",
        _weekday_and_nth,
    ),
    (rf"(?P<weekday>{WEEKDAY})(?!['’])\.?", lambda found: WrittenDay(weekday=_weekday(found))),
    (rf"(?:(?:early|mid|late|end of)[- ])?({MONTH})(?!['’])(?:\.?,?\s+({YEAR}))?", _month),
)
