"""A step's title, people, place and tools, from the words of its line.

A bare word such as "Kestrel" may be a person, a room or a part of the title. It is judged once
the whole file has been read, by the company it keeps in the same position on other lines.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from planproof.plan.written import LENGTH_RANGE
from planproof.read.cast import is_everyone
from planproof.read.entries import Entry, Reading
from planproof.read.names import (
    could_be_name,
    is_equipment,
    is_known_name,
    is_place,
    is_verb,
    split_people,
)
from planproof.read.patterns import pattern
from planproof.read.text.moves import read_moves
from planproof.read.text.pieces import NAMES, Piece, cut, join, read_pieces
from planproof.read.values import add_people, length_of, uses_of

_Sort: TypeAlias = Literal["person", "place", "tool"]
_Slot: TypeAlias = tuple[str, int]
_LONGEST_TITLE_PART = 7
_SUBJECT = rf"({NAMES})(?: \([a-z ]+\))? (?:(will|to|should|must|is|are|then|both) )?([a-z]+)"
_AT = r"\s(?:at|in|on)\s+(?!at\s)(?:(?:the|a|an)\s+)?((?:(?!\s(?:at|in|on|with|for|and|to|by|from)\s).)+)"


@dataclass(slots=True)
class _Written:
    entry: Entry
    # The title's line first, where there is one to read, then each line of details.
    lines: list[list[Piece]] = field(default_factory=list)
    text: str = ""
    prefix: str = ""
    # What to call it if it turns out to be nothing but names.
    fallback: str = ""


class Details:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._written: dict[Entry, _Written] = {}

    def read(
        self,
        entry: Entry,
        text: str,
        *,
        bold: tuple[str, ...] = (),
        prefix: str = "",
        fallback: str = "",
    ) -> None:
        """`text` is the step's line without its days and times."""
        title = next((words for words in bold if words and text.startswith(f"{words} ")), "")
        follows = text[len(title) :]
        apart = title and pattern(r" (?:at|in|by|led by|run by|with) ").match(follows)
        pieces = cut(f"{title} · {follows}" if apart else text)
        read_pieces(entry, pieces, self._reading, titled=True, timed=True)
        self._written[entry] = _Written(entry, [pieces], text, prefix, fallback)

    def add(self, entry: Entry, text: str, *, timed: bool = True) -> None:
        """A further line about a step. With `timed`, it may give the step's time."""
        pieces, length = cut(text), entry.length
        read_pieces(entry, pieces, self._reading, titled=False, timed=timed)
        if pieces and not (pieces[0].used or is_place(pieces[0].text)) and entry.length != length:
            # In "Knead (10 min)" the length is that of one part of the step.
            entry.length = length
            for piece in pieces:
                piece.used = piece.used and not length_of(piece.text, None)
        self._written.setdefault(entry, _Written(entry, [[]])).lines.append(pieces)

    def settle(self) -> None:
        written = list(self._written.values())
        _read_bare_pieces(written, self._reading)
        titled = [item for item in written if item.text]
        for item in written:
            _write_title(item)
        _read_subjects([item.entry for item in titled], self._reading)
        for item in titled:
            _read_title(item.entry)
        read_moves({item.entry: item.text for item in titled}, self._reading)


def read_titles(entries: list[Entry], reading: Reading) -> None:
    """People named in titles that are kept as they are ("Late shift - Ana"), if no field names any."""
    if any(entry.who for entry in entries):
        return
    named = {}
    for entry in entries:
        pieces = cut(entry.title)
        ends = [
            piece.text for piece in (*pieces[1:][-1:], *pieces[:-1][:1]) if _is_people(piece.text)
        ]
        if ends:
            named[entry] = ends[0]
    names = Counter(named.values())
    if len(names) > 1 and 2 * len(named) >= len(entries) and _are_people(names):
        for entry, text in named.items():
            add_people(entry, text, reading)
        reading.guess(
            f'Names in titles, such as "{next(iter(names))}", were taken for who takes part.'
        )


