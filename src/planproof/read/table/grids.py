"""A table with one step in each cell: days, times, rooms or people run along the top."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.formats import Row
from planproof.plan import Source
from planproof.read.entries import Entry, Reading
from planproof.read.fields import Field
from planproof.read.names import could_be_name, is_known_name, is_place, split_people
from planproof.read.patterns import pattern
from planproof.read.table.columns import has_names, is_when, mostly
from planproof.read.text.details import Details
from planproof.read.values import add_people, fill, is_blank
from planproof.read.when.scan import inner_when, leading_when, read_when
from planproof.read.when.written import When

_EMPTY = r"(?:day )?off|closed|free|x|leave|pto|unavailable"
_SLOTS = r"breakfast|brunch|lunch|dinner|supper|snacks?|.*\bshift|open(?:ing)?|clos(?:e|ing)|early|late|mid|days?|nights?"


def _across(names: Sequence[str], fields: list[Field], columns: list[list[str]]) -> list[int]:
    """The columns whose cells are steps."""
    timed = [
        n
        for n, name in enumerate(names)
        if inner_when(name, When())[0] or leading_when(name, loose=True)[0]
    ]
    slots = [
        n
        for n, field in enumerate(fields)
        if n and pattern(_SLOTS).fullmatch(field.name) and field.kind != "when"
    ]
    if len({*timed, *slots}) >= 2 and not all(fields[n].kind == "duration" for n in slots or timed):
        worded = [n for n in {*timed, *slots} if fields[n].kind not in ("cost", "duration")]
        if len(worded) >= 2:
            return sorted(worded)
    if any(field.kind == "title" for field in fields) or not any(
        f.kind in ("when", "start") for f in fields
    ):
        return []
    owners = [
        n
        for n, name in enumerate(names)
        if (is_place(name) or could_be_name(name) or pattern(r"(?:track|stream) \w").match(name))
        and (fields[n].kind == "other" or " " in name)
        and not mostly(columns[n], pattern(r"[0-9.,]+").fullmatch)
    ]
    sure = [n for n in owners if is_place(names[n]) or is_known_name(names[n]) or " " in names[n]]
    spare = [n for n, field in enumerate(fields) if field.kind == "other" and n not in owners]
    return owners if len(owners) >= 2 and (sure or not spare) and len(owners) > len(spare) else []


def is_grid(names: Sequence[str], fields: list[Field], columns: list[list[str]]) -> bool:
    return bool(_across(names, fields, columns))


def read_grid(
    names: Sequence[str], fields: list[Field], rows: Sequence[Row], reading: Reading, above: When
) -> list[Entry]:
    cells = [
        [row.cells[n] for row in rows if row.cells[n:] and row.cells[n]] for n in range(len(names))
    ]
    across = _across(names, fields, cells)
    line = rows[0].line - 1 if rows else 0
    for name in (names[n] for n in across):
        reading.state_days(leading_when(name)[0].below(above), line)
    texts = [
        cell
        for n in across
        for cell in cells[n]
        if not is_blank(cell) and not pattern(_EMPTY).fullmatch(cell)
    ]
    staffed = mostly(texts, _is_people) and any(
        is_known_name(name) for cell in texts for name, _ in split_people(cell)
    )
    staffed = staffed or (mostly(texts, _is_people) and 2 * len(set(texts)) <= len(texts))
    shifts = mostly(texts, is_when)
    details = Details(reading)
    entries = []
    for row in rows:
        source = Source(reading.file, row.line, row.text)
        reading.roles[row.line] = "note"
        for index in across:
            for cell in (
                pattern(r"\s*[\n;]\s*").split(row.cells[index]) if row.cells[index:] else []
            ):
                if is_blank(cell) or pattern(_EMPTY).fullmatch(cell):
                    continue
                entry = Entry(source)
                labels = _read_sides(entry, row, fields, across, reading, shifts)
                labels += _read_label(entry, names[index], reading, person=not staffed)
                _read_cell(entry, cell, labels, staffed, details, reading)
                entry.when = entry.when.below(above)
                reading.add(entry)
                entries.append(entry)
    details.settle()
    return entries


def _is_people(cell: str) -> bool:
    return all(could_be_name(name) for name, _ in split_people(cell))


def _read_sides(
    entry: Entry, row: Row, fields: list[Field], across: list[int], reading: Reading, shifts: bool
) -> list[str]:
    """What the rest of the row says of each of its cells. Words with no other use come back."""
    labels = []
    for index, (field, cell) in enumerate(zip(fields, row.cells, strict=False)):
        if index in across or not cell:
            continue
        if index > across[-1] and field.kind in ("cost", "duration", "other", "hourly", "each"):
            # It is about the whole row, such as a person's hours in the week.
            if field.kind == "cost":
                reading.roles[row.line] = "note"
                reading.guess(f'The column "{field.name}" is about whole rows, and was not used.')
        elif field.kind == "title" or (
            index == 0 and (field.kind == "other" or not read_when(cell)[0])
        ):
            if field.kind == "who" or (shifts and _is_people(cell) and not read_when(cell)[0]):
                add_people(entry, cell, reading)
            elif field.kind == "where":
                fill(entry, field, cell, reading)
            elif field.name in ("day", "week") and cell.isdigit():
                fill(entry, field, cell, reading)
            else:
                labels += _read_label(entry, cell, reading, person=has_names(cell))
        else:
            fill(entry, field, cell, reading)
    return labels


def _read_label(entry: Entry, label: str, reading: Reading, *, person: bool) -> list[str]:
    when, rest = leading_when(label, loose=True)
    inner, rest = inner_when(rest, when, loose=True)
    entry.when = entry.when.plus(when).plus(inner)
    if when.part and not rest:
        return [label.split("(")[0].strip()]
    if is_place(rest):
        entry.where = rest
    elif person and rest and _is_people(rest):
        add_people(entry, rest, reading)
    elif rest:
        return [rest]
    return []


def _read_cell(
    entry: Entry, cell: str, labels: list[str], staffed: bool, details: Details, reading: Reading
) -> None:
    when, rest = leading_when(cell, loose=True)
    inner, rest = inner_when(rest, when, loose=staffed)
    own = when.plus(inner)
    entry.when = own.plus(replace(entry.when, start=None, end=None) if own.clocked else entry.when)
    if own.part and not rest:
        labels = [*labels, cell]
    if rest and not (staffed and _is_people(rest)):
        slot = next((label for label in labels if not leading_when(label)[0]), "")
        details.read(entry, rest, prefix=slot)
        return
    add_people(entry, rest, reading)
    entry.title = " ".join(labels) or "Shift"
    if pattern(r"morning|afternoon|evening|night|early|late|day|mid").fullmatch(entry.title):
        entry.title += " shift"
