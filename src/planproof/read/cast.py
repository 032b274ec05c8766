"""One spelling for each person and place, and who is meant by "everyone"."""

from __future__ import annotations

from planproof.read.entries import Reading
from planproof.read.names import EVERYONE, is_everyone
from planproof.read.patterns import pattern
from planproof.read.vocabulary import TITLES


def settle_cast(reading: Reading) -> None:
    people: dict[str, str] = {}
    places: dict[str, str] = {}

    def place(name: str | None) -> str | None:
        return name and places.setdefault(name.casefold(), name)

    _read_matches(reading)
    people.update(_short_forms(reading))
    for entry in reading.entries:
        entry.who = tuple(people.setdefault(name.casefold(), name) for name in entry.who)
        entry.where, entry.origin = place(entry.where), place(entry.origin)
        entry.destination = place(entry.destination)
    starts = {
        people.setdefault(name.casefold(), name): place(start) or start
        for name, start in reading.starting_places.items()
    }
    named = tuple(name for name in dict.fromkeys(people.values()) if not is_everyone(name))
    if common := starts.pop(people.get(EVERYONE, EVERYONE), None):
        starts = dict.fromkeys(named, common) | starts
    reading.starting_places = starts
    for group, names in reading.groups.items():
        members = (people.get(name.casefold(), name) for name in names if not is_everyone(name))
        reading.groups[group] = tuple(dict.fromkeys(members))
    for entry in reading.entries if any(map(is_everyone, people)) else ():
        if word := next(filter(is_everyone, entry.who), None):
            entry.who = named
            if named:
                reading.guess(f'"{word}" was taken to mean {", ".join(named[:20])}.')


def _short_forms(reading: Reading) -> dict[str, str]:
    """Where only one person is "Dr Lee", "Lee" and "Dr. Lee" are that person too."""
    titled: dict[str, dict[str, str]] = {}
    for name in dict.fromkeys(name for entry in reading.entries for name in entry.who):
        title, _, rest = name.casefold().replace(".", "").partition(" ")
        if len(rest) > 1 and title in TITLES:
            titled.setdefault(rest, {}).setdefault(title, name)
    return {
        form: name
        for rest, names in titled.items()
        for title, name in names.items()
        for form in (f"{title} {rest}", f"{title}. {rest}", *([rest] if len(names) == 1 else []))
    }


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