def _is_people(text: str) -> bool:
    people = split_people(text.rstrip("."))
    return bool(people) and all(could_be_name(n) or is_everyone(n) for n, _ in people)


def _is_known(text: str) -> bool:
    return any(is_known_name(name) or is_everyone(name) for name, _ in split_people(text))


def _are_people(names: Counter[str]) -> bool:
    """People are known by name, or come up again."""
    return any(_is_known(text) or count > 1 for text, count in names.items())


def _sort(text: str) -> _Sort | None:
    if _is_people(text) and _is_known(text):
        return "person"
    if is_equipment(text):
        return "tool"
    return "place" if is_place(text) else "person" if _is_people(text) else None


def _read_bare_pieces(written: list[_Written], reading: Reading) -> None:
    slots: dict[_Slot, list[tuple[Entry, Piece]]] = defaultdict(list)
    for item in written:
        for number, pieces in enumerate(item.lines):
            bare = [piece for piece in pieces if not piece.used]
            if number and any(len(piece.text.split()) > 5 or piece.mark == ":" for piece in bare):
                continue
            for index, piece in enumerate(bare):
                where = (
                    "below"
                    if number
                    else "("
                    if piece.bracketed and index
                    else "-"
                    if index
                    else "only"
                    if all(_is_people(p.text) for p in bare)
                    else "first"
                )
                slots[where, index].append((item.entry, piece))
    texts = {slot: [piece.text.rstrip(".") for _, piece in found] for slot, found in slots.items()}
    known = {
        slot
        for slot, words in texts.items()
        if any(_sort(t) == "person" and _is_known(t) for t in words)
    }
    cast = {name for item in written for name in item.entry.who} | set(reading.starting_places)
    for slot, words in texts.items():
        names = Counter(text for text in words if _sort(text) == "person")
        unrivalled = not (known or cast) and (
            slot[0] in ("(", "-") or (slot[0] == "below" and 2 * names.total() > len(written))
        )
        # A rota's lines may hold nothing but names, or open with them.
        rota = (
            not known
            and all(entry.when.end for entry, _ in slots[slot])
            and 5 * names.total() >= 4 * len(written)
            and len(names) > 2
        )
        if 2 * names.total() >= len(words) and (
            slot in known or ((unrivalled or rota) and _are_people(names))
        ):
            cast |= {name for text in names for name, _ in split_people(text)}
    for slot, found in slots.items():
        sorts = Counter(_sort(text) for text in texts[slot])
        regular = 5 * len(found) >= 2 * len(written) and len(found) > 1
        for (entry, piece), text in zip(found, texts[slot], strict=True):
            sort = _sort(text)
            if sort == "person" and (
                _is_known(text)
                or (piece.mark == "," and slot[0] == "only" and entry.who)
                or cast & {n for n, _ in split_people(text)}
            ):
                add_people(entry, text, reading)
                piece.used = True
            elif (
                slot[0] == "first"
                and sort == "place"
                and entry.where is None
                and sorts["place"] == len(written)
                and all(len(i.lines[0]) > 1 for i in written)
            ):
                entry.where, piece.used = text, True
            elif slot[0] in ("first", "only") or (piece.mark == ":" and not piece.bracketed):
                continue
            elif sort == "tool" or (
                sort is None
                and sorts["tool"] > 1
                and 2 * sorts["tool"] >= len(found)
                and len(text.split()) < 3
            ):
                entry.uses.update(uses_of(text))
                piece.used = regular
            elif entry.where is None and (
                sort == "place"
                or (regular and 2 * sorts["place"] >= len(found) and len(text.split()) < 4)
            ):
                entry.where = text
                piece.used = regular and 2 * sorts["place"] >= len(found)


