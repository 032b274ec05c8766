"""Tables inside a text: drawn with bars, lined up with spaces, or pasted from a spreadsheet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import TypeAlias

from planproof.formats import Row, parse_table
from planproof.plan import InputError
from planproof.read.fields import field_of
from planproof.read.patterns import pattern
from planproof.read.table.columns import is_header

# The rows, and the index of the line after the table.
Found: TypeAlias = tuple[list[Row], int]
_RULE = r"[-=|:+\s─├┼┤]*"


def table_at(lines: list[str], first: int) -> Found | None:
    """The table that starts at this index. Its cells still have their markup."""
    readers: tuple[Callable[[list[str], int], Found | None], ...] = (
        _records,
        _barred,
        _pasted,
        _lined_up,
    )
    return next((found for read in readers if (found := read(lines, first)) and found[0]), None)


def _records(lines: list[str], first: int) -> Found | None:
    """Lines such as "Task: Dig; Who: Ada; When: Mon 9-12", under the labels of the first."""
    rows: list[Row] = []
    labels = [*_labelled(lines[first])]
    if len(labels) < 3 or not any(field_of(label).kind == "title" for label in labels):
        return None
    for index in range(first, len(lines)):
        said = _labelled(lines[index])
        if not said or not said.keys() <= {*labels}:
            break
        rows.append(Row(index + 1, tuple(said.get(x, "") for x in labels), lines[index].strip()))
    return [Row(0, tuple(labels)), *rows], first + len(rows)


def _labelled(line: str) -> dict[str, str]:
    if line.count(": ") < 2:
        return {}
    label = r"([^\W\d]+(?: [^\W\d]+){0,2}): "
    body = pattern(r"^\s*(?:[-*•]|[0-9]+[.)])\s|\*\*").sub("", line).strip()
    before, *parts = pattern(rf"(?:^|\s?[;,|]\s){label}").split(body)
    pairs = dict(zip(parts[::2], parts[1::2], strict=True))
    return {} if before or 2 * len(pairs) < len(parts) else pairs


def _barred(lines: list[str], first: int) -> Found | None:
    opening = lines[first].strip()
    if "|" not in opening and "│" not in opening:
        return None
    ruled = pattern(r"(?=.*\|)(?=.*--)[-|:+\s]+").fullmatch("".join(lines[first + 1 : first + 2]))
    if not (opening[0] in "|│" or ruled or _names_columns(opening.split("|"))):
        return None
    rows, index = [], first
    while index < len(lines) and pattern(r"[|│]|^\s*[+├][-=─]").search(lines[index]):
        text = lines[index].strip()
        index += 1
        if not pattern(_RULE).fullmatch(text):
            rows.append(Row(index, _cells(text), text))
    return rows, index


def _cells(row: str) -> tuple[str, ...]:
    """A bar after a backslash is text, unless that backslash is itself escaped."""
    cells = pattern(r"((?:\\.?|[^|│\\])*)[|│]").findall(f"{row} |")
    return tuple(cells[row[0] in "|│" : None if cells[-1].strip() else -1])


def _names_columns(cells: list[str]) -> bool:
    names = [cell.strip() for cell in cells]
    if len(names) < 2 or not all(len(name.split()) <= 3 and ":" not in name for name in names):
        return False
    known = sum(field_of(name).kind != "other" for name in names)
    return is_header(names) and (known >= 2 or len(names) > 3)


def _block(lines: list[str], first: int) -> list[str]:
    rest = (lines[index] for index in range(first, len(lines)))
    return list(takewhile(lambda line: line.strip() and not line.startswith("```"), rest))


def _pasted(lines: list[str], first: int) -> Found | None:
    opening = lines[first]
    mark = next((mark for mark in "\t;," if mark in opening.strip()), None)
    if mark is None or pattern(r"^\s*[-*•]|, ").search(opening):
        return None
    if not _names_columns(opening.split(mark)):
        return None
    block = _block(lines, first)
    try:
        rows = parse_table("\n".join([f"sep={mark}", *block]), "").rows
    except InputError:
        return None
    return [replace(row, line=row.line + first - 1) for row in rows], first + len(block)


def _lined_up(lines: list[str], first: int) -> Found | None:
    if "  " not in lines[first].strip():
        return None
    names = list(pattern(r"\S+(?: \S+)*").finditer(lines[first]))
    if not _names_columns([name[0] for name in names]):
        return None
    block = _block(lines, first)
    starts = [0, *(name.start() for name in names[1:])]
    rows = []
    for number, line in enumerate(block, first + 1):
        if pattern(_RULE).fullmatch(line):
            continue
        cells = pattern(r"\s{2,}").split(line.strip())
        if len(cells) != len(names):
            if any(line[at - 1 : at].strip() for at in starts[1:]):
                return None
            cells = [line[start:end] for start, end in pairwise([*starts, len(line)])]
        rows.append(Row(number, tuple(cells), line.strip()))
    return rows, first + len(block)
