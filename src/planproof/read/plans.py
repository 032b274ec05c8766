"""A plan from a file or from text, in whichever form it turns out to be."""

from __future__ import annotations

from datetime import date
from pathlib import Path, PurePath

from planproof.formats import Table, file_name, parse_table, read_text, tidy_text
from planproof.formats.text import decode_text
from planproof.plan import InputError, Plan
from planproof.read.assemble import assemble
from planproof.read.entries import Reading
from planproof.read.events import read_events
from planproof.read.objects import read_objects
from planproof.read.patterns import pattern
from planproof.read.table.sheets import find_header, read_sheet
from planproof.read.text.outline import read_outline
from planproof.read.when.written import DateOrder

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_plan(
    path: Path | str, *, today: date | None = None, date_order: DateOrder | None = None
) -> Plan:
    """`today` gives a year to dates that have none. The path "-" is standard input."""
    if Path(path).suffix.lower() in _WORKBOOKS and Path(path).is_file():
        raise InputError(
            "Workbooks cannot be read.", "Save the sheet as CSV and give that file.", file=str(path)
        )
    return parse_plan(read_text(path), file_name(path), today=today, date_order=date_order)


def parse_plan_bytes(
    data: bytes, name: str, *, today: date | None = None, date_order: DateOrder | None = None
) -> Plan:
    return parse_plan(decode_text(data, name), name, today=today, date_order=date_order)


def parse_plan(
    text: str, name: str, *, today: date | None = None, date_order: DateOrder | None = None
) -> Plan:
    """The form is told from the text itself, and from the ending of `name`."""
    reading = Reading(name, tidy_text(text))
    suffix = PurePath(name).suffix.lower()
    opening = reading.text.lstrip()[:2000]
    if pattern("BEGIN:VCALENDAR").match(opening):
        read_events(reading)
    elif suffix in (".ics", ".ical"):
        raise reading.error(
            "This is not a calendar: it does not start with BEGIN:VCALENDAR.", "Export it again.", 1
        )
    elif suffix == ".json" or pattern(r'\[\s*\{|\{\s*"').match(opening):
        read_objects(reading)
    elif suffix in (".html", ".htm") or pattern(r"<(?:!doctype|\?xml|html|table|body)\b").match(
        opening
    ):
        raise reading.error(
            "Web pages cannot be read.", "Copy the plan from the page into a .txt file."
        )
    elif suffix in (".csv", ".tsv", ".tab"):
        read_sheet(parse_table(reading.text, name), reading)
    elif table := _as_table(reading):
        read_sheet(table, reading)
    else:
        read_outline(reading)
    return assemble(reading, today or date.today(), date_order)


def _as_table(reading: Reading) -> Table | None:
    """The text as a table, if it has a header and nearly every row is as wide."""
    try:
        table = parse_table(reading.text, reading.file)
    except InputError:
        return None
    at = find_header(table) if table.delimiter != "|" else None
    if at is None or at > 5:
        return None
    header, rows = table.rows[at], table.rows[at + 1 :]
    alike = sum(len(row.cells) == len(header.cells) for row in rows)
    terse = all(len(cell.split()) <= 4 for cell in header.cells) and "```" not in reading.text
    return table if terse and len(header.cells) > 1 and alike > 0.7 * len(rows) else None
