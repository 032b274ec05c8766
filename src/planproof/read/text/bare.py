"""Bare words in a step's line, such as "Kestrel": a person, a place, a tool, or part of the title.

Lines that are written alike have columns, as a table has. Each column is judged as a whole, so a
few familiar words in it settle the unfamiliar ones.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Literal, NamedTuple, TypeAlias

from planproof.read.entries import Entry, Reading
from planproof.read.names import (
    are_names,
    has_known_name,
    is_equipment,
    is_place,
    is_role,
    split_people,
)
from planproof.read.patterns import pattern, words_of
from planproof.read.text.pieces import Piece
from planproof.read.values import OPEN_PRICE, add_people, is_undecided, uses_of
from planproof.read.vocabulary import COMMON, is_among

_Sort: TypeAlias = Literal["person", "place", "tool"]
_Position: TypeAlias = Literal["alone", "first", "after", "bracketed", "below"]
_OPENING = ("first", "alone")
# The pieces of each step's own line, and then of each line below it.
Lines: TypeAlias = dict[Entry, list[list[Piece]]]


class _Bare(NamedTuple):
    entry: Entry
    piece: Piece
    text: str
    sort: _Sort | None
    # The pieces before it in the step's own line; None in a line below that.
    before: list[Piece] | None
    column: _Column

    @property
    def is_title(self) -> bool:
        """Whether everything before it in the line has been put to some other use."""
        return self.before is not None and all(piece.used for piece in self.before)


@dataclass(slots=True, eq=False)
class _Column:
    position: _Position
    cells: list[_Bare] = field(default_factory=list)
    sorted: dict[_Sort | None, list[str]] = field(default_factory=lambda: defaultdict(list))
    holds: _Sort | None = None

    def add(self, cell: _Bare) -> None:
        self.cells.append(cell)
        self.sorted[cell.sort].append(cell.text)

    def of(self, sort: _Sort) -> list[str]:
        return self.sorted[sort]


def are_people(names: Iterable[str]) -> bool:
    """People are known by name, or come up again."""
    return any(count > 1 or has_known_name(text) for text, count in Counter(names).items())


def read_bare_pieces(lines: Lines, reading: Reading, named: Iterable[str]) -> None:
    """`named` are the people that the file has already made plain."""
    cells = _cells(lines, reading)
    columns = list(dict.fromkeys(cell.column for cell in cells))
    cast = _find_people(columns, len(lines), {name.casefold() for name in named})
    for column in columns:
        column.holds = column.holds or _things_in(column, lines)
    staffed = {column.position for column in columns if column.holds == "person"}
    priced = 2 * sum(entry.cost is not None for entry in lines) >= len(lines)
    for cell in cells:
        if priced and not (cell.entry.cost or cell.is_title) and is_undecided(cell.text):
            # It may be the price that is still to come, so the step is not free.
            cell.entry.cost, cell.piece.used = OPEN_PRICE, True
        elif _is_person(cell, cast, len(lines), nearby=cell.column.position in staffed):
            add_people(cell.entry, cell.text, reading)
            cell.piece.used = True
        else:
            _read_thing(cell)


def _cells(lines: Lines, reading: Reading) -> list[_Bare]:
    cells = []
    columns: dict[tuple[_Position, int, int], _Column] = {}
    sort_of = cache(partial(_sort, visited=_visited(reading)))
    for entry, own_lines in lines.items():
        for below, pieces in enumerate(own_lines):
            unused = [piece for piece in pieces if not piece.used]
            if below and any(len(piece.text.split()) > 5 or piece.mark == ":" for piece in unused):
                continue
            headed = below and unused == pieces and pieces[1:] and pieces[1].mark == "-"
            if (
                headed
                and not any(has_known_name(piece.text) for piece in pieces)
                and pieces[0].text.endswith("s")
            ):
                # "Top shelf - jars, tins" says what is there.
                continue
            alone = all(are_names(piece.text) for piece in unused)
            # A list inside one column does not push the later columns along.
            counts: dict[_Position, tuple[int, int]] = defaultdict(lambda: (0, 0))
            for index, piece in enumerate(unused):
                later: _Position = "bracketed" if piece.bracketed else "after"
                own: _Position = "alone" if alone and not piece.bracketed else "first"
                beside = index and not (alone and piece.mark == ",")
                position = "below" if below else later if beside else own
                major, minor = counts[position]
                listed = piece.mark == "," and major > 0
                counts[position] = (major, minor + 1) if listed else (major + 1, 0)
                text = piece.text.rstrip(".")
                column = columns.setdefault((position, *counts[position]), _Column(position))
                before = None if below else pieces[: pieces.index(piece)]
                cells.append(_Bare(entry, piece, text, sort_of(text), before, column))
                column.add(cells[-1])
    return cells


def _visited(reading: Reading) -> set[str]:
    """Names that the file shows to be places, as "gig in Ghent" and "drive to Ghent" do."""
    leading = r"\b(?:(?<!-)in|(?:drive|train|fly|flight|travel|bus|coach|ferry) to)"
    return set(pattern(rf"{leading} ((?-i:[A-Z])\w+)").findall(reading.text[:100_000]))


def _sort(text: str, visited: set[str]) -> _Sort | None:
    if are_names(text) and has_known_name(text):
        return "person"
    if is_equipment(text):
        return "tool"
    return "place" if is_place(text) or text in visited else "person" if are_names(text) else None


def _find_people(columns: list[_Column], steps: int, cast: set[str]) -> set[str]:
    """Mark the columns of people, and give every name in lower case."""

    def take(column: _Column) -> None:
        column.holds = "person"
        cast.update(*map(_names, column.of("person")))

    named = [c for c in columns if 2 * len(c.of("person")) >= len(c.cells)]
    for column in named:
        habit = column.position not in _OPENING or len(column.of("person")) > 1
        if habit and any(map(has_known_name, column.of("person"))):
            take(column)
    written = Counter(name for c in named for text in c.of("person") for name in _names(text))
    for column in sorted(named, key=lambda column: column.position in _OPENING):
        names = column.of("person")
        # Beside a column of people, a second one of unfamiliar words is of something else.
        staffed = {cell.entry for c in columns if c.holds for cell in c.cells}
        unstaffed = 2 * sum(c.entry in staffed or bool(c.entry.who) for c in column.cells) < len(
            names
        )
        if column.position in ("after", "bracketed"):
            likely = unstaffed or any(split_people(text)[1:] for text in names)
        elif column.position == "below":
            likely = unstaffed and 2 * len(names) > steps
        else:
            # A rota's lines may hold nothing but names, or open with them.
            shifts = all(cell.entry.when.end for cell in column.cells)
            likely = not cast and shifts and 5 * len(names) >= 4 * steps and len({*names}) > 2
        known = column.position not in _OPENING and any(cast & _names(text) for text in names)
        recurs = any(written[name] > 1 for text in names for name in _names(text))
        if known or (likely and recurs and (not cast or 5 * len(names) >= 2 * steps)):
            take(column)
    for column in columns if not cast else ():
        trades = sum(_is_trade(cell.text) for cell in column.cells)
        usual = 5 * (trades + len(column.of("person"))) >= 4 * steps
        if column.position not in _OPENING and trades > 1 and usual:
            take(column)
    return cast


def _is_trade(text: str) -> bool:
    return is_role(text) or bool(pattern(r"\b(?:crew|team|ltd|inc|co|llc|sons)\.?$").search(text))


@lru_cache(maxsize=4096)
def _names(text: str) -> frozenset[str]:
    return frozenset(name.casefold() for name, _ in split_people(text))


def _things_in(column: _Column, lines: Lines) -> _Sort | None:
    cells, places = column.cells, len(column.of("place"))
    if column.position in _OPENING:
        all_cut = all(len(pieces[0]) > 1 for pieces in lines.values())
        return "place" if all_cut and places == len(lines) else None
    if len(cells) < 2 or 5 * len(cells) < 2 * len(lines):
        return None
    if 2 * len(column.of("tool")) >= max(len(cells), 3):
        return "tool"
    short = sum(len(cell.text.split()) < 4 for cell in cells)
    recurs = 3 * len({cell.text for cell in cells}) <= 2 * len(cells)
    return (
        "place" if 3 * places >= len(cells) or (places and recurs and short == len(cells)) else None
    )


def _is_person(cell: _Bare, cast: set[str], steps: int, *, nearby: bool) -> bool:
    """`nearby`: other lines have people in much the same position."""
    text, names, column = cell.text, _names(cell.text), cell.column
    opening = column.position in _OPENING
    if names and names <= cast:
        return True
    if cell.sort == "person":
        # A title such as "Anne Frank Story" opens with a name, and names nobody who takes part.
        familiar = has_known_name(text) and not (column.position == "alone" and " " in text)
        if column.holds == "person" or familiar or cast & names:
            return True
        if cell.piece.mark in (",", "/") and _follows_person(cell):
            return not column.holds and (opening or len(column.cells) < 0.7 * steps)
        titles = cell.is_title and column.position != "alone"
        return nearby and not (titles or column.holds or cell.entry.who or " " in text)
    if cell.sort or column.holds != "person" or opening:
        return False
    # Among names, "Chase" is one too, and so are "the plumber" and, in lower case, "oona".
    lower = any(name.islower() for name in column.of("person"))
    return all(
        _is_trade(name)
        or name in cast
        or (
            (text[0].isupper() or lower)
            and words_of(name) == [name]
            and not (is_among(name, COMMON) or name.endswith(("ing", "ed")))
        )
        for name in names
    )


def _follows_person(cell: _Bare) -> bool:
    return bool(cell.entry.who) and (not cell.before or cell.entry.who[-1] in cell.before[-1].text)


def _read_thing(cell: _Bare) -> None:
    entry, piece, text, sort, _, column = cell
    words, places = len(text.split()), column.holds == "place"
    sure_places = places and 3 * len(column.of("place")) >= 2 * len(column.cells)
    if (cell.is_title or (piece.mark == ":" and not piece.bracketed)) and not sure_places:
        return
    if sort == "tool" or (column.holds == "tool" and sort is None and words < 3):
        entry.uses.update(uses_of(text))
        piece.used = column.holds is not None
    elif entry.where is None and (sort == "place" or (places and words < 4)):
        # A lone place may be what the step is about: "Visit - Science Museum".
        entry.where, piece.used = (
            text,
            column.holds is not None or piece.mark == "," or text.islower(),
        )
