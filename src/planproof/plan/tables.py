"""The table that a plan was read from, kept so that it can be handed back in the same columns."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SourceColumn:
    """What a column was taken to hold: a kind such as "start" or "cost", its name and its unit."""

    kind: str
    name: str
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class SourceRow:
    """Trimmed cells, the line on which they start (from 1), and the row as it was written."""

    line: int
    cells: tuple[str, ...]
    text: str = ""
    # In a workbook: for each cell its number format, or "" if it holds text.
    formats: tuple[str, ...] = ()
    # The cells that are merged with the one above, whose text they repeat, and with the one before.
    merged_up: tuple[int, ...] = ()
    merged_left: tuple[int, ...] = ()
    # For each cell, how far it is indented; empty if none is.
    indents: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SourceTable:
    """Every row that is not blank: titles, the header, sections and totals too.

    With no rows, the plan came from a grid or from several tables, and cannot be put back.
    """

    rows: tuple[SourceRow, ...]
    # The lines of the header and of the rows that give totals.
    header: int
    totals: tuple[int, ...]
    columns: tuple[SourceColumn, ...]
    delimiter: str = ","
    # The name of the sheet, if the table is in a workbook.
    sheet: str | None = None
