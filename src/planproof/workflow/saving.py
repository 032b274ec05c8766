"""Saving a plan, or a whole report, in the format that the file's ending names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from planproof.explain import listed
from planproof.formats.atomic import check_writable, write_atomically
from planproof.formats.dating import dated, zone_named
from planproof.plan import InputError, Plan
from planproof.workflow.results import Report


@dataclass(frozen=True, slots=True)
class Format:
    """Its functions are given by name, so that their libraries load only when one is used."""

    media_type: str
    # From a plan, or with `whole_report` from a report, to the file's bytes.
    writer: str
    # From a plan to sentences about what the format cannot hold of it.
    left_out: str | None = None
    needs_dates: bool = False
    whole_report: bool = False


_TABLES = "write.tables:left_out"
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    ".md": Format("text/markdown", "write.tables:as_markdown", _TABLES),
    ".csv": Format("text/csv", "write.tables:as_csv", _TABLES),
    ".xlsx": Format(_WORKBOOK, "write.tables:as_xlsx", _TABLES),
    ".ics": Format(
        "text/calendar", "write.calendars:as_calendar", "write.calendars:left_out", needs_dates=True
    ),
    ".json": Format("application/json", "formats.plan_json:as_plan_json"),
    ".html": Format("text/html", "workflow.report_page:report_page", whole_report=True),
}


def check_destination(path: Path | str, *, zone: str | None = None) -> None:
    """Refuses, before any long work, a file that could not be saved."""
    _format(Path(path).suffix, str(path))
    check_writable(path)
    if zone:
        zone_named(zone)


def save(
    report: Report, path: Path | str, *, start: date | None = None, zone: str | None = None
) -> tuple[str, ...]:
    """Writes the best plan or, as .html, the whole report. Gives what the file could not hold.

    `start` is the date of the first day of a plan with no dates, and `zone` the time zone of a plan
    with none. An earlier file is replaced only once the new one is whole.
    """
    ending = Path(path).suffix
    form = _format(ending, str(path))
    write_atomically(path, render(report, ending, start=start, zone=zone))
    if form.whole_report:
        return ()
    plan = _plan(report, form, start, zone)
    notes: Iterable[str] = _function(form.left_out)(plan) if form.left_out else ()
    first = [f"Only {plan.name} was saved in {path}."] if len(report.plans) > 1 else []
    return (*first, *notes)


def render(
    report: Report, ending: str, *, start: date | None = None, zone: str | None = None
) -> bytes:
    """What `save` writes to a file with this ending, such as ".csv"."""
    form = _format(ending, None)
    data: bytes = _function(form.writer)(
        report if form.whole_report else _plan(report, form, start, zone)
    )
    return data


def _format(ending: str, file: str | None) -> Format:
    if ending.lower() not in FORMATS:
        said = f'A plan cannot be saved as "{ending}".' if ending else "This name has no ending."
        raise InputError(said, f"End the name with {listed(FORMATS, 'or')}.", file=file)
    return FORMATS[ending.lower()]


def _function(name: str) -> Callable[[Plan | Report], Any]:
    function: Callable[[Plan | Report], Any] = resolve_name(f"planproof.{name}")
    return function


def _plan(report: Report, form: Format, start: date | None, zone: str | None) -> Plan:
    if not report.plans:
        advice = "Save the report as .html to keep what stands in the way."
        raise InputError("There is no plan to save.", advice)
    if len(report.plans) > 1 and not report.ranked:
        advice = "Give one plan at a time, or save the report of them all as .html."
        raise InputError(f"There are {len(report.plans)} plans, and the file holds one.", advice)
    plan = report.plans[0].plan
    return dated(plan, start, zone) if form.needs_dates or start or zone else plan
