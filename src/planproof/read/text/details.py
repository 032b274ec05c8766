"""A step's title, people, place, price and notes, from the words of its lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from planproof.read.entries import Entry, Reading
from planproof.read.names import is_place
from planproof.read.patterns import pattern
from planproof.read.text.bare import read_bare_pieces
from planproof.read.text.moves import read_moves
from planproof.read.text.pieces import Piece, cut, join, read_pieces
from planproof.read.text.titles import read_titles
from planproof.read.values import length_of

_LONGEST_TITLE_PART = 7


@dataclass(frozen=True, slots=True)
class _Title:
    text: str
    prefix: str
    # What to call the step if its line turns out to be nothing but names.
    fallback: str


class Details:
    """Gathers the lines of every step, since some words can only be judged beside the others."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._titles: dict[Entry, _Title] = {}
        self._lines: dict[Entry, list[list[Piece]]] = {}

    def read(
        self,
        entry: Entry,
        text: str,
        *,
        bold: tuple[str, ...] = (),
        prefix: str = "",
        fallback: str = "",
    ) -> None:
        """`text` is the step's own line without its days and times."""
        title = next((words for words in bold if words and text.startswith(f"{words} ")), "")
        follows = text[len(title) :]
        apart = title and pattern(r" (?:at|in|by|led by|run by|with) ").match(follows)
        pieces = cut(f"{title} · {follows}" if apart else text)
        read_pieces(entry, pieces, self._reading, titled=True, timed=True)
        self._titles[entry], self._lines[entry] = _Title(text, prefix, fallback), [pieces]

    def add(self, entry: Entry, text: str, *, timed: bool = True) -> None:
        """A further line about a step. With `timed`, it may give the step's time."""
        pieces, length = cut(text), entry.length
        read_pieces(entry, pieces, self._reading, titled=False, timed=timed)
        if entry.length != length and not (pieces[0].used or is_place(pieces[0].text)):
            # In "Knead (10 min)" the length is that of one part of the step.
            entry.length = length
            for piece in pieces:
                piece.used = piece.used and not length_of(piece.text, None)
        self._lines.setdefault(entry, [[]]).append(pieces)

    def settle(self) -> None:
        self.settle_pieces(self._reading.starting_places)
        read_titles(list(self._titles), self._reading)
        read_moves({entry: title.text for entry, title in self._titles.items()}, self._reading)

    def settle_pieces(self, named: Iterable[str]) -> None:
        """Without looking into the wording of titles. `named` are known to be people."""
        cast = {*named, *(name for entry in self._lines for name in entry.who)}
        read_bare_pieces(self._lines, self._reading, cast.union(*self._reading.groups.values()))
        for entry, lines in self._lines.items():
            first, *below = ([piece for piece in pieces if not piece.used] for pieces in lines)
            if entry in self._titles:
                _write_title(entry, first, self._titles[entry])
            entry.notes += tuple(filter(None, map(join, below)))


def _write_title(entry: Entry, pieces: list[Piece], written: _Title) -> None:
    """A long description, or a second sentence, is a note."""
    notes = (
        index
        for index, piece in enumerate(pieces)
        if index and (piece.mark == "." or len(piece.text.split()) > _LONGEST_TITLE_PART)
    )
    end = next(notes, len(pieces))
    entry.notes += tuple(filter(None, [join(pieces[end:])]))
    unnamed = written.fallback or ("Shift" if entry.when.end else written.text)
    title = join(pieces[:end]).rstrip(".:") or unnamed
    entry.title = f"{written.prefix}: {title}" if written.prefix else title
