"""One field of a step, set from what the user typed."""

from __future__ import annotations

import re
from dataclasses import replace

from planproof.plan import DAY, InputError, Plan, Range, Span, Step, exactly, written
from planproof.read.names import split_people
from planproof.read.values import number_of, price_of

FIELDS = ("title", "start", "end", "duration", "who", "where", "from", "to", "cost", "pinned")
_CLOCK_AT_THE_END = rf"(?:(?P<day>.*?)(?:(?<=\d)T|,?\s+(?:at\s+)?))??(?P<clock>{written.CLOCK})"


def with_field(step: Step, plan: Plan, field: str, typed: str) -> Step:
    """Any other name than those in FIELDS is a named number. A blank clears who, where or cost.

    A new start moves the step and keeps its length; a new end or duration keeps its start.
    """
    text = typed.strip()
    step = replace(step, unverified=tuple(name for name in step.unverified if name != field))
    match field:
        case "title" if text:
            return replace(step, title=text)
        case "title":
            raise InputError("A step needs a title.", "Type one, or remove the step.")
        case "start":
            return starting(step, _minute(text, step.start, plan.span))
        case "end":
            return _ending(step, _minute(text, step.start or step.end, plan.span), text, plan.span)
        case "duration":
            return lasting(step, _minutes(text))
        case "who":
            return replace(step, who=tuple(name for name, _ in split_people(text)))
        case "where":
            return replace(step, where=text or None)
        case "from":
            return replace(step, origin=text or None)
        case "to":
            return replace(step, destination=text or None)
        case "cost":
            if text and price_of(text) is None:
                raise _unreadable(text, "a price", "$40, 12.50 or free")
            return replace(step, cost=price_of(text) if text else None)
        case "pinned":
            return replace(step, pinned=yes_or_no(text))
    number = number_of(text)
    if number is None:
        raise _unreadable(text, f'a number for "{field}"', "12")
    own = next((name for name in step.numbers if name.casefold() == field.casefold()), field)
    return replace(step, numbers={**step.numbers, own: number})


def yes_or_no(typed: str) -> bool:
    said = {"yes": True, "y": True, "no": False, "n": False}.get(typed.strip(" .").casefold())
    if said is None:
        raise InputError(f'"{typed}" is neither yes nor no.', "Answer yes or no.")
    return said


def starting(step: Step, minute: int) -> Step:
    duration, end = step.duration, None
    if step.start and step.end and step.start.exact and step.end.exact:
        end = exactly(minute + step.end.low - step.start.low)
    elif duration and not step.pauses:
        end = exactly(minute).plus(duration)
    all_day = step.all_day and end is not None and (minute - end.low) % DAY == 0 == minute % DAY
    return replace(step, start=exactly(minute), end=end, all_day=all_day, position=None)


def _ending(step: Step, minute: int, typed: str, span: Span) -> Step:
    if step.start and minute < step.start.low and written.parse_clock(typed):
        # A bare clock time before the start is on the next day, as in 22:00 to 02:00.
        day, clock = span.wall(minute)
        minute = span.at(day + 1, clock)
    duration = None if step.start and step.start.exact else step.duration
    return replace(step, end=exactly(minute), duration=duration, all_day=False, pauses=False)


def lasting(step: Step, minutes: int) -> Step:
    step = replace(step, duration=exactly(minutes), all_day=False, pauses=False)
    if step.start and step.start.exact:
        return replace(step, end=exactly(step.start.low + minutes))
    return replace(step, start=None) if step.end and step.end.exact else step


def _minutes(typed: str) -> int:
    length = written.parse_length(typed)
    if length is None or length.unit == "months":
        raise _unreadable(typed, "a length of time", "45 min, 2 hours or 3 days")
    return length.count * (DAY if length.unit == "days" else 1)


def _minute(typed: str, now: Range | None, span: Span) -> int:
    """With no day, the step stays on its own; with no clock time, it keeps its own."""
    found = re.fullmatch(_CLOCK_AT_THE_END, typed, re.IGNORECASE)
    clock = written.parse_clock(found["clock"]) if found else None
    own = span.wall(int(now.low)) if now and now.bounded else None
    if found and clock and not written.parse_day(typed):
        day = _day(found["day"], span) if found["day"] else own[0] if own else None
        if day is None and span.days > 1:
            raise InputError(f'"{typed}" does not say which day.', _example(span))
        # "1:30" is whichever of the two is nearer to where the step is.
        nearest = min(clock.readings, key=lambda m: abs(m - own[1])) if own else clock.likely
        return span.at(day or 0, nearest)
    if own and now and now.exact and written.parse_day(typed):
        return span.at(_day(typed, span), own[1])
    raise InputError(f'"{typed}" is not a time.', _example(span))


def _day(typed: str, span: Span) -> int:
    named = written.parse_day(typed)
    days = span.find(named) if named else None
    inside = [day for day in days or () if 0 <= day < span.days]
    if not days or len(inside) > 1:
        raise InputError(f'"{typed}" does not name one day of this plan.', _example(span))
    return inside[0] if inside else days[-1]


def _example(span: Span) -> str:
    return f"Write it like {span.write_time(span.at(0, 14 * 60 + 30)).replace('T1', ' 1')}."


def _unreadable(typed: str, what: str, such_as: str) -> InputError:
    return InputError(f'"{typed}" is not {what}.', f"Write it like {such_as}.")
