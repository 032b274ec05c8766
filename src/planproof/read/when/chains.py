"""An agenda that gives one start, and then only how long each step lasts."""

from __future__ import annotations

from dataclasses import replace

from planproof.plan import DAY
from planproof.plan.days import write_clock
from planproof.read.entries import Reading
from planproof.read.patterns import pattern
from planproof.read.when.anchors import opening_times
from planproof.read.when.clocks import likely_start
from planproof.read.when.written import Time

STARTS = r"\b(?:start(?:s|ing)?|begin(?:s|ning)?|kick(?:s|ing)?[- ]off)\b"
_SITTING = (
    r"\b(?:meeting|agenda|class|lesson|workshop|session|rehearsal|practice|workout|webinar|retro"
    r"|running order|back[- ]to[- ]back)\b|^time: "
)
# Then the time is the one that the steps lead up to.
_LEADS_UP = r"\b(?:before|prep\w*|ready|ahead|backwards?|by|until|serv\w+|so that|any order)\b"


def chain_lengths(reading: Reading) -> None:
    """Each step starts as the one above ends."""
    entries = reading.entries
    lengths = [e.length[0] for e in entries if e.length and e.length[0] == e.length[1]]
    minutes = [length.count for length in lengths if length.unit == "minutes"]
    if not 1 < len(minutes) == len(entries) or sum(minutes) > DAY:
        return
    if any(e.when.timed or e.when.offset or e.after or e.parent for e in entries):
        return
    if len({entry.when.days for entry in entries}) > 1:
        return
    said = opening_times(reading, entries[0].source.line or 0)
    if len(said) != 1:
        return
    ((number, (text, when)),) = said.items()
    above = "\n".join(reading.text.split("\n", number + 1)[: number + 1])
    opens = pattern(f"{STARTS}|{_SITTING}").search(text) and not pattern(_LEADS_UP).search(above)
    if not (opens and when.start):
        return
    at = likely_start(text, when.start)
    reading.guess(
        f"The steps were taken to follow one another from {write_clock(at)}, with no gaps."
    )
    reading.roles[number] = "note"
    for entry, length in zip(entries, minutes, strict=True):
        entry.when = replace(entry.when, start=Time(at % DAY, sure=True), inherited=True)
        at += length
