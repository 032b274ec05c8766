"""People, places and lengths that are a part of a step's title, and stay in it."""

from __future__ import annotations

from collections import Counter

from planproof.plan.written import LENGTH_RANGE
from planproof.read.entries import Entry, Reading
from planproof.read.names import are_names, has_known_name, is_place, is_verb, split_people
from planproof.read.patterns import pattern
from planproof.read.text.bare import are_people
from planproof.read.text.pieces import NAMES, cut
from planproof.read.values import add_people, length_of

_SUBJECT = rf"({NAMES})(?: \([a-z ]+\))? (?:(will|to|should|must|is|are|then|both) )?(?-i:([a-z]+))"
_AT = (
    r"\s(?:at|in|on)\s+(?!at\s)(?:(?:the|a|an)\s+)?"
    r"((?:(?!\s(?:at|in|on|with|for|and|to|by|from)\s).)+)"
)
_PHRASAL = r"\b(?:check|sign|plug|fill|wire|put|turn|work)s? [io]n$"
_NO_LENGTH_BEFORE = r"\b(?:in|every|after|within|x|×)\s$"
_NO_LENGTH_AFTER = r"[\w-]|\s(?:before|after|ahead|early|later|prior|out|away|each|per|apart)"


def read_titles(entries: list[Entry], reading: Reading) -> None:
    _read_subjects(entries, reading)
    _read_companions(entries, reading)
    for entry in entries:
        entry.where = entry.where or _place_in(entry.title)
        if entry.length is None and entry.when.end is None:
            entry.length = length_of(_length_in(entry.title), None)


def read_named_titles(entries: list[Entry], reading: Reading) -> None:
    """People in titles that are kept as they are ("Late shift - Ada"), if no field names any."""
    if any(entry.who for entry in entries):
        return
    named = {}
    for entry in entries:
        pieces = cut(entry.title)
        ends = [pieces[-1].text, pieces[0].text] if len(pieces) > 1 else []
        if name := next(filter(are_names, ends), None):
            named[entry] = name
    names = list(named.values())
    if len({*names}) > 1 and 2 * len(names) >= len(entries) and are_people(names):
        for entry, text in named.items():
            add_people(entry, text, reading)
        reading.guess(f'Names in titles, such as "{names[0]}", were taken for who takes part.')


def _read_subjects(entries: list[Entry], reading: Reading) -> None:
    """As in "Ada bakes the bread" and "Ada to book the hall"."""
    opening, doing = {}, {}
    for entry in entries:
        found = pattern(_SUBJECT).match(entry.title)
        if found and are_names(found[1]) and found[3] not in ("v", "vs", "to"):
            opening[entry] = names = found[1]
            agrees = found[2] or found[3].endswith("s") or len(split_people(names)) > 1
            if agrees and is_verb(found[3]):
                doing[entry] = names
    usual = 2 * len(opening) >= len(entries) and are_people(opening.values())
    cast, counts = {name for entry in entries for name in entry.who}, Counter(doing.values())
    for entry, names in (opening if usual else doing).items():
        if usual or has_known_name(names) or names in cast or counts[names] > 1:
            add_people(entry, names, reading)


def _read_companions(entries: list[Entry], reading: Reading) -> None:
    """As in "Talk by Ada" and "Walk with Ada"."""
    joined = {}
    for entry in entries:
        found = pattern(rf"(\w+) (by|with|w/) ({NAMES})(?![\w'’])").search(entry.title)
        if not found or not are_names(names := found[3].rstrip(".")):
            continue
        if found[2].lower() != "by":
            joined[entry] = names
        elif found[1].lower() not in ("approved", "signed", "off", "reviewed") and (
            has_known_name(names) or " " in names or found[1].lower() in ("led", "run", "hosted")
        ):
            add_people(entry, names, reading)
    # In one person's diary, "Lunch with Ada" does not make it Ada's step alone.
    usual = 2 * len(joined) >= len(entries) and are_people(joined.values())
    cast = {name for entry in entries for name in entry.who}
    for entry, names in joined.items():
        if usual or (cast and (has_known_name(names) or names in cast)):
            add_people(entry, names, reading)


def _place_in(title: str) -> str | None:
    place = None
    for found in pattern(_AT).finditer(pattern(r" \(| - |, ").split(title)[0]):
        words = found[1].strip()
        named = words[:1].isupper() and not (has_known_name(words) or found[0].startswith(" on"))
        phrasal = pattern(_PHRASAL).search(title[: found.start() + 3])
        if (is_place(words) or (named and not title.istitle())) and not phrasal:
            place = words
    return place


def _length_in(title: str) -> str:
    """As in "Rest for 1 hour" and "30 min run", but not "2 hours before"."""
    if not pattern(r"\bmin|h(?:ou)?r|[0-9]\s?(?:h|min)|\bfor .*(?:day|week)").search(title):
        return ""
    for found in pattern(rf"(?:(\bfor )|(?<!\S)(?=[0-9]))({LENGTH_RANGE})").finditer(title):
        lasting = found[1] or pattern(r"min|h(?:ou)?r|h$").search(found[2])
        before = pattern(_NO_LENGTH_BEFORE).search(title[: found.start()])
        if lasting and not (before or pattern(_NO_LENGTH_AFTER).match(title, found.end())):
            return found[2]
    return ""
