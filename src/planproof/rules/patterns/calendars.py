"""The rule that a calendar of busy times stands for. It is made from the file, and never typed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from planproof.plan import DAY, HOUR, Busy, DayNumber, DayRange, Hours, Span
from planproof.plan.days import write_clock
from planproof.rules import core
from planproof.rules.core import Formula, Var
from planproof.rules.patterns.steps import AnyStep
from planproof.rules.sentence import Fact, Gloss, Scope

_MIDNIGHT = core.Times(hours=Hours(0, 1))
# A day on which the clocks go forward is this long.
WHOLE_DAY = DAY - HOUR


@dataclass(frozen=True)
class KeepsClear(Fact):
    """No step of `who` (None: of anyone) is under way during an event.

    `events` are minutes on `span`. It speaks for the days of `span` alone, so a step on any other
    day fails it.
    """

    calendar: str
    who: str | None
    span: Span
    events: tuple[Busy, ...] = field(repr=False)
    # Days of `span` that come before the plan's first.
    lead: int = 0

    def __str__(self) -> str:
        steps = f"step of {self.who}" if self.who else "step"
        return f'no {steps} is under way during a busy event of "{self.calendar}"'

    def lower(self, scope: Scope) -> Formula:
        each = scope.steps(AnyStep())
        step = each.var
        if self.who:
            each = replace(each, where=scope.involves(step, "who", self.who))
        events = [event for event in self.events if event.start < self.span.end]
        long = [self._clear(step, e) for e in events if e.end - e.start >= WHOLE_DAY]
        weeks: dict[int, list[Formula]] = {}
        for event in events:
            if event.end - event.start < WHOLE_DAY:
                weeks.setdefault(self.span.day_of(event.start) // 7, []).append(
                    self._clear(step, event)
                )
        # Asking for the week first spares most pairs of a step and an event.
        short = [
            core.If(
                core.Touches(step, core.Times((self._days(7 * n, 7 * n + 7),))),
                core.And(tuple(clear)),
            )
            for n, clear in weeks.items()
        ]
        beyond = core.Touches(step, core.Times((self._days(0, self.span.days - 1),), outside=True))
        known = core.Note(
            core.Not(beyond), (step, f" is beyond the days read from {self.calendar}")
        )
        whole_days = core.all_of(
            *(core.At(core.EdgeOf(step, edge), _MIDNIGHT) for edge in ("start", "end")),
            core.Compare(core.Duration(step), ">", core.Constant(0)),
        )
        around = core.If(core.Not(whole_days), core.And(tuple(short)))
        return core.Every(each, core.And((known, *long, around)))

    def gloss(self) -> Gloss:
        meaning = "A step that lasts whole days goes on around a shorter event."
        return Gloss(meaning, "A step that ends as the event starts.", "One that runs into it.")

    def _clear(self, step: Var, event: Busy) -> Formula:
        (first, opens), (last, closes) = map(self.span.wall, (event.start, event.end))
        # In the hour that comes twice, a clock time means the first.
        closes += event.end - self.span.at(last, closes)
        if not closes:
            last, closes = last - 1, DAY
        days = [self.span.write_day(day) for day in (first, last)]
        if (opens, closes) == (0, DAY):
            when = f"{days[0]}, all day" if first == last else " to ".join(days)
        else:
            until = f"{days[1]} " * (first != last) + write_clock(closes)
            when = f"{days[0]} {write_clock(opens)}–{until}"
        touches = [core.Touches(step, times) for times in self._times(first, opens, last, closes)]
        clash = f' clashes with "{event.title or "an event"}" ({when}) in {self.calendar}'
        return core.Note(core.Not(core.any_of(*touches)), (step, clash))

    def _times(self, first: int, opens: int, last: int, closes: int) -> Iterator[core.Times]:
        if first == last:
            yield core.Times((self._days(first, first),), Hours(opens, closes))
            return
        yield core.Times((self._days(first, first),), Hours(opens, DAY))
        if last - first > 1:
            yield core.Times((self._days(first + 1, last - 1),))
        yield core.Times((self._days(last, last),), Hours(0, closes))

    def _days(self, first: int, last: int) -> DayRange:
        return DayRange(DayNumber(first - self.lead + 1), DayNumber(last - self.lead + 1))
