"""What each column of a table holds, judged by its heading and by its cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from planproof.plan.written import MONEY
from planproof.read.entries import Reading
from planproof.read.fields import Field, Kind, field_of, title_rank
from planproof.read.names import has_known_name, is_place
from planproof.read.patterns import pattern
from planproof.read.values import is_blank, length_of, number_of
from planproof.read.when.scan import read_when

SAMPLE_ROWS = 60
TIMES: tuple[Kind, ...] = ("when", "start", "end")
# Second titles that say what sort of step it is.
_SORTS = ("shift", "meal", "session", "segment", "class", "course", "role", "position", "station")
_WHOLE_COSTS = ("total", "actual", "cost", "amount")
_NO_COST = r"income|revenue|sales|balance|sav|earn|value|rais|remain|left|limit|profit|prize"
_OWN_TIME = r"date|time|day|arriv|^hours$|^shift$|^schedule$|^column|^eta$"
_OTHER_TIME = r"actual|baseline|created|updated|modified|reminder|birth|expir|booked"


@dataclass(slots=True, eq=False)
class Column:
    heading: str
    field: Field
    # Some of its cells that are not blank.
    cells: list[str]

    @property
    def kind(self) -> Kind:
        return self.field.kind

    @property
    def name(self) -> str:
        return self.field.name

    def becomes(self, kind: Kind) -> None:
        self.field = replace(self.field, kind=kind)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return mostly(self.cells, test)


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names columns: it has known headings, or the days or hours of a grid."""
    filled = [cell for cell in cells if cell]
    known = sum(len(cell) < 40 and field_of(cell).kind != "other" for cell in filled)
    whens = [when for when, rest in map(read_when, filled) if not rest]
    all_across = len(whens) >= max(2, len(filled) - 1)
    if sum(when.has_day and not when.clocked for when in whens) >= max(2, len(filled) - 4):
        return not any(when.clocked for when in whens) and (known > 0 or all_across)
    if known and all_across:
        return True
    if known and field_of(filled[0]).kind == "when" and all(c[0].isalpha() for c in filled):
        return not is_when(filled[0])
    if any(when.clocked or when.days for when in whens) or any(map(_is_figure, filled)):
        return False
    return known >= 2 or (known == 1 and (len(filled) > 1 or len(cells) == 1))


def is_when(cell: str) -> bool:
    when, rest = read_when(cell)
    return bool(when) and not _is_count(cell) and len(rest.split()) < 3


def _is_figure(cell: str) -> bool:
    return not pattern(r"[^\W\d]").search(cell) and number_of(cell) is not None


def _is_count(cell: str) -> bool:
    return bool(pattern(r"[0-9]{1,3}(?:[.,][0-9]+)?").fullmatch(cell))


def _is_price(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and bool(pattern(rf"~?{MONEY}(?:/\w+)?").fullmatch(cell))


def read_columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], reading: Reading
) -> list[Column]:
    columns = []
    for index in range(max(map(len, (header, *rows)))):
        heading = header[index] if index < len(header) else ""
        filled = (row[index] for row in rows if index < len(row) and not is_blank(row[index]))
        cells = [cell for _, cell in zip(range(SAMPLE_ROWS), filled, strict=False)]
        field = field_of(heading)
        column = Column(heading, replace(field, name=field.name or f"column {index + 1}"), cells)
        column.becomes(_by_cells(column) if heading else _unheaded(column))
        columns.append(column)
    _choose_title(columns)
    _choose_cost(columns, reading)
    _choose_ends(columns)
    _choose_units(columns, reading)
    kinds = {column.kind for column in columns}
    for column in columns:
        onlooker = pattern(r"\bby$|contact|approv|client|customer|for$").search(column.name)
        if column.kind == "other" and "who" not in kinds and not onlooker:
            column.becomes("who" if column.mostly(has_known_name) else "other")
        elif column.name == "destination" and not kinds & {"origin", "where"}:
            column.becomes("where")
    return columns


def _by_cells(column: Column) -> Kind:
    """The same heading means different things over different cells: From, Hours, Shift, Step."""
    kind, name = column.kind, column.name
    if not column.cells:
        return "other" if kind in ("title", "cost") else kind
    if name in ("from", "to") and not column.mostly(lambda cell: read_when(cell)[0]):
        return "origin" if name == "from" else "destination"
    if kind == "when":
        return _of_time(column)
    if kind in ("duration", "title", "other") and _holds_own_times(column):
        return "when"
    if kind == "title" and column.mostly(str.isdigit):
        return "id"
    if name == "ref" and column.mostly(pattern("[0-9]").search):
        return "id"
    if kind == "id" and not column.mostly(lambda cell: " " not in cell):
        return "other"
    if name == "rate" and not (column.field.unit or column.mostly(_is_price)):
        return "other"
    # An Amount of "200 mg" is no price.
    if kind == "cost" and pattern("amount|total").search(name) and not column.field.unit:
        measured = column.mostly(lambda c: pattern(r"[0-9]\s?[a-z]").search(c) and not _is_price(c))
        return "other" if measured else kind
    phases = name == "stage" and column.mostly(pattern("ing$").search)
    return "tags" if phases else kind


