"""Bare words in a step's line, such as "Kestrel": a person, a place, a tool, or part of the title.

Each is judged once the whole file has been read, by what stands in its position on other lines.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from planproof.read.entries import Entry, Reading
from planproof.read.names import are_names, has_known_name, is_equipment, is_place, split_people
from planproof.read.text.pieces import Piece
from planproof.read.values import add_people, uses_of

_Sort: TypeAlias = Literal["person", "place", "tool"]
_Position: TypeAlias = Literal["alone", "first", "after", "bracketed", "below"]


class _Bare(NamedTuple):
    entry: Entry
    piece: Piece
    text: str
    sort: _Sort | None


def are_people(names: Iterable[str]) -> bool:
    """People are known by name, or come up again."""
    return any(count > 1 or has_known_name(text) for text, count in Counter(names).items())


def read_bare_pieces(lines: dict[Entry, list[list[Piece]]], reading: Reading) -> None:
    """`lines` has the pieces of each step's own line, and then of each line below it."""
    slots = _slots(lines)
    cast = _cast(slots, lines, reading)
    all_cut = all(len(pieces[0]) > 1 for pieces in lines.values())
    for (position, _), found in slots.items():
        sorts = Counter(bare.sort for bare in found)
        # It is as good as a column, so its words are no part of the titles.
        regular = len(found) > 1 and 5 * len(found) >= 2 * len(lines)
        places = regular and 2 * sorts["place"] >= len(found)
        tools = sorts["tool"] > 1 and 2 * sorts["tool"] >= len(found)
        for entry, piece, text, sort in found:
            listed = (
                piece.mark == ","
                and bool(entry.who)
                and (position == "alone" or len(found) < len(lines) * 0.7)
            )
            words = len(text.split())
            if sort == "person" and (listed or has_known_name(text) or cast & _names(text)):
                add_people(entry, text, reading)
                piece.used = True
            elif position == "first" and all_cut and sorts["place"] == len(lines):
                entry.where, piece.used = entry.where or text, entry.where is None
            elif position in ("first", "alone") or (piece.mark == ":" and not piece.bracketed):
                continue
            elif sort == "tool" or (tools and sort is None and words < 3):
                entry.uses.update(uses_of(text))
                piece.used = regular
            elif entry.where is None and (sort == "place" or (places and words < 4)):
                entry.where, piece.used = text, places


def _slots(lines: dict[Entry, list[list[Piece]]]) -> dict[tuple[_Position, int], list[_Bare]]:
    slots: dict[tuple[_Position, int], list[_Bare]] = defaultdict(list)
    for entry, own_lines in lines.items():
        for below, pieces in enumerate(own_lines):
            unused = [piece for piece in pieces if not piece.used]
            if below and any(len(piece.text.split()) > 5 or piece.mark == ":" for piece in unused):
                continue
            alone = all(are_names(piece.text) for piece in unused)
            for index, piece in enumerate(unused):
                later: _Position = "bracketed" if piece.bracketed else "after"
                own: _Position = "alone" if alone and not piece.bracketed else "first"
                beside = index and not (alone and piece.mark == ",")
                text = piece.text.rstrip(".")
                position = "below" if below else later if beside else own
                slots[position, index].append(_Bare(entry, piece, text, _sort(text)))
    return slots


def _cast(
    slots: dict[tuple[_Position, int], list[_Bare]],
    lines: dict[Entry, list[list[Piece]]],
    reading: Reading,
) -> set[str]:
    """The names that stand for people, usual names or not."""
    cast = {name for entry in lines for name in entry.who} | set(reading.starting_places)
    people = {slot: [b.text for b in found if b.sort == "person"] for slot, found in slots.items()}
    known = {slot for slot, names in people.items() if any(map(has_known_name, names))}
    for slot, names in people.items():
        if slot[0] in ("after", "bracketed") or (
            slot[0] == "below" and 2 * len(names) > len(lines)
        ):
            likely = not (known or cast)
        else:
            # A rota's lines may hold nothing but names, or open with them.
            shifts = all(bare.entry.when.end for bare in slots[slot])
            likely = not known and shifts and 5 * len(names) >= 4 * len(lines) and len({*names}) > 2
        if 2 * len(names) >= len(slots[slot]) and (slot in known or (likely and are_people(names))):
            cast.update(*map(_names, names))
    return cast


def _names(text: str) -> set[str]:
    return {name for name, _ in split_people(text)}


def _sort(text: str) -> _Sort | None:
    if are_names(text) and has_known_name(text):
        return "person"
    if is_equipment(text):
        return "tool"
    return "place" if is_place(text) else "person" if are_names(text) else None
