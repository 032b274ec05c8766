"""Times, days, numbers and money in a saved plan: exact, and as a person would write them."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from planproof.formats.json_shapes import (
    TEXT,
    Json,
    MisfitError,
    Shape,
    about,
    converted,
    either,
    expected,
    keyed,
    list_of,
    one_of,
    record,
)
from planproof.plan import (
    DAY,
    HOUR,
    INFINITY,
    Date,
    DayNumber,
    DayRange,
    Hours,
    Money,
    Number,
    Range,
    Span,
    Weekday,
    exactly,
)
from planproof.plan.days import WEEKDAY_NAMES, write_clock

SHORT_DAYS = [name[:3] for name in WEEKDAY_NAMES]
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_CLOCK = "([0-9]{1,2}):([0-5][0-9])"
_DATED = rf"{_DATE}[T ][0-9]{{2}}:[0-9]{{2}}(?::00(?:\.0+)?)?(?:Z|[+-][0-9]{{2}}:[0-9]{{2}})?"
_UNDATED = f"(?:Day (-?[0-9]{{1,7}}) |({'|'.join(SHORT_DAYS)}) )?{_CLOCK}"
_DECIMAL = r"-?[0-9]{1,60}(?:\.[0-9]{1,60})?(?:[eE][+-]?[0-9]{1,2})?"
_UNLIMITED = "unlimited"
# Far enough from the ends of the calendar for any date arithmetic on a plan.
_YEARS = range(1000, 9000)
_MOST_MINUTES = 1000 * 365 * DAY


def _worded(
    what: str,
    pattern: str,
    write: Callable[[Any], Any],
    read: Callable[[str], Any],
    *,
    numeric: bool = False,
) -> Shape:
    """Text of one pattern or, if `numeric`, a JSON number too."""

    def load(value: Any, _: Span) -> Any:
        if (numeric or isinstance(value, str)) and re.fullmatch(pattern, str(value)):
            with suppress(ValueError, ZeroDivisionError):
                return read(str(value))
        raise expected(what, value)

    schema = {"type": ["string", "number"] if numeric else "string", "pattern": f"^(?:{pattern})$"}
    return Shape(lambda value, _: write(value), load, schema)


def _write_number(value: Number) -> int | float | str:
    exact = Fraction(value)
    if exact.denominator == 1:
        return exact.numerator
    return float(exact) if Fraction(repr(float(exact))) == exact else str(exact)


def _read_minutes(text: str) -> Number:
    exact = Fraction(text)
    if exact.denominator != 1 or not 0 <= exact <= _MOST_MINUTES:
        raise ValueError(text)
    return exact.numerator


def _read_date(text: str) -> date:
    day = date.fromisoformat(text)
    if day.year not in _YEARS:
        raise ValueError(text)
    return day


def first_real_date(texts: list[str]) -> date | None:
    """A text that is no date is refused later, where its place can be named."""
    for text in texts:
        with suppress(ValueError):
            return _read_date(text)
    return date(2027, 5, 3) if texts else None


def _read_occurrence(text: str) -> str:
    datetime.fromisoformat(text)
    return text


def _read_clock(text: str) -> int:
    hours, minutes = map(int, text.split(":"))
    if hours > 48:
        raise ValueError(text)
    return hours * HOUR + minutes


def _write_day(day: Weekday | Date | DayNumber) -> str:
    if not isinstance(day, Date):
        return str(day)
    return f"{'-' if day.year is None else f'{day.year:04}'}-{day.month:02}-{day.day:02}"


def _read_day(text: str) -> Weekday | Date | DayNumber:
    if text in WEEKDAY_NAMES:
        return Weekday(WEEKDAY_NAMES.index(text))
    if text.startswith("Day "):
        return DayNumber(int(text[4:]))
    return Date(int(text[-5:-3]), int(text[-2:]), None if text[0] == "-" else int(text[:4]))


def is_unsure(wall: datetime, zone: ZoneInfo) -> bool:
    """Whether a clock change skips this time or repeats it."""
    return zone.utcoffset(wall.replace(fold=0)) != zone.utcoffset(wall.replace(fold=1))


def _write_time(minute: Number, span: Span) -> str:
    if span.first_date is None:
        day, clock = divmod(int(minute), DAY)
        if span.kind == "weekdays" and 0 <= day < 7:
            return span.write_time(int(minute))
        unnamed = not day and span.kind in ("clock", "order")
        return write_clock(clock) if unnamed else f"Day {day + 1} {write_clock(clock)}"
    origin, elapsed = datetime.combine(span.first_date, time()), timedelta(minutes=int(minute))
    if span.zone is None:
        return (origin + elapsed).isoformat(timespec="minutes")
    zone = ZoneInfo(span.zone)
    moment = (origin.replace(tzinfo=zone).astimezone(UTC) + elapsed).astimezone(zone)
    wall = moment.replace(tzinfo=None)
    return (moment if is_unsure(wall, zone) else wall).isoformat(timespec="minutes")


def _read_time(value: Any, span: Span) -> int:
    text = value if isinstance(value, str) else ""
    if span.first_date and re.fullmatch(_DATED, text):
        with suppress(ValueError):
            _read_date(text[:10])
            return _on_span(datetime.fromisoformat(text), span)
    elif not span.first_date and (found := re.fullmatch(_UNDATED, text)):
        number, weekday, hours, minutes = found.groups()
        clock = int(hours) * HOUR + int(minutes)
        if clock <= DAY and weekday and span.first_weekday is not None:
            return (SHORT_DAYS.index(weekday) - span.first_weekday) % 7 * DAY + clock
        if clock <= DAY and not weekday and (number or span.kind in ("clock", "order")):
            return (int(number or 1) - 1) * DAY + clock
    dated = ' or "2027-05-03T09:00"' * (span.first_date is None and len(text) > len("Day 1 09:00"))
    raise expected(f'a time such as "{_write_time(span.at(0, 9 * HOUR), span)}"{dated}', value)


def _on_span(moment: datetime, span: Span) -> int:
    if moment.tzinfo and not span.zone:
        raise MisfitError(
            "This time has a UTC offset, but the plan has no time zone.",
            'Leave the offset out, or add "span": {"zone": "Europe/Paris"} with your own zone.',
        )
    if span.zone and not moment.tzinfo and is_unsure(moment, ZoneInfo(span.zone)):
        example = moment.replace(tzinfo=ZoneInfo(span.zone)).isoformat(timespec="minutes")
        raise MisfitError(
            "The clocks change then, so this time happens twice or not at all.",
            f'Add its UTC offset, as in "{example}".',
        )
    return span.minute_of(moment)


def _ranged(value: Shape, low: str, high: str, least: Number) -> Shape:
    """One value, or an object of its bounds. A bound that is left out is open."""

    def bounds(known: Range) -> Json:
        return {k: v for k, v in zip((low, high), known, strict=True) if abs(v) != INFINITY}

    def between(parts: Json) -> Range:
        known = Range(parts.get(low, least), parts.get(high, INFINITY))
        if known.high < known.low:
            raise MisfitError(f'"{low}" and "{high}" are the wrong way round.', "Swap them.")
        return known

    one = converted(value, lambda known: known.low, exactly)
    two = converted(keyed({low: value, high: value}), bounds, between)
    return Shape(
        lambda known, span: (one if known.exact else two).dump(known, span),
        lambda written, span: (two if isinstance(written, dict) else one).load(written, span),
        {"anyOf": [one.schema, two.schema]},
    )


def _write_amount(amount: Decimal) -> str:
    return f"{amount:f}" if amount.is_finite() else _UNLIMITED


def _money(money: Money) -> Money:
    if money.most is not None and money.most < money.amount:
        raise MisfitError('"most" is less than "amount".', "Swap them.")
    return money


TIME = Shape(_write_time, _read_time, {"type": "string", "pattern": f"^(?:{_DATED}|{_UNDATED})$"})
TIMES = _ranged(TIME, "earliest", "latest", -INFINITY)
_MINUTES = _worded("whole minutes, such as 90", _DECIMAL, int, _read_minutes, numeric=True)
MINUTES = _ranged(_MINUTES, "least", "most", 0)
NUMBER = _worded(
    'a number, or a fraction such as "1/3"',
    f"{_DECIMAL}|-?[0-9]{{1,60}}/[0-9]{{1,60}}",
    _write_number,
    Fraction,
    numeric=True,
)
DATE = _worded('a date such as "2027-05-03"', _DATE, date.isoformat, _read_date)
OCCURRENCE = _worded(
    'a time such as "20270503T090000Z"', "[0-9]{8}(?:T[0-9]{6}Z?)?", str, _read_occurrence
)
WEEKDAY = converted(one_of(*WEEKDAY_NAMES), WEEKDAY_NAMES.__getitem__, WEEKDAY_NAMES.index)
_CLOCK_TIME = _worded('a clock time such as "09:30"', _CLOCK, write_clock, _read_clock)
HOURS = record(Hours, {"start": _CLOCK_TIME, "end": _CLOCK_TIME})
_DAY = _worded(
    'a day such as "Monday", "Day 2", "2027-05-03" or "--05-03"',
    "|".join([*WEEKDAY_NAMES, "Day -?[0-9]{1,7}", _DATE, "--[0-9]{2}-[0-9]{2}"]),
    _write_day,
    _read_day,
)
DAYS = list_of(either(DayRange, record(DayRange, {"first": _DAY, "last": _DAY}), _DAY))
_PRICE = {
    "amount": _worded('an amount such as "42.50"', _DECIMAL, _write_amount, Decimal, numeric=True),
    "currency": about('An ISO code such as "EUR", or "$".', TEXT),
    "most": _worded(
        f'an amount or "{_UNLIMITED}"',
        f"{_DECIMAL}|{_UNLIMITED}",
        _write_amount,
        lambda text: Decimal("inf" if text == _UNLIMITED else text),
        numeric=True,
    ),
}
MONEY = converted(record(Money, _PRICE), lambda money: money, _money)
