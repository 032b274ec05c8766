"""A rule that must hold separately for each day, week, month, person, place or resource."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, cast

from planproof.plan import Days
from planproof.rules import core
from planproof.rules.core import Formula, PeriodUnit, Role
from planproof.rules.patterns.logic import And
from planproof.rules.patterns.presence import Exclusion
from planproof.rules.patterns.totals import Previous
from planproof.rules.sentence import Gloss, Scope, SentenceError, Statement


def _looks_back(statement: Statement) -> bool:
    return any(isinstance(part, Previous) for part in core.walk(statement))


@dataclass(frozen=True)
class Grouped(Statement):
    fills = "statement"
    statement: Statement

    def _per_period(self, scope: Scope, unit: PeriodUnit, only: Days, but: Days) -> Formula:
        if scope.period is not None:
            raise SentenceError("A rule can go by only one of day, week and month.", "Split it.")
        if isinstance(self.statement, Exclusion) and not (only or but):
            # Barred in each period is barred always, in the nights at the span's two ends too.
            return self.statement.lower(scope)
        period = scope.fresh(unit)
        kept: list[Formula] = [core.PeriodOn(period, only)] if only else []
        kept += [core.Not(core.PeriodOn(period, but))] if but else []
        # The first period is passed over, which must not excuse a part that could be checked there.
        for joined in core.walk(self.statement):
            if isinstance(joined, And) and len(set(map(_looks_back, joined.parts))) > 1:
                raise SentenceError("Only one part looks at the previous value.", "Split it.")
        each = core.Each(
            period, core.Periods(unit, _looks_back(self.statement)), core.all_of(*kept)
        )
        return core.Every(each, self.statement.lower(replace(scope, period=period)))

    def _per(self, each: core.Each, role: Role, scope: Scope) -> Formula:
        inner = replace(scope, roles=(*scope.roles, (role, each.var)))
        return core.Every(each, self.statement.lower(inner))

    def _gloss(self, separately: str) -> Gloss:
        own = self.statement.gloss()
        return replace(own, meaning=f"{separately} {own.meaning}".strip())


@dataclass(frozen=True)
class EachDay(Grouped):
    """Empty days count too."""

    form = "on each day [of {only:days}] [except {but:days}] , {statement:statement}"
    example = 'on each day of weekdays except Friday, there is a "stand-up"'
    only: Days | None = None
    but: Days | None = None

    def lower(self, scope: Scope) -> Formula:
        return self._per_period(scope, "day", self.only or (), self.but or ())

    def gloss(self) -> Gloss:
        return self._gloss("Each day of the plan is checked by itself, empty days too.")


@dataclass(frozen=True)
class EachPeriod(Grouped):
    """By the calendar. Weeks run from Monday, or from Day 1 in a plan with no weekdays."""

    form = "in each {unit:week|month|quarter|year} , {statement:statement}"
    example = (
        'in each week, the total duration of "run" is at most'
        ' 110% of the previous value of the total duration of "run"'
    )
    unit: str

    def lower(self, scope: Scope) -> Formula:
        return self._per_period(scope, cast(PeriodUnit, self.unit), (), ())

    def gloss(self) -> Gloss:
        weeks = " Weeks start on Monday." if self.unit == "week" else ""
        return self._gloss(f"Each calendar {self.unit} is checked by itself, part ones too.{weeks}")


@dataclass(frozen=True)
class ForEach(Grouped):
    """With only the steps that involve that person, place or resource."""

    form = "for each {of:person|place|resource} [except {but:all_names}] , {statement:statement}"
    example = "for each person, step never overlaps step"
    of: str
    but: tuple[str, ...] | None = None

    def lower(self, scope: Scope) -> Formula:
        kind = cast(Literal["person", "place", "resource"], self.of)
        each = scope.called(kind, *self.but or ())
        each = replace(each, where=core.Not(each.where)) if self.but else each
        return self._per(each, _ROLES[kind], scope)

    def gloss(self) -> Gloss:
        return self._gloss(f"The steps of each {self.of} are checked by themselves.")


_ROLES: dict[str, Role] = {"person": "who", "place": "where", "resource": "uses"}


@dataclass(frozen=True)
class ForEachOf(Grouped):
    """Named people, or the members of a group. Each must be in the plan."""

    form = "for each of {names:all_names} , {statement:statement}"
    example = 'for each of Ada and Ben, there is at least 1 "break"'
    names: tuple[str, ...]

    def lower(self, scope: Scope) -> Formula:
        everyone = self._per(scope.called("person", *self.names), "who", scope)
        return core.all_of(*(is_in_plan(name, scope) for name in self.names), everyone)

    def gloss(self) -> Gloss:
        return self._gloss("Each of them must be in the plan, and is checked separately.")


def is_in_plan(name: str, scope: Scope) -> Formula:
    found = core.Some(scope.called("person", name), core.TRUE)
    return core.Note(found, (f"The plan has nobody called {name}",))
