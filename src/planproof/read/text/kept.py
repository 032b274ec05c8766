"""People, places and prices inside the titles and notes of a table or a calendar.

They are read as a line of text would be, and used only for what no column or field gives.
"""

from __future__ import annotations

from collections.abc import Callable

from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.text.details import Details
from planproof.read.text.titles import read_own_length

_MOST_ENTRIES = 2_000
_MARKS = r" [-–] |[—(\[@|·$€£]|[:;] "


def read_kept_texts(entries: list[Entry], reading: Reading) -> None:
    for entry in entries:
        read_own_length(entry)
    marked = sum(any(map(pattern(_MARKS).search, (e.title, *e.notes))) for e in entries)
    if 3 * marked < len(entries) or len(entries) > _MOST_ENTRIES:
        return
    drafts = _drafts(entries, reading)
    # A few names in one person's diary are whom the steps are for.
    people = _is_usual(drafts, lambda entry: entry.who)
    places = _is_usual(drafts, lambda entry: entry.where)
    priced = any(entry.cost or entry.each or entry.hourly for entry in entries)
    prices = not priced and sum(bool(draft.cost) for draft in drafts.values()) > 1
    for entry, draft in drafts.items():
        entry.who = entry.who or (draft.who if people else ())
        entry.where = entry.where or (draft.where if places else None)
        entry.cost = draft.cost if prices else entry.cost
        if _says_no_more(draft, entry):
            entry.title = draft.title
    taken = {"People": people, "Places": places, "Prices": prices}
    for what in filter(taken.__getitem__, taken):
        reading.guess(f"{what} were taken from titles and notes.")


def _is_usual(drafts: dict[Entry, Entry], value: Callable[[Entry], object]) -> bool:
    """Whether most steps have it in their words, and few in a field."""
    given = sum(bool(value(entry)) for entry in drafts)
    worded = sum(bool(value(draft)) for draft in drafts.values())
    return worded > 1 and 2 * given < len(drafts) <= 2 * worded


def _drafts(entries: list[Entry], reading: Reading) -> dict[Entry, Entry]:
    details = Details(Reading(reading.file, reading.text))
    drafts = {entry: Entry(entry.source, when=entry.when) for entry in entries}
    for entry, draft in drafts.items():
        details.read(draft, entry.title, fallback=entry.title)
        for note in entry.notes:
            details.add(draft, note, timed=False)
    details.settle_pieces(name for entry in entries for name in entry.who)
    return drafts


def _says_no_more(draft: Entry, entry: Entry) -> bool:
    """Whether all that the draft took out of the title is in the step's own fields."""
    lost = draft.length or draft.uses or draft.numbers or draft.tags or draft.each or draft.hourly
    return (
        bool(draft.who or draft.where or draft.cost)
        and not lost
        and set(draft.who) <= set(entry.who)
        and draft.where in (None, entry.where)
        and draft.cost in (None, entry.cost)
        and not any(note in entry.title for note in (*draft.notes, *draft.texts.values()))
    )
