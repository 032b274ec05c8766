"""What each column of a table holds, judged by its heading and by its cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from planproof.plan.written import MONEY
from planproof.read.entries import Reading
from planproof.read.fields import Field, Kind, field_of, title_rank
from planproof.read.names import is_known_name, is_place, split_people
from planproof.read.patterns import pattern
from planproof.read.values import is_blank, length_of, number_of
from planproof.read.when.scan import read_when

SAMPLE_ROWS = 60
_TIMES: tuple[Kind, ...] = ("when", "start", "end")
# Second titles that say what sort of step it is.
_SORTS = ("shift", "meal", "session", "segment", "class", "course", "role", "position", "station")
_INCOME = r"income|revenue|sales|balance|sav|earn|value|rais|remain|left|limit|profit|prize"
_WHOLE_COSTS = ("total", "actual", "cost", "amount")


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names columns: it has headings that are known, and no times or prices."""
    filled = [cell for cell in cells if cell]
    known = sum(len(cell) < 40 and field_of(cell).kind != "other" for cell in filled)
    whens = [read_when(cell)[0] for cell in filled if not read_when(cell)[1]]
    if sum(when.has_day and not when.clocked for when in whens) >= max(2, len(filled) - 4):
        return not any(when.clocked for when in whens) and (
            known > 0 or len(whens) >= len(filled) - 1
        )
    if known and len(whens) >= max(2, len(filled) - 1):
        return True
    if known and field_of(filled[0]).kind == "when" and all(c[0].isalpha() for c in filled):
        return not is_when(filled[0])
    if any(when.clocked or when.days for when in whens) or any(map(_is_figure, filled)):
        return False
    return known >= 2 or (known == 1 and (len(filled) > 1 or len(cells) == 1))


def _is_figure(cell: str) -> bool:
    return not pattern(r"[^\W\d]").search(cell) and number_of(cell) is not None


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return bool(cells) and 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_when(cell: str) -> bool:
    when, rest = read_when(cell)
    return bool(when) and not _is_count(cell) and len(rest.split()) < 3


def _is_count(cell: str) -> bool:
    return bool(pattern(r"[0-9]{1,3}(?:[.,][0-9]+)?").fullmatch(cell))


def has_names(cell: str) -> bool:
    return any(is_known_name(name) for name, _ in split_people(cell))


def column_cells(rows: Sequence[Sequence[str]], width: int) -> list[list[str]]:
    """Some of the filled cells of each column."""
    columns: list[list[str]] = [[] for _ in range(width)]
    for row in rows:
        for column, cell in zip(columns, row, strict=False):
            if cell and len(column) < SAMPLE_ROWS and not is_blank(cell):
                column.append(cell)
    return columns


def read_columns(
    header: Sequence[str], columns: list[list[str]], reading: Reading, line: int
) -> list[Field]:
    fields = [
        _by_cells(field_of(heading), cells, number)
        for number, (heading, cells) in enumerate(zip(header, columns, strict=True), 1)
    ]
    _choose_title(fields, columns)
    _choose_cost(fields)
    _find_unnamed_end(fields, columns)
    kinds = {field.kind for field in fields}
    for index, (field, cells) in enumerate(zip(fields, columns, strict=True)):
        if field.kind == "duration" and field.unit is None and any(map(_is_count, cells)):
            fields[index] = replace(field, unit=_likely_unit(fields, columns, cells))
            reading.guess(
                f'Plain numbers under "{header[index]}" (line {line}) were read as'
                f" {fields[index].unit}."
            )
        elif field.kind == "other" and "who" not in kinds and mostly(cells, has_names):
            if not pattern(r"\bby$|contact|approv|client|customer|for$").search(field.name):
                fields[index] = replace(field, kind="who")
        elif (
            field.kind == "other"
            and not kinds & {"cost", "each", "hourly"}
            and mostly(cells, pattern(MONEY).fullmatch)
            and not pattern(_INCOME).search(field.name)
        ):
            fields[index] = replace(field, kind="cost")
            kinds.add("cost")
            reading.guess(f'The column "{header[index]}" (line {line}) was taken for the cost.')
        elif field.kind == "destination" and "origin" not in kinds and "where" not in kinds:
            fields[index] = replace(field, kind="where") if field.name == "destination" else field
        elif field.name.startswith("arriv") and field.kind == "when":
            fields[index] = replace(field, kind="end" if "start" in kinds else "start")
        elif field.name.startswith("depart") and any(
            f.name.startswith("arriv") for f in fields[:index]
        ):
            arrival = next(n for n, f in enumerate(fields) if f.name.startswith("arriv"))
            if field.kind == "start" and fields[arrival].kind == "end":
                fields[arrival] = replace(fields[arrival], kind="start")
                fields[index] = replace(field, kind="end")
    return fields


