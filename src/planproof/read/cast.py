"""One spelling for each person and place, and who is meant by "everyone"."""

from __future__ import annotations

from planproof.read.entries import Reading
from planproof.read.names import EVERYONE, is_everyone
from planproof.read.patterns import pattern


def settle_cast(reading: Reading) -> None:
    people: dict[str, str] = {}
    places: dict[str, str] = {}

    def place(name: str | None) -> str | None:
        return name and places.setdefault(name.casefold(), name)

    _read_matches(reading)
    for entry in reading.entries:
        entry.who = tuple(people.setdefault(name.casefold(), name) for name in entry.who)
        entry.where, entry.origin = place(entry.where), place(entry.origin)
        entry.destination = place(entry.destination)
    starts = {
        people.setdefault(name.casefold(), name): place(start) or start
        for name, start in reading.starting_places.items()
    }
    named = tuple(name for name in people.values() if not is_everyone(name))
    if common := starts.pop(people.get(EVERYONE, EVERYONE), None):
        starts = dict.fromkeys(named, common) | starts
    reading.starting_places = starts
    for entry in reading.entries if len(named) < len(people) else ():
        if word := next(filter(is_everyone, entry.who), None):
            entry.who = named
            if named:
                reading.guess(f'"{word}" was taken to mean {", ".join(named[:20])}.')


def _read_matches(reading: Reading) -> None:
    """In a list of matches, both sides take part."""
    side = r"(?-i:[A-Z])[\w'’]*(?: (?-i:[A-Z0-9])[\w'’]*){0,2}"
    found = {
        entry: sides.groups()
        for entry in reading.entries
        if " v" in entry.title
        and (sides := pattern(rf"({side}) vs?\.? ({side})").search(entry.title))
    }
    for entry, names in found.items() if len(found) > 1 else ():
        entry.who += tuple(name for name in names if name not in entry.who)
