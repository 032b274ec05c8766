"""Whether a file writes the day or the month first. It is decided once, for all its dates."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from itertools import pairwise

from planproof.plan.days import MONTH_NAMES
from planproof.read.entries import OpenDateError, Reading
from planproof.read.when.written import DateOrder, WrittenDay

_ORDERS: tuple[DateOrder, DateOrder] = ("dmy", "mdy")
_WORDS = {"dmy": "day first", "mdy": "month first"}


def in_order(day: WrittenDay, order: DateOrder) -> WrittenDay:
    if day.figures is None:
        return day
    month, nth = day.figures if order == "mdy" else day.figures[::-1]
    return day._replace(month=month, day=nth, figures=None)


def settle_order(
    days: dict[WrittenDay, int], reading: Reading, asked: DateOrder | None, year: int
) -> DateOrder:
    """`days` has the first line of each day in the file; `year` stands in for a missing one."""
    figures = {day: day.figures for day in days if day.figures}
    shown: dict[DateOrder, WrittenDay] = {}
    for day, (one, other) in figures.items():
        if (one > 12) != (other > 12):
            shown.setdefault("dmy" if one > 12 else "mdy", day)
    if asked:
        if against := next((day for order, day in shown.items() if order != asked), None):
            raise reading.error(
                f'"{against.text}" cannot be read {_WORDS[asked]}.',
                "Correct it, or change --date-order.",
                days[against],
            )
        return asked
    if len(shown) == 2:
        first, second = shown.values()
        raise reading.error(
            f'"{second.text}" and "{first.text}" (line {days[first]}) put the day and the month'
            " in different orders.",
            "Write every date the same way, best as 2027-03-24.",
            days[second],
        )
    open_days = [day for day, pair in figures.items() if pair[0] != pair[1] and max(pair) <= 12]
    if shown or not open_days:
        return next(iter(shown), "dmy")
    day = open_days[0]
    for reason, fits in _clues(list(days), reading, year):
        orders = [order for order in _ORDERS if fits(order)]
        if len(orders) == 1:
            other_order = "mdy" if orders[0] == "dmy" else "dmy"
            reading.guess(
                f'Dates were read {_WORDS[orders[0]]} ("{day.text}" is {_spell(day, orders[0])}),'
                f" {reason}. If that is wrong, use --date-order {other_order}."
            )
            return orders[0]
    raise OpenDateError(
        f'"{day.text}" could be {_spell(day, "dmy")} or {_spell(day, "mdy")}.',
        "Add --date-order dmy (day first) or --date-order mdy (month first).",
        file=reading.file,
        line=days[day],
    )


def _clues(
    days: list[WrittenDay], reading: Reading, year: int
) -> list[tuple[str, Callable[[DateOrder], bool]]]:
    """From the strongest down."""
    figures = [day for day in days if day.figures]
    months = {day.month for day in days if day.month}
    clocked = any(entry.when.clocked for entry in reading.entries)

    def dates(order: DateOrder) -> list[date]:
        ordered = (in_order(day, order) for day in figures)
        return [_date(day, year) for day in ordered]

    def weekdays_agree(order: DateOrder) -> bool:
        pairs = zip(figures, dates(order), strict=True)
        return all(day.weekday in (None, on.weekday()) for day, on in pairs)

    def close(order: DateOrder) -> bool:
        ons = sorted(set(dates(order)))
        # The first of each month is as likely as days in a row, unless steps have clock times.
        monthly = not clocked and len({on.month for on in ons}) == 1 and ons[0].month == 1
        return len(ons) > 1 and not monthly and all((b - a).days <= 21 for a, b in pairwise(ons))

    def tighter(order: DateOrder) -> bool:
        reach = {o: (max(dates(o)) - min(dates(o))).days for o in _ORDERS}
        return 0 < 3 * reach[order] <= max(reach.values()) and (clocked or reach[order] > 12)

    european = "$" not in reading.text and ("£" in reading.text or "€" in reading.text)
    return [
        ("since that fits their weekdays", weekdays_agree),
        ("as is usual with dots", lambda order: order == "dmy" and "." in figures[0].text[-6:]),
        ("since that fits the month named", lambda o: all(on.month in months for on in dates(o))),
        ("since that keeps them close together", close),
        (
            "since that puts them in order",
            lambda o: len(figures) > 2 and dates(o) == sorted(dates(o)),
        ),
        ("since that makes the plan much shorter", tighter),
        ("as is usual with prices in pounds or euros", lambda order: european and order == "dmy"),
    ]


def _date(day: WrittenDay, year: int) -> date:
    try:
        return date(day.year or year, day.month or 1, day.day or 1)
    except ValueError:
        return date.min


def _spell(day: WrittenDay, order: DateOrder) -> str:
    ordered = in_order(day, order)
    if not ordered.month:
        return "no date"
    return f"{ordered.day} {MONTH_NAMES[ordered.month - 1]}"
