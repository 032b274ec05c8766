"""Saying something of every step of a set, of some step, or of a step that must exist."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.rules import core, ltl
from planproof.rules.core import Formula
from planproof.rules.sentence import Gloss, Predicate, Scope, Statement, Steps, exists


@dataclass(frozen=True)
class Predicated(Statement):
    steps: Steps
    predicate: Predicate

    def _every(self, scope: Scope) -> Formula:
        each = scope.steps(self.steps)
        return core.Every(each, self.predicate.lower(each.var, self.steps, scope))

    def _gloss(self, if_none: str, failing: str = "One that {}.") -> Gloss:
        own = self.predicate.gloss()
        return Gloss(
            f"{own.meaning} {if_none}".strip(),
            own.passes and f"One that {own.passes}.",
            own.fails and failing.format(own.fails),
        )

    def _every_in_ltl(self) -> ltl.Ltl | None:
        subject = self.steps.as_ltl()
        return subject and self.predicate.as_ltl(subject)


@dataclass(frozen=True)
class Every(Predicated):
    """True of each one; holds if there is none."""

    form = "every {steps:steps} {predicate:predicate}"
    example = 'every "lesson" lasts at most 1 hour'

    def lower(self, scope: Scope) -> Formula:
        return self._every(scope)

    def gloss(self) -> Gloss:
        return self._gloss(f"It holds if the plan has no {self.steps}.")

    def as_ltl(self) -> ltl.Ltl | None:
        return self._every_in_ltl()


@dataclass(frozen=True)
class The(Predicated):
    """There is one, and it is true of each one."""

    form = "{steps:steps} {predicate:predicate}"
    example = '"dentist" starts at 15:00 on Friday'

    def lower(self, scope: Scope) -> Formula:
        return core.And((exists(scope.steps(self.steps), self.steps), self._every(scope)))

    def gloss(self) -> Gloss:
        return self._gloss(f"It is broken if the plan has no {self.steps}, and applies to each.")

    def as_ltl(self) -> ltl.Ltl | None:
        subject, every = self.steps.as_ltl(), self._every_in_ltl()
        return subject and every and ltl.Binary("&", ltl.Unary("F", subject), every)


@dataclass(frozen=True)
class Some(Predicated):
    """True of at least one."""

    form = "some {steps:steps} {predicate:predicate}"
    example = 'some "walk" lasts at least 2 hours'

    def lower(self, scope: Scope) -> Formula:
        each = scope.steps(self.steps)
        found = core.Some(each, self.predicate.lower(each.var, self.steps, scope))
        return core.Note(found, (f"No {self.steps} {self.predicate}",))

    def gloss(self) -> Gloss:
        if_none = f"One is enough; it is broken if the plan has no {self.steps}."
        return self._gloss(if_none, "Only one, that {}.")
