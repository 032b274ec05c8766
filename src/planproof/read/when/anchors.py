"""The event that a plan counts from, and the steps that name it."""

from __future__ import annotations

from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern, words_of
from planproof.read.text.markup import plain
from planproof.read.when.scan import inner_when, leading_when
from planproof.read.when.written import NO_TIME, When

_OPENING_LINES = 60
_EVENT = (
    r"\b(?:serv(?:e[ds]?|ing)|dinner|eat|ceremony|launch|lift-?off|take-?off|kick-?off|departure"
    r"|show ?time|curtain|go[- ]live|race start|party starts|T-?0)\b"
)
_EMPTY_WORDS = frozenset(
    {"the", "a", "your", "our", "my", "you", "we", "it", "is", "time", "day", "big", "event"}
    | {"start", "starts", "begins", "end", "ends", "of"}
)


def is_event(text: str) -> bool:
    """Whether it has a word for the sort of thing that people count down to."""
    return bool(pattern(_EVENT).search(text))


def opening_times(reading: Reading, before: int) -> dict[int, tuple[str, When]]:
    """The lines above that one which have a clock time and are no steps, by their numbers."""
    found = {}
    opening = reading.text.split("\n", _OPENING_LINES)[: min(before - 1, _OPENING_LINES)]
    for number, raw in enumerate(opening, 1):
        text = plain(raw.lstrip("#-* ")[:500])
        when = leading_when(text)[0].plus(inner_when(text.replace(" for ", " at "), NO_TIME)[0])
        if when.start and reading.roles.get(number) != "step":
            found[number] = text, when
    return found


def stems(text: str) -> set[str]:
    words = (word for word in words_of(text) if word not in _EMPTY_WORDS)
    return {pattern(r"(?<=\w{3})(?:ing|ed|es|al|e|s)$").sub("", word) for word in words}


def names(of: str, text: str) -> bool:
    """Whether the text speaks of what follows "before" or "after"."""
    wanted = stems(of)
    return bool(wanted) and wanted <= stems(text)


def could_name(of: str, text: str) -> bool:
    return not stems(of) or names(of, text) or (is_event(of) and is_event(text))


def leave_unplaced(entry: Entry, words: str) -> str:
    """Put the words back in the title. The guess that says so is returned."""
    entry.title, entry.undated = f"{words}: {entry.title}", True
    return f'It is not plain what "{words}" is counted from, so its steps have no time.'
