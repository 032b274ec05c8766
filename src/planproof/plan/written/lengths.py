"""Lengths of time: "45 min", "1h30", "an hour and a half", "1-2 hours", "a fortnight"."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from planproof.plan.days import DAY, HOUR, Length, LengthUnit
from planproof.plan.written.numbers import DASH, NUMBER, parse_number, tidy

_UNITS: dict[str, tuple[Fraction | int, LengthUnit]] = {
    "sec(?:ond)?s?": (Fraction(1, 60), "minutes"),
    "min(?:ute)?s?|m": (1, "minutes"),
    "hours?|hrs?|h": (HOUR, "minutes"),
    "days?|d": (1, "days"),
    "weeks?|wks?|w": (7, "days"),
    "fortnights?": (14, "days"),
    "months?|mos?|mths?": (1, "months"),
    "years?|yrs?": (12, "months"),
}
_KIND = r"(?:(?:working|business|work|calendar|full|whole)[- ]?)?"
LENGTH_UNIT = rf"(?:{_KIND}(?:{'|'.join(_UNITS)})(?![^\W0-9]))"

_AND_A_HALF = r"[- ]and[- ]a[- ](?:half|quarter)"
_SHARE = (
    r"\b(?:(?:an?\s+)?half(?:[- ]an?)?"
    r"|(?:(?:an?|one|three)[- ])?quarters?(?:\s+of)?(?:\s+an?)?|an?)"
)
_PART = (
    rf"(?:(?:{NUMBER}(?:{_AND_A_HALF})?(?:\s*|-)|{_SHARE}[- ](?![a-z]{{1,2}}\b|second\b))"
    rf"{LENGTH_UNIT}(?:{_AND_A_HALF}\b)?)"
)
# Later parts start with a number, or "2 hours a day" would come to 26 hours.
_MINUTES_IN_WORDS = r"(?:five|ten|fifteen|twenty|thirty|forty|fifty)\b"
LENGTH = (
    r"(?:[0-9]{1,3}\s?(?:hrs?|h)[0-5][0-9](?:\s?(?:min(?:ute)?s?|m))?\b"
    r"|[0-9]{1,2}\s?(?:hours?|hrs?|h) [1-5][05](?![\w:%]|[.,][0-9]|\s?[a-z])"
    rf"|{_PART}(?:(?:\s*|\s+and\s+)(?=[0-9]|{_MINUTES_IN_WORDS}){_PART}){{0,2}})"
)
_OR = rf"(?:\s*{DASH}\s*|\s+(?:to|or)\s+)"
# One length, or the two ends of a vague one.
LENGTH_RANGE = rf"(?:(?:{NUMBER}{_OR})??{LENGTH}(?:{_OR}{LENGTH})?)"


def parse_length(text: str) -> Length | None:
    """Parts of a minute round up. Parts of a day become minutes; half a month is 15 days."""
    text = tidy(text)
    if not re.fullmatch(LENGTH, text):
        return None
    if compact := re.fullmatch(r"([0-9]+) ?(?:hours?|hrs?|h) ?([0-9]{2})(?: ?m[a-z]*)?", text):
        return Length(int(compact[1]) * HOUR + int(compact[2]))
    totals: dict[LengthUnit, Fraction] = {}
    for part in re.findall(_PART, text):
        count, unit = _part(part)
        totals[unit] = totals.get(unit, 0) + count
    months, days = totals.get("months", Fraction()), totals.get("days", Fraction())
    if set(totals) == {"months"} and months.denominator == 1:
        return Length(int(months), "months")
    days += 30 * months
    if "minutes" not in totals and days.denominator == 1:
        return Length(int(days), "days")
    return Length(math.ceil(days * DAY + totals.get("minutes", 0)))


def _part(text: str) -> tuple[Fraction, LengthUnit]:
    extra = re.search(_AND_A_HALF, text)
    text = re.sub(_AND_A_HALF, "", text)
    for spelling, (size, unit) in _UNITS.items():
        pattern = rf"(?<![a-z]){_KIND}(?:{spelling})$"
        if found := re.search(pattern, text):
            count = _count(text[: found.start()].strip(" -"))
            return (count + (_count(extra[0]) if extra else 0)) * size, unit
    return Fraction(), "minutes"


def _count(text: str) -> Fraction:
    number = parse_number(text)
    if number is not None:
        return number
    if "quarter" in text:
        return Fraction(3 if "three" in text else 1, 4)
    return Fraction(1, 2) if "half" in text else Fraction(1)


def parse_length_range(text: str) -> tuple[Length, Length] | None:
    """The shortest and the longest, which are the same for a plain length."""
    text = tidy(text).removeprefix("between ")
    if only := parse_length(text):
        return only, only
    for joint in re.finditer(rf"{_OR}| and ", text):
        left, right = text[: joint.start()], text[joint.end() :]
        unit = re.search(rf"(?<![a-z]){LENGTH_UNIT}", right)
        shortest = parse_length(left) or (unit and parse_length(f"{left} {unit[0]}"))
        longest = parse_length(right)
        if shortest and longest and _roughly(shortest) <= _roughly(longest):
            return shortest, longest
    return None


def _roughly(length: Length) -> int:
    return length.count * {"minutes": 1, "days": DAY, "months": 30 * DAY}[length.unit]
