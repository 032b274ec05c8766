"""A table that says again what the text says, as "At a glance" does."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from planproof.read.entries import Entry, Reading
from planproof.read.values import added
from planproof.read.when.anchors import stems
from planproof.read.when.clocks import NOON

_MOST_ALIKE = 50


def fold_recaps(tables: list[list[Entry]], reading: Reading) -> None:
    """Its rows become notes on the steps that they repeat. Any other row stays a step."""
    rows = {row for table in tables for row in table}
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
    fewer, more = sorted((stems(row.title), stems(step.title)), key=len)
    if whole and fewer <= more and not (step.length or step.when.end):
        step.when, step.length = replace(step.when, end=row.when.end), row.length
