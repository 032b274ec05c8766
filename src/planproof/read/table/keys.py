"""Tables that are made plain before they are read: two side by side, or one with a key."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from planproof.formats import Row
from planproof.read.entries import Reading
from planproof.read.patterns import pattern
from planproof.read.when.scan import inner_when, read_when
from planproof.read.when.written import NO_TIME

_KEY = r"((?-i:[A-Z]{1,3}[0-9]?)) ?= ?(.+)"


def side_by_side(header: Row, rows: Sequence[Row]) -> list[tuple[Row, list[Row]]]:
    """Each starts at a column headed Time. Empty if there is only one."""
    starts = [n for n, cell in enumerate(header.cells) if cell.lower() == "time"]
    parts = [*pairwise([*starts, len(header.cells)])]
    if starts[:1] != [0] or len(parts) < 2 or any(end - start < 2 for start, end in parts):
        return []

    def cut(row: Row, start: int, end: int) -> Row:
        return Row(row.line, row.cells[start:end], row.text)

    return [
        (cut(header, *part), [cut(row, *part) for row in rows if any(row.cells[slice(*part)])])
        for part in parts
    ]


def with_key_applied(rows: Sequence[Row], reading: Reading) -> Sequence[Row]:
    """A rota's last rows may give the hours that its codes stand for: "E = 06:00-14:00"."""
    key: dict[str, str] = {}
    while rows and (meanings := _meanings(rows[-1])):
        key |= meanings
        reading.roles[rows[-1].line] = "note"
        rows = rows[:-1]
    if not key:
        return rows
    return [replace(row, cells=tuple(key.get(c, c) for c in row.cells)) for row in rows]


def _meanings(row: Row) -> dict[str, str]:
    cells = [cell for cell in row.cells if cell and not pattern("(?:key|legend):?").fullmatch(cell)]
    found = {said[1]: said[2] for cell in cells if (said := pattern(_KEY).fullmatch(cell))}
    timed = any(read_when(t)[0].end or inner_when(t, NO_TIME)[0].end for t in found.values())
    return found if timed and len(found) == len(cells) else {}
