"""Steps that happen together, and steps that are kept apart."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.plan import Length
from planproof.rules import core
from planproof.rules.core import Formula, Var
from planproof.rules.ltl import Binary, Ltl, Unary
from planproof.rules.patterns.order import gap
from planproof.rules.sentence import Gloss, Predicate, Scope, Statement, Steps

_NOW = Length(0)


def _pairs(steps: Steps, other: Steps, scope: Scope) -> tuple[core.Each, core.Each]:
    each, others = scope.under_way(steps), scope.under_way(other)
    separate = core.all_of(others.where, core.Separate(others.var, each.var))
    return each, replace(others, where=separate)


def _share_a_day(one: Var, other: Var) -> Formula:
    today = Length(0, "days")
    return core.all_of(
        gap((one, "starts"), (other, "ends"), ">=", today),
        gap((other, "starts"), (one, "ends"), ">=", today),
    )


@dataclass(frozen=True)
class During(Predicate):
    """Wholly inside one of the others."""

    form = "is during some {other:steps}"
    other: Steps

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        host = scope.any_time().steps(self.other)
        inside = core.all_of(
            gap((host.var, "starts"), (step, "starts"), ">=", _NOW),
            gap((step, "ends"), (host.var, "ends"), ">=", _NOW),
        )
        return core.Note(core.Some(host, inside), (step, f" is not wholly during any {self.other}"))

    def gloss(self) -> Gloss:
        meaning = f"From start to end, inside one {self.other}. It may be one itself."
        return Gloss(meaning, "starts and ends with it", "runs a minute past its end")

    def as_ltl(self, subject: Ltl) -> Ltl | None:
        other = self.other.as_ltl()
        return other and Unary("G", Binary("->", subject, other))


@dataclass(frozen=True)
class CoveredBy(Predicate):
    """In each of its minutes one of the others is under way; they may take turns."""

    form = "is covered by {other:steps}"
    other: Steps

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        scope = scope.any_time()

        def covered(point: tuple[Var, str]) -> Formula:
            host = scope.steps(self.other)
            started = gap((host.var, "starts"), point, ">=", _NOW)
            going_on = gap(point, (host.var, "ends"), ">", _NOW)
            return core.Some(host, core.all_of(started, going_on))

        # Cover can only fail at the step's start, or where one of the others ends.
        turn = scope.steps(self.other)
        midway = core.all_of(
            gap((step, "starts"), (turn.var, "ends"), ">", _NOW),
            gap((turn.var, "ends"), (step, "ends"), ">", _NOW),
        )
        relieved = core.Note(
            covered((turn.var, "ends")), (step, f" has no {self.other} after ", turn.var, " ends")
        )
        return core.all_of(
            core.Note(covered((step, "starts")), (step, f" starts with no {self.other} under way")),
            core.Every(turn, core.If(midway, relieved)),
        )

    def gloss(self) -> Gloss:
        meaning = f"In each of its minutes some {self.other} is under way; they may take turns."
        return Gloss(meaning, "spans two that are back to back", "spans a gap between two")

    def as_ltl(self, subject: Ltl) -> Ltl | None:
        return During(self.other).as_ltl(subject)


@dataclass(frozen=True)
class Overlaps(Predicate):
    """Shares at least a minute with one of the others."""

    form = "overlaps some {other:steps}"
    other: Steps

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        each = scope.any_time().others(self.other, step)
        found = core.Some(each, core.Overlap(step, each.var))
        return core.Note(found, (step, f" overlaps no {self.other}"))

    def gloss(self) -> Gloss:
        return Gloss("Back to back is not overlapping.", "shares a minute", "ends as it starts")


@dataclass(frozen=True)
class SameDay(Predicate):
    """Starts on the day on which one of the others starts."""

    form = "is on the same day as some {other:steps}"
    other: Steps

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        each = scope.others(self.other, step)
        found = core.Some(
            each, gap((step, "starts"), (each.var, "starts"), "==", Length(0, "days"))
        )
        return core.Note(found, (step, f" has no {self.other} on the same day"))

    def gloss(self) -> Gloss:
        meaning = f"By the days on which they start; there must be a {self.other}."
        return Gloss(meaning, "is earlier or later that day", "is the day after")


@dataclass(frozen=True)
class NeverOverlaps(Statement):
    """Back to back is allowed, and a step does not overlap its own parts."""

    form = "{steps:steps} never overlaps {other:steps}"
    example = '"drilling" never overlaps "nap"'
    steps: Steps
    other: Steps

    def lower(self, scope: Scope) -> Formula:
        each, others = _pairs(self.steps, self.other, scope)
        return core.Every(each, core.Every(others, core.Not(core.Overlap(each.var, others.var))))

    def gloss(self) -> Gloss:
        return Gloss(
            "Back to back is allowed. It holds if either is missing.",
            "One ends just as the other starts.",
            "They share one minute.",
        )

    def as_ltl(self) -> Ltl | None:
        one, other = self.steps.as_ltl(), self.other.as_ltl()
        if one is None or other is None or one == other:
            return None
        return Unary("G", Unary("!", Binary("&", one, other)))


@dataclass(frozen=True)
class NeverSharesADay(Statement):
    """Every day on which a step is under way counts."""

    form = "{steps:steps} never shares a day with {other:steps}"
    example = '"long run" never shares a day with "gym"'
    steps: Steps
    other: Steps

    def lower(self, scope: Scope) -> Formula:
        each, others = _pairs(self.steps, self.other, scope)
        apart = core.Not(_share_a_day(each.var, others.var))
        words = (each.var, " shares a day with ", others.var)
        return core.Every(each, core.Every(others, core.Note(apart, words)))

    def gloss(self) -> Gloss:
        return Gloss(
            "Every day on which a step is under way counts. It holds if either is missing.",
            "They are on days next to each other.",
            "One runs past midnight into the other's day.",
        )