def _by_cells(field: Field, cells: list[str], number: int) -> Field:
    """The same heading means different things over different cells: From, Hours, Crew, Shift."""
    kind, name = field.kind, field.name or f"column {number}"
    if not cells:
        return replace(field, name=name, kind="other" if kind in ("title", "cost") else kind)
    if name in ("from", "to") and not mostly(cells, lambda cell: read_when(cell)[0]):
        kind = "origin" if name == "from" else "destination"
    elif kind in _TIMES or name == "days":
        lengths = mostly(cells, lambda cell: length_of(cell, None) and not read_when(cell)[0])
        if name == "days" and mostly(cells, _is_count) and number > 1:
            return Field("duration", name, "days")
        if lengths or (field.unit and name == "time" and mostly(cells, _is_count)):
            kind = "duration"
        elif name in ("period", "slot") and not any(map(is_when, cells)):
            kind = "other"
    elif kind in ("duration", "title", "other") and mostly(cells, _is_only_when):
        timely = pattern(r"date|time|day|arriv|^hours$|^shift$|^schedule$|^column|^eta$")
        side = pattern(r"actual|baseline|created|updated|modified|reminder|birth|expir|booked")
        clocks = mostly(cells, lambda cell: read_when(cell)[0].clocked or read_when(cell)[0].days)
        ranges = mostly(cells, lambda cell: read_when(cell)[0].end)
        if (
            timely.search(name)
            and not side.search(name)
            and clocks
            and (kind != "duration" or ranges)
        ):
            kind = "when"
    elif (kind == "title" and mostly(cells, str.isdigit)) or (
        name == "ref" and mostly(cells, pattern("[0-9]").search)
    ):
        kind = "id"
    elif kind == "id" and not mostly(cells, lambda cell: len(cell.split()) == 1):
        kind = "other"
    elif kind == "cost" and not _are_prices(field, cells):
        kind = "other"
    elif (
        kind == "hourly"
        and name == "rate"
        and not (field.unit or mostly(cells, pattern(MONEY).search))
    ):
        kind = "other"
    elif kind == "other" and not field.name and mostly(cells, pattern(MONEY).fullmatch):
        kind = "cost"
    elif kind == "other" and not field.name and mostly(cells, lambda cell: length_of(cell, None)):
        kind = "duration"
    elif (
        kind == "where"
        and name in ("stage", "field", "area")
        and mostly(cells, pattern(r"ing$").search)
    ):
        kind = "tags"
    return replace(field, kind=kind, name=name)


def _is_only_when(cell: str) -> bool:
    return is_when(cell) and not read_when(cell)[1]


def _are_prices(field: Field, cells: list[str]) -> bool:
    """An Amount of "200 mg" is no price."""
    if field.unit or not pattern("amount|total|charge").search(field.name):
        return True
    return not mostly(
        cells,
        lambda cell: pattern(r"[0-9]\s?[a-z]").search(cell) and not pattern(MONEY).search(cell),
    )


def _choose_title(fields: list[Field], columns: list[list[str]]) -> None:
    """One column is the title. The others that could be become people, tags or notes."""
    titles = [index for index, field in enumerate(fields) if field.kind == "title"]
    has_people = any(field.kind == "who" for field in fields)
    for index in titles:
        people = mostly(columns[index], has_names) or (
            len(titles) > 1
            and not has_people
            and mostly(columns[index], lambda c: len(c.split()) < 3)
            and any(fields[n].name not in ("name", "description", "details") for n in titles)
        )
        if fields[index].name == "name" and people:
            fields[index] = replace(fields[index], kind="who")
    titles = [index for index in titles if fields[index].kind == "title"]
    if not titles:
        return
    best = min(titles, key=lambda index: title_rank(fields[index].name.split()[0]) or 0)
    for index in titles:
        if index != best:
            kind: Kind = "tags" if fields[index].name in _SORTS else "notes"
            if fields[index].name == "station" and mostly(columns[index], is_place):
                kind = "where"
            fields[index] = replace(fields[index], kind=kind)


def _choose_cost(fields: list[Field]) -> None:
    """One column is the cost. The others are named numbers."""
    costs = [index for index, field in enumerate(fields) if field.kind == "cost"]

    def rank(index: int) -> int:
        name = fields[index].name
        if pattern("running|cumulative|remaining|daily").search(name):
            return len(_WHOLE_COSTS) + 1
        return next((n for n, word in enumerate(_WHOLE_COSTS) if word in name), len(_WHOLE_COSTS))

    ranked = sorted(costs, key=rank)
    # Labour cost and Material cost are parts of one cost, and are added.
    parts = [
        n
        for n in costs
        if pattern(r"(?:labou?r|materials?|parts|equipment|travel) ").match(fields[n].name)
    ]
    kept = parts if len(parts) == len(costs) else ranked[:1]
    for index in costs:
        if index not in kept:
            fields[index] = replace(fields[index], kind="other")
    if len(costs) == 1 and fields[costs[0]].name == "price":
        if any(field.name in ("qty", "quantity") for field in fields):
            fields[costs[0]] = replace(fields[costs[0]], kind="each")


def _likely_unit(fields: list[Field], columns: list[list[str]], cells: list[str]) -> str:
    whens = [
        read_when(cell)[0]
        for field, column in zip(fields, columns, strict=True)
        if field.kind in _TIMES
        for cell in column
    ]
    if whens and not any(when.timed for when in whens) and any(f.kind == "start" for f in fields):
        return "days"
    largest = max(number_of(cell) or 0 for cell in cells)
    return "minutes" if largest > 12 else "hours"


def _find_unnamed_end(fields: list[Field], columns: list[list[str]]) -> None:
    """Of two columns with no heading that hold the same sort of time, the second is the end."""
    sorts = set()
    for index, field in enumerate(fields):
        if field.kind == "when" and field.name.startswith("column"):
            when = read_when(columns[index][0])[0]
            sort = when.clocked, any(days.first.dated for days in when.days)
            if sort in sorts and any(sort):
                fields[index] = replace(field, kind="end")
            sorts.add(sort)