def _of_time(column: Column) -> Kind:
    counted = column.name == "days" or (column.name == "time" and column.field.unit)
    if counted and column.mostly(_is_count):
        return "duration"
    if column.mostly(lambda cell: not read_when(cell)[0] and length_of(cell, None)):
        return "duration"
    numbered = column.name in ("period", "slot") and not any(map(is_when, column.cells))
    return "other" if numbered else column.kind


def _holds_own_times(column: Column) -> bool:
    if not pattern(_OWN_TIME).search(column.name) or pattern(_OTHER_TIME).search(column.name):
        return False

    def fits(cell: str) -> object:
        when, rest = read_when(cell)
        definite = when.end if column.kind == "duration" else when.clocked or when.days
        return definite and not rest and not _is_count(cell)

    return column.mostly(fits)


def _unheaded(column: Column) -> Kind:
    if _holds_own_times(column):
        return "when"
    if column.mostly(_is_price):
        return "cost"
    if column.mostly(str.isdigit):
        return "other"
    return "duration" if column.mostly(lambda cell: length_of(cell, None)) else "other"


def _choose_title(columns: list[Column]) -> None:
    """One column is the title. The others that could be become people, tags or notes."""
    titles = [column for column in columns if column.kind == "title"]
    better = any(column.name not in ("name", "description", "details") for column in titles)
    unstaffed = not any(column.kind == "who" for column in columns)
    for column in titles:
        short = column.mostly(lambda cell: len(cell.split()) < 3)
        if column.name == "name" and (
            column.mostly(has_known_name) or (better and unstaffed and short)
        ):
            column.becomes("who")
    titles = [column for column in titles if column.kind == "title"]
    for column in sorted(titles, key=lambda c: title_rank(c.name.split()[0]) or 0)[1:]:
        if column.name == "station" and column.mostly(is_place):
            column.becomes("where")
        else:
            column.becomes("tags" if column.name in _SORTS else "notes")


def _choose_cost(columns: list[Column], reading: Reading) -> None:
    """One column is the cost. The others are named numbers."""
    if not any(column.kind in ("cost", "each", "hourly") for column in columns):
        for column in columns:
            priced = column.kind == "other" and column.mostly(_is_price)
            if priced and not pattern(_NO_COST).search(column.name):
                column.becomes("cost")
                reading.guess(f'The column "{column.heading}" was taken for the cost.')
                return
    costs = [column for column in columns if column.kind == "cost"]
    # Labour cost and Material cost are parts of one cost, and are added.
    if not all(pattern("labou?r|material|parts|equipment|travel").match(c.name) for c in costs):
        for column in sorted(costs, key=_cost_rank)[1:]:
            column.becomes("other")
    counted = any(column.name in ("qty", "quantity") for column in columns)
    if counted and [column.name for column in costs] == ["price"]:
        costs[0].becomes("each")


def _cost_rank(column: Column) -> int:
    if pattern("running|cumulative|remaining|daily").search(column.name):
        return len(_WHOLE_COSTS) + 1
    return next((n for n, w in enumerate(_WHOLE_COSTS) if w in column.name), len(_WHOLE_COSTS))


def _choose_ends(columns: list[Column]) -> None:
    """Of Arrive and Depart, or of two like columns with no heading, the second is the end."""
    legs = [c for c in columns if c.kind in TIMES and c.name.startswith(("arriv", "depart"))]
    if len(legs) == 2:
        legs[0].becomes("start")
        legs[1].becomes("end")
    sorts = set()
    for column in columns:
        if column.kind == "when" and not column.heading:
            when = read_when(column.cells[0])[0]
            sort = when.clocked, any(days.first.dated for days in when.days)
            if sort in sorts and any(sort):
                column.becomes("end")
            sorts.add(sort)


def _choose_units(columns: list[Column], reading: Reading) -> None:
    """For durations that are plain numbers, under a heading that gives no unit."""
    for column in columns:
        if column.kind != "duration" or column.field.unit or not any(map(_is_count, column.cells)):
            continue
        whens = [read_when(cell)[0] for c in columns if c.kind in TIMES for cell in c.cells]
        in_days = whens and not any(when.timed for when in whens)
        if in_days and any(other.kind == "start" for other in columns):
            unit = "days"
        else:
            unit = "minutes" if max(number_of(c) or 0 for c in column.cells) > 12 else "hours"
        column.field = replace(column.field, unit=unit)
        reading.guess(f'Plain numbers under "{column.heading}" were read as {unit}.')
