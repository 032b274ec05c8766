"""The begin and end rows of one step: "Start marinating" and "Finish marinating"."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.values import added
from planproof.read.when.anchors import stems
from planproof.read.when.timing import Timing

_JOINT = r"(?:\s*[:(,–—-]\s*|\s+)"
_BEGINS = (
    r"(?:start|begin(?:ning)?|commence)(?: of)?:? (?P<what>.+)",
    rf"(?P<what>.+?){_JOINT}(?:starts?|begins?|commences?)\)?",
)
_ENDS = (
    r"(?:finish|end|stop)(?: of)?:? (?P<what>.+)",
    rf"(?P<what>.+?){_JOINT}(?:finish(?:es|ed)?|ends?|stops?|concludes|complete|done)\)?",
)
_IN = r"(?:put |place )?(?P<what>.+?) (?:goes |go )?(?:in|into)(?: (?:the )?\w+)?"
_OUT = r"(?:take |get )?(?P<what>.+?) (?:comes? )?out(?: of (?:the )?\w+)?(?:,? (?:to|and) \w+)?"
# Each of these is a job of its own.
_PHRASAL = r"(?:check|load|sign|log|move|get|bump|tuck|work|wrap|dine|eat|lie|sleep|day|night)s?"
_HINT = r"\b(?:start|begin|commence|in\b|into|finish|end|stop|conclu|complete|done|out)"
_MOST_OPEN = 20


class _Half(NamedTuple):
    what: str
    # Whether it is said with "in" or "out".
    moved: bool


def join_pairs(
    occasions: list[tuple[Entry, Timing]], reading: Reading
) -> list[tuple[Entry, Timing]]:
    joined: list[tuple[Entry, Timing]] = []
    begun: dict[int, _Half] = {}
    counts = Counter(entry for entry, _ in occasions)
    for entry, timing in occasions:
        joined.append((entry, timing))
        lasts = entry.length or entry.when.end or entry.when.end_day or entry.moments
        if lasts or not timing.start or counts[entry] > 1:
            continue
        if not pattern(_HINT).search(entry.title) or entry.parent or entry.label:
            continue
        end = _half(entry.title, _ENDS, _OUT) if begun else None
        fits = (
            at for at in reversed(begun) if end and _fit(joined[at], begun[at], joined[-1], end)
        )
        if (at := next(fits, None)) is not None:
            joined[at] = _joined(joined[at], begun.pop(at), joined.pop(), reading)
        elif begin := _half(entry.title, _BEGINS, _IN):
            begun[len(joined) - 1] = begin
            if len(begun) > _MOST_OPEN:
                del begun[next(iter(begun))]
    return joined


def _half(title: str, forms: tuple[str, ...], moving: str) -> _Half | None:
    for form in (*forms, moving):
        found = pattern(form).fullmatch(
            pattern(r" \((?!start|begin|end|finish).*\)$|[.!]$").sub("", title)
        )
        if found and not (form is moving and pattern(_PHRASAL).fullmatch(found["what"])):
            return _Half(found["what"], form is moving)
    return None


def _fit(first: tuple[Entry, Timing], begin: _Half, last: tuple[Entry, Timing], end: _Half) -> bool:
    """The end may leave words out: "Start roasting the lamb", "Stop roasting"."""
    (one, starts), (other, ends) = first, last
    words = stems(end.what)
    figures = [set(pattern("[0-9]+").findall(half.what)) for half in (begin, end)]
    return (
        bool(words)
        and words <= stems(begin.what)
        and figures[1] <= figures[0]
        and begin.moved == end.moved
        and (not (one.who and other.who) or set(one.who) == set(other.who))
        and (not (one.where and other.where) or one.where == other.where)
        and bool(starts.start and ends.start and starts.start.high < ends.start.low)
    )


def _joined(
    first: tuple[Entry, Timing], begin: _Half, last: tuple[Entry, Timing], reading: Reading
) -> tuple[Entry, Timing]:
    (entry, starts), (other, ends) = first, last
    reading.guess(f'"{entry.title}" and "{other.title}" were read as the two ends of one step.')
    entry.notes += (f"{entry.title}; {other.title}", *other.notes)
    if not begin.moved:
        title = pattern("^the ").sub("", begin.what)
        entry.title = title[0].upper() + title[1:] if entry.title[0].isupper() else title
    entry.who, entry.where = entry.who or other.who, entry.where or other.where
    entry.cost = added(entry.cost, other.cost)
    entry.uses, entry.numbers = other.uses | entry.uses, other.numbers | entry.numbers
    entry.texts = other.texts | entry.texts
    entry.tags = tuple(dict.fromkeys((*entry.tags, *other.tags)))
    return entry, Timing(
        starts.start, ends.end or ends.start, all_day=starts.all_day and ends.all_day
    )
