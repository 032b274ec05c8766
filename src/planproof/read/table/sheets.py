"""A CSV file or a sheet: title rows, then one table or several, each under its own header."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from planproof.formats import Row, Table
from planproof.plan.tables import SourceColumn, SourceTable
from planproof.read.entries import Reading
from planproof.read.table.columns import SAMPLE_ROWS, is_header, is_when
from planproof.read.table.rows import is_total, read_rows, read_table
from planproof.read.text.facts import note_dates
from planproof.read.when.scan import leading_when, read_when
from planproof.read.when.written import NO_TIME, When


def find_header(table: Table) -> int | None:
    """The index of the row that names the columns."""
    rows = table.rows[:SAMPLE_ROWS]
    widest = max((_filled(row) for row in rows), default=0)
    for index, row in enumerate(rows):
        if (
            2 * _filled(row) >= widest
            and (_filled(row) > 1 or widest == 1)
            and is_header(row.cells)
        ):
            # "Owner, Ada" above the real header is a title row.
            later = rows[index + 1 : index + 4]
            if not any(_filled(other) > _filled(row) and is_header(other.cells) for other in later):
                return index
        elif _filled(row) == widest > 1 and any(map(_is_clock, row.cells)):
            return None
    return None


def _is_clock(cell: str) -> bool:
    return read_when(cell)[0].clocked and is_when(cell)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def read_sheet(table: Table, reading: Reading, above: When = NO_TIME) -> SourceTable | None:
    """What is needed to hand it back, if it is one table with a step in each row."""
    # A table copied from a chat window may still have its fence.
    table = replace(table, rows=tuple(r for r in table.rows if not r.cells[0].startswith("```")))
    at = find_header(table)
    if at is None:
        _read_unheaded(table, reading, above)
        return None
    for row in table.rows[:at]:
        text = " ".join(filter(None, row.cells))
        reading.roles[row.line] = "heading"
        when, rest = leading_when(text)
        if when.days and when.days[0].single and not rest and row is table.rows[at - 1]:
            above = when
            reading.state_days(when, row.line)
        else:
            note_dates(text, row.line, reading)
    header, rows = table.rows[at], table.rows[at + 1 :]
    _refuse_spilled_cells(header, rows, table, reading)
    # A second table may follow the first, after a blank row.
    starts = [
        index
        for index, (before, row) in enumerate(pairwise(rows), 1)
        if row.line > before.line + 1 + before.text.count("\n")
        and row.cells != header.cells
        and _filled(row) > 1
        and not any(char.isdigit() for char in row.text)
        and is_header(row.cells)
    ]
    for first, end in pairwise([-1, *starts, len(rows)]):
        own = rows[first] if first >= 0 else header
        _, columns = read_table(own, rows[first + 1 : end], reading, above)
    if starts or not columns:
        return None
    totals = tuple(
        row.line for row in rows if reading.roles.get(row.line) == "note" and is_total(row)
    )
    kept = tuple(SourceColumn(c.kind, c.name, c.field.unit) for c in columns)
    return SourceTable(table.rows, header.line, totals, kept, table.delimiter, table.sheet)


def _refuse_spilled_cells(
    header: Row, rows: tuple[Row, ...], table: Table, reading: Reading
) -> None:
    """An unquoted comma pushes every later cell under the wrong heading."""
    width = len(header.cells)
    for row in rows:
        if any(row.cells[width:]) and not is_header(row.cells):
            mark = {"\t": "a tab", ",": "a comma", ";": "a semicolon"}.get(table.delimiter, "a bar")
            raise reading.error(
                f"This row has {len(row.cells)} cells, but the header has {width}.",
                f'Put quotation marks (") round any cell that has {mark} in it.',
                row.line,
            )
        if row.cells != header.cells and len(row.cells) > width and is_header(row.cells):
            width = len(row.cells)


def _read_unheaded(table: Table, reading: Reading, above: When) -> None:
    """Columns with no headings, or none that is known, are told apart by what is in them."""
    rows = table.rows
    first = next((n for n, row in enumerate(rows) if any(map(is_when, row.cells))), None)
    if first is None:
        raise reading.error(
            "No row of this table names its columns.",
            "Add a first row with headings such as Task, Start and End.",
            rows[0].line if rows else None,
        )
    for row in rows[:first]:
        reading.roles[row.line] = "heading"
        note_dates(" ".join(row.cells), row.line, reading)
    reading.guess("No column has a known heading, so each was judged by what is in it.")
    read_rows(Row(0, ()), rows[first:], reading, above)
