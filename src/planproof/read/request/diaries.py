"""When people are busy or free: "Sam is away on Monday from 9 to 11". These are never steps."""

from __future__ import annotations

import re
from collections.abc import Iterator

from planproof.plan import ALL_DAY, DAY, Busy, DayNumber, DayRange, Days, Hours, Span, written
from planproof.read.request.findings import Diary, Findings, Times
from planproof.read.request.marks import CLOCK, DAYS, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import NAME, known_people
from planproof.read.request.sentences import split_outside
from planproof.read.request.spans import MOST_DAYS, shifted
from planproof.read.request.words import KIN, any_of, has, is_all, opens, without

_BUSY = any_of("""
    finishes leaves busy unavailable away off out booked blocked occupied tied_up
    on_(?:leave|holiday|vacation) (?:not|isn't|aren't)_(?:available|free|around|in|here|working)
    at_(?:work|school|college)
    (?:(?:ca|wo|does|do)n't|(?:can|does|do)_not|cannot)(?:_want_to)?_(?:do|make|meet|work|come|be)
    (?:can't|cannot)_attend (?:has|have|in)_(?:meetings|class|classes|lectures|school|work)
""")
_FREE = any_of(
    "free available around works? in can_(?:only_)?(?:do|make|meet|work|come|start) arrives"
)
_HAS = r"(?:has|have|'ve got|is at|is in)\b"
_OPEN = (
    r"\b(?:free|wide open|open|clear|no (?:meetings|plans|commitments))\b.{0,12}\b"
    r"(?:day|week|times?)\b"
)
_WHEN = rf"{DAYS}|{EVERY}|{HOURS}|{CLOCK}|{written.DAY_PART}"
_VERB_START = (
    r"(?: ?\([^()]*\))?(?:'s (?:calendar|diary|schedule)|'s|'m|'re|:| [-–—])?"
    r"(?: (?:is|are|am|will be|has|have|only|also|both|all|already|usually))* ?"
)
_SUBJECT = r"(?:(?:but|and|also|note that|note:|oh),? )*(.{1,60}?)"


def read_diaries(text: str, found: Findings) -> bool:
    """Whether the sentence says only when people are busy or free."""
    if has(_OPEN, text) and not has(rf"{_WHEN}|{LENGTH}|{MONEY}", text):
        return bool(opens(NAME, text))
    clauses = split_outside(
        rf"(?:[,;]|,? and|,? but|,? while) (?=(?:{NAME}|I)(?:'\w+)? [a-z])", text
    )
    for pieces in ([piece for _, piece in clauses], [text]):
        diaries = [_read_clause(piece, found) for piece in pieces]
        if diaries and all(diaries):
            found.diaries += [diary for some in diaries for diary in some]
            return True
    return False


def _read_clause(text: str, found: Findings) -> list[Diary]:
    said = opens(rf"{_SUBJECT}{_VERB_START}(?:({_BUSY})|({_FREE})|\b({_HAS}))(.*)", text)
    if not said or has(rf"{LENGTH}|{MONEY}|\b(?:to [a-z]|more than|unless|if|with)\b", said[5]):
        return []
    subject, busy, free, has_plans, rest = said.groups()
    we = opens(r"(?:we|everyone|everybody)$", subject)
    # "I have the dentist at 3" is a task, and "we are free from 9" gives the plan's hours.
    if (
        opens("i$", subject)
        and is_all("work", free or "")
        and has(DAYS, rest)
        and " can " not in text
    ):
        found.guesses.append(f'Took "{found.words(text)}" to be time that is not free.')
        busy, free = free, None
    if (we or opens("i$", subject)) and not busy:
        return []
    if has_plans and (opens(r" (?:to|until|no)\b", rest) or not has(rf"{HOURS}|{DAYS}", rest)):
        return []
    alone = opens("i$", subject) and not found.cast.everyone
    people = (
        (None,)
        if we or alone
        else known_people(without(rf"^(?:my|our) {KIN}", subject), found.cast)
    )
    rest, *exception = re.split(r"\b(?:except|apart from|but not|other than)\b", rest, maxsplit=1)
    if exception and not has(rf"{DAYS}|{HOURS}|{CLOCK}", rest):
        rest, busy, exception = exception[0], None if busy else "busy", []
    if busy and has("finishes|leaves", busy):
        rest = re.sub(rf"\b(?:at|by) (?={CLOCK})|^ on (?={DAYS}$)", " after ", rest, count=1)
    if free and has(r"start|arrives", free):
        rest = re.sub(rf"\b(?:on|at) (?={DAYS}|{CLOCK})|^ (?={DAYS})", " from ", rest, count=1)
    times = read_times(rest, found)
    if not times or exception:
        return []
    reason = found.words(without(_WHEN, rest)) if has_plans else ""
    return [
        Diary(who, times, not (busy or has_plans), reason or found.words(text)) for who in people
    ]


