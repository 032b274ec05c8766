"""A table that says again what the text says, as "At a glance" does."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.values import added
from planproof.read.when.anchors import stems
from planproof.read.when.clocks import NOON

_MOST_ALIKE = 50
_OVERVIEW = r"\b(?:at a glance|overview|summary|recap|snapshot|theme|focus|highlights)\b"


def fold_recaps(tables: list[list[Entry]], reading: Reading) -> None:
    """Its rows become notes on the steps that they repeat. Any other row stays a step."""
    rows = {row for table in tables for row in table}
    _drop_overviews(tables, rows, reading)
    told = [entry for entry in reading.entries if entry not in rows and entry.when.start]
    starting: dict[int, list[Entry]] = defaultdict(list)
    for entry in told if rows else ():
        starting[_hand(entry)].append(entry)
    folded = set()
    for table in tables if starting else ():
        same = {
            row: step
            for row in table
            for step in starting[_hand(row)][:_MOST_ALIKE]
            if _repeats(row, step)
        }
        if len(same) < 2 or 2 * len(same) < len(table):
            continue
        above: Entry | None = None
        for row in table:
            # The next row may go on with the same thing: covered, then uncovered.
            goes_on = above and _repeats(row, above) and stems(row.title) - stems(above.title)
            if above := same.get(row) or (above if goes_on else None):
                _fold(row, above, whole=row in same)
                reading.roles[row.source.line or 0] = "note"
                folded.add(row)
        reading.guess(f"The table at line {table[0].source.line} repeats steps, which count once.")
    reading.entries = [entry for entry in reading.entries if entry not in folded]


def _drop_overviews(tables: list[list[Entry]], rows: set[Entry], reading: Reading) -> None:
    """One row for each day, with its theme, where the text has the steps of those days."""
    told = {name for entry in reading.entries if entry not in rows for name in _names(entry)}
    for table in tables if told else ():
        days = [row.when.days for row in table]
        if len(table) < 2 or len({*days}) < len(days) or any(row.when.timed for row in table):
            continue
        first = table[0].source.line or 0
        above = " ".join(reading.text.split("\n", first)[max(first - 5, 0) : first - 1])
        if pattern(_OVERVIEW).search(above) and all(_names(r) & told for r in table):
            reading.roles.update({row.source.line or 0: "note" for row in table})
            reading.entries = [entry for entry in reading.entries if entry not in table]
            reading.guess(f"The table at line {first} only sums up the days.")


def _names(entry: Entry) -> set[tuple[str, object]]:
    """What its day is called: "Day 2" and "Day 2, Tuesday" have a name in common."""
    parts = ("number", "weekday", "day", "figures")
    named = ((part, getattr(day, part)) for day, _ in entry.when.days for part in parts)
    return {name for name in named if name[1] is not None}


def _hand(entry: Entry) -> int:
    """Where the start is on a clock's face, since only one of the two may say "pm"."""
    return entry.when.start.minute % NOON if entry.when.start else -1


def _repeats(row: Entry, step: Entry) -> bool:
    days = [{day.first._replace(text="") for day in e.when.days} for e in (row, step)]
    starts = [e.when.start.minute for e in (row, step) if e.when.start and e.when.start.sure]
    return (
        bool(stems(row.title) & stems(step.title) - {"shift", "session", "break"})
        and (days[0] == days[1] or not days[0])
        and (len(starts) < 2 or abs(starts[0] - starts[1]) != NOON)
        and (not (row.who and step.who) or set(row.who) == set(step.who))
        and (not (row.where and step.where) or row.where.casefold() == step.where.casefold())
    )


def _fold(row: Entry, step: Entry, *, whole: bool) -> None:
    step.notes += (" ".join(row.source.text.replace("|", " ").split()),)
    step.who, step.where = step.who or row.who, step.where or row.where
    step.cost = (step.cost or row.cost) if whole else added(step.cost, row.cost)
    step.each, step.uses = step.each or row.each, row.uses | step.uses
    if not whole and step.when.end and step.when.end == row.when.start:
        step.when = replace(step.when, end=row.when.end)
    fewer, more = sorted((stems(row.title), stems(step.title)), key=len)
    if whole and fewer <= more and not (step.length or step.when.end):
        step.when, step.length = replace(step.when, end=row.when.end), row.length
