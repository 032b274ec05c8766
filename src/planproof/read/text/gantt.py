"""Mermaid Gantt charts, with their tasks placed as Mermaid draws them."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import NamedTuple

from planproof.formats import Row
from planproof.plan.days import WEEKDAY_NAMES
from planproof.read.entries import Reading
from planproof.read.patterns import pattern
from planproof.read.table.rows import read_rows
from planproof.read.text.markup import DIAGRAM
from planproof.read.when.anchors import stems

_SETTING = (
    r"(title|dateFormat|axisFormat|tickInterval|excludes|includes|section|todayMarker|weekday"
    r"|weekend|inclusiveEndDates|topAxis|acc(?:Title|Descr)|click|gantt)\b:?\s*(.*)"
)
_TAGS = ("done", "active", "crit", "milestone")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_FORMATS = {"YYYY": "%Y", "YY": "%y", "MM": "%m", "DD": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}
_HEADINGS = ("Task", "Start", "End", "ID", "After", "Section")
_DAY = timedelta(days=1)
_LONGEST = timedelta(days=3660)


class _Task(NamedTuple):
    start: datetime
    end: datetime


def read_diagrams(reading: Reading) -> None:
    """A chart beside other steps is a picture of them. Any task of its own is then unread."""
    diagrams = [*pattern(DIAGRAM).finditer(reading.text)]
    told = [stems(entry.title) for entry in reading.entries] if diagrams else []
    for found in diagrams:
        first = reading.text.count("\n", 0, found.start()) + 1
        if not pattern(r"(?m)^\s*gantt\s*$").search(found[0]):
            reading.guess(f"The Mermaid diagram at line {first} was not read.")
            continue
        rows = _Chart(reading).rows(found[0], first)
        if not told:
            read_rows(Row(first, _HEADINGS), rows, reading, sectioned=False)
            continue
        reading.guess(f"The chart at line {first} was taken to picture the other steps.")
        for row in rows:
            words = stems(row.cells[0])
            reading.roles[row.line] = "note" if any(words & step for step in told) else "unread"


class _Chart:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._settings = {"dateformat": "YYYY-MM-DD"}
        self._named: dict[str, _Task] = {}
        self._last: _Task | None = None

    def rows(self, chart: str, first: int) -> list[Row]:
        rows = []
        for number, raw in enumerate(chart.split("\n"), first):
            text = raw.partition("%%")[0].strip()
            if setting := pattern(f"(?-i:{_SETTING})").fullmatch(text):
                self._settings[setting[1].lower()] = setting[2]
                self._reading.roles[number] = "heading"
            elif text and not text.startswith("```"):
                try:
                    rows.append(Row(number, self._cells(text), text))
                except (KeyError, ValueError, OverflowError):
                    self._reading.roles[number], self._last = "unread", None
        return rows

    def _cells(self, text: str) -> tuple[str, ...]:
        title, said = text.split(":", 1)
        parts = [part.strip() for part in said.split(",")]
        *opening, closing = (part for part in parts if part not in _TAGS)
        name, starts = ["", "", *opening][-2:]
        after = starts.split()[1:] if starts.startswith("after ") else []
        if after:
            start = max(self._named[other].end for other in after)
        else:
            start = self._moment(starts) if starts or not self._last else self._last.end
        end = self._end(start, closing)
        self._last = self._named[name] = _Task(start, end)
        times = self._written(start, start if "milestone" in parts else end)
        return title.strip(), *times, name, "; ".join(after), self._settings.get("section", "")

    def _moment(self, text: str) -> datetime:
        form = pattern(f"(?-i:{'|'.join(_FORMATS)})").sub(
            lambda found: _FORMATS[found[0]], self._settings["dateformat"].replace("%", "")
        )
        if len(set(codes := pattern("%.").findall(form))) < len(codes):
            raise ValueError(form)
        return datetime.strptime(text, form)

    def _end(self, start: datetime, text: str) -> datetime:
        if text.startswith("until "):
            return max(start, min(self._named[other].start for other in text.split()[1:]))
        length = pattern(r"(?-i:([0-9]{1,5}(?:\.[0-9]+)?) ?([mhdw]))").fullmatch(text)
        if length is None:
            if "inclusiveenddates" in self._settings:
                return max(start, self._moment(text) + _DAY)
            if not self._has_clock:
                self._reading.guess("As in Mermaid, a task ends when its end date begins.")
            return max(start, self._moment(text))
        day, end = start, start + timedelta(**{_UNITS[length[2]]: float(length[1])})
        while "excludes" in self._settings and (day := day + _DAY) <= end:
            end += _DAY * self._is_excluded(day)
            if end - start > _LONGEST:
                raise ValueError(text)
        return end

    def _is_excluded(self, day: datetime) -> bool:
        said = pattern(r"[\s,]+").split(self._settings["excludes"].lower())
        names = (WEEKDAY_NAMES[day.weekday()].lower(), f"{day:%Y-%m-%d}")
        return any(name in said for name in names) or ("weekends" in said and day.weekday() > 4)

    @property
    def _has_clock(self) -> bool:
        return "H" in self._settings["dateformat"]

    def _written(self, start: datetime, end: datetime) -> tuple[str, str]:
        if "D" not in self._settings["dateformat"]:
            return f"{start:%H:%M}", f"{end:%H:%M}"
        if self._has_clock or start == end or any(t.hour or t.minute for t in (start, end)):
            return f"{start:%Y-%m-%d %H:%M}", f"{end:%Y-%m-%d %H:%M}"
        end -= _DAY
        while end > start and "excludes" in self._settings and self._is_excluded(end):
            end -= _DAY
        return f"{start:%Y-%m-%d}", f"{end:%Y-%m-%d}"