def _write_title(item: _Written) -> None:
    entry = item.entry
    first, *below = ([piece for piece in pieces if not piece.used] for pieces in item.lines)
    if item.text:
        long = next(
            (n for n, p in enumerate(first) if n and len(p.text.split()) > _LONGEST_TITLE_PART),
            len(first),
        )
        title, said = join(first[:long]), ""
        if sentences := pattern(r"(.*?\w{5})[.!] ((?-i:[A-Z]).*)").fullmatch(title):
            title, said = sentences[1], sentences[2]
        below[:0] = [[Piece(said, "")] if said else [], first[long:]]
        title = title.rstrip(".:") or item.fallback or ("Shift" if entry.when.end else item.text)
        entry.title = f"{item.prefix}: {title}" if item.prefix else title
    entry.notes += tuple(join(pieces) for pieces in below if pieces)


def _read_subjects(entries: list[Entry], reading: Reading) -> None:
    """ "Ana bakes the bread", "Ana to book the hall", "Talk by Ana", "Walk with Ana"."""
    cast = {name for entry in entries for name in entry.who}
    opening = {
        e: found
        for e in entries
        if (found := pattern(_SUBJECT).match(e.title))
        and _is_people(found[1])
        and found[3] not in ("v", "vs", "to")
    }
    doing = {
        entry: found[1]
        for entry, found in opening.items()
        if is_verb(found[3])
        and (found[2] or found[3].endswith("s") or len(split_people(found[1])) > 1)
    }
    counts = Counter(doing.values())
    if 2 * len(opening) >= len(entries) and _are_people(
        Counter(found[1] for found in opening.values())
    ):
        doing = {entry: found[1] for entry, found in opening.items()}
        cast |= set(doing.values())
    for entry, names in doing.items():
        if _is_known(names) or names in cast or counts[names] > 1:
            add_people(entry, names, reading)
    joined = {}
    for entry in entries:
        found = pattern(rf"\b(by|with|w/) ({NAMES})(?![\w'’])").search(entry.title)
        if (
            found
            and _is_people(found[2])
            and not pattern(r"(?:approved|signed|off|reviewed) $").search(
                entry.title[: found.start()]
            )
        ):
            if found[1] == "by" and (
                _is_known(found[2])
                or " " in found[2]
                or pattern(r"(?:led|run|hosted) by").search(entry.title)
            ):
                add_people(entry, found[2].rstrip("."), reading)
            elif found[1] != "by":
                joined[entry] = found[2].rstrip(".")
    # In one person's diary, "Lunch with Ana" does not make it Ana's step alone.
    usual = 2 * len(joined) >= len(entries) and _are_people(Counter(joined.values()))
    named = any(entry.who for entry in entries)
    for entry, names in joined.items():
        if usual or (named and (_is_known(names) or names in cast)):
            add_people(entry, names, reading)


def _read_title(entry: Entry) -> None:
    """A place or a length that is a part of the title, and stays in it."""
    if entry.where is None:
        for found in pattern(_AT).finditer(
            entry.title.split(" (")[0].split(" - ")[0].split(", ")[0]
        ):
            words = found[1].strip()
            named = (
                words[0].isupper()
                and not _is_known(words)
                and not found[0].startswith(" on")
                and not entry.title.istitle()
            )
            if (is_place(words) or named) and not pattern(
                r"\b(?:check|sign|plug|fill|wire|put|turn|work)s? [io]n$"
            ).search(entry.title[: found.start() + 3]):
                entry.where = words
    if (
        entry.length is None
        and entry.when.end is None
        and pattern(r"min|h(?:ou)?r|[0-9]h\b|day|week").search(entry.title)
    ):
        lasting = rf"\bfor ({LENGTH_RANGE})|(?:^|(?<!\bin)(?<!every)(?<!after)(?<!within)(?<!\bx)(?<!×) )(?=[0-9])({LENGTH_RANGE})"
        found_length = pattern(
            rf"(?:{lasting})(?![\w-]|\s(?:before|after|ahead|early|later|prior|out|away|each|per|apart))"
        ).search(entry.title)
        if found_length and (
            found_length[1] or pattern(r"min|h(?:ou)?r|h$").search(found_length[2])
        ):
            entry.length = length_of(found_length[1] or found_length[2], None)
