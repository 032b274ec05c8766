"""People, places and lengths that are named within the wording of a step's title."""

from __future__ import annotations

import re
from collections import Counter

from planproof.plan.written import LENGTH_RANGE
from planproof.read.entries import Entry, Reading
from planproof.read.names import (
    are_names,
    has_known_name,
    is_everyday,
    is_place,
    is_spot,
    is_verb,
    split_people,
)
from planproof.read.patterns import pattern
from planproof.read.text.bare import are_people
from planproof.read.text.pieces import NAMES
from planproof.read.values import add_people, length_of

_SUBJECT = rf"({NAMES})(?: \([a-z ]+\))? (?:(will|to|should|must|is|are|then|both) )?(?-i:([a-z]+))"
_LINK = r"(?:at|in|on|with|w/|for|and|to|by|from|of)"
_AT = rf"\s(at|in|on)\s+(?!at\s)((?:the|an?)\s+)?((?:(?!\s{_LINK}\s).)+)"
_PHRASAL = r"\b(?:(?:check|sign|plug|fill|wire|put|turn|work)s? [io]n|look(?:s|ing)? at)$"
# Without its place or its people, such a title would say nothing.
_VAGUE = (
    r"(?:.* )?(?:is|are|be)|(?:\w+ )?(?:stop|visit|time|day|morning|afternoon|evening|night"
    r"|hours?|back|stay|relax"
    r"|arriv\w+|meet|drop(?:[- ]off)?|call|start|finish|end|tour|shift|session|work)"
)
_NO_LENGTH_BEFORE = (
    r"\b(?:in|every|each|per|after|within|x|×|happy|rush|golden|blue|office|first|last)\s$"
)
_NO_LENGTH_AFTER = r"[\w-]|\s(?:before|after|ahead|early|later|prior|out|away|each|per|apart)"


def read_titles(entries: list[Entry], reading: Reading) -> None:
    _read_subjects(entries, reading)
    _read_companions(entries, reading)
    _read_last_names(entries, reading)
    for entry in entries:
        _read_place(entry)
        read_own_length(entry)


def _read_subjects(entries: list[Entry], reading: Reading) -> None:
    """As in "Ada bakes the bread" and "Ada to book the hall"."""
    opening, doing = {}, {}
    subjects = {e: found for e in entries if (found := pattern(_SUBJECT).match(e.title))}
    # Even an everyday word is a name if it does one thing after another.
    deeds = {(f[1], f[3]) for entry, f in subjects.items() if _acts(f) and not entry.who}
    acts = Counter(name for name, _ in deeds)
    for entry, found in subjects.items():
        names = found[1]
        if (are_names(names) or acts[names] > 3) and found[3] not in ("v", "vs", "to"):
            agrees = found[2] or found[3].endswith("s") or len(split_people(names)) > 1
            if not entry.who and (agrees or has_known_name(names)):
                opening[entry] = names
            if agrees and is_verb(found[3]):
                doing[entry] = names
    usual = 2 * len(opening) >= len(entries) and are_people(opening.values())
    cast = {name for entry in entries for name in entry.who}
    for entry, names in (opening if usual else doing).items():
        if usual or has_known_name(names) or names in cast or acts[names] > 1:
            add_people(entry, names, reading)


def _acts(subject: re.Match[str]) -> bool:
    return subject[3].endswith("s") and is_verb(subject[3]) and not is_verb(subject[1].lower())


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
        if usual:
            shorter = re.sub(rf" (?:with|w/) {re.escape(names)}\b", "", entry.title)
            entry.title = entry.title if pattern(_VAGUE).fullmatch(shorter) else shorter


def _read_last_names(entries: list[Entry], reading: Reading) -> None:
    """As in "feed the hens Ada", where most lines end so. One alone may be "phone Ada"."""
    ending = {}
    for entry in entries:
        found = pattern(rf"(.*?\b(?-i:[a-z]+)) ({NAMES})").fullmatch(entry.title)
        linked = found and pattern(
            rf"\b(?:{_LINK}|the|vs?|w|up|call|phone|ring|text|meet|see|visit)$"
        ).search(found[1])
        if found and not (linked or entry.who) and are_names(found[2]):
            ending[entry] = found
    names = [found[2] for found in ending.values()]
    staffed = len(names) + sum(bool(entry.who) for entry in entries)
    if 3 * staffed >= 2 * len(entries) > 4 and len(names) > 1 and are_people(names):
        for entry, found in ending.items():
            entry.title = found[1]
            add_people(entry, found[2], reading)


def _read_place(entry: Entry) -> None:
    title = entry.title
    for found in reversed([*pattern(_AT).finditer(pattern(r" \(| - |, ").split(title)[0])]):
        link, words = found[1].lower(), found[3].strip()
        if not words or pattern(_PHRASAL).search(title[: found.end(1)]):
            continue
        common = " " not in words and is_everyday(words.lower())
        named = words[0].isupper() and not (common or has_known_name(words) or title.istitle())
        spot = link == "at" and found[2] and is_spot(words)
        if is_place(words) or (link != "on" and (named or spot)):
            entry.where = entry.where or words
            before = title[: found.start()]
            if entry.where.casefold() == words.casefold() and not pattern(_VAGUE).fullmatch(before):
                entry.title = before + title[found.end() :]
            return


def read_own_length(entry: Entry) -> None:
    """As in "Rest for 1 hour", "30-minute call" and "quiet hour", but not "2 hours before"."""
    title = entry.title
    if entry.length or entry.when.end or entry.moments:
        return
    if not pattern(r"\bmin|h(?:ou)?r|[0-9]\s?(?:h|min)|\bfor .*(?:day|week)").search(title):
        return
    for found in pattern(rf"(?:(\bfor )|(?<![^\s(]))({LENGTH_RANGE}|(?:half )?hour\b)").finditer(
        title
    ):
        lasting = found[1] or pattern(r"min|h(?:ou)?r|h$").search(found[2])
        before = pattern(_NO_LENGTH_BEFORE).search(title[: found.start()])
        rest = title[found.end() :].removeprefix("-long")
        if lasting and not (before or pattern(_NO_LENGTH_AFTER).match(rest)):
            entry.length = length_of(pattern("^hour").sub("1 hour", found[2]), None)
            return
