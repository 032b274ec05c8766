"""Days, times, lengths and amounts, written the way that a column already writes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from planproof.plan import DAY, HOUR, Span, Step, exactly
from planproof.plan.days import MONTH_NAMES, WEEKDAY_NAMES, write_clock
from planproof.plan.written import (
    CLOCK,
    DAY_NUMBER,
    DAY_PART,
    DIGITS,
    MONTH,
    WEEKDAY,
    parse_number,
)
from planproof.write.cells import time_cells, write_duration

_NTH = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_FIGURES = (
    r"\b([0-9]{1,2})(?:/([0-9]{1,2})(?:/[0-9]{2,4})?|[-.]([0-9]{1,2})[-.][0-9]{2,4})\b(?![:.])"
)
_PIECE = re.compile(
    rf"(?P<iso>\b[0-9]{{4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}})|(?P<figures>{_FIGURES})"
    rf"|(?P<named>(?:\b{_NTH}[ -]{MONTH}|{MONTH}\.? {_NTH}\b)(?:,? [0-9]{{4}}|-[0-9]{{2,4}})?)"
    rf"|(?P<weekday>{WEEKDAY})|(?P<number>{DAY_NUMBER})|(?P<part>{DAY_PART})|(?P<clock>{CLOCK})",
    re.IGNORECASE,
)
_MERIDIEM = re.compile(r"(?<=[0-9]) ?[ap]\.?m\b\.?", re.IGNORECASE)
_CLOCK_LENGTH = r"([0-9]{1,6}):([0-5][0-9])(:00)?"


@dataclass(frozen=True, slots=True)
class TimeStyle:
    """The habits of a table that one cell alone may not show."""

    span: Span
    day_first: bool
    padded_dates: bool
    padded_clocks: bool
    # As " pm" or "AM" is written; empty for the 24-hour clock.
    meridiem: str

    @classmethod
    def of(cls, samples: Sequence[tuple[str, Step]], span: Span) -> TimeStyle:
        pieces = [(piece, step) for cell, step in samples for piece in _PIECE.finditer(cell)]
        dates = [p[0] for p, _ in pieces if p["figures"] or p["named"]]
        clocks = [p[0] for p, _ in pieces if p["clock"]]
        votes = 0
        for piece, step in pieces:
            on = span.date_of(days_of(step, span)[0] or 0)
            if on and piece["figures"]:
                pair = tuple(map(int, re.findall("[0-9]+", piece[0])[:2]))
                votes += (pair == (on.day, on.month)) - (pair == (on.month, on.day))
        hours = [clock for clock in clocks if re.match("0|1[3-9]|2[0-4]", clock)]
        late = any(s.start and s.start.exact and s.start.low % DAY >= 13 * HOUR for _, s in samples)
        meridiem = next((found[0] for c in clocks if (found := _MERIDIEM.search(c))), "")
        return cls(
            span,
            day_first=votes >= 0,
            padded_dates=any(re.search(r"\b0[0-9]\b", text) for text in dates),
            padded_clocks=not any(re.match(r"[0-9]\b|[0-9][aph]", clock) for clock in clocks),
            meridiem=meridiem or (" pm" if late and not hours else ""),
        )

    def rewritten(self, like: str, step: Step, *, closing: bool, of_days: bool) -> str:
        """`like` with the step's own days and times: those of its end, if it is `closing`."""
        days, said = days_of(step, self.span), time_cells(step, self.span)
        moments = [
            m and m.exact and not step.all_day and int(m.low) for m in (step.start, step.end)
        ]
        if of_days and like.isdigit():
            return "" if days[0] is None else str(days[0] + 1)
        met: list[str] = []
        # The two days of "5–6 May" may no longer share their month.
        like = re.sub(rf"(?i)^({_NTH})( ?[-–] ?{_NTH})( {MONTH})", r"\1\3\2\3", like)

        def piece(found: re.Match[str]) -> str:
            sort = found.lastgroup or ""
            side = int(closing or sort in met)
            met.append(sort)
            if sort not in ("clock", "part"):
                day = days[side]
                return "" if day is None else self._day(sort, found[0], day)
            at = moments[side]
            if at is None or at is False:
                return _cased(said.get("Start", ""), found[0].title()) * (side == 0)
            return self._clock(found[0], self.span.wall(at)[1])

        return re.sub("(?<=[0-9])T$", "", _PIECE.sub(piece, like)).strip(" -–—")

    def _day(self, sort: str, like: str, day: int) -> str:
        on, weekday = self.span.date_of(day), self.span.weekday_of(day)
        if sort == "weekday" and weekday is not None:
            return _cased(WEEKDAY_NAMES[weekday][: None if len(like) > 5 else 3], like)
        if sort == "number":
            return re.sub(r"(?<=[\s#])\w+$|[0-9]+$", str(day + 1), like)
        if on is None:
            return like
        if sort == "iso":
            return on.isoformat().replace("-", like[4])
        figures = (
            [on.day] if sort == "named" else [on.day, on.month][:: 1 if self.day_first else -1]
        )
        return re.sub(r"([0-9]+)(\w\w)?|\w+", lambda p: self._part(p, on, figures), like)

    def _part(self, found: re.Match[str], on: date, figures: list[int]) -> str:
        """The figures of a date are used up in turn; the one after them is its year."""
        if not found[1]:
            return _cased(MONTH_NAMES[on.month - 1][: 3 if _is_short(found[0]) else None], found[0])
        if not figures:
            return str(on.year)[-len(found[0]) :]
        figure = figures.pop(0)
        ending = {1: "st", 2: "nd", 3: "rd"}.get(figure % 10 * (figure // 10 != 1), "th")
        return f"{figure:0{1 + self.padded_dates}}{ending * bool(found[2])}"

    def _clock(self, like: str, clock: int) -> str:
        hour, minute = divmod(clock, HOUR)
        shape = re.match(r"[0-9]{1,2}([:.h]?)[0-9]{2}(:[0-9]{2})?", like)
        minutes = f"{shape[1] if shape else ':'}{minute:02}{':00' * bool(shape and shape[2])}"
        if not self.meridiem:
            return f"{hour:0{1 + self.padded_clocks}}{minutes}"
        half = re.sub("(?i)[ap]", lambda a: _cased("ap"[hour >= 12], a[0]), self.meridiem)
        face = f"{hour % 12 or 12:0{1 + like.startswith('0')}}"
        return face + minutes * bool(minute or shape) + half


def _is_short(month: str) -> bool:
    return month.title() not in MONTH_NAMES or month.title() == "May"


def _cased(word: str, like: str) -> str:
    return word.upper() if like.isupper() else word.lower() if like.islower() else word.capitalize()


def days_of(step: Step, span: Span) -> tuple[int | None, int | None]:
    """The day on which it starts and the day on which it ends, as people count them."""
    start, end = (m.low if m and m.bounded else None for m in (step.start, step.end))
    first = None if start is None else span.day_of(int(start))
    return first, None if end is None else span.day_of(int(end) - step.all_day)


def minutes_of(step: Step) -> int | None:
    start, end = step.start, step.end
    length = step.duration or (end.minus(start) if start and end else None)
    return int(length.low) if length and length.exact else None


def length_like(like: str, minutes: int, unit: str | None) -> str:
    if clock := re.fullmatch(_CLOCK_LENGTH, like):
        return f"{minutes // HOUR:0{len(clock[1])}}:{minutes % HOUR:02}{clock[3] or ''}"
    if figure := re.fullmatch(rf"{DIGITS}\s?([a-z]*)", like, re.IGNORECASE):
        size = {"m": 1, "h": HOUR, "d": DAY}.get((figure[1] or unit or " ")[0].lower())
        if size and 100 * minutes % size == 0:
            return figure_like(like, Fraction(minutes, size), least_decimals=False)
    return write_duration(exactly(minutes))


def figure_in(cell: str) -> Fraction | None:
    """The one number in a cell; in hours, if it is written as 7:30."""
    if clock := re.fullmatch(_CLOCK_LENGTH, cell):
        return int(clock[1]) + Fraction(int(clock[2]), HOUR)
    figures = re.findall(DIGITS, re.sub(r"(?<=[0-9])[ '](?=[0-9]{3})", "", cell))
    number = parse_number(figures[0]) if len(figures) == 1 else None
    return -number if number and cell.startswith(("-", "(")) else number


def figure_like(like: str, number: Fraction, *, least_decimals: bool = True) -> str:
    """`like` with another number in it, and the same marks for thousands and decimals."""
    if re.fullmatch(_CLOCK_LENGTH, like):
        return write_clock(round(number * HOUR))
    found = re.search(r"[0-9]+(?:([ ,.'])[0-9]{3}(?![0-9]))*(?:([.,])([0-9]+))?", like)
    if found is None:
        return like
    needed = next((n for n in range(3) if 10**n % number.denominator == 0), 2)
    places = max(len(found[3] or ""), 2 * bool(needed)) if least_decimals else needed
    point = found[2] or ("," if found[1] == "." else ".")
    digits = f"{float(abs(number)):_.{places}f}".replace(".", point).replace("_", found[1] or "")
    before, after = like[: found.start()].lstrip("-("), like[found.end() :].removesuffix(")")
    return f"{'-' * (number < 0)}{before}{digits}{after}"
