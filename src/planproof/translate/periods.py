"""What "a week" and "a year" may mean, other than those of the calendar."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from planproof.plan import Date, DayNumber, DayRange, Length
from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.rules.sentence import Steps
from planproof.translate.setting import Setting
from planproof.translate.variants import with_fields

_SEPTEMBER = 9
_WEEK = 7


def other_periods(
    each: p.EachPeriod, setting: Setting, today: date
) -> Iterator[tuple[str, Statement]]:
    """The rule language has only the calendar's periods, so any others are listed one by one."""
    said = each.statement
    counted = said.quantity if isinstance(said, p.Is) else said
    if not isinstance(said, p.Is | p.ThereAre):
        return
    if not isinstance(counted, p.ThereAre | p.NumberOf | p.TotalOf | p.Distinct):
        return
    steps, days = counted.steps or p.AnyStep(), setting.days or 0
    if each.unit == "year":
        years = _academic_years(setting, today)
        ranges = [DayRange(Date(_SEPTEMBER, 1, year), Date(8, 31, year + 1)) for year in years]
        label = f"each academic year from September {years[0]} to August {years[-1] + 1}"
        yield label, _in_each(ranges, said, steps)
    run = Length(12, "months") if each.unit == "year" else Length(_WEEK, "days")
    in_a_row = f"any {run.count} {run.unit} in a row"
    if said == p.ThereAre(Limit("<=", 1), steps):
        yield in_a_row, p.Every(steps, p.Leaves(run, steps))
    elif each.unit == "week" and days > _WEEK:
        firsts = range(1, days - _WEEK + 2)
        weeks = [DayRange(DayNumber(first), DayNumber(first + _WEEK - 1)) for first in firsts]
        yield f"{in_a_row}, up to day {days}", _in_each(weeks, said, steps)


def _in_each(ranges: Sequence[DayRange], said: p.Is | p.ThereAre, steps: Steps) -> Statement:
    def on(days: DayRange) -> Statement:
        some = p.On(steps, (days,))
        if isinstance(said, p.ThereAre):
            return replace(said, steps=some)
        return with_fields(said, [said.quantity], steps=some)

    # Or a longer plan would keep the rule on days that it does not look at.
    covered = p.OnDays("starts", (DayRange(ranges[0].first, ranges[-1].last),))
    return p.And((*map(on, ranges), p.Every(steps, covered)))


def _academic_years(setting: Setting, today: date) -> range:
    """The years in which those start that the plans touch; with no dates, this one and the next."""
    spans = [plan.span for plan in setting.plans]
    ends = (span.date_of(day) for span in spans for day in (0, span.days - 1))
    years = [day.year - (day.month < _SEPTEMBER) for day in ends if day]
    now = today.year - (today.month < _SEPTEMBER)
    return range(min(years), max(years) + 1) if years else range(now, now + 2)
