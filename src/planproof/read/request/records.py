"""Lists in which every entry has one form, a title and then a bracket: "Wash and dry (1 hour)".

There a title is never cut at its "and", comma or colon, nor taken for a rule.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from planproof.plan import written
from planproof.read.request.entries import THEN, is_detail, says_each
from planproof.read.request.findings import Findings
from planproof.read.request.headings import names_somebody
from planproof.read.request.marks import ANY_MARK, CLOCK, DAYS, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import known_people
from planproof.read.request.sentences import Sentence, split_heading, split_outside
from planproof.read.request.shapes import Shape
from planproof.read.request.words import PREPOSITION, has, is_all, opens, trim

_REPEATS = r"(?:,? ?[x×] ?[0-9]+|,? [0-9]+ ?[x×])"
_RECORD = rf"([^()]+?(?: \([^()]*\))??) ?\(((?:[^()]|\([^()]*\))*)\)({_REPEATS})?"
_BARE = rf"([^()]+?)({_REPEATS})?"
_WHEN = rf"(?:(?:{PREPOSITION}|{ANY_MARK}|{written.DAY_PART}|the|not) ?)+"
_ADDS = r"\b(?:also|plus|too|as well|add|forget|need to|have to|fit in|takes?|each (?!way)|every)\b"
# With fewer, their likeness may be chance.
_SEVERAL = 4


def records_in(sentences: Sequence[Sentence]) -> list[str]:
    """The entries of the first such list."""
    lines = [trim(sentence.text) for sentence in sentences if sentence.listed]
    runs = [lines, *(_entries(sentence.text) for sentence in sentences)]
    return next(filter(_are_records, runs), [])


def is_alphabetical(records: Sequence[str]) -> bool:
    # The first may still have the words that lead into the list.
    initials = [record[:1].lower() for record in records[1:]]
    return len({*initials}) >= _SEVERAL and initials == sorted(initials)


def adds_no_task(text: str, found: Findings) -> bool:
    """Of prose beside such a list, which has to say plainly that it adds one."""
    bracketed = re.findall(rf"\([^()]*?({LENGTH}|{MONEY})", text)
    if any(not found.words(mark).isdigit() for mark in bracketed):
        return False
    lengths = [found.marks.lengths[mark][1] for mark in re.findall(LENGTH, text)]
    timed = has(rf"\bat {CLOCK}", text) and has(_ADDS, text)
    return not (timed or (any(n.unit == "minutes" for n in lengths) and has(_ADDS, text)))


def as_records(sentence: Sentence, text: str, found: Findings) -> Shape | None:
    """The sentence as one record or a run of them, in a request that has such a list."""
    if _are_records(entries := _entries(text)):
        label, first = _opening(entries)
        records = (first, *entries[1:])
        return Shape(text, label, "; ".join(records), led=False, listed=False, records=records)
    label = split_heading(text)[0]
    headed = label and (names_somebody(label, found) or has(rf"{DAYS}|{EVERY}", label))
    if sentence.listed and not headed and _is_one(text, found, bare=sentence.bulleted):
        return Shape(text, "", text, led=False, listed=True, records=(text,))
    return None


def is_one_task(entry: str, found: Findings) -> bool:
    return _is_one(entry, found, bare=True)


def with_plain_title(record: str, found: Findings) -> str:
    """Beside a length of its own, a bare range of numbers is a part of the title."""
    title, bracket, rest = record.partition("(")
    for mark in re.findall(HOURS, title) if has(LENGTH, rest) else ():
        if not has(rf"{written.SURE_CLOCK}", found.words(mark)) and "between" not in title:
            title = title.replace(mark, found.words(mark))
    return title + bracket + rest


def _entries(text: str) -> list[str]:
    return [re.sub(r"^and ", "", trim(piece)) for _, piece in split_outside(";", text)]


def _are_records(entries: Sequence[str]) -> bool:
    alike = [said for entry in entries if (said := is_all(_RECORD, entry))]
    alike = [said for said in alike if has(rf"{ANY_MARK}|[0-9]", said[2]) and "), " not in said[0]]
    return len(alike) >= _SEVERAL and 2 * len(alike) >= len(entries)


def _opening(entries: Sequence[str]) -> tuple[str, str]:
    """The words that lead into the list, and its first entry."""
    label, first = split_heading(entries[0])
    if label or not all(entry[0].isupper() for entry in entries[1:]):
        return label, first
    # The colon has been left out, and only a capital shows where the list begins.
    led = re.fullmatch(r"([a-z][^A-Z()]* )([A-Z].*)", first)
    return (led[1].strip(), led[2]) if led else ("", first)


def _is_one(entry: str, found: Findings, *, bare: bool) -> bool:
    said = is_all(_RECORD, entry)
    title = said[1] if said else entry
    if not said and not (bare and is_all(_BARE, entry) and len(entry.split()) < 9):
        return False
    shared = says_each(entry) and not (said and said[3]) and has(", | and ", title)
    pieces = [piece for _, piece in split_outside("[,;:]| [-–—] ", title)]
    if said and has(LENGTH, said[2]):
        detailed = any(has(LENGTH, piece) or is_all(_WHEN, piece) for piece in pieces[1:])
        detailed |= any(bool(known_people(piece, found.cast)) for piece in pieces[1:])
    else:
        detailed = any(has(ANY_MARK, piece) or is_detail(piece, found) for piece in pieces[1:])
    timed = len(pieces) > 1 and has(ANY_MARK, pieces[0])
    rule = not said and (opens(r"(?:no|not|never|nothing|nobody)\b", title) or has(ANY_MARK, title))
    return not (shared or detailed or timed or rule or has(rf"{THEN}|->|→|;", title))
