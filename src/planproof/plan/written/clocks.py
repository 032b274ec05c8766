"""Clock times, their ranges and the parts of a day: "3:15 p.m.", "half past seven", "9-5"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from planproof.plan.days import DAY, HOUR, Hours
from planproof.plan.written.numbers import TO, parse_count, tidy

NOON = 12 * HOUR
DAY_PARTS = {
    "morning": Hours(5 * HOUR, NOON),
    "afternoon": Hours(NOON, 18 * HOUR),
    "evening": Hours(17 * HOUR, DAY),
    "night": Hours(18 * HOUR, 6 * HOUR),
}
DAY_PART = r"(?:\b(?:morning|afternoon|evening|(?:to|over)?night)s?\b)"

_HOUR_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_HOUR = r"(?<![0-9])(?<![0-9][:.])(?:2[0-4]|[01]?[0-9])"
_END = r"(?![0-9]|[:.,][0-9])"
_MERIDIEM = (
    r"(?:\s*(?:[ap]\.\s?m\b\.?|[ap]m\b)|(?<=[0-9])[ap]\b|(?<=12)\s*(?:noon|midnight)\b"
    r"|\s+(?:in\s+the\s+(?:morning|afternoon|evening)|at\s+night|tonight)\b)"
)
_OCLOCK = r"\s*o['’]?\s?clock\b"
_NAMED = r"\b(?:noon|mid-?day|midnight)\b"
_OFFSET = (
    r"\b(?:half(?:\s+past)?|(?:(?:a\s+)?quarter|five|ten|twenty(?:[- ]five)?)\s+(?:past|after)"
    r"|(?:a\s+)?quarter\s+(?:to|before|till?)|[0-9]{1,2}\s+(?:minutes\s+)?past)\s+"
)
_WORDS = rf"\b{_HOUR_WORD}(?:[- ](?:fifteen|thirty|forty[- ]five))?\b"

# A time that cannot be mistaken for a plain number, and one that can: "10", "15.30", "seven".
SURE_CLOCK = (
    rf"(?:{_OFFSET}(?:{_NAMED}|(?:{_HOUR}{_END}|{_HOUR_WORD}\b){_MERIDIEM}?)|{_NAMED}"
    rf"|(?:{_HOUR}(?:[:.]?[0-5][0-9])?|{_WORDS})(?:(?:{_OCLOCK})?{_MERIDIEM}|{_OCLOCK})"
    rf"|{_HOUR}(?::[0-5][0-9](?::[0-5][0-9])?(?:\s?(?:hrs|h)\b|{_MERIDIEM})?|h[0-5][0-9])(?![0-9]))"
)
BARE_CLOCK = rf"(?:{_HOUR}(?:\.[0-5][0-9]|h\b)?{_END}|\b(?:[01][0-9]|2[0-4])[0-5][05]\b|{_WORDS})"
CLOCK = rf"(?:{SURE_CLOCK}|{BARE_CLOCK})"
CLOCK_RANGE = rf"(?:{CLOCK}{TO}{CLOCK})"


@dataclass(frozen=True, slots=True)
class Clock:
    """Minutes after midnight. "Midnight" and "24:00" close the day (1,440); "12am" opens it.

    `sure` is false where am or pm was needed and not stated ("10", "7:30", but not "07:30").
    `minute` is then the time as written, so "3" is 180 and "12" is noon.
    """

    minute: int
    sure: bool = True

    @property
    def readings(self) -> tuple[int, ...]:
        early = self.minute % NOON
        return (self.minute,) if self.sure else (early, early + NOON)

    @property
    def likely(self) -> int:
        """The reading that lies between 7:00 and 19:00."""
        return self.minute if self.sure or self.minute >= 7 * HOUR else self.minute + NOON


def parse_clock(text: str) -> Clock | None:
    text = tidy(text)
    if not re.fullmatch(CLOCK, text):
        return None
    shift = 0
    if offset := re.match(_OFFSET, text):
        shift, text = _offset(offset[0]), text[offset.end() :]
    if named := re.search("noon$|mid-?day|midnight", text.replace("afternoon", "")):
        digits = re.search(r"[:.]([0-5][0-9])", text)
        shift += int(digits[1]) if digits else 0
        return Clock(shift + (NOON if named[0] != "midnight" else 0 if shift > 0 else DAY))
    meridiem = re.search(f"{_MERIDIEM}$", text)
    face = re.sub(_OCLOCK, "", text[: meridiem.start()] if meridiem else text)
    hour, minute = _face(face)
    if meridiem and hour <= 12:
        hour = hour % 12 + 12 * _is_late(meridiem[0].strip(), hour)
    elif meridiem and meridiem[0].strip().startswith(("am", "a.")):
        return None
    total = hour * HOUR + minute + shift
    military = bool(re.match(r"0|[0-9]{4}|[0-9:]+ ?h", face))
    if total > DAY:
        return None
    return Clock(total % DAY if total < 0 else total, bool(meridiem) or hour > 12 or military)


def _offset(text: str) -> int:
    *amount, way = text.replace(" minutes", "").split()
    if text.startswith("half"):
        return 30
    minutes = 15 if "quarter" in amount else parse_count(" ".join(amount)) or 0
    return minutes if way in ("past", "after") else -minutes


def _face(text: str) -> tuple[int, int]:
    if parts := re.findall("[0-9]+", text):
        if len(parts[0]) > 2:
            return int(parts[0][:-2]), int(parts[0][-2:])
        return int(parts[0]), int(parts[1]) if parts[1:] else 0
    hour, *minute = re.split("[- ]", text, maxsplit=1)
    return parse_count(hour) or 0, parse_count("".join(minute)) or 0


def _is_late(meridiem: str, hour: int) -> bool:
    if "night" in meridiem:
        return 5 <= hour < 12
    return meridiem.startswith("p") or "afternoon" in meridiem or "evening" in meridiem


def parse_clock_range(text: str) -> Hours | None:
    """An end with no am or pm is read so that the range is short: "9-5", "9–11:30am", "6-9pm".

    "Between 9 and 5" is read too. A range that starts at midnight starts at 0.
    """
    text = re.sub(r"^(?:from|between) ", "", tidy(text))
    for joint in re.finditer(rf"{TO}| and ", text):
        start, end = parse_clock(text[: joint.start()]), parse_clock(text[joint.end() :])
        if start and end:
            if ":" in text[: joint.start()] and _is_24_hour(text[joint.end() :], end):
                start = Clock(start.minute)
            return _shortest(start, end)
    return None


def _shortest(start: Clock, end: Clock) -> Hours:
    def length(hours: Hours) -> int:
        return (hours.end - hours.start) % DAY or DAY

    starts = start.readings if end.sure else (start.likely,)
    hours = min((Hours(s % DAY, e or DAY) for s in starts for e in end.readings), key=length)
    if not (start.sure or end.sure) and hours.end < hours.start and start.minute < hours.start:
        # "6-2" is a day shift rather than a night.
        return Hours(start.minute, hours.end + NOON)
    return hours


def _is_24_hour(text: str, clock: Clock) -> bool:
    """In "6:00-22:00" the first time is on the 24-hour clock, like the second."""
    return clock.minute > NOON and not re.search(f"{_MERIDIEM}|{_NAMED}", text)


def parse_day_part(text: str) -> Hours | None:
    """The widest hours that the word is used for, so the parts overlap."""
    name = re.sub("^(?:to|over)|s$", "", tidy(text))
    return DAY_PARTS.get(name)
