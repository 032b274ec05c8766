"""Times counted from an event that do not open their line, or show only beside the others."""

from __future__ import annotations

from dataclasses import replace

from planproof.plan.days import write_clock
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.when.offsets import offset_at
from planproof.read.when.written import Offset

_ENDING = r"(.+?)(?: \(|: | - |, )([^(),:]* (?:before|ahead|out|prior|in advance))\)?"


def find_offsets(reading: Reading) -> None:
    _read_columns(reading.entries)
    _read_endings(reading.entries)
    _read_elapsed(reading.entries)
    _read_stopwatch(reading)


def _read_columns(entries: list[Entry]) -> None:
    """Under "Minutes before serving", 90 is "90 minutes before serving"."""
    for name in {name for entry in entries for name in entry.numbers}:
        if not offset_at(f"1 {name}"):
            continue
        for entry in entries:
            said = offset_at(f"{float(entry.numbers.get(name, -1)):g} {name}")
            if said and entry.numbers.get(name, -1) >= 0 and not entry.when:
                entry.when = said[0]


def _read_endings(entries: list[Entry]) -> None:
    """Where most titles end as "Book the hall (6 weeks before)" does, that is their time."""
    found = {}
    for entry in entries:
        parts = None if entry.when else pattern(_ENDING).fullmatch(entry.title)
        if parts and (said := offset_at(parts[2])) and said[1] == len(parts[2]):
            found[entry] = parts[1], said[0]
    for entry, (title, when) in found.items() if 2 * len(found) > len(entries) > 1 else ():
        entry.title, entry.when, entry.listed = title, when, False


def _read_elapsed(entries: list[Entry]) -> None:
    """ "0–5 min", "5–20 min" and so on are times from the start, and no vague lengths."""
    spans = {
        e: (e.length[0].count, e.length[1].count) for e in entries if e.length and not e.when.timed
    }
    edges = [0, *(edge for span in spans.values() for edge in span)]
    if len(spans) < 2 or any(e.length and e.length[1].unit != "minutes" for e in spans):
        return
    chained = all(
        0 <= start - end <= 1 for end, start in zip(edges[::2], edges[1::2], strict=False)
    )
    for entry, (low, high) in spans.items() if chained else ():
        offset = Offset(f"{low}–{high} min", low, low, lasts=high - low)
        entry.when, entry.length = replace(entry.when, offset=offset), None


def _read_stopwatch(reading: Reading) -> None:
    """A list that runs "0:00", "0:30", "1:15" is timed from its start, not from midnight."""
    timed = {entry: entry.when.start for entry in reading.entries if entry.when.start}
    minutes = [start.minute for start in timed.values()]
    if len(timed) < 3 or minutes[0] or minutes != sorted(minutes):
        return
    if not pattern(r"(?<![0-9:])0:00(?! ?[ap]m)").search(next(iter(timed)).source.text):
        return
    reading.guess("Times that start at 0:00 were read as hours and minutes from the start.")
    for entry, start in timed.items():
        lasts = max(entry.when.end.minute - start.minute, 0) if entry.when.end else 0
        offset = Offset(f"T+{write_clock(start.minute)}", start.minute, start.minute, lasts=lasts)
        entry.when = replace(entry.when, start=None, end=None, offset=offset)


def trailing_offsets(entries: list[Entry]) -> dict[Entry, tuple[str, Offset]]:
    """As in "Light the grill 20 min before lunch", each with the rest of its title."""
    found: dict[Entry, tuple[str, Offset]] = {}
    for entry in entries:
        title = entry.title
        if entry.when.clocked or not pattern(r"(?:before|after|later|prior)\b").search(title):
            continue
        for word in pattern(r"[\s,:(–—-]+(?=[0-9]|(?:an?|half|one|two|about) )").finditer(title):
            said = offset_at(rest := title[word.end() :].rstrip(")"))
            hedged = pattern(r"\b(?:least|most|to|within|than|every|for)$").search(
                title[: word.start()]
            )
            if said and said[0].offset and said[1] == len(rest):
                found |= {} if hedged else {entry: (title[: word.start()], said[0].offset)}
                break
    return found
