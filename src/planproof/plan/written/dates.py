"""Days and their ranges: "tues", "Mar 6th", "2027-03-06", "Day 2", "December 13-19", "Mon-Fri"."""

from __future__ import annotations

import re

from planproof.plan.days import (
    MONTH_NAMES,
    WEEKDAY_NAMES,
    WEEKDAYS,
    WEEKENDS,
    Date,
    Day,
    DayNumber,
    DayRange,
    Days,
    Weekday,
)
from planproof.plan.written.numbers import TO, parse_count, parse_ordinal, tidy

# "Sat", "sun", "wed", "may" and "march" are plain words too: the caller's context must decide.
WEEKDAY = (
    r"(?:\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b)"
)
MONTH = (
    r"(?:(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|may(?!\s+(?:be|not|never|only|have|run|go|work|use|overlap|happen)\b)"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z]))"
)
YEAR = r"(?:(?:19|2[01])[0-9]{2}(?![0-9]))"

_NTH = r"(?<![0-9])(?<![0-9][:.])(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?"
# After a month, "June 5 pm" and "May 10 people" hold no date.
_LAST_NTH = rf"{_NTH}(?!\w|[:.][0-9]|\s?(?:[ap]\.?m|hrs?|hours?|min(?:ute)?s?|people)\b)"
_ISO = r"(?<![0-9])[0-9]{4}[-/][01]?[0-9][-/][0-3]?[0-9](?![0-9])"
_FIGURES = r"(?<![0-9./])[0-3]?[0-9](?:/[0-3]?[0-9]/(?:20)?|\.[01]?[0-9]\.20)[0-9]{2}(?![0-9])"
_ON = rf"(?:{WEEKDAY}\.?,?\s+)?(?:\bthe\s+)?"
_IN_YEAR = rf"(?:\.?,?[\s-]+{YEAR})?"

DATE = (
    rf"(?:{_ON}(?:{_ISO}|{_FIGURES}"
    rf"|(?:{_NTH}(?:\s+of\s+|[\s-]*){MONTH}|{MONTH}\.?\s*(?:the\s+)?{_LAST_NTH}){_IN_YEAR}))"
)
_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten"
DAY_NUMBER = rf"(?:\bday\s*#?(?:[0-9]{{1,3}}|{_SPELLED})\b(?![:.][0-9]))"
DAY_NAME = rf"(?:{DATE}|{DAY_NUMBER}|{WEEKDAY})"
DAY_RANGE = (
    rf"(?:{DAY_NAME}{TO}{DAY_NAME}|{_ON}{_NTH}{TO}{DATE}"
    rf"|{_ON}{MONTH}\.?\s*{_NTH}{TO}{_ON}{_LAST_NTH}{_IN_YEAR}"
    rf"|\bdays?\s*[0-9]{{1,3}}{TO}[0-9]{{1,3}}\b(?![:.][0-9]|\s?[ap]m)"
    r"|\b(?:week-?days?|week-?ends?)\b)"
)
_LIST = r"(?:\s*,\s*(?:(?:and|or)\s+)?|\s+(?:and|or)\s+|\s*[&/]\s*)"
DAYS = rf"(?:(?:{DAY_RANGE}|{DAY_NAME})(?:{_LIST}(?:on\s+)?(?:{DAY_RANGE}|{DAY_NAME}))*)"


def parse_weekday(text: str) -> Weekday | None:
    text = tidy(text).rstrip(".")
    if not re.fullmatch(WEEKDAY, text):
        return None
    return Weekday([name[:3].lower() for name in WEEKDAY_NAMES].index(text[:3]))


def parse_month(text: str) -> int | None:
    """January is 1."""
    text = tidy(text).rstrip(".")
    if not re.fullmatch(MONTH, text):
        return None
    return [name[:3].lower() for name in MONTH_NAMES].index(text[:3]) + 1


def parse_day(text: str, *, day_first: bool | None = None) -> Day | None:
    """A date's weekday is ignored. "3/6/2027" is read only if `day_first` says which way round."""
    text = tidy(text).rstrip(".")
    if weekday := parse_weekday(text):
        return weekday
    if re.fullmatch(DAY_NUMBER, text):
        return DayNumber(parse_count(text[3:].strip(" #")) or 0)
    if nth := re.fullmatch(r"(?:the )?(\w+) day", text):
        number = parse_ordinal(nth[1])
        return DayNumber(number) if number else None
    if not re.fullmatch(DATE, text):
        return None
    figures = [int(digits) for digits in re.findall("[0-9]+", text)]
    if month := re.search(MONTH, text):
        return _date(parse_month(month[0]) or 0, *figures)
    if re.search(_ISO, text):
        return _date(figures[1], figures[2], figures[0])
    one, other, year = figures
    if one > 12 or other > 12 or one == other or re.search(r"[0-9]\.", text):
        day_first = other <= 12
    if day_first is None:
        return None
    return _date(*((other, one) if day_first else (one, other)), year % 2000 + 2000)


def _date(month: int, day: int, year: int | None = None) -> Date | None:
    try:
        return Date(month, day, year)
    except ValueError:
        return None


def parse_day_range(text: str, *, day_first: bool | None = None) -> DayRange | None:
    """An end with no month or no year takes it from the other end."""
    text = re.sub("^(?:from|between) ", "", tidy(text))
    if named := re.fullmatch(r"(?:the )?week-?(day|end)s?", text):
        return WEEKDAYS if named[1] == "day" else WEEKENDS
    for joint in re.finditer(rf"{TO}| and ", text):
        left, right = re.sub("^days", "day", text[: joint.start()]), text[joint.end() :]
        first, last = (parse_day(end, day_first=day_first) for end in (left, right))
        if isinstance(first, DayNumber) and last is None:
            last = parse_day(f"day {right}")
        elif isinstance(last, Date) and first is None:
            first = _beside(left, last, -1)
        elif isinstance(first, Date) and last is None:
            last = _beside(right, first, 1)
        if isinstance(first, Date) and isinstance(last, Date):
            dated = _with_year(first, last, -1), _with_year(last, first, 1)
            return DayRange(dated[0], dated[1]) if dated[0] and dated[1] else None
        if first and last:
            return DayRange(first, last)
    return None


def _beside(text: str, other: Date, way: int) -> Date | None:
    """The date that "Monday 14" stands for, just before (-1) or after (1) another."""
    found = re.fullmatch(rf"{_ON}({_NTH})(?:,? ({YEAR}))?", text)
    if not found:
        return None
    day = int(found[1].rstrip("stndrh"))
    month = other.month + (way if (day - other.day) * way < 0 else 0)
    return _date((month - 1) % 12 + 1, day, int(found[2]) if found[2] else None)


def _with_year(end: Date, other: Date, way: int) -> Date | None:
    if end.year or not other.year:
        return end
    ahead = (end.month - other.month) * 31 + end.day - other.day
    return _date(end.month, end.day, other.year + (way if ahead * way < 0 else 0))


def parse_days(text: str, *, day_first: bool | None = None) -> Days | None:
    """One day, a range, or a list of either: "Mon, Wed and Fri", "weekends or 4 July"."""
    text = tidy(text)
    if " and " not in text or text.startswith("between "):
        whole = parse_day(text, day_first=day_first) or parse_day_range(text, day_first=day_first)
        if whole:
            return (whole,)
    if not re.fullmatch(DAYS, text):
        return None
    named = [
        parse_day(part, day_first=day_first) or parse_day_range(part, day_first=day_first)
        for part in re.findall(f"{DAY_RANGE}|{DAY_NAME}", text)
    ]
    return tuple(filter(None, named)) if all(named) else None
