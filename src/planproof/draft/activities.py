"""A proposed activity, and the parts of the day that it can be proposed for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

import snowballstemmer

from planproof.plan import DAY, HOUR, Hours, Money, Span

PARTS = {
    "morning": Hours(9 * HOUR, 12 * HOUR),
    "afternoon": Hours(13 * HOUR + 30, 18 * HOUR),
    "evening": Hours(18 * HOUR + 30, 22 * HOUR),
}
WAKING_HOURS = Hours(8 * HOUR, 22 * HOUR)


@dataclass(frozen=True, slots=True)
class Meal:
    part: str
    clock: int
    minutes: int


MEALS = {
    "breakfast": Meal("morning", 8 * HOUR + 30, 30),
    "lunch": Meal("afternoon", 12 * HOUR + 30, 60),
    "dinner": Meal("evening", 18 * HOUR + 30, 60),
}
# A title names a meal if it opens with it: "Picnic lunch", but not "Cook dinner" or "After lunch".
_MEAL = re.compile(
    r"(?!(?:cook|prep|make|buy|shop|plan|book|pack|order|clean|clear|wash|set|after|before|pre-|post)"
    r")(?:[\w'’-]+ ){0,3}?(?<!for )(?<!after )(?<!before )(breakfast|lunch|dinner)\b",
    re.IGNORECASE,
)
_FILLER_TEXT = """a an the and or of to at in on for with from by your our my some local
    visit explore take go enjoy see have do get start continue finish day time session"""
_FILLER = frozenset(_FILLER_TEXT.split())


@dataclass(frozen=True, slots=True, kw_only=True)
class Activity:
    title: str
    # Counted from 0, as on a span.
    day: int
    part: str
    minutes: int
    cost: Money | None = None
    place: str | None = None
    kind: str | None = None

    @property
    def meal(self) -> str | None:
        found = _MEAL.match(self.title)
        return found[1].lower() if found else None


@cache
def key_words(text: str) -> frozenset[str]:
    """The stems that tell one title from another."""
    words = [word for word in re.findall(r"\w+", text.casefold().replace("'s", ""))]
    telling = [word for word in words if word not in _FILLER] or words
    return frozenset(snowballstemmer.stemmer("english").stemWords(telling))


def open_hours(span: Span) -> Hours:
    """When things can be placed on each day. The end is past 24:00 if it is after midnight."""
    hours = span.hours or WAKING_HOURS
    return Hours(hours.start, hours.end + (DAY if hours.end <= hours.start else 0))


def open_parts(span: Span) -> dict[str, Hours]:
    """The parts of the day that the span leaves room for, each cut to fit it."""
    hours = open_hours(span)
    cut = {
        name: Hours(max(part.start, hours.start), min(part.end, hours.end))
        for name, part in PARTS.items()
    }
    parts = {name: part for name, part in cut.items() if part.end - part.start >= HOUR}
    if len(parts) > 1:
        return parts
    return {next(iter(parts), part_at(hours.start)): hours}


def part_at(clock: int) -> str:
    return next((name for name, part in PARTS.items() if clock < part.end), "evening")
