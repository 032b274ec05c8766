"""Says where a rule is broken, and by how much."""

from __future__ import annotations

from typing import cast

from planproof.explain.wording import listed, mention, sentence, write_figure, write_moment
from planproof.plan import ALL_DAY, DAY, Number, Range, Step
from planproof.plan.days import write_clock
from planproof.plan.money import write_number
from planproof.rules import Scene, Witness, core
from planproof.rules.core import Var
from planproof.rules.scene import ONLY_PERSON
from planproof.rules.timeline import Period
from planproof.rules.whereabouts import stops_of

_MINUTES = core.Time(core.EdgeOf(Var("any"), "start"))


def describe(witness: Witness, scene: Scene) -> str:
    return _Fault(witness, scene).text()


class _Fault:
    def __init__(self, witness: Witness, scene: Scene) -> None:
        self.witness = witness
        self.scene = scene
        self.span = scene.plan.span

    def text(self) -> str:
        witness, note = self.witness, self.witness.note
        if note is None or note.names_figure:
            return sentence(self._scope() + self._leaf())
        telling = witness.wanted and witness.found and not isinstance(witness.formula, core.At)
        said = sentence(self._scope() + self._words(note))
        if telling and not (isinstance(note.body, core.Not | core.Compare)):
            return f"{said} {sentence(self._leaf())}"
        return said

    def _scope(self) -> str:
        """The day, person or place that the rule was being checked for."""
        named = self.witness.note.words if self.witness.note else ()
        parts = []
        for var, value in self.witness.bindings.items():
            if var in named:
                continue
            if isinstance(value, Period) and value.label:
                parts.append(f"{'on' if value.unit == 'day' else 'in'} {value.label}, ")
            elif isinstance(value, str) and value.strip() and not self._is_whereabouts():
                parts.append(f"{'at' if var.startswith('place') else 'for'} {value}, ")
        return "".join(parts)

    def _is_whereabouts(self) -> bool:
        return any(isinstance(value, int) for value in self.witness.bindings.values())

    def _words(self, note: core.Note) -> str:
        text = "".join(self._name(w) if isinstance(w, Var) else w for w in note.words)
        plain = not isinstance(note.words[0], Var) and self._scope()
        return (
            text[0].lower() + text[1:] if plain and text.startswith(("No ", "The", "It ")) else text
        )

    def _name(self, var: Var) -> str:
        value = self.witness.bindings[var]
        if isinstance(value, Step):
            return mention(value, self.scene)
        if isinstance(value, Period):
            return value.label or "that day"
        if isinstance(value, int):
            after = (stops_of(self.scene) or [])[value : value + 1]
            steps = [mention(step, self.scene) for stop in after for step in stop.after]
            return f"after {listed(steps)}" if steps else "at the start"
        return "the one person" if value == ONLY_PERSON else value or "someone"

    def _steps(self) -> str:
        return listed(mention(step, self.scene) for step in self.witness.steps)

    def _leaf(self) -> str:
        witness, formula = self.witness, self.witness.formula
        match formula:
            case core.Compare() if witness.found and witness.limit:
                return self._compared(formula, witness.found, witness.limit)
            case core.Gap() if witness.found and witness.limit:
                return self._gap(formula, witness.found, witness.limit)
            case core.At() if witness.found:
                return self._at(formula, witness.found)
            case core.Touches(step, times) if not witness.wanted:
                return f"{self._name(step)} {self._strays(times)}"
            case core.Overlap(one, other) if not witness.wanted:
                by = f" by {self._minutes(witness.found.low)}" if witness.found else ""
                by = by if witness.found and witness.found.low > 1 else ""
                return f"{self._name(one)} overlaps {self._name(other)}{by}"
            case core.Load() if witness.found:
                return self._load(formula, witness.found.low)
            case core.Route() if witness.way:
                return self._route(*witness.way)
            case core.Temporal():
                if not witness.steps and witness.minute is None:
                    return "the formula is false for this plan"
                at = (
                    ""
                    if witness.minute is None
                    else f" at {write_moment(witness.minute, self.span)}"
                )
                return f"it first fails{at}, with {self._steps() or 'nothing'} under way"
            case core.Some() if not witness.wanted and witness.steps:
                return f"the plan has {self._steps()}"
        return f"it fails at {self._steps()}" if witness.steps else "the plan does not keep it"

    def _minutes(self, minutes: Number) -> str:
        return write_figure(minutes, _MINUTES, self.scene)

    def _miss(self, found: Range, limit: Range, term: core.Term | None, words: str) -> str:
        """`words` are those for too much and too little, with a bar between."""
        if not self.witness.wanted:
            return ""
        over, short = found.low - limit.high, limit.low - found.high
        if max(over, short) <= 0:
            return ": exactly on the limit, which is not allowed"
        size = write_figure(max(over, short), term, self.scene)
        roughly = "" if found.exact and limit.exact else "at least "
        return f": {roughly}{size} {words.split('|')[short > 0]}"

    def _figure(self, found: Range, limit: Range, term: core.Term | None) -> str:
        if found.exact:
            return write_figure(found.low, term, self.scene)
        word, value = (
            ("at least", found.low) if found.low >= limit.high else ("at most", found.high)
        )
        return f"{word} {write_figure(value, term, self.scene)}"

    def _compared(self, compare: core.Compare, found: Range, limit: Range) -> str:
        term, note = compare.left, self.witness.note
        figure = self._figure(found, limit, term)
        counts = isinstance(term, core.Count | core.Headcount)
        miss = self._miss(found, limit, term, "too many|too few" if counts else "over|short")
        if note and note.names_figure:
            against = ""
            if not isinstance(compare.right, core.Constant) and limit.exact:
                against = f", against {write_figure(limit.low, term, self.scene)}"
            return f"{self._words(note)} is {figure}{against}{miss}"
        match term:
            case core.Duration(step):
                return f"{self._name(step)} lasts {figure}{miss}"
            case core.Cost(step):
                return f"{self._name(step)} costs {figure}{miss}"
            case core.Amount(step, what) | core.Used(step, what):
                return f"{self._name(step)} has {figure} {what}{miss}"
            case core.Headcount(step):
                return f"{self._name(step)} has {figure} {_people(found.low)}{miss}"
        titles = listed(step.title for step in self.witness.steps)
        there = "there is" if found.low == 1 else "there are"
        return f"{there} {figure if found.high else 'none'}{titles and f' ({titles})'}{miss}"

    def _gap(self, gap: core.Gap, found: Range, limit: Range) -> str:
        term = _MINUTES if gap.length.unit == "minutes" else None
        later = cast(core.EdgeOf, gap.later)
        subject = f"{self._name(later.step)} {_verb(later)}"
        if isinstance(gap.earlier, core.Instant):
            late = found.low - limit.high + (term is None and gap.comparison == "<")
            early = limit.low - found.high + (term is None and gap.comparison == ">")
            size = write_figure(max(late, early), term, self.scene)
            if max(late, early) <= 0 or not self.witness.wanted:
                return f"{subject} at a time that is not allowed"
            return f"{subject} {size} too {'late' if late > early else 'early'}"
        if gap.earlier.step == later.step:
            miss = self._miss(found, limit, term, "over|short")
            return f"{self._name(later.step)} lasts {self._figure(found, limit, term)}{miss}"
        other = f"{self._name(gap.earlier.step)} {_verb(gap.earlier)}"
        miss = self._miss(found, limit, term, "over|short") if gap.length.count else ""
        if found.exact and not found.low:
            return f"{subject} {'just as' if term else 'on the day that'} {other}{miss}"
        side, distance = (
            ("before", Range(-found.high, -found.low)) if found.low < 0 else ("after", found)
        )
        if not found.exact and not (miss and found.low >= 0):
            return f"{subject} {side} {other}"
        return f"{subject} {self._figure(distance, limit, term)} {side} {other}{miss}"

    def _at(self, at: core.At, found: Range) -> str:
        subject = f"{self._name(at.point.step)} {_verb(at.point)}"
        period = at.times.period and cast(Period, self.witness.bindings[at.times.period])
        windows = self.scene.timeline.windows(at.times, period or None)
        good = windows.sure if self.witness.wanted else []
        if not found.exact or at.times.hours == ALL_DAY:
            return f"{subject} {'on another day' if at.times.days else 'at another time'}"
        minute = int(found.low)
        misses = [
            (a - minute, "early") if minute < a else (minute - b + 1, "late") for a, b in good
        ]
        # A time that is a day's length away is simply on the wrong day.
        today = [m for m in misses if self.span.day_of(minute) == self._day_after(minute, *m)]
        if today:
            return f"{subject} {self._minutes(min(today)[0])} too {min(today)[1]}"
        if self.witness.wanted and at.times.days:
            return f"{subject} on another day"
        return f"{subject} at {write_clock(self.span.wall(minute)[1])}, which is not allowed"

    def _day_after(self, minute: int, distance: Number, way: str) -> int:
        return self.span.day_of(int(minute + distance if way == "early" else minute - distance))

    def _strays(self, times: core.Times) -> str:
        found, hours, minute = self.witness.found, times.hours, self.witness.minute
        days = " or ".join(map(str, times.days))
        if hours == ALL_DAY:
            if times.outside:
                return f"does not keep to {days}"
            day = "" if minute is None else self.span.write_day(self.span.day_of(minute))
            return f"is under way on {day or days or 'that day'}"
        size = f"has {self._minutes(found.low)}" if found and found.low > 1 else "is"
        if hours.start == 0 or hours.end == DAY:
            side = "before" if (hours.start == 0) != times.outside else "after"
            when = f"{side} {write_clock(hours.start or hours.end)}"
        else:
            when = f"{'outside' if times.outside else 'within'} {hours}"
        if times.outside and days:
            return f"{size} outside {hours} on {days}"
        return f"{size} {when}"

    def _load(self, load: core.Load, level: Number) -> str:
        minute = self.witness.minute
        at = "" if minute is None else f"at {write_moment(minute, self.span)} "
        match load.weight:
            case "people":
                what = f"{_people(level)} on"
            case core.Used(_, thing) | core.Amount(_, thing):
                what = f'"{thing}" in use'
            case _:
                what = "under way"
        titles = listed(step.title for step in self.witness.steps)
        miss = level - load.bound
        size = f"{write_number(max(miss, -miss))} too {'many' if miss > 0 else 'few'}"
        there = "there is" if level == 1 else "there are"
        return f"{at}{there} {write_number(level)} {what}{titles and f' ({titles})'}: {size}"

    def _route(self, lacks: str, origin: str, destination: str) -> str:
        found, limit = self.witness.found, self.witness.limit
        if lacks == "presence":
            return f"{self._steps()} leaves from {destination}, but they are at {origin}"
        if lacks == "link" or not (found and limit):
            return f"there is no way from {origin} to {destination} for {self._steps()}"
        if not origin:
            return f"they are not free in time for {mention(self.witness.steps[-1], self.scene)}"
        travel = f"getting from {origin} to {destination} takes {self._minutes(limit.low)}"
        return f"{travel}, for {self._steps()}{self._miss(found, limit, _MINUTES, 'over|short')}"


def _verb(point: core.EdgeOf) -> str:
    return "starts" if point.edge == "start" else "ends"


def _people(count: Number) -> str:
    return "person" if count == 1 else "people"
