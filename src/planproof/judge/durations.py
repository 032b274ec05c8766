"""Steps that take suspiciously long, or suspiciously little time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from statistics import median

from planproof.judge.opinions import Flag
from planproof.plan import DAY, Length, Plan, Range, Step, written
from planproof.rules.timeline import Timeline

_MOST_FLAGS = 10
# A step is compared with others of its title only where there are enough of them.
_FEWEST_ALIKE, _TIMES_THE_USUAL = 4, 5
_FITTING = re.compile(r"(?:re)?(?:fit|install|mount|hang|replace|connect)(?:s|t?ing|t?ed|ation)?")
_AFTER_THE_SUBJECT = re.compile(r" (?:at|in|with|on|for|to|from|by|and) |[(,:;&+/]| [-–—] ")
_FILLERS = frozenset({"the", "a", "an", "new", "old", "my", "our"})
# "Book flight" is not a flight.
_ARRANGING = re.compile(
    r"(?:plan|prep|prepare|book|order|buy|pay|make|cook|serve|write|draft|edit|arrange|organi[sz]e"
    r"|schedule|confirm|choose|rehearse|practi[sc]e|set|clean|clear|pack|build|design|paint|start"
    r"|end|finish|announce|cancel|catch|board|leave|call|shoot|renovate|remove|review|mark)"
)


def odd_durations(plan: Plan) -> tuple[Flag, ...]:
    timeline, wholes = Timeline(plan, assume_ends=False), {step.parent for step in plan.steps}
    by_title: dict[str, list[tuple[Step, int]]] = {}
    for step in plan.steps:
        minutes = timeline.extent(step).duration
        # One day given as a whole says when, not how long.
        if minutes.exact and minutes.low and not (step.all_day and minutes.low <= DAY + 60):
            by_title.setdefault(step.title.casefold(), []).append((step, int(minutes.low)))
    found = (flag for alike in by_title.values() for flag in _flags(alike, wholes))
    return tuple(dict.fromkeys(found))[:_MOST_FLAGS]


def _flags(alike: list[tuple[Step, int]], wholes: set[str | None]) -> Iterator[Flag]:
    usual = _usual(alike[0][0].title)
    middle = int(median(minutes for _, minutes in alike))
    for step, minutes in alike:
        if step.id in wholes:
            continue
        if usual and not usual.low <= minutes <= usual.high:
            odd = f"which seems {'long' if minutes > usual.high else 'short'}"
        elif len(alike) >= _FEWEST_ALIKE and (
            max(minutes, middle) >= _TIMES_THE_USUAL * min(minutes, middle)
        ):
            odd = f"and elsewhere about {_length(middle)}"
        else:
            continue
        text = f'"{step.title}" takes {_length(minutes)}, {odd}.'
        yield Flag(kind="duration", text=text, steps=(step.id,))


def _length(minutes: int) -> Length:
    return Length(round(minutes / DAY), "days") if minutes >= 2 * DAY else Length(minutes)


def _usual(title: str) -> Range | None:
    subject = _AFTER_THE_SUBJECT.split(title.casefold())[0]
    words = [word for word in re.findall(r"[\w-]+", subject) if word not in _FILLERS]
    if not words or (_ARRANGING.fullmatch(words[0]) and " ".join(words) not in _table()):
        return None
    if len(words) > 1 and (_FITTING.fullmatch(words[0]) or _FITTING.fullmatch(words[-1])):
        thing = [word for word in words if not _FITTING.fullmatch(word)]
        names = [" ".join(["fit", *thing[-n:]]) for n in (2, 1)]
    else:
        names = [" ".join(words[-2:]), f"{words[0]} {words[-1]}", words[-1]]
    return next((_table()[name] for name in names if name in _table()), None)


@cache
def _table() -> dict[str, Range]:
    text = (files("planproof.judge") / "data" / "durations.txt").read_text(encoding="utf-8")
    rows = [line.split(" | ") for line in text.splitlines() if line and not line.startswith("#")]
    return {
        name: Range(_minutes(low), _minutes(high))
        for names, low, high in rows
        for name in names.split(", ")
    }


@cache
def _minutes(text: str) -> int:
    length = written.parse_length(text) or Length(0)
    return length.count * (DAY if length.unit == "days" else 1)