def read_times(text: str, found: Findings) -> tuple[Times, ...]:
    """Days with their hours, whichever is named first: "Monday 9-11, 2-3 and Tuesday after 4"."""
    groups: list[tuple[list[Days], list[Hours]]] = []
    days_lead, last_was_day = None, None
    for token in re.finditer(
        rf"(?:\b(before|after|until|till|from|by|at) )?(?:the )?({_WHEN})", text, re.IGNORECASE
    ):
        word, mark = (token[1] or "").lower(), token[2]
        days, hours = _value(word, mark, found)
        is_day = hours is None or bool(days)
        days_lead = is_day if days_lead is None else days_lead
        if not groups or (
            is_day == days_lead
            and (is_day or last_was_day != is_day)
            and (days_lead or last_was_day)
        ):
            groups.append(([], []))
        groups[-1][0].extend([days] if days else [])
        known = groups[-1][1]
        if hours and known and word in ("until", "till") and known[-1].end == DAY:
            known[-1] = Hours(known[-1].start, hours.end)
        elif hours:
            known.append(hours)
        last_was_day = is_day
    return tuple(
        Times(tuple(day for days in named for day in days), hours)
        for named, all_hours in groups
        for hours in all_hours or [ALL_DAY]
    )


def _value(word: str, mark: str, found: Findings) -> tuple[Days, Hours | None]:
    marks = found.marks
    if mark in marks.days:
        return _reach(word, marks.days[mark]), None
    if mark in marks.every:
        return marks.every[mark].days, marks.every[mark].hours
    if mark in marks.clocks:
        minute = marks.clocks[mark].likely
        if word in ("before", "until", "till", "by"):
            return (), Hours(0, minute or DAY)
        return (), Hours(minute % DAY, DAY if word in ("after", "from") else min(minute + 60, DAY))
    return (), marks.hours.get(mark) or written.parse_day_part(mark)


def _reach(word: str, days: Days) -> Days:
    """All the days that "from Wednesday" or "until 3 May" takes in."""
    day = days[0]
    if len(days) > 1 or isinstance(day, DayRange) or word in ("", "at"):
        return days
    if word in ("from", "after"):
        return (DayRange(shifted(day, word == "after"), DayNumber(MOST_DAYS)),)
    return (DayRange(DayNumber(1), shifted(day, -(word == "before"))),)


def busy_times(diaries: list[Diary], span: Span) -> tuple[list[Busy], list[str]]:
    """The diaries as minutes on the span, and the words of those that it cannot place."""
    busy, lost = [], []
    free: dict[str | None, list[tuple[int, int]]] = {}
    for diary in diaries:
        if any(times.days and span.is_among(0, times.days) is None for times in diary.times):
            lost.append(diary.words)
        elif diary.free:
            free.setdefault(diary.who, []).extend(_minutes(diary, span))
        else:
            busy += [
                Busy(diary.who, start, end, diary.words) for start, end in _minutes(diary, span)
            ]
    for who, times in free.items():
        reached = 0
        for start, end in [*sorted(times), (span.end, span.end)]:
            if start > reached:
                busy.append(Busy(who, reached, start, "Not available"))
            reached = max(reached, end)
    return busy, lost


def _minutes(diary: Diary, span: Span) -> Iterator[tuple[int, int]]:
    for days, hours in diary.times:
        for day in range(span.days):
            if not days or span.is_among(day, days):
                yield (
                    span.at(day, hours.start),
                    span.at(day + (hours.end <= hours.start), hours.end),
                )
